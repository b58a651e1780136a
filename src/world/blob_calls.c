/* The calls of blob.h that take a world or a batch. */
#include "query/verify.h"
#include "storage/blob_builder.h"
#include "world/world.h"

shoal_blob shoal_blob_create(shoal_world *world, const void *bytes, size_t size) {
    const call_site *site = SITE(world);
    shoal_blob made = {0};
    if (enter(world, site) == SHOAL_OK) blob_create(&world->store, site, bytes, size, &made);
    return made;
}

shoal_status shoal_blob_retain(shoal_world *world, shoal_blob handle) {
    const call_site *site = SITE(world);
    blob *found;
    TRY(enter(world, site));
    TRY(check_blob(&world->store, site, handle, &found));
    found->holds++;
    return SHOAL_OK;
}

shoal_status shoal_blob_release(shoal_world *world, shoal_blob handle) {
    const call_site *site = SITE(world);
    blob *found;
    TRY(enter(world, site));
    TRY(check_blob(&world->store, site, handle, &found));
    if (!found->holds)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                    "blob %016llx is released more often than it was created and retained",
                    (unsigned long long)handle.id);
    found->holds--;
    return SHOAL_OK;
}

const void *shoal_blob_get(const shoal_world *world, shoal_blob handle, size_t *size) {
    shoal_world *owner = (shoal_world *)world;
    if (size) *size = 0;
    if (check_given(SITE(owner), owner != NULL, "the world") != SHOAL_OK) return NULL;
    return blob_read(&owner->store, SITE(owner), handle, size);
}

const void *shoal_batch_blob(const shoal_batch *batch, shoal_blob handle, size_t *size) {
    const call_site site = batch_site(batch, __func__);
    if (size) *size = 0;
    if (check_batch(batch, &site) != SHOAL_OK) return NULL;
    /* Every batch, even a free job's, reports to its world's sink. */
    shoal_world *world = (shoal_world *)((uint8_t *)site.sink - offsetof(shoal_world, errors));
    return blob_read(&world->store, &site, handle, size);
}

shoal_blob_builder *shoal_blob_begin(shoal_world *world, size_t root_size) {
    const call_site *site = SITE(world);
    shoal_blob_builder *builder = NULL;
    if (enter(world, site) == SHOAL_OK) builder_begin(&world->store, site, root_size, &builder);
    return builder;
}

shoal_blob shoal_blob_finish(shoal_world *world, shoal_blob_builder *builder) {
    const call_site *site = SITE(world);
    shoal_blob made = {0};
    if (enter(world, site) == SHOAL_OK) builder_finish(&world->store, site, builder, &made);
    return made;
}
