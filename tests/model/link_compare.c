/* Every way to read links, names and keys, against the reference. */
#include "link_model.h"

#include <stdio.h>
#include <string.h>

enum { PATH_BYTES = MEMBERS * 100 };
enum { TERM_PLACE, TERM_RELATION, TERM_RELATION_LOOKUP, TERM_PLACE_LOOKUP };

static void compare_cell(link_model *run, const member *one, uint32_t relation) {
    const shoal_relation_desc *rules = &model_relations[relation];
    const shoal_component component = run->relations[relation];
    const link_list *list = &one->links[relation];
    const size_t size = rules->size ? rules->size : sizeof(shoal_entity);
    uint32_t count = list->count;
    const char *values = rules->many
                             ? shoal_get_buffer(run->world, one->handle, component, &count, size)
                             : shoal_get(run->world, one->handle, component, size);
    HOLDS(run, (values != NULL) == list->present && count == list->count);
    for (uint32_t i = 0; values && i < count; i++)
        HOLDS(run, memcmp(values + i * size, &list->items[i], size) == 0);
    if (values && !rules->many && !count)
        HOLDS(run, memcmp(values, &(weighted_link){.weight = DEFAULT_WEIGHT}, size) == 0);
    HOLDS(run, shoal_same(shoal_link_target(run->world, one->handle, component),
                          count ? list->items[0].target : NOBODY));
}

/* Through the batch's lookup, if there is one. */
static void compare_lists(link_model *run, const shoal_batch *batch, shoal_entity start,
                          uint32_t relation) {
    const shoal_component component = run->relations[relation];
    for (shoal_direction way = SHOAL_FORWARD; way <= SHOAL_BACKWARD_DEEP; way++) {
        shoal_entity expected[MEMBERS] = {0}, listed[MEMBERS] = {0};
        const uint32_t count = member_links(&run->state, start, relation, way, expected);
        const uint32_t room = one_in(&run->dice, 4) ? roll(&run->dice, 3) : MEMBERS;
        memset(expected + room, 0, (MEMBERS - room) * sizeof *expected);
        HOLDS(run, count == (batch ? shoal_lookup_links(batch, TERM_RELATION_LOOKUP, start, way,
                                                        listed, room)
                                   : shoal_links(run->world, start, component, way, listed, room)));
        HOLDS(run, memcmp(expected, listed, sizeof listed) == 0);
    }
    member *source = member_find(&run->state, start);
    const shoal_entity target = random_member(run);
    const bool linked = source && link_find(&source->links[relation], target);
    HOLDS(run, linked == (batch ? shoal_lookup_linked(batch, TERM_RELATION_LOOKUP, start, target)
                                : shoal_linked(run->world, start, component, target)));
}

static void compare_gather(link_model *run, const shoal_batch *batch, uint32_t relation) {
    Number places[MEMBERS];
    bool found[MEMBERS];
    assert_ok(SHOAL_GATHER_TARGETS(batch, Number, TERM_RELATION, TERM_PLACE_LOOKUP, places, found));
    for (uint32_t row = 0; row < batch->count; row++) {
        const link_list *list = &member_find(&run->state, batch->entities[row])->links[relation];
        HOLDS(run, found[row] == (list->count == 1));
        HOLDS(run, found[row]
                       ? shoal_same(run->state.members[places[row]].handle, list->items[0].target)
                       : places[row] == 0);
    }
}

static void compare_lookups(link_model *run, uint32_t relation) {
    const shoal_term reads = shoal_reads(run->relations[relation]);
    const shoal_query query =
        QUERY(run->world, shoal_reads(SCORE), one_in(&run->dice, 2) ? shoal_optional(reads) : reads,
              shoal_lookup(reads), shoal_lookup(shoal_reads(SCORE)));
    for (shoal_batch *batch = shoal_query_begin(run->world, query); shoal_batch_next(batch);) {
        compare_lists(run, batch, batch->entities[0], relation);
        if (!model_relations[relation].many) compare_gather(run, batch, relation);
    }
    assert_ok(shoal_query_destroy(run->world, query));
}

