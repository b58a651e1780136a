/* The calls of snapshot.h that save, and that load anything but scenes. */
#include "snapshot/adopt.h"
#include "snapshot/writer.h"
#include "world/load_site.h"

static shoal_status check_save_desc(const call_site *site, const shoal_save_desc *desc) {
    TRY(check_given(site, desc != NULL, "the descriptor"));
    TRY(check_given(site, desc->metadata || !desc->metadata_size, "the metadata"));
    return !desc->path != !desc->bytes
               ? SHOAL_OK
               : FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "give either a path or bytes");
}

shoal_status shoal_snapshot_save(shoal_world *world, const shoal_save_desc *desc) {
    const call_site *site = SITE(world);
    TRY(enter_between_frames(world, site));
    TRY(check_save_desc(site, desc));
    return conclude(world, save_world(&world->schedule, site, NULL, desc));
}

shoal_status shoal_scene_save(shoal_world *world, shoal_targets targets,
                              const shoal_save_desc *desc) {
    const call_site *site = SITE(world);
    TRY(enter(world, site));
    TRY(check_save_desc(site, desc));
    TRY(pick_targets(world, site, targets));
    return conclude(world, save_world(&world->schedule, site, &world->edit, desc));
}

static shoal_status load_snapshot(shoal_world *world, const call_site *site,
                                  const shoal_load_desc *desc, shoal_load_result *result) {
    TRY(enter_at_rest(world, site));
    image staged = {0};
    ATOMIC_ADD(&world->store.busy, BUSY_CALLBACK);
    shoal_status status = image_read(&staged, &world->store, site, desc, false);
    ATOMIC_SUBTRACT(&world->store.busy, BUSY_CALLBACK);
    if (status == SHOAL_OK) status = snapshot_install(&world->schedule, site, &staged);
    if (status == SHOAL_OK && result) *result = staged.result;
    image_free(&staged);
    return conclude(world, status);
}

shoal_status shoal_snapshot_load(shoal_world *world, const shoal_load_desc *desc,
                                 shoal_load_result *result) {
    load_site at;
    if (result) *result = (shoal_load_result){0};
    TRY(load_site_begin(&at, world, __func__, desc));
    return load_site_end(&at, load_snapshot(world, &at.site, desc, result));
}

static shoal_status read_info(const call_site *site, const shoal_load_desc *desc,
                              shoal_file_info *info, void *metadata, uint32_t capacity) {
    TRY(check_given(site, info && (metadata || !capacity), "the place for the result"));
    input in;
    const shoal_status status = input_open(&in, site, desc);
    if (status == SHOAL_OK) {
        *info = (shoal_file_info){in.header.is_scene,     in.header.version,
                                  in.header.entity_count, 1U << in.header.chunk_class,
                                  (uint32_t)in.part.left, in.header.file_size,
                                  in.header.chunk_rows};
        if (capacity) memcpy(metadata, in.part.at, min_u32(capacity, info->metadata_size));
    }
    input_close(&in);
    return status;
}

shoal_status shoal_file_read_info(shoal_world *world, const shoal_load_desc *desc,
                                  shoal_file_info *info, void *metadata, uint32_t capacity) {
    load_site at;
    TRY(load_site_begin(&at, world, __func__, desc));
    return load_site_end(&at, read_info(&at.site, desc, info, metadata, capacity));
}

static shoal_status register_saved_types(shoal_world *world, const call_site *site,
                                         const shoal_load_desc *desc) {
    TRY(enter(world, site));
    input in;
    schema saved = {0};
    shoal_status status = input_open(&in, site, desc);
    if (status == SHOAL_OK) status = schema_read(&in, &saved);
    const uint32_t known = world->store.types.by_id.count;
    os_lock(&world->store.types.mutex);
    for (uint32_t i = 0; status == SHOAL_OK && i < saved.types.count; i++) {
        type *registered;
        if (types_find(&world->store.types, saved.types.items[i].name)) continue;
        status = messages_register_type(&world->messages, site, &saved.types.items[i], &registered);
    }
    if (status != SHOAL_OK) messages_drop_types(&world->messages, known);
    os_unlock(&world->store.types.mutex);
    schema_free(&world->memory, &saved);
    input_close(&in);
    return status;
}

shoal_status shoal_file_register_types(shoal_world *world, const shoal_load_desc *desc) {
    load_site at;
    TRY(load_site_begin(&at, world, __func__, desc));
    return load_site_end(&at, register_saved_types(world, &at.site, desc));
}

shoal_component shoal_key_component(void) {
    return (shoal_component){KEY_ID};
}
