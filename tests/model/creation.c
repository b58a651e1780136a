/* Operations that create entities. */
#include "operations.h"

#include <stdlib.h>

void choose_cells(model *run, cell *cells) {
    const record *like = one_in(&run->dice, 3) ? NULL : random_record(run);
    if (like)
        for (type_index type = 0; type < TYPE_COUNT; type++) cells[type] = like->cells[type];
    else
        for (uint32_t n = roll(&run->dice, 8); n > 0; n--)
            cells[random_type(&run->dice, ON_ENTITY)].present = true;
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        if (!cells[type].present || (like && type_is(type, IS_SHARED))) continue;
        cells[type].key = one_in(&run->dice, 3) ? 0 : random_key(&run->dice, type);
    }
}

/* Lists the values, starting at any type. Returns how many there are. */
static uint32_t list_values(model *run, const cell *cells, shoal_value *values,
                            value_bytes *storage) {
    uint32_t count = 0;
    const uint32_t first = roll(&run->dice, TYPE_COUNT);
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        const type_index type = (first + i) % TYPE_COUNT;
        if (!cells[type].present) continue;
        values[count] = model_value(run, type, cells[type].key, &storage[type]);
        if (type_is(type, IS_CHUNK) && cells[type].key == 0)
            values[count] = shoal_default(run->real.components[type]);
        count++;
    }
    return count;
}

shoal_entity create_in_twin(model *run, const cell *cells, bool has_node) {
    shoal_value values[TYPE_COUNT];
    value_bytes storage[TYPE_COUNT];
    uint32_t count = list_values(run, cells, values, storage);
    if (has_node) values[count++] = shoal_default(shoal_node_component());
    const shoal_entity handle = shoal_create(run->twin.world, values, count);
    record *entity = reference_create(&run->state, handle, cells);
    EXPECT(run, entity);
    entity->has_node = has_node;
    return handle;
}

void link_in_twin(model *run, shoal_entity handle, link_kind kind, shoal_entity target) {
    reference_find(&run->state, handle)->links[kind] = (link_cell){true, target};
    link_values storage;
    EXPECT(run, shoal_add(run->twin.world, handle,
                          link_to(run->twin.links[kind], kind, target, &storage)) == SHOAL_OK);
    run->state.restructured = ALL_QUERIES;
}

/* A chunk value that was given goes to every chunk that received a newcomer. */
static void settle(model *run, uint32_t newcomers, uint16_t chunk_key) {
    uint8_t arrivals[MAX_POPULATION] = {0};
    uint32_t last_chunk = UINT32_MAX;
    for (uint32_t place = run->state.count - newcomers; place < run->state.count; place++) {
        const record *entity = &run->state.records[place];
        arrivals[place] = chunk_key ? ARRIVAL_NONE : ARRIVAL_FRESH;
        if (!chunk_key || record_chunk(run, entity).id == last_chunk) continue;
        last_chunk = record_chunk(run, entity).id;
        chunk_write(run, entity, chunk_key, ALL_QUERIES);
    }
    chunks_settle(run, arrivals);
    for (uint32_t place = run->state.count - newcomers; place < run->state.count; place++)
        compare_entity(run, run->state.records[place].handle);
}

void create_one(model *run) {
    if (run->state.count == run->population_limit) return;
    cell cells[TYPE_COUNT] = {0};
    shoal_spawn_desc desc = {.count = 1};
    value_bytes storage[TYPE_COUNT];
    choose_cells(run, cells);
    uint32_t count = list_values(run, cells, desc.values, storage);
    const bool has_node = one_in(&run->dice, 8);
    if (has_node) desc.values[count++] = shoal_default(shoal_node_component());
    shoal_entity handle;
    spawn_offer room;
    ATTEMPT(
        run, SHOAL_OK,
        (handle = shoal_create(run->real.world, offer_spawn(run, &desc, 0, &room)->values, count),
         attempt_status(run, !shoal_same(handle, (shoal_entity){0}))));
    EXPECT(run, shoal_same(create_in_twin(run, cells, has_node), handle));
    settle(run, 1, cells[TYPE_BOUNDS].key);
}

/* A few, or about a mask word's or a standard chunk's worth, or a crowd. */
static uint32_t choose_count(model *run, const cell *cells) {
    uint32_t row_size = sizeof(shoal_entity), count;
    for (type_index type = 0; type < TYPE_COUNT; type++)
        if (cells[type].present && type_is(type, IS_DATA)) row_size += types[type].size;
    switch (roll(&run->dice, 10)) {
    case 0: count = 16384 / row_size - roll(&run->dice, 4); break;
    case 1: count = roll(&run->dice, 1 + 3 * 16384 / row_size); break;
    case 2:
    case 3: count = 62 + roll(&run->dice, 5); break;
    default: count = roll(&run->dice, 24); break;
    }
    const uint32_t room = run->population_limit - run->state.count;
    return count < room ? count : room;
}

static uint16_t array_key(const cell *base, uint32_t row) {
    return (uint16_t)(base->key + row * 257);
}

static void *make_array(model *run, type_index type, const cell *base, uint32_t count) {
    unsigned char *bytes = malloc((size_t)count * types[type].size + 1);
    EXPECT(run, bytes);
    for (uint32_t row = 0; row < count; row++)
        value_write(type, array_key(base, row), (unsigned char)row, bytes + row * types[type].size);
    return bytes;
}

void spawn_entities(model *run) {
    cell cells[TYPE_COUNT] = {0}, uniform[TYPE_COUNT];
    choose_cells(run, cells);
    shoal_spawn_desc desc = {.count = choose_count(run, cells), .entities = run->targets};
    void *arrays[TYPE_COUNT] = {0};
    shoal_array *next_array = desc.arrays;
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        uniform[type] = cells[type];
        if (!cells[type].present || !type_is(type, IS_DATA) || one_in(&run->dice, 2)) continue;
        uniform[type].present = false;
        arrays[type] = make_array(run, type, &cells[type], desc.count);
        *next_array++ = (shoal_array){run->real.components[type], types[type].size, arrays[type]};
    }
    value_bytes storage[TYPE_COUNT];
    list_values(run, uniform, desc.values, storage);
    spawn_offer room;
    ATTEMPT(run, SHOAL_OK, shoal_spawn(run->real.world, offer_spawn(run, &desc, 0, &room)));

    for (uint32_t row = 0; row < desc.count; row++) {
        for (type_index type = 0; type < TYPE_COUNT; type++)
            if (arrays[type]) uniform[type] = (cell){array_key(&cells[type], row), .present = true};
        EXPECT(run, shoal_same(create_in_twin(run, uniform, false), run->targets[row]));
    }
    for (type_index type = 0; type < TYPE_COUNT; type++) free(arrays[type]);
    settle(run, desc.count, cells[TYPE_BOUNDS].key);
}
