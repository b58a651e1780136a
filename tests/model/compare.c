#include "model.h"

#include <string.h>

static void compare_cell(model *run, const subject *side, const record *entity, type_index type) {
    const cell *expected = &entity->cells[type];
    const shoal_component component = side->components[type];
    const char *name = types[type].name;
    EXPECT_OF(run, name, shoal_has(side->world, entity->handle, component) == expected->present);
    if (types[type].enableable)
        EXPECT_OF(run, name,
                  shoal_enabled(side->world, entity->handle, component) == cell_enabled(expected));
    if (!type_is(type, HAS_VALUE)) return;

    uint32_t count;
    const void *value = subject_value(side, entity->handle, type, &count);
    EXPECT_OF(run, name, (value != NULL) == expected->present);
    if (!type_is(type, IS_BUFFER)) {
        const size_t size = shoal_inspect_component(side->world, component)->size;
        const shoal_finder finder = shoal_finder_open(side->world, component, size);
        EXPECT_OF(run, name, shoal_finder_read(&finder, entity->handle, size) == value);
    }
    /* The twin's rows lie elsewhere, so its chunk values are its own. */
    if (!value || (side == &run->twin && type_is(type, IS_CHUNK))) return;
    EXPECT_OF(run, name, items_are(type, expected->key, value, count));
    if (types[type].owns) EXPECT_OF(run, name, owners_know(&side->owned, value));
    if (type_is(type, IS_SHARED))
        EXPECT_OF(run, name, value == side->held[type].values[expected->key]);
}

static void compare_links(model *run, const subject *side, const record *entity) {
    for (link_kind kind = 0; kind < LINK_KINDS; kind++) {
        const shoal_component component = side->links[kind];
        uint32_t count = 1;
        const link_value *value =
            kind == LINK_BUFFER
                ? SHOAL_GET_BUFFER(side->world, link_value, entity->handle, component, &count)
                : SHOAL_GET(side->world, link_value, entity->handle, component);
        link_values storage;
        const shoal_value expected = link_to(component, kind, entity->links[kind].target, &storage);
        EXPECT(run, (value != NULL) == entity->links[kind].present);
        EXPECT(run, !value || (count * sizeof *value == expected.size &&
                               memcmp(value, expected.data, expected.size) == 0));
    }
}

static const shoal_node *node_of(const subject *side, shoal_entity handle) {
    return SHOAL_GET(side->world, shoal_node, handle, shoal_node_component());
}

static void compare_family(model *run, const subject *side, const record *entity) {
    const shoal_node *node = node_of(side, entity->handle);
    EXPECT(run, (node != NULL) == entity->has_node);
    EXPECT(run, shoal_same(shoal_parent(side->world, entity->handle), entity->parent));
    if (!node) return;
    EXPECT(run, shoal_same(node->first_child, entity->first_child));
    EXPECT(run, shoal_same(node->next_sibling, entity->next_sibling));
    shoal_entity children[MAX_POPULATION];
    const uint32_t count = shoal_children(side->world, entity->handle, children, MAX_POPULATION);
    const record *child = reference_find(&run->state, entity->first_child);
    for (uint32_t i = 0; i < count; i++, child = reference_find(&run->state, child->next_sibling)) {
        EXPECT(run, child && shoal_same(children[i], child->handle));
        EXPECT(run, shoal_same(node_of(side, children[i])->previous_sibling,
                               children[(i + count - 1) % count]));
    }
    EXPECT(run, !child);
}

static void compare_whole_entity(model *run, shoal_entity handle) {
    const record *living = reference_find(&run->state, handle);
    const record dead = {.handle = handle};
    EXPECT(run, shoal_alive(run->real.world, handle) == (living != NULL));
    EXPECT(run, shoal_alive(run->twin.world, handle) == (living != NULL));
    const shoal_instance *instance =
        SHOAL_GET(run->real.world, shoal_instance, handle, shoal_instance_component());
    EXPECT(run, (instance ? instance->id : 0) == (living ? living->instance : 0));
    compare_links(run, &run->real, living ? living : &dead);
    compare_links(run, &run->twin, living ? living : &dead);
    compare_family(run, &run->real, living ? living : &dead);
    compare_family(run, &run->twin, living ? living : &dead);
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        if (!type_is(type, ON_ENTITY)) continue;
        compare_cell(run, &run->real, living ? living : &dead, type);
        compare_cell(run, &run->twin, living ? living : &dead, type);
    }
}

