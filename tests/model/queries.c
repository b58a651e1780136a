/* Operations that make and change the long-lived queries. */
#include "operations.h"

static shoal_match choose_match(model *run, type_index type) {
    static const shoal_match matches[] = {
        SHOAL_MATCH_REQUIRED, SHOAL_MATCH_REQUIRED, SHOAL_MATCH_OPTIONAL, SHOAL_MATCH_OPTIONAL,
        SHOAL_MATCH_ANY,      SHOAL_MATCH_ANY,      SHOAL_MATCH_EXCLUDED};
    if (type_is(type, IS_RESOURCE)) return SHOAL_MATCH_REQUIRED;
    if (type_is(type, HAS_VALUE | IS_ENABLEABLE) && one_in(&run->dice, 8))
        return SHOAL_MATCH_LOOKUP;
    if (types[type].enableable && one_in(&run->dice, 3))
        return one_in(&run->dice, 2) ? SHOAL_MATCH_DISABLED : SHOAL_MATCH_EVEN_DISABLED;
    return matches[roll(&run->dice, sizeof matches / sizeof *matches)];
}

static void add_term(model *run, model_query *query, bool watches) {
    const type_index type = random_type(&run->dice, ON_ENTITY | IS_RESOURCE);
    for (uint32_t i = 0; i < query->term_count; i++)
        if (query->terms[i].type == type) return;
    model_term *term = &query->terms[query->term_count++];
    *term = (model_term){type, choose_match(run, type)};
    const bool combines = term->match == SHOAL_MATCH_EXCLUDED ||
                          term->match == SHOAL_MATCH_DISABLED ||
                          term->match == SHOAL_MATCH_EVEN_DISABLED;
    term->alternative = term->match == SHOAL_MATCH_ANY || (combines && one_in(&run->dice, 3));
    if (term->match == SHOAL_MATCH_EXCLUDED) return;

    const bool lookup = term->match == SHOAL_MATCH_LOOKUP;
    if (type_is(type, IS_DATA | IS_BUFFER | IS_ENABLEABLE | IS_RESOURCE) ||
        (type_is(type, IS_CHUNK) && query->whole_chunks && !lookup))
        term->writes = one_in(&run->dice, 2);
    if (watches && !lookup && type_is(type, HAS_VALUE | IS_ENABLEABLE | IS_RESOURCE))
        term->changed = !one_in(&run->dice, 3);
}

/* A shared type that the query does not exclude, or none. */
static type_index choose_shared(model *run, const model_query *query) {
    const type_index type = random_type(&run->dice, IS_SHARED);
    const model_term *term = query_term(query, type);
    return term && term->match == SHOAL_MATCH_EXCLUDED ? NO_TYPE : type;
}

static void choose_filters(model *run, model_query *query) {
    query->filter_count = 0;
    while (query->filter_count < QUERY_FILTERS && one_in(&run->dice, 3)) {
        const uint32_t i = query->filter_count;
        const type_index type = choose_shared(run, query);
        if (type == NO_TYPE || (i > 0 && query->filters[0].type == type)) return;
        query->filters[i] = (model_filter){type, random_key(&run->dice, type)};
        query->filter_count++;
    }
}

static shoal_term describe_term(const model *run, const model_term *term) {
    static shoal_term (*const matches[])(shoal_term) = {
        [SHOAL_MATCH_OPTIONAL] = shoal_optional,
        [SHOAL_MATCH_DISABLED] = shoal_when_disabled,
        [SHOAL_MATCH_EVEN_DISABLED] = shoal_even_disabled,
        [SHOAL_MATCH_LOOKUP] = shoal_lookup};
    const shoal_component component = run->real.components[term->type];
    shoal_term built = term->writes ? shoal_writes(component) : shoal_reads(component);
    if (term->match == SHOAL_MATCH_EXCLUDED) built = shoal_without(component);
    if (matches[term->match]) built = matches[term->match](built);
    if (term->alternative) built = shoal_any(built);
    return term->changed ? shoal_changed(built) : built;
}