/* A bit for each place. */
static uint64_t matching_places(link_model *run, shoal_term term) {
    shoal_entity listed[MEMBERS];
    uint64_t places = 0;
    for (uint32_t i = list_matches(run, term, listed); i-- > 0;)
        places += 1ULL << number_of(run->world, listed[i], SCORE);
    return places;
}

static void compare_terms(link_model *run, uint32_t relation) {
    const shoal_component component = run->relations[relation];
    const shoal_entity target = random_member(run);
    uint64_t with = 0, without = 0, empty = 0, to_target = 0;
    EACH_MEMBER(one, &run->state) {
        const uint64_t bit = 1ULL << (one - run->state.members);
        link_list *list = &one->links[relation];
        *(list->count ? &with : &without) |= bit;
        if (list->present && !list->count) empty |= bit;
        if (link_find(list, target)) to_target |= bit;
    }
    HOLDS(run, matching_places(run, shoal_reads(component)) == with);
    HOLDS(run, matching_places(run, shoal_without(component)) == without);
    HOLDS(run, matching_places(run, shoal_when_disabled(shoal_reads(component))) == empty);
    HOLDS(run, matching_places(run, shoal_even_disabled(shoal_reads(component))) == (with | empty));
    HOLDS(run, matching_places(run, shoal_links_to(component, target)) == to_target);
}

/* Returns the length: zero if a name is missing. */
static size_t write_path(link_reference *state, const member *one, char *path) {
    const member *parent = member_find(state, one->parent);
    const size_t start = parent ? write_path(state, parent, path) : 0;
    *(path + (one->name ? start : 0)) = '\0';
    if (!one->name || (parent && !start)) return 0;
    return start +
           (size_t)snprintf(path + start, PATH_BYTES - start, "%s%s", parent ? "/" : "", one->name);
}

static void compare_name(link_model *run, const member *one) {
    const char *name = shoal_name(run->world, one->handle);
    HOLDS(run, one->name ? name && strcmp(name, one->name) == 0 : !name);
    HOLDS(run, shoal_has(run->world, one->handle, shoal_name_component()) == one->has_name_buffer);
    char expected[PATH_BYTES], path[PATH_BYTES];
    const size_t room = one_in(&run->dice, 3) ? 1 + roll(&run->dice, 12) : PATH_BYTES;
    HOLDS(run, shoal_path(run->world, one->handle, path, room) ==
                   write_path(&run->state, one, expected));
    expected[room - 1] = '\0';
    HOLDS(run, strcmp(path, expected) == 0);
}

static void compare_find(link_model *run, shoal_entity parent, const char *name,
                         uint64_t instance) {
    const char *below = random_name(run);
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s%s%s", name, below ? "/" : "", below ? below : "");
    const member *found = member_named(&run->state, parent, name, instance);
    if (found && below) found = member_named(&run->state, found->handle, below, 0);
    HOLDS(run, shoal_same(found ? found->handle : NOBODY,
                          instance ? shoal_instance_find(run->world, (shoal_instance){instance},
                                                         parent, path)
                                   : shoal_find(run->world, parent, path)));
}

void compare_members(link_model *run) {
    const uint32_t chosen = random_relation(run);
    EACH_MEMBER(one, &run->state) {
        HOLDS(run, shoal_alive(run->world, one->handle));
        HOLDS(run, shoal_same(shoal_parent(run->world, one->handle), one->parent));
        for (uint32_t relation = 0; relation < RELATIONS; relation++)
            compare_cell(run, one, relation);
        compare_name(run, one);
    }
    compare_lookups(run, chosen);
    compare_terms(run, chosen);
    compare_lists(run, NULL, run->state.graves[roll(&run->dice, MEMBER_GRAVES)], chosen);
    EACH_MEMBER(one, &run->state) {
        compare_lists(run, NULL, one->handle, chosen);
        for (uint32_t i = 0; one->name && i < 6; i++)
            compare_find(run, one->parent, one->name, i % 2 ? one->instance : 0);
    }
    for (uint32_t i = 1; i < NAMES; i++)
        compare_find(run, i % 2 ? random_member(run) : NOBODY, model_names[i], 0);
    for (uint64_t key = 0; key < KEYS; key++)
        HOLDS(run, shoal_same(shoal_find_key(run->world, key), key_holder(run, key)));
}