/* The sample does not use the dice, so sparse audits do not change what a seed does. */
static bool is_sampled(const model *run, uint32_t number) {
    return !run->options.sparse_audits || scramble(run->step, number) % 8 == 0;
}

void compare_entity(model *run, shoal_entity handle) {
    if (is_sampled(run, handle.index)) compare_whole_entity(run, handle);
}

/* A bit for each key. */
static uint32_t shared_keys_in_use(const reference *state, type_index type) {
    uint32_t used = 0;
    for (const record *entity = state->records; entity < state->records + state->count; entity++)
        if (entity->cells[type].present) used |= 1U << entity->cells[type].key;
    return used;
}

/* A value is retained exactly while an entity has it, now or in a checkpoint. */
static void compare_hooks(model *run, type_index type) {
    EXPECT(run, run->real.held[type].wrong_calls + run->twin.held[type].wrong_calls == 0);
    const uint32_t used = shared_keys_in_use(&run->state, type);
    uint32_t kept = used;
    for (uint32_t i = 0; i < CHECKPOINTS; i++)
        if (run->past.checkpoints[i].taken)
            kept |= shared_keys_in_use(&run->past.checkpoints[i].state, type);
    for (uint32_t key = 0; key < SHARED_KEYS; key++) {
        EXPECT(run, (run->real.held[type].values[key] != NULL) == (kept >> key & 1));
        EXPECT(run, (run->twin.held[type].values[key] != NULL) == (used >> key & 1));
    }
}

static bool may_share_chunk(const record *a, const record *b) {
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        if (a->cells[type].present != b->cells[type].present) return false;
        if (type_is(type, IS_SHARED) && a->cells[type].key != b->cells[type].key) return false;
    }
    return a->has_node == b->has_node && a->instance == b->instance;
}

/* Returns how many entities the archetype has. */
static uint32_t compare_archetype(model *run, uint32_t archetype) {
    shoal_archetype_info info;
    EXPECT(run, shoal_inspect_archetype(run->real.world, archetype, &info) == SHOAL_OK);
    uint32_t rows = 0;
    for (uint32_t index = 0; index < info.chunk_count; index++) {
        shoal_chunk_info chunk;
        EXPECT(run, shoal_inspect_chunks(run->real.world, archetype, index, &chunk, 1) == 1);
        EXPECT(run, chunk.count > 0 && chunk.count <= chunk.capacity);
        EXPECT(run, chunk.archetype == archetype);
        const record *first = chunk_member(run, &chunk, 0);
        for (uint32_t row = 1; row < chunk.count; row++)
            EXPECT(run, may_share_chunk(first, chunk_member(run, &chunk, row)));
        rows += chunk.count;
    }
    EXPECT(run, rows == info.entity_count);
    return rows;
}

static void compare_layout(model *run) {
    shoal_world_info info;
    EXPECT(run, shoal_inspect_world(run->real.world, &info) == SHOAL_OK);
    EXPECT(run, info.entity_count == run->state.count);
    uint32_t rows = 0;
    for (uint32_t archetype = 0; archetype < info.archetype_count; archetype++)
        rows += compare_archetype(run, archetype);
    EXPECT(run, rows == run->state.count);
}

void compare_everything(model *run) {
    EXPECT(run, shoal_world_validate(run->real.world) == SHOAL_OK);
    EXPECT(run, shoal_world_validate(run->twin.world) == SHOAL_OK);
    compare_layout(run);
    blobs_compare(run);
    for (uint32_t place = 0; place < run->state.count; place++)
        compare_whole_entity(run, run->state.records[place].handle);
    for (uint32_t grave = 0; grave < GRAVES; grave++)
        if (is_sampled(run, grave)) compare_whole_entity(run, run->state.graves[grave]);
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        if (type_is(type, IS_SHARED)) compare_hooks(run, type);
        if (!type_is(type, IS_RESOURCE)) continue;
        const void *value =
            shoal_resource_get(run->real.world, run->real.components[type], types[type].size);
        EXPECT_OF(run, types[type].name, value_is(type, run->state.resources[type].key, value));
        EXPECT(run, !types[type].owns || owners_know(&run->real.owned, value));
    }
}
