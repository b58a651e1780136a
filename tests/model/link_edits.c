/* Operations that link, name, reparent and destroy: singly, in bulk and deferred. */
#include "link_model.h"

typedef enum member_verb {
    LINK,
    LINK_WITH,
    UNLINK,
    ADD_RELATION,
    REMOVE_RELATION,
    DESTROY,
    SET_PARENT,
    ADD_NAME,
    SET_NAME,
    REMOVE_NAME,
    ADD_KEY,
    REMOVE_KEY
} member_verb;

typedef struct member_edit {
    member_verb verb;
    bool bulk, deferred;
    shoal_targets targets;
    uint32_t count, relation;
    shoal_entity sources[MEMBERS];
    weighted_link link; /* its target is also the parent */
    const char *name;
    shoal_key key;
} member_edit;

/* The reference cannot foretell the order of a query or a subtree after commands that wait. */
static void choose_sources(link_model *run, member_edit *edit, bool are_known) {
    const uint32_t way = are_known ? roll(&run->dice, 4) : 0;
    edit->bulk = one_in(&run->dice, edit->verb == DESTROY ? 8 : 3);
    if (edit->bulk && way == 1) {
        edit->targets = shoal_subtree(random_member(run));
        edit->count = list_subtree(run, edit->targets.root, edit->sources);
    } else if (edit->bulk && way == 2) {
        const shoal_component relation = run->relations[random_relation(run)];
        const shoal_term terms[] = {shoal_reads(relation), shoal_without(relation),
                                    shoal_links_to(relation, random_member(run))};
        const shoal_term term = terms[roll(&run->dice, LENGTH(terms))];
        edit->targets = shoal_matching(QUERY(run->world, term));
        edit->count = list_matches(run, term, edit->sources);
    } else {
        edit->count = edit->bulk ? roll(&run->dice, 9) : 1;
        for (uint32_t i = 0; i < edit->count; i++) edit->sources[i] = random_member(run);
        edit->targets = shoal_listed(edit->sources, edit->count);
    }
}

static void choose_member_edit(link_model *run, member_edit *edit, bool are_known) {
    static const member_verb verbs[] = {
        LINK,        LINK,       LINK,       LINK,      LINK,         LINK_WITH,
        LINK_WITH,   LINK_WITH,  UNLINK,     UNLINK,    ADD_RELATION, REMOVE_RELATION,
        DESTROY,     SET_PARENT, SET_PARENT, ADD_NAME,  ADD_NAME,     SET_NAME,
        REMOVE_NAME, ADD_KEY,    ADD_KEY,    REMOVE_KEY};
    edit->verb = verbs[roll(&run->dice, LENGTH(verbs))];
    edit->relation = random_relation(run);
    edit->link.target = random_member(run);
    edit->link.weight = roll(&run->dice, 1000);
    edit->name = random_name(run);
    edit->key.value = roll(&run->dice, KEYS);
    choose_sources(run, edit, are_known);
    const member *first = edit->count ? member_find(&run->state, edit->sources[0]) : NULL;
    const link_list *own = first ? &first->links[edit->relation] : NULL;
    if (own && own->count && one_in(&run->dice, edit->verb == UNLINK ? 2 : 5))
        edit->link.target = own->items[roll(&run->dice, own->count)].target;
    if ((edit->verb == UNLINK || edit->verb == SET_PARENT) && one_in(&run->dice, 4))
        edit->link.target = NOBODY;
}

static shoal_value value_of(const link_model *run, const member_edit *edit) {
    const shoal_component relation = run->relations[edit->relation];
    switch (edit->verb) {
    case ADD_NAME:
    case SET_NAME:
    case REMOVE_NAME: return shoal_named(edit->name);
    case ADD_KEY:
    case REMOVE_KEY: return SHOAL_VALUE_AT(shoal_key_component(), &edit->key);
    case ADD_RELATION: return shoal_default(relation);
    default:
        return model_relations[edit->relation].size ? SHOAL_VALUE_AT(relation, &edit->link)
                                                    : SHOAL_VALUE_AT(relation, &edit->link.target);
    }
}

