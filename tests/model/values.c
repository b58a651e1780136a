/* Operations on values that move no entity. */
#include "operations.h"

void modify_value(model *run) {
    const shoal_entity handle = random_entity(run);
    const type_index type = random_type(&run->dice, IS_DATA | IS_CHUNK);
    const uint16_t key = random_key(&run->dice, type);
    record *entity = reference_find(&run->state, handle);
    const bool present = entity && entity->cells[type].present;
    const subject *sides[] = {&run->real, &run->twin};
    for (int i = 0; i < 2; i++) {
        void *value =
            shoal_modify(sides[i]->world, handle, sides[i]->components[type], types[type].size);
        EXPECT_OF(run, types[type].name, (value != NULL) == present);
        if (value) value_overwrite(type, key, value);
    }
    if (!present) return;
    entity->cells[type].key = key;
    entity->cells[type].pending = run->state.touched[type] = ALL_QUERIES;
    if (type_is(type, IS_CHUNK)) chunk_write(run, entity, key, ALL_QUERIES);
    compare_entity(run, handle);
}

void set_resource(model *run, type_index type, uint16_t key) {
    if (type == TYPE_OPTIONS) history_note_options_write(&run->past);
    if (one_in(&run->dice, 2)) {
        value_bytes storage;
        const shoal_value value = model_value(run, type, key, &storage);
        owned_value room;
        ATTEMPT(run, SHOAL_OK,
                shoal_resource_set(run->real.world, offer_value(run, &run->real, value, 0, &room)));
    } else {
        void *value =
            shoal_resource_modify(run->real.world, run->real.components[type], types[type].size);
        EXPECT(run, value);
        value_overwrite(type, key, value);
    }
    reference_write_resource(&run->state, type, key);
}

void write_resource(model *run) {
    const type_index type = random_type(&run->dice, IS_RESOURCE);
    set_resource(run, type, one_in(&run->dice, 4) ? 0 : random_key(&run->dice, type));
}

/* Fills `met` with the values in the order in which a query meets them; returns their number. */
static uint32_t meet_shared_values(model *run, type_index type, shoal_shared_info *met) {
    const shoal_query query = shoal_query_create(
        run->real.world,
        &(shoal_query_desc){.terms = {shoal_reads(run->real.components[type]),
                                      shoal_optional(shoal_reads(shoal_prefab_tag())),
                                      shoal_optional(shoal_reads(shoal_disabled_tag()))}});
    uint32_t count = 0;
    shoal_batch *batch = shoal_query_begin(run->real.world, query);
    while (shoal_batch_next(batch)) {
        const void *value = shoal_batch_read_shared(batch, 0, NULL, types[type].size);
        uint32_t i = 0;
        while (i < count && met[i].value != value) i++;
        EXPECT(run, i < SHARED_KEYS);
        if (i == count) met[count++] = (shoal_shared_info){value};
        met[i].chunk_count++;
    }
    EXPECT(run, shoal_query_destroy(run->real.world, query) == SHOAL_OK);
    return count;
}

void list_shared_values(model *run) {
    const type_index type = random_type(&run->dice, IS_SHARED);
    uint32_t users[SHARED_KEYS] = {0}, distinct = 0;
    for (uint32_t place = 0; place < run->state.count; place++) {
        const cell *component = &run->state.records[place].cells[type];
        if (component->present && users[component->key]++ == 0) distinct++;
    }
    shoal_shared_info met[SHARED_KEYS], listed[SHARED_KEYS + 1] = {0};
    EXPECT(run, meet_shared_values(run, type, met) == distinct);

    const uint32_t capacity = one_in(&run->dice, 4) ? roll(&run->dice, 4) : SHARED_KEYS;
    EXPECT(run, shoal_inspect_shared(run->real.world, run->real.components[type], listed,
                                     capacity) == distinct);
    EXPECT(run, listed[capacity].value == NULL);
    for (uint32_t i = 0; i < distinct && i < capacity; i++) {
        EXPECT(run, listed[i].value == met[i].value && listed[i].chunk_count == met[i].chunk_count);
        const uint16_t key = *(const unsigned char *)listed[i].value;
        EXPECT(run, key < SHARED_KEYS && listed[i].entity_count == users[key]);
    }
}
