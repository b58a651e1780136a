/* Operations that destroy, add, remove, set and enable: on one entity, a list or a query. */
#include "edit.h"
#include "operations.h"

static verb choose_verb(model *run) {
    static const verb verbs[] = {VERB_DESTROY, VERB_ADD, VERB_ADD, VERB_ADD,    VERB_REMOVE,
                                 VERB_REMOVE,  VERB_SET, VERB_SET, VERB_ENABLE, VERB_ENABLE};
    const bool crowded = run->state.count > run->population_limit / 4 * 3;
    if (crowded && one_in(&run->dice, 4)) return VERB_DESTROY;
    return verbs[roll(&run->dice, sizeof verbs / sizeof *verbs)];
}

/* Unless it is to be added, mostly a type that the first target has. */
static type_index choose_type(model *run, verb action) {
    static const uint32_t traits[] = {[VERB_DESTROY] = IS_TAG,
                                      [VERB_ADD] = ON_ENTITY,
                                      [VERB_REMOVE] = ON_ENTITY,
                                      [VERB_SET] = HAS_VALUE,
                                      [VERB_ENABLE] = IS_ENABLEABLE};
    const record *first = run->target_count ? reference_find(&run->state, run->targets[0]) : NULL;
    type_index type = random_type(&run->dice, traits[action]);
    if (!first || action == VERB_ADD || one_in(&run->dice, 8)) return type;
    for (int tries = 0; tries < 20 && !first->cells[type].present; tries++)
        type = random_type(&run->dice, traits[action]);
    return type;
}

void choose_edit(model *run, edit *change) {
    change->verb = choose_verb(run);
    change->type = choose_type(run, change->verb);
    change->enabled = one_in(&run->dice, 3);
    change->key = one_in(&run->dice, 4) ? 0 : random_key(&run->dice, change->type);

    /* A donor among the targets is a pointer into a row that may move. */
    const record *donor = NULL;
    if (run->target_count && one_in(&run->dice, 6))
        donor = reference_find(&run->state, run->targets[roll(&run->dice, run->target_count)]);
    else if (one_in(&run->dice, 3))
        donor = random_record(run);
    const bool donates = donor && donor->cells[change->type].present;
    if (donates) change->key = donor->cells[change->type].key;
    change->value = model_value(run, change->type, change->key, &change->storage);
    if (donates && change->value.data) change->donor = donor->handle;
}

void edit_entity(model *run) {
    run->targets[0] = random_entity(run);
    run->target_count = 1;
    edit change = {0};
    choose_edit(run, &change);
    edit_perform(run, &change, (shoal_targets){0});
}

static void list(model *run, shoal_entity entity) {
    if (run->target_count < MAX_POPULATION) run->targets[run->target_count++] = entity;
}

/* A whole chunk or a run of its rows: forwards, backwards or with gaps. */
static void list_rows(model *run, const record *entity) {
    const shoal_chunk_info chunk = record_chunk(run, entity);
    const bool whole = one_in(&run->dice, 2), backwards = one_in(&run->dice, 4);
    const bool gaps = one_in(&run->dice, 4);
    const uint32_t first = whole ? 0 : roll(&run->dice, chunk.count);
    const uint32_t count = whole ? chunk.count : 1 + roll(&run->dice, chunk.count - first);
    for (uint32_t i = 0; i < count; i++)
        if (!gaps || one_in(&run->dice, 2))
            list(run, chunk.entities[first + (backwards ? count - 1 - i : i)]);
}

void choose_list(model *run) {
    run->target_count = 0;
    for (uint32_t parts = roll(&run->dice, 6); parts > 0; parts--) {
        const record *entity = random_record(run);
        const uint32_t part = roll(&run->dice, 4);
        if (entity && part < 2) {
            list_rows(run, entity);
            continue;
        }
        for (uint32_t n = 1 + roll(&run->dice, 12); n > 0; n--) {
            const bool repeat = part == 2 && run->target_count && one_in(&run->dice, 2);
            list(run,
                 repeat ? run->targets[roll(&run->dice, run->target_count)] : random_entity(run));
        }
    }
}

static void drop_targets_without(model *run, type_index type) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < run->target_count; i++) {
        const record *entity = reference_find(&run->state, run->targets[i]);
        if (!entity || entity->cells[type].present) run->targets[kept++] = run->targets[i];
    }
    run->target_count = kept;
}

void edit_listed(model *run) {
    choose_list(run);
    edit change = {.bulk = true};
    choose_edit(run, &change);
    if ((change.verb == VERB_SET || change.verb == VERB_ENABLE) && !one_in(&run->dice, 6))
        drop_targets_without(run, change.type);
    edit_perform(run, &change, shoal_listed(run->targets, run->target_count));
}

void edit_matching(model *run) {
    const model_query *query = random_query(run);
    query_collect(run, query);
    edit change = {.bulk = true};
    choose_edit(run, &change);
    edit_perform(run, &change, shoal_matching(query->handle));
}

void edit_subtree(model *run) {
    const shoal_entity root = random_parent(run);
    run->target_count = reference_subtree(&run->state, root, run->targets);
    edit change = {.bulk = true};
    choose_edit(run, &change);
    edit_perform(run, &change, shoal_subtree(root));
}