/* The four forms of one call. */
#define ROUTED(call, ...)                                                                   \
    (edit->deferred                                                                         \
         ? (edit->bulk ? shoal_defer_bulk_##call(run->commands, edit->targets, __VA_ARGS__) \
                       : shoal_defer_##call(run->commands, edit->sources[0], __VA_ARGS__))  \
         : (edit->bulk ? shoal_bulk_##call(run->world, edit->targets, __VA_ARGS__)          \
                       : shoal_##call(run->world, edit->sources[0], __VA_ARGS__)))

static shoal_status call_destroy(link_model *run, const member_edit *edit) {
    if (edit->deferred)
        return edit->bulk ? shoal_defer_bulk_destroy(run->commands, edit->targets)
                          : shoal_defer_destroy(run->commands, edit->sources[0]);
    return edit->bulk ? shoal_bulk_destroy(run->world, edit->targets)
                      : shoal_destroy(run->world, edit->sources[0]);
}

static shoal_status call_world(link_model *run, const member_edit *edit) {
    const shoal_value value = value_of(run, edit);
    switch (edit->verb) {
    case LINK: return ROUTED(link, value.component, edit->link.target);
    case LINK_WITH: return ROUTED(link_with, value);
    case UNLINK: return ROUTED(unlink, value.component, edit->link.target);
    case DESTROY: return call_destroy(run, edit);
    case SET_PARENT: return ROUTED(set_parent, edit->link.target);
    case SET_NAME: return ROUTED(set, value);
    case ADD_RELATION:
    case ADD_NAME:
    case ADD_KEY: return ROUTED(add, value);
    default: return ROUTED(remove, value.component);
    }
}

static shoal_status link_source(link_reference *state, const member_edit *edit, member *source) {
    const shoal_relation_desc *rules = &model_relations[edit->relation];
    member *target = member_find(state, edit->link.target);
    if (target)
        return member_link(state, source, edit->relation, target,
                           edit->verb == LINK_WITH ? &edit->link.weight : NULL);
    /* A command whose target has died. Any link that it replaced is gone already. */
    if (rules->cascades) member_destroy(state, source);
    return SHOAL_OK;
}

static shoal_status edit_member(link_reference *state, const member_edit *edit, member *one) {
    switch (edit->verb) {
    case LINK:
    case LINK_WITH: return link_source(state, edit, one);
    case UNLINK: member_unlink(state, one, edit->relation, edit->link.target); break;
    case ADD_RELATION: one->links[edit->relation].present = true; break;
    case REMOVE_RELATION:
        member_unlink(state, one, edit->relation, NOBODY);
        one->links[edit->relation].present = false;
        break;
    case DESTROY: member_destroy(state, one); break;
    case SET_PARENT: return member_place(state, one, edit->link.target, one->name);
    case SET_NAME:
    case ADD_NAME:
        if (edit->verb == SET_NAME && !one->has_name_buffer) return SHOAL_ERROR_MISSING_COMPONENT;
        one->has_name_buffer = true;
        return member_place(state, one, one->parent, edit->name);
    case REMOVE_NAME:
        one->has_name_buffer = false;
        one->name = NULL;
        break;
    case ADD_KEY: one->key = edit->key.value; break;
    case REMOVE_KEY: one->key = 0; break;
    }
    return SHOAL_OK;
}

static bool is_repeat(const member_edit *edit, uint32_t place) {
    for (uint32_t i = 0; i < place; i++)
        if (shoal_same(edit->sources[i], edit->sources[place])) return true;
    return false;
}

/* All or nothing. Of several faults, a missing name buffer is told first, and a cycle last. */
static shoal_status edit_reference(link_model *run, const member_edit *edit) {
    link_reference *state = &run->state;
    const member_verb verb = edit->verb;
    const bool lacks_target =
        edit->link.target.generation && !member_find(state, edit->link.target);
    if (lacks_target && verb == SET_PARENT && edit->deferred) return SHOAL_OK;
    if (!edit->deferred) {
        if (lacks_target && (verb == LINK || verb == LINK_WITH || verb == SET_PARENT))
            return SHOAL_ERROR_DEAD_ENTITY;
        const bool takes_away = verb == UNLINK || verb == REMOVE_RELATION || verb == DESTROY ||
                                verb == REMOVE_NAME || verb == REMOVE_KEY;
        if (!edit->bulk && !takes_away && !member_find(state, edit->sources[0]))
            return SHOAL_ERROR_DEAD_ENTITY;
    }
    run->before = *state;
    const bool replaces =
        (verb == LINK || verb == LINK_WITH) && !model_relations[edit->relation].many;
    for (uint32_t i = 0; lacks_target && replaces && i < edit->count; i++) {
        member *one = member_find(state, edit->sources[i]);
        if (one) member_unlink(state, one, edit->relation, NOBODY);
    }
    shoal_status status = SHOAL_OK;
    for (uint32_t i = 0; i < edit->count; i++) {
        member *one = member_find(state, edit->sources[i]);
        const shoal_status own =
            one && !is_repeat(edit, i) ? edit_member(state, edit, one) : SHOAL_OK;
        if (own != SHOAL_OK && status != SHOAL_ERROR_MISSING_COMPONENT) status = own;
    }
    const member *parent = member_find(&run->before, edit->link.target);
    for (uint32_t i = 0; verb == SET_PARENT && status == SHOAL_OK && i < edit->count; i++)
        if (member_descends(&run->before, parent, edit->sources[i])) status = SHOAL_ERROR_CYCLE;
    if (status != SHOAL_OK) *state = run->before;
    return status;
}

static void end_query(link_model *run, shoal_targets targets) {
    if (targets.kind == SHOAL_TARGETS_MATCHING)
        assert_ok(shoal_query_destroy(run->world, targets.query));
}

void edit_members(link_model *run) {
    member_edit edit = {0};
    choose_member_edit(run, &edit, true);
    const shoal_status expected = edit_reference(run, &edit);
    LINK_ATTEMPT(run, expected, call_world(run, &edit));
    end_query(run, edit.targets);
}

/* Commands that find no memory wait for the second playback. */
static void play(link_model *run, shoal_status first_error, uint32_t errors) {
    if (run->starve) {
        test_allocator_fail_after(&run->fixture.allocator, roll(&run->dice, 6));
        shoal_commands_play(run->world, run->commands);
        test_allocator_recover(&run->fixture.allocator);
        HOLDS(run, shoal_world_validate(run->world) == SHOAL_OK);
    }
    const shoal_status status = shoal_commands_play(run->world, run->commands);
    const uint32_t reports = error_log_take(&run->fixture.errors);
    HOLDS(run, run->starve ? reports >= errors : status == first_error && reports == errors);
}

/* Alike commands in a row may be played together, so one often repeats the last. */
void defer_member_edits(link_model *run) {
    shoal_targets first_targets = {0};
    shoal_status first_error = SHOAL_OK;
    uint32_t errors = 0;
    member_edit edit = {.deferred = true};
    const bool alike = one_in(&run->dice, 3);
    for (uint32_t i = 0, count = 1 + roll(&run->dice, alike ? 20 : 6); i < count; i++) {
        if (i && alike && !edit.bulk && edit.verb != DESTROY) {
            edit.sources[0] = random_member(run);
            if (one_in(&run->dice, 2)) edit.link.target = random_member(run);
            if (one_in(&run->dice, 2)) edit.name = random_name(run);
        } else {
            choose_member_edit(run, &edit, i == 0);
        }
        if (i == 0) first_targets = edit.targets;
        LINK_ATTEMPT(run, SHOAL_OK, call_world(run, &edit));
        const shoal_status status = edit_reference(run, &edit);
        if (status != SHOAL_OK && errors++ == 0) first_error = status;
    }
    play(run, first_error, errors);
    end_query(run, first_targets);
}

/* A command links to the placeholder, or from it. */
static void create_by_command(link_model *run, const shoal_spawn_desc *desc, shoal_status expected,
                              member_edit *edit) {
    LINK_ATTEMPT(run, SHOAL_OK, shoal_defer_spawn(run->commands, desc));
    shoal_entity *end = one_in(&run->dice, 2) ? &edit->sources[0] : &edit->link.target;
    *end = desc->entities[0];
    if (expected == SHOAL_OK) LINK_ATTEMPT(run, SHOAL_OK, call_world(run, edit));
    HOLDS(run, shoal_commands_play(run->world, run->commands) == expected);
    HOLDS(run, error_log_take(&run->fixture.errors) == (expected != SHOAL_OK));
    *end = desc->entities[0] = shoal_commands_resolve(run->commands, *end);
}

void create_member(link_model *run) {
    shoal_entity created[3];
    shoal_spawn_desc desc = {one_in(&run->dice, 3) ? 3 : 1, {PLAIN(SCORE)}, .entities = created};
    const member *parent =
        one_in(&run->dice, 3) ? member_find(&run->state, random_member(run)) : NULL;
    member_edit edit = {LINK_WITH, .deferred = true, .count = 1, .relation = random_relation(run)};
    edit.sources[0] = edit.link.target = random_member(run);
    if (member_room(&run->state) < desc.count) return;
    if (parent) desc.parent = parent->handle;
    const char *name = one_in(&run->dice, 2 * desc.count) ? random_name(run) : NULL;
    const bool has_relation = one_in(&run->dice, 3);
    const shoal_key key = {one_in(&run->dice, 3) ? roll(&run->dice, KEYS) : 0};
    shoal_value *next = desc.values + 1;
    if (name) *next++ = shoal_named(name);
    if (has_relation) *next++ = shoal_default(run->relations[edit.relation]);
    if (key.value) *next = SHOAL_VALUE_AT(shoal_key_component(), &key);
    const bool clashes =
        name && (desc.count > 1 || member_named(&run->state, desc.parent, name, 0));
    const shoal_status expected = clashes ? SHOAL_ERROR_NAME_CLASH : SHOAL_OK;
    const bool deferred =
        member_find(&run->state, edit.link.target) && one_in(&run->dice, 3) && desc.count == 1;
    if (deferred)
        create_by_command(run, &desc, expected, &edit);
    else
        LINK_ATTEMPT(run, expected, shoal_spawn(run->world, &desc));
    for (uint32_t i = 0; !clashes && i < desc.count; i++) {
        member *one = member_adopt(run, created[i]);
        *one = (member){created[i], desc.parent, 0, key.value, name != NULL, name};
        one->links[edit.relation].present = has_relation;
    }
    if (deferred && !clashes) HOLDS(run, edit_reference(run, &edit) == SHOAL_OK);
}
