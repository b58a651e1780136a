/* Blobs: immutable, relocatable data that any component can refer to by a SHOAL_BLOB field.
 *
 * Equal blobs are stored once. A trim frees those that neither you, a described field nor a
 * checkpoint holds. */
#ifndef SHOAL_BLOB_H
#define SHOAL_BLOB_H

#include <shoal/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Copies up to 1 GiB into a blob. You hold it until you release it. */
SHOAL_API shoal_blob shoal_blob_create(shoal_world *world, const void *bytes, size_t size);

/** Adds a hold of yours to a blob. */
SHOAL_API shoal_status shoal_blob_retain(shoal_world *world, shoal_blob handle);

/** Ends one hold of yours. Nothing is freed before a trim. */
SHOAL_API shoal_status shoal_blob_release(shoal_world *world, shoal_blob handle);

/** The contents, aligned to 64 bytes and valid until a trim frees them. `size` may be null. Quietly
 *  null for a null blob. Any system, job or thread, with no term, but not during a trim. */
SHOAL_API const void *shoal_blob_get(const shoal_world *world, shoal_blob handle, size_t *size);
SHOAL_API const void *shoal_batch_blob(const shoal_batch *batch, shoal_blob handle, size_t *size);

/** An array or a string within a blob. Its offset is from itself, so never copy it out. */
typedef struct shoal_blob_array {
    int32_t offset;
    uint32_t count;
} shoal_blob_array;

/** The array's first item, valid as long as its blob. A string has a zero after its `count` bytes;
 *  one never filled in is empty. Any thread. */
SHOAL_API const void *shoal_blob_items(const shoal_blob_array *array);

/** Builds a blob from a root struct with nested arrays and strings. All parts start as zeros, and
 *  stay where they are until the end. After a failure, even to begin, its other calls fail too,
 *  quietly. */
typedef struct shoal_blob_builder shoal_blob_builder;

/** Starts a builder whose root struct has `root_size` bytes. It lasts until shoal_blob_finish. */
SHOAL_API shoal_blob_builder *shoal_blob_begin(shoal_world *world, size_t root_size);

/** The root struct, to fill in. Valid as long as the builder. */
SHOAL_API void *shoal_blob_root(shoal_blob_builder *builder);

/** Adds `count` items of `size` bytes, points `array` at them and returns them. `array` lies in a
 *  part of this builder. `alignment` is at most 64. */
SHOAL_API void *shoal_blob_add_array(shoal_blob_builder *builder, shoal_blob_array *array,
                                     uint32_t count, size_t size, size_t alignment);

/** Copies a string, and points `array`, which lies in a part of this builder, at it. */
SHOAL_API shoal_status shoal_blob_add_text(shoal_blob_builder *builder, shoal_blob_array *array,
                                           const char *string);

/** Makes the blob, as shoal_blob_create does, and ends the builder whether or not that succeeds. To
 *  abandon a builder, finish it and release the blob. */
SHOAL_API shoal_blob shoal_blob_finish(shoal_world *world, shoal_blob_builder *builder);

#ifdef __cplusplus
}
#define SHOAL_BLOB_ADD_ARRAY(builder, Type, array, count) \
    static_cast<Type *>(shoal_blob_add_array(builder, array, count, sizeof(Type), alignof(Type)))
#else
/** shoal_blob_add_array for a C type. */
#define SHOAL_BLOB_ADD_ARRAY(builder, Type, array, count) \
    ((Type *)shoal_blob_add_array(builder, array, count, sizeof(Type), _Alignof(Type)))
#endif

#endif
