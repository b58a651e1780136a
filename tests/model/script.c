#include "script.h"

#include "hierarchy.h"

#include <stdlib.h>
#include <string.h>

script *script_open(model *run) {
    script *list = calloc(1, sizeof *list);
    EXPECT(run, list);
    list->run = run;
    list->chunk_keys[0] = true;
    for (uint32_t place = 0; place < run->state.count; place++)
        list->chunk_keys[run->state.records[place].cells[TYPE_BOUNDS].key] = true;
    return list;
}

/* Short, around a mask word, or long. */
static uint32_t choose_length(model *run) {
    static const uint32_t bounds[] = {1, 2, 4, 10, 20, 70, 300};
    return 1 + roll(&run->dice, bounds[roll(&run->dice, LENGTH(bounds))]);
}

shoal_entity script_choose_entity(script *list) {
    model *run = list->run;
    if (list->birth_count && one_in(&run->dice, 2))
        return list->births[roll(&run->dice, list->birth_count)];
    return random_entity(run);
}

static void choose_link(script *list, command *next) {
    next->link = roll(&list->run->dice, LINK_KINDS);
    next->link_target = script_choose_entity(list);
}

static void link_entity(model *run, const command *next, shoal_entity handle) {
    if (next->link != NO_LINK && reference_find(&run->state, handle))
        link_in_twin(run, handle, next->link, next->link_target);
}

static void add_births(script *list, command next) {
    model *run = list->run;
    next.first = list->birth_count;
    list->commands[list->count++] = next;
    list->chunk_keys[next.cells[TYPE_BOUNDS].key] = true;
    for (uint32_t row = 0; row < next.count; row++, next.cells[TYPE_VECTOR].key++) {
        list->births[list->birth_count] = create_in_twin(run, next.cells, false);
        link_entity(run, &next, list->births[list->birth_count++]);
    }
}

static void add_creation(script *list) {
    model *run = list->run;
    command next = {FORM_CREATE, .count = 1, .link = NO_LINK};
    choose_cells(run, next.cells);
    if (one_in(&run->dice, 3)) choose_link(list, &next);
    const uint32_t length = choose_length(run);
    if (list->birth_count + length > MAX_BIRTHS ||
        run->state.count + length > run->population_limit)
        return;
    if (one_in(&run->dice, 3)) {
        next.form = FORM_SPAWN;
        next.count = length - one_in(&run->dice, 8);
        add_births(list, next);
        return;
    }
    const type_index varied = random_type(&run->dice, HAS_VALUE);
    for (uint32_t i = 0; i < length; i++) {
        add_births(list, next);
        if (next.cells[varied].present && one_in(&run->dice, 2))
            next.cells[varied].key = random_key(&run->dice, varied);
        /* A chain: each refers to one that the same run creates. */
        if (next.link != LINK_SHARED) next.link_target = list->births[list->birth_count - 1];
    }
}

void script_add_targeted(script *list, command next) {
    model *run = list->run;
    next.first = list->listed_count;
    next.count = next.form < FORM_MATCHING ? run->target_count : 0;
    memcpy(list->listed + next.first, run->targets, next.count * sizeof *run->targets);
    list->listed_count += next.count;
    list->commands[list->count++] = next;
    list->skips += (next.form == FORM_SINGLE && !reference_find(&run->state, run->targets[0])) ||
                   (next.adopts && is_dead(run, next.parent));
}

void script_expect_failure(script *list, shoal_status status) {
    if (list->failures++ == 0) list->status = status;
}

/* A starved run has no commands that fail, so that all its reports are about memory. */
static void add_edit(script *list, edit *change, command_form form, shoal_targets targets) {
    model *run = list->run;
    change->bulk = form != FORM_SINGLE;
    bool fails = edit_expected_status(run, change) == SHOAL_ERROR_MISSING_COMPONENT;
    const edit harmless = {VERB_REMOVE, change->type,
                           .value = shoal_default(change->value.component)};
    const edit *given = fails && run->options.starve ? &harmless : change;
    fails = fails && given == change;
    script_add_targeted(list, (command){form, .query = targets.query, targets.root, given->verb,
                                        given->type, given->key, given->enabled,
                                        given->value.data != NULL, .link = NO_LINK});
    if (fails) script_expect_failure(list, SHOAL_ERROR_MISSING_COMPONENT);
    if (type_is(given->type, IS_CHUNK)) list->chunk_keys[given->key] = true;
    uint8_t arrivals[MAX_POPULATION];
    if (!fails) edit_twin_and_reference(run, given, arrivals);
}

static void add_like_edits(script *list, const shoal_entity *targets, uint32_t count) {
    model *run = list->run;
    edit change = {0};
    run->targets[0] = targets[0];
    run->target_count = 1;
    choose_edit(run, &change);
    const uint32_t odds_of_change = one_in(&run->dice, 2) ? 1 : 64;
    for (uint32_t i = 0; i < count; i++) {
        run->targets[0] = targets[i];
        add_edit(list, &change, FORM_SINGLE, (shoal_targets){0});
        if (!one_in(&run->dice, odds_of_change)) continue;
        change.enabled = one_in(&run->dice, 2);
        change.key = one_in(&run->dice, 16) ? 0 : random_key(&run->dice, change.type);
        change.value = model_value(run, change.type, change.key, &change.storage);
    }
}

