/* Buffers: a growable array per entity, kept in the chunk while it is small.
 *
 * A buffer type is a component of kind SHOAL_BUFFER, whose size, fields and default describe one
 * item. It starts empty. A shoal_value for it is its whole contents, of any number of items, so
 * every call and command that takes a value can fill one. */
#ifndef SHOAL_BUFFER_H
#define SHOAL_BUFFER_H

#include <shoal/batch.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One entity's buffer, open for writing, for as long as a pointer to its component would be valid.
 *  Keep to one of these for a buffer at a time, on the thread that opened it. The calls on it
 *  update `items` and `count`. */
typedef struct shoal_buffer {
    void *items; /**< Null only if the buffer is absent or the call failed. */
    uint32_t count;
    void *cell_;
    const void *type_;
    const shoal_batch *batch_;
} shoal_buffer;

/** The items, with their number in `count`. Quietly null, and 0, where the buffer is absent; not
 *  null for an empty one. `size` is one item's. */
SHOAL_API const void *shoal_get_buffer(shoal_world *world, shoal_entity entity,
                                       shoal_component component, uint32_t *count, size_t size);
SHOAL_API const void *shoal_batch_read_buffer(const shoal_batch *batch, uint32_t term, uint32_t row,
                                              uint32_t *count, const char *type_name, size_t size);
SHOAL_API const void *shoal_lookup_read_buffer(const shoal_batch *batch, uint32_t term,
                                               shoal_entity entity, uint32_t *count,
                                               const char *type_name, size_t size);

/** Opens a buffer for writing, and marks the component as changed. Its `items` are quietly null
 *  where it is absent. `size` is one item's. */
SHOAL_API shoal_buffer shoal_modify_buffer(shoal_world *world, shoal_entity entity,
                                           shoal_component component, size_t size);
SHOAL_API shoal_buffer shoal_batch_write_buffer(const shoal_batch *batch, uint32_t term,
                                                uint32_t row, const char *type_name, size_t size);
SHOAL_API shoal_buffer shoal_lookup_write_buffer(const shoal_batch *batch, uint32_t term,
                                                 shoal_entity entity, const char *type_name,
                                                 size_t size);

/** Sets the number of items, up to 1 GiB of them. New items have the type's default. Memory is kept
 *  until the buffer is set, emptied or trimmed. */
SHOAL_API shoal_status shoal_buffer_resize(shoal_buffer *buffer, uint32_t count);

/** Adds `count` items at the end. `items` may point into the buffer itself. `size` is one
 *  item's. */
SHOAL_API shoal_status shoal_buffer_append(shoal_buffer *buffer, const void *items, uint32_t count,
                                           size_t size);

/** Takes out `count` items from `first`, keeping the order of the rest. */
SHOAL_API shoal_status shoal_buffer_remove(shoal_buffer *buffer, uint32_t first, uint32_t count);

#ifdef __cplusplus
}
#define SHOAL_ITEMS(component, items, count) \
    (shoal_value{component, static_cast<uint32_t>(sizeof *(items) * (count)), items})
#else
/** Makes a shoal_value of `count` items, as the whole contents of a buffer. */
#define SHOAL_ITEMS(component, items, count) \
    ((shoal_value){component, (uint32_t)(sizeof *(items) * (count)), items})
#endif

/** The buffer accessor of this name, for the C type of an item. */
#define SHOAL_GET_BUFFER(world, Type, entity, component, count) \
    SHOAL_CAST_(const Type *, shoal_get_buffer(world, entity, component, count, sizeof(Type)))
#define SHOAL_READ_BUFFER(batch, Type, term, row, count) \
    SHOAL_CAST_(const Type *, shoal_batch_read_buffer(batch, term, row, count, #Type, sizeof(Type)))
#define SHOAL_LOOKUP_READ_BUFFER(batch, Type, term, entity, count) \
    SHOAL_CAST_(const Type *,                                      \
                shoal_lookup_read_buffer(batch, term, entity, count, #Type, sizeof(Type)))
#define SHOAL_MODIFY_BUFFER(world, Type, entity, component) \
    shoal_modify_buffer(world, entity, component, sizeof(Type))
#define SHOAL_WRITE_BUFFER(batch, Type, term, row) \
    shoal_batch_write_buffer(batch, term, row, #Type, sizeof(Type))
#define SHOAL_LOOKUP_WRITE_BUFFER(batch, Type, term, entity) \
    shoal_lookup_write_buffer(batch, term, entity, #Type, sizeof(Type))

/** shoal_buffer_append, with the size taken from `items`. */
#define SHOAL_BUFFER_APPEND(buffer, items, count) \
    shoal_buffer_append(buffer, items, count, sizeof *(items))

#endif
