/* The calls of snapshot.h on prepared scenes and their instances. */
#include "base/hash.h"
#include "snapshot/adopt.h"
#include "world/load_site.h"

/* In the world's set from being prepared until it ends, so that a stale pointer is noticed without
 * being followed. */
struct shoal_scene {
    image staged;
    bool is_claimed; /* By a call that commits or discards it. Under `scenes_mutex`. */
};

static uint64_t scene_hash(const shoal_scene *scene) {
    return hash_number((uintptr_t)scene, 0);
}

static bool is_same_scene(const void *item, const void *scene) {
    return item == scene;
}

static void scene_free(shoal_world *world, shoal_scene *scene) {
    image_free(&scene->staged);
    memory_delete(&world->memory, scene, sizeof *scene);
}

static bool list_scene(shoal_world *world, shoal_scene *scene) {
    os_lock(&world->scenes_mutex);
    const bool has_room = hash_set_room(&world->memory, &world->scenes, 1);
    if (has_room) hash_set_insert(&world->scenes, scene_hash(scene), scene);
    os_unlock(&world->scenes_mutex);
    return has_room;
}

static shoal_status claim_scene(shoal_world *world, const call_site *site, shoal_scene *scene) {
    TRY(check_given(site, scene != NULL, "the scene"));
    os_lock(&world->scenes_mutex);
    const bool is_free = hash_set_find(&world->scenes, scene_hash(scene), is_same_scene, scene) &&
                         !scene->is_claimed;
    if (is_free) scene->is_claimed = true;
    os_unlock(&world->scenes_mutex);
    return is_free
               ? SHOAL_OK
               : FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                      "the scene is committed, discarded or of another world; prepare it again");
}

static void unclaim_scene(shoal_world *world, shoal_scene *scene) {
    os_lock(&world->scenes_mutex);
    scene->is_claimed = false;
    os_unlock(&world->scenes_mutex);
}

static void end_scene(shoal_world *world, shoal_scene *scene) {
    os_lock(&world->scenes_mutex);
    hash_set_remove(&world->scenes, scene_hash(scene), scene);
    if (world->scenes.count == 0) hash_set_free(&world->memory, &world->scenes);
    os_unlock(&world->scenes_mutex);
    scene_free(world, scene);
}

void scenes_destroy(shoal_world *world) {
    for (uint32_t slot = 0; slot < world->scenes.capacity; slot++) {
        if (world->scenes.items[slot]) scene_free(world, world->scenes.items[slot]);
    }
    hash_set_free(&world->memory, &world->scenes);
}

static shoal_status prepare_scene(shoal_world *world, const call_site *site,
                                  const shoal_load_desc *desc, shoal_scene **scene) {
    TRY(check_given(site, scene != NULL, "the place for the scene"));
    shoal_scene *fresh = memory_new(&world->memory, sizeof *fresh);
    if (!fresh) return FAIL_MEMORY(site);
    shoal_status status = image_read(&fresh->staged, &world->store, site, desc, true);
    if (status == SHOAL_OK) status = check_memory(site, list_scene(world, fresh));
    if (status == SHOAL_OK) {
        *scene = fresh;
    } else {
        scene_free(world, fresh);
    }
    if (status != SHOAL_OK) block_pool_trim(&world->store.blocks);
    return status;
}

shoal_status shoal_scene_prepare(shoal_world *world, const shoal_load_desc *desc,
                                 shoal_scene **scene) {
    load_site at;
    if (scene) *scene = NULL;
    TRY(load_site_begin(&at, world, __func__, desc));
    return load_site_end(&at, prepare_scene(world, &at.site, desc, scene));
}

static shoal_status commit_scene(shoal_world *world, const call_site *site, shoal_scene *scene,
                                 extra_values extras, shoal_load_result *result) {
    TRY(claim_scene(world, site, scene));
    const shoal_status status = scene_commit(&world->edit, site, &scene->staged, extras);
    if (status != SHOAL_OK) {
        unclaim_scene(world, scene);
        return status;
    }
    if (result) *result = scene->staged.result;
    end_scene(world, scene);
    return SHOAL_OK;
}

shoal_status shoal_scene_commit(shoal_world *world, shoal_scene *scene, const shoal_value *shared,
                                uint32_t count, shoal_load_result *result) {
    if (result) *result = (shoal_load_result){0};
    TRY(enter_structural(world, SITE(world)));
    return conclude(world,
                    commit_scene(world, SITE(world), scene, (extra_values){shared, count}, result));
}

shoal_status shoal_scene_discard(shoal_world *world, shoal_scene *scene) {
    TRY(check_given(SITE(world), world != NULL, "the world"));
    TRY(claim_scene(world, SITE(world), scene));
    end_scene(world, scene);
    return SHOAL_OK;
}

static shoal_status load_scene(shoal_world *world, const call_site *site,
                               const shoal_load_desc *desc, shoal_load_result *result) {
    shoal_scene *scene;
    TRY(enter_structural(world, site));
    ATOMIC_ADD(&world->store.busy, BUSY_CALLBACK);
    shoal_status status = prepare_scene(world, site, desc, &scene);
    ATOMIC_SUBTRACT(&world->store.busy, BUSY_CALLBACK);
    TRY(status);
    status = commit_scene(world, site, scene, (extra_values){0}, result);
    if (status != SHOAL_OK) shoal_scene_discard(world, scene);
    return conclude(world, status);
}

shoal_status shoal_scene_load(shoal_world *world, const shoal_load_desc *desc,
                              shoal_load_result *result) {
    load_site at;
    if (result) *result = (shoal_load_result){0};
    TRY(load_site_begin(&at, world, __func__, desc));
    return load_site_end(&at, load_scene(world, &at.site, desc, result));
}

shoal_component shoal_instance_component(void) {
    return (shoal_component){INSTANCE_ID};
}

static shoal_status select_instance(shoal_world *world, const call_site *site,
                                    shoal_instance instance) {
    storage *store = &world->store;
    TRY(check_instance(world, site, instance));
    return check_memory(
        site, select_sharing(&world->edit.picked, store,
                             shared_find(store, store->types.by_id.items[INSTANCE_ID], &instance)));
}

uint32_t shoal_instance_entities(shoal_world *world, shoal_instance instance,
                                 shoal_entity *entities, uint32_t capacity) {
    const call_site *site = SITE(world);
    if (enter(world, site) != SHOAL_OK ||
        check_given(site, entities || !capacity, "entities") != SHOAL_OK ||
        select_instance(world, site, instance) != SHOAL_OK)
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->edit.picked.picks.count; i++) {
        const chunk *block = world->edit.picked.picks.items[i].chunk;
        if (count < capacity)
            memcpy(entities + count, chunk_entities(block),
                   min_u32(block->count, capacity - count) * sizeof *entities);
        count += block->count;
    }
    return count;
}

shoal_status shoal_instance_unload(shoal_world *world, shoal_instance instance) {
    const call_site *site = SITE(world);
    TRY(enter_structural(world, site));
    TRY(select_instance(world, site, instance));
    return conclude(world, bulk_destroy(&world->edit, site));
}
