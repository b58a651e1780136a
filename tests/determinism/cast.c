/* Invents the groups and systems of a scene, keeping to what a parallel system may declare. */
#include "scene.h"

#include <stdio.h>

static bool names(const plan_query *query, type_index type, bool lookup) {
    for (const plan_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->type == type && (term->match == SHOAL_MATCH_LOOKUP) == lookup) return true;
    return false;
}

static bool writes(const plan_query *query, type_index type) {
    for (const plan_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->type == type && term->access != SHOAL_ACCESS_READ) return true;
    return false;
}

static bool writable(type_index type) {
    return types[type].kind == SHOAL_DATA || type == TYPE_TRAIL || types[type].enableable;
}

/* Whether its batches may be on several workers at once. */
static bool spreads(const actor *self) {
    return self->parallel && !self->once;
}

static void add_term(const actor *self, plan_query *query, plan_term term) {
    const bool lookup = term.match == SHOAL_MATCH_LOOKUP;
    const bool distant = lookup || query != self->queries || self->handles;
    if (query->term_count == MAX_TERMS || names(query, term.type, lookup)) return;
    if (spreads(self) && distant) {
        if (writes(self->queries, term.type)) return;
        term.access = SHOAL_ACCESS_READ;
    }
    query->terms[query->term_count++] = term;
}

static shoal_match choose_match(dice *source, type_index type) {
    static const shoal_match matches[] = {
        SHOAL_MATCH_REQUIRED, SHOAL_MATCH_REQUIRED, SHOAL_MATCH_REQUIRED, SHOAL_MATCH_OPTIONAL,
        SHOAL_MATCH_OPTIONAL, SHOAL_MATCH_ANY,      SHOAL_MATCH_EXCLUDED};
    if (types[type].enableable && one_in(source, 4))
        return one_in(source, 2) ? SHOAL_MATCH_DISABLED : SHOAL_MATCH_EVEN_DISABLED;
    const shoal_match match = matches[roll(source, LENGTH(matches))];
    return match == SHOAL_MATCH_EXCLUDED && type == TYPE_CORE ? SHOAL_MATCH_REQUIRED : match;
}

static void add_local_term(dice *source, const actor *self, plan_query *query, bool watches) {
    plan_term term = {roll(source, TYPE_FIRST_RESOURCE)};
    term.match = choose_match(source, term.type);
    if (term.match != SHOAL_MATCH_EXCLUDED || types[term.type].enableable) {
        const bool tile = term.type == TYPE_TILE && query->whole_chunks;
        if (tile || (writable(term.type) && one_in(source, 2))) term.access = SHOAL_ACCESS_WRITE;
        if (watches && (types[term.type].size || types[term.type].enableable))
            term.changed = !one_in(source, 3);
    }
    add_term(self, query, term);
}

static void add_lookup(dice *source, const actor *self, plan_query *query) {
    plan_term term = {roll(source, TYPE_FIRST_RESOURCE), SHOAL_MATCH_LOOKUP};
    if ((writable(term.type) || term.type == TYPE_TILE) && one_in(source, 2))
        term.access = SHOAL_ACCESS_WRITE;
    add_term(self, query, term);
}

static void add_resource(dice *source, const actor *self, plan_query *query) {
    plan_term term = {TYPE_FIRST_RESOURCE + roll(source, TYPE_COUNT - TYPE_FIRST_RESOURCE)};
    if (term.type == TYPE_LEDGER && query == self->queries && !self->handles &&
        !one_in(source, 3)) {
        term.access = SHOAL_ACCESS_DISJOINT;
        query->first_rows = !one_in(source, 3);
    } else if (term.type != TYPE_OPTIONS && !spreads(self) && one_in(source, 2)) {
        term.access = SHOAL_ACCESS_WRITE;
    }
    term.changed = types[term.type].size && one_in(source, term.type == TYPE_OPTIONS ? 2 : 6);
    add_term(self, query, term);
}

static void invent_query(dice *source, const actor *self, plan_query *query) {
    query->whole_chunks = one_in(source, 4);
    query->first_rows = one_in(source, 12);
    query->order_changed = one_in(source, 12);
    const bool watches = one_in(source, 4);
    const bool empty = self->once && one_in(source, 3);
    for (uint32_t n = empty ? 0 : 1 + roll(source, 3); n > 0; n--)
        add_local_term(source, self, query, watches);
    if (!empty && !names(query, TYPE_TEAM, false)) {
        query->team = one_in(source, 6) ? 1 + roll(source, TEAMS) : 0;
        query->grouped = one_in(source, 12);
    }
    const uint32_t odds = spreads(self) ? 4 : 2;
    while (one_in(source, odds)) add_lookup(source, self, query);
    while (one_in(source, odds)) add_resource(source, self, query);
}

/* Few types are swept, so that one system often revives what another put out. */
static type_index swept_type(dice *source) {
    return one_in(source, 3) ? TYPE_CHARGE : TYPE_LIT;
}