/* Rows of a chunk, the newly born in order, or any; with strays and repeats in between. */
static void choose_targets(script *list) {
    model *run = list->run;
    const shoal_entity start = random_entity(run);
    shoal_chunk_info rows = {.count = list->birth_count, .entities = list->births};
    if (!one_in(&run->dice, 3) && shoal_alive(run->real.world, start))
        EXPECT(run, shoal_inspect_entity(run->real.world, start, &rows, NULL) == SHOAL_OK);
    const uint32_t length = choose_length(run),
                   odds_of_stray = one_in(&run->dice, 2) ? 1000 : 1 + roll(&run->dice, 8);
    uint32_t row = one_in(&run->dice, 2) ? 0 : roll(&run->dice, rows.count + 1);
    for (uint32_t i = 0; i < length; i++) {
        if (row < rows.count && !one_in(&run->dice, odds_of_stray))
            run->targets[i] = rows.entities[row++];
        else
            run->targets[i] = i && one_in(&run->dice, 4) ? run->targets[roll(&run->dice, i)]
                                                         : script_choose_entity(list);
    }
    run->target_count = length;
    if (!one_in(&run->dice, 6)) return;
    for (uint32_t i = 0; i < length && i < 8; i++)
        run->targets[i] = i ? random_relative(run, run->targets[0]) : random_parent(run);
}

static void add_links(script *list) {
    model *run = list->run;
    command next = {one_in(&run->dice, 2) ? FORM_LISTED : FORM_SINGLE, .verb = VERB_ADD};
    choose_link(list, &next);
    const uint32_t count = run->target_count < 12 ? run->target_count : 12;
    run->target_count = next.form == FORM_LISTED ? count : 1;
    if (next.form == FORM_LISTED) script_add_targeted(list, next);
    for (uint32_t i = 0; i < count; i++) {
        run->targets[0] = run->targets[i];
        if (next.form == FORM_SINGLE) script_add_targeted(list, next);
        link_entity(run, &next, run->targets[0]);
        if (next.form == FORM_SINGLE && one_in(&run->dice, 2))
            next.link_target = script_choose_entity(list);
    }
}

/* After the first command the order of rows is unknown, and with it which ids a destroy frees first
 * and what a change filter passes. */
static void add_matching_edit(script *list) {
    model *run = list->run;
    const model_query *query = random_query(run);
    if (list->count == 0) {
        query_collect(run, query);
    } else {
        if (query_filters_changes(query)) return;
        run->twin_out_of_order = true;
        run->target_count = 0;
        for (const record *entity = run->state.records;
             entity < run->state.records + run->state.count; entity++)
            if (query_matches(query, entity)) run->targets[run->target_count++] = entity->handle;
    }
    edit change = {0};
    choose_edit(run, &change);
    if (list->count == 0 || change.verb != VERB_DESTROY)
        add_edit(list, &change, FORM_MATCHING, shoal_matching(query->handle));
}

static void add_bulk_edit(script *list) {
    model *run = list->run;
    const shoal_entity root = random_parent(run);
    const command_form form = one_in(&run->dice, 3) ? FORM_SUBTREE : FORM_LISTED;
    if (form == FORM_SUBTREE)
        run->target_count = reference_subtree(&run->state, root, run->targets);
    edit change = {0};
    choose_edit(run, &change);
    add_edit(list, &change, form, shoal_subtree(root));
}

static void add_singles(script *list, bool one_stretch) {
    model *run = list->run;
    const uint32_t count = run->target_count;
    shoal_entity targets[MAX_POPULATION];
    memcpy(targets, run->targets, count * sizeof *targets);
    for (uint32_t first = 0, length; first < count; first += length) {
        length = one_stretch ? count : choose_length(run);
        add_like_edits(list, targets + first, length < count - first ? length : count - first);
    }
}

void script_add_for_targets(script *list) {
    add_singles(list, one_in(&list->run->dice, 4));
}

void script_add_something(script *list) {
    choose_targets(list);
    switch (roll(&list->run->dice, 13)) {
    case 0:
    case 1:
    case 2: add_creation(list); break;
    case 3: add_links(list); break;
    case 4: add_bulk_edit(list); break;
    case 5: add_matching_edit(list); break;
    case 6:
    case 7: script_add_adoptions(list); break;
    case 8: script_add_instances(list); break;
    default: add_singles(list, true); break;
    }
}

/* Where rows went between commands is unknown, so a chunk's value is only held to being one that
 * was in the world or in the script. Its first byte is its key's lowest. */
static uint16_t find_chunk_key(const script *list, const record *entity) {
    model *run = list->run;
    const unsigned char *value =
        shoal_get(run->real.world, entity->handle, run->real.components[TYPE_BOUNDS],
                  types[TYPE_BOUNDS].size);
    EXPECT(run, value);
    uint32_t key = *value;
    while (!list->chunk_keys[key] || !value_is(TYPE_BOUNDS, (uint16_t)key, value)) {
        key += 256;
        EXPECT(run, key <= UINT16_MAX);
    }
    return (uint16_t)key;
}

void script_close(script *list) {
    model *run = list->run;
    for (record *entity = run->state.records; entity < run->state.records + run->state.count;
         entity++)
        if (entity->cells[TYPE_BOUNDS].present)
            entity->cells[TYPE_BOUNDS].key = find_chunk_key(list, entity);
    for (uint32_t i = 0; i < list->birth_count; i++) compare_entity(run, list->births[i]);
    for (uint32_t i = 0; i < list->listed_count; i++) compare_entity(run, list->listed[i]);
    free(list);
}
