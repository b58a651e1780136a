/* Changes buffers in place. */
#include "operations.h"

#include <string.h>

/* A plain array that goes through the same steps as a buffer. */
typedef struct shadow {
    type_index type;
    uint32_t count;
    unsigned char bytes[2 * LARGEST_VALUE];
} shadow;

static void expect_same(model *run, const shoal_buffer *buffer, const shadow *copy) {
    const type_info *info = &types[copy->type];
    EXPECT_OF(run, info->name, buffer->items && buffer->count == copy->count);
    EXPECT_OF(run, info->name, memcmp(buffer->items, copy->bytes, copy->count * info->size) == 0);
}

static void double_up(model *run, shoal_buffer *buffer, shadow *copy) {
    const uint32_t size = types[copy->type].size;
    EXPECT(run, shoal_buffer_append(buffer, buffer->items, buffer->count, size) == SHOAL_OK);
    memcpy(copy->bytes + copy->count * size, copy->bytes, copy->count * size);
    copy->count *= 2;
    expect_same(run, buffer, copy);
}

static void take_out(model *run, shoal_buffer *buffer, shadow *copy, uint32_t choice) {
    const uint32_t size = types[copy->type].size, first = choice % (copy->count + 1);
    const uint32_t count = choice / 256 % (copy->count - first + 1);
    EXPECT(run, shoal_buffer_remove(buffer, first, count) == SHOAL_OK);
    copy->count -= count;
    memmove(copy->bytes + first * size, copy->bytes + (first + count) * size,
            (copy->count - first) * size);
    expect_same(run, buffer, copy);
}

static void resize(model *run, shoal_buffer *buffer, shadow *copy, uint32_t count) {
    EXPECT(run, shoal_buffer_resize(buffer, count) == SHOAL_OK);
    for (uint32_t i = copy->count; i < count; i++)
        item_write(copy->type, 0, 0, copy->bytes + i * types[copy->type].size);
    copy->count = count;
    expect_same(run, buffer, copy);
}

void buffer_rewrite(model *run, shoal_buffer *buffer, type_index type, uint16_t from, uint16_t to) {
    EXPECT_OF(run, types[type].name, items_are(type, from, buffer->items, buffer->count));
    shadow copy;
    copy.type = type;
    copy.count = buffer->count;
    memcpy(copy.bytes, buffer->items, copy.count * types[type].size);
    const uint32_t choice = scramble(from, to);
    if (choice & 1) double_up(run, buffer, &copy);
    if (choice & 2) take_out(run, buffer, &copy, choice / 4);
    resize(run, buffer, &copy, item_count(type, to));
    value_write(type, to, 0, buffer->items);
}

static shoal_buffer open_buffer(const subject *side, shoal_entity handle, type_index type) {
    return shoal_modify_buffer(side->world, handle, side->components[type], types[type].size);
}

/* One call makes it long enough, so that a refusal has something to leave alone. */
static void grow_and_fill(model *run, shoal_buffer *buffer, type_index type, uint16_t key) {
    static const value_bytes zeros;
    const uint32_t count = item_count(type, key);
    if (count > buffer->count && one_in(&run->dice, 2))
        ATTEMPT(run, SHOAL_OK,
                shoal_buffer_append(buffer, zeros.bytes, count - buffer->count, types[type].size));
    else
        ATTEMPT(run, SHOAL_OK, shoal_buffer_resize(buffer, count));
    value_write(type, key, 0, buffer->items);
}

void modify_buffer(model *run) {
    const type_index type = random_type(&run->dice, IS_BUFFER);
    const uint16_t key = random_key(&run->dice, type);
    shoal_entity handle = random_entity(run);
    for (int tries = 0;
         tries < 8 && !shoal_has(run->twin.world, handle, run->twin.components[type]); tries++)
        handle = random_entity(run);
    record *entity = reference_find(&run->state, handle);
    shoal_buffer buffer = open_buffer(&run->real, handle, type);
    EXPECT_OF(run, types[type].name,
              (buffer.items != NULL) == (entity && entity->cells[type].present));
    if (!entity || !buffer.items) return;

    cell *component = &entity->cells[type];
    if (one_in(&run->dice, 2))
        grow_and_fill(run, &buffer, type, key);
    else
        buffer_rewrite(run, &buffer, type, component->key, key);
    buffer = open_buffer(&run->twin, handle, type);
    buffer_rewrite(run, &buffer, type, component->key, key);
    component->key = key;
    component->pending = run->state.touched[type] = ALL_QUERIES;
    compare_entity(run, handle);
}