static void choose_system_kind(dice *source, actor *self) {
    const uint32_t kind = roll(source, 16);
    self->exclusive = kind == 0;
    self->parallel = kind > 4;
    self->once = self->exclusive || one_in(source, self->parallel ? 12 : 3);
    self->always_run = one_in(source, 8);
}

static void choose_handler_kind(dice *source, actor *self) {
    const uint32_t kind = roll(source, 5);
    self->exclusive = kind == 0;
    self->parallel = kind > 2;
    self->one_at_a_time = one_in(source, 3);
}

void actor_invent(scene *run, actor *self) {
    dice *source = &run->dice;
    if (self->handles)
        choose_handler_kind(source, self);
    else
        choose_system_kind(source, self);
    self->sends = one_in(source, 2) ? sendable_channel(roll(source, UINT32_MAX)) : CHANNEL_NONE;
    self->job = !self->exclusive && one_in(source, self->parallel ? 12 : 2)
                    ? 1 + roll(source, JOB_SCATTER)
                    : JOB_NONE;
    self->bracketed = one_in(source, 8);
    self->hooked = one_in(source, 4);
    self->order_odds = one_in(source, self->handles ? 2 : 3) ? 16U << roll(source, 4) : 0;
    self->salt = roll(source, UINT32_MAX);
    for (uint32_t i = 0; i < MAX_QUERIES; i++) self->queries[i] = (plan_query){0};
    self->query_count = 1;
    if (one_in(source, 5)) {
        add_term(self, self->queries,
                 (plan_term){swept_type(source), SHOAL_MATCH_EVEN_DISABLED, SHOAL_ACCESS_WRITE,
                             .sweeps = true});
        return;
    }
    if (one_in(source, 4)) add_term(self, self->queries, (plan_term){swept_type(source)});
    if (self->job == JOB_SCATTER && !spreads(self))
        add_term(self, self->queries,
                 (plan_term){one_in(source, 2) ? TYPE_AWAKE : swept_type(source),
                             SHOAL_MATCH_LOOKUP, SHOAL_ACCESS_WRITE});
    invent_query(source, self, self->queries);
    while (self->query_count < MAX_QUERIES && one_in(source, self->parallel ? 8 : 3))
        invent_query(source, self, &self->queries[self->query_count++]);
}

static void list_builtin_groups(scene *run) {
    for (shoal_builtin_group which = SHOAL_GROUP_INITIALISE; which <= SHOAL_GROUP_PRESENT; which++)
        if (which != SHOAL_GROUP_MESSAGES)
            run->groups[run->group_count++] = shoal_group_builtin(run->world, which);
}

static shoal_system invent_group(scene *run, shoal_system parent) {
    char name[24];
    snprintf(name, sizeof name, "group %u", run->group_count);
    const shoal_group_desc desc = {name, {parent}, one_in(&run->dice, 2) ? 0.02F : 0, 2};
    return run->groups[run->group_count++] = shoal_group_create(run->world, &desc);
}

static actor *add_actor(scene *run, shoal_system group) {
    actor *self = &run->actors[run->actor_count];
    *self = (actor){run, .place = {group}};
    snprintf(self->name, sizeof self->name, "actor %u", (uint8_t)run->actor_count++);
    return self;
}

static void invent_handlers(scene *run) {
    for (uint32_t n = MAX_HANDLERS - roll(&run->dice, 3); n > 0; n--) {
        actor *self = add_actor(run, (shoal_system){0});
        self->handles = CHANNEL_PING + roll(&run->dice, CHANNEL_COUNT - CHANNEL_PING);
        actor_invent(run, self);
        actor_install(self);
    }
}

/* Systems come in stretches that share a group, so that there is something to fuse. Only systems
 * in the middle are constrained, and only to precede the one before, which makes no cycle. */
void cast_invent(scene *run) {
    dice *source = &run->dice;
    list_builtin_groups(run);
    shoal_system group = shoal_group_builtin(run->world, SHOAL_GROUP_SIMULATE);
    open_channels(run, run->groups[roll(source, run->group_count)]);
    const actor *previous = NULL;
    for (uint32_t n = MAX_SYSTEMS - roll(source, MAX_SYSTEMS / 2); n > 0; n--) {
        if (one_in(source, 6)) {
            group = run->groups[roll(source, run->group_count)];
            if (run->group_count < MAX_GROUPS && one_in(source, 2))
                group = invent_group(run, group);
            previous = NULL;
        }
        actor *self = add_actor(run, group);
        const uint32_t placing = roll(source, 16);
        self->place.first = placing == 0;
        self->place.last = placing == 1;
        if (placing == 2 && previous) self->place.before[0] = previous->handle;
        actor_invent(run, self);
        actor_install(self);
        previous = placing > 1 ? self : NULL;
    }
    invent_handlers(run);
}