shoal_query_desc query_describe(model *run, const model_query *query, value_bytes *storage) {
    shoal_query_desc desc = {.order_changed = query->order_changed,
                             .whole_chunks = query->whole_chunks,
                             .first_rows = query->first_rows,
                             .sees_restores = query->sees_restores};
    if (query->group_by != NO_TYPE) desc.group_by = run->real.components[query->group_by];
    for (uint32_t i = 0; i < query->term_count; i++)
        desc.terms[i] = describe_term(run, &query->terms[i]);
    for (uint32_t i = 0; i < query->filter_count; i++)
        desc.filters[i] =
            model_value(run, query->filters[i].type, query->filters[i].key, &storage[i]);
    return desc;
}

void query_invent(model *run, uint32_t slot) {
    model_query query = {.serial = ++run->queries_made, .bit = (query_set)(1U << slot)};
    query.sees_restores = one_in(&run->dice, 6);
    query.whole_chunks = one_in(&run->dice, 3);
    query.first_rows = one_in(&run->dice, 2);
    query.order_changed = one_in(&run->dice, 6);
    const bool watches = one_in(&run->dice, 2);
    for (uint32_t n = roll(&run->dice, QUERY_TERMS + 1); n > 0; n--) add_term(run, &query, watches);
    query.group_by = one_in(&run->dice, 5) ? choose_shared(run, &query) : NO_TYPE;

    value_bytes storage[QUERY_FILTERS];
    choose_filters(run, &query);
    const shoal_query_desc desc = query_describe(run, &query, storage);
    ATTEMPT(run, SHOAL_OK,
            (query.handle = shoal_query_create(run->real.world, &desc),
             attempt_status(run, query.handle.index || query.handle.generation)));
    run->state.queries[slot] = query;
    query_set_pending(&run->state, &query, true);
    watcher_install(run, &query);
}

model_query query_invent_for_mirror(model *run) {
    model_query query = {.term_count = 1, .terms = {{random_type(&run->dice, ON_ENTITY)}}};
    if (types[query.terms[0].type].enableable && one_in(&run->dice, 2))
        query.terms[0].match =
            one_in(&run->dice, 3) ? SHOAL_MATCH_DISABLED : SHOAL_MATCH_EVEN_DISABLED;
    for (uint32_t n = roll(&run->dice, 4); n > 0; n--) {
        add_term(run, &query, false);
        model_term *last = &query.terms[query.term_count - 1];
        last->writes = false;
        if (last->match == SHOAL_MATCH_LOOKUP || type_is(last->type, IS_RESOURCE))
            query.term_count--;
    }
    query.group_by = one_in(&run->dice, 8) ? choose_shared(run, &query) : NO_TYPE;
    choose_filters(run, &query);
    return query;
}

void queries_recreate(model *run) {
    for (uint32_t serial = 1; serial <= run->queries_made; serial++) {
        for (uint32_t slot = 0; slot < QUERY_SLOTS; slot++) {
            model_query *query = &run->state.queries[slot];
            if (query->serial != serial) continue;
            value_bytes storage[QUERY_FILTERS];
            const shoal_query_desc desc = query_describe(run, query, storage);
            query->handle = shoal_query_create(run->real.world, &desc);
            watcher_install(run, query);
        }
    }
}

void replace_query(model *run) {
    const uint32_t slot = roll(&run->dice, QUERY_SLOTS);
    EXPECT(run, shoal_query_destroy(run->real.world, run->state.queries[slot].handle) == SHOAL_OK);
    watcher_remove(run, &run->state.queries[slot]);
    query_invent(run, slot);
}

void refilter_query(model *run) {
    model_query *query = random_query(run), changed = *query;
    value_bytes storage[QUERY_FILTERS];
    choose_filters(run, &changed);
    const shoal_query_desc desc = query_describe(run, &changed, storage);
    ATTEMPT(run, SHOAL_OK,
            shoal_query_filter(run->real.world, query->handle, desc.filters, changed.filter_count));
    query_note_absences(&run->state, query);
    *query = changed;
    run->state.restructured |= query->bit;
    watcher_install(run, query);
    query_collect(run, query);
}

void count_query(model *run) {
    query_collect(run, random_query(run));
}
