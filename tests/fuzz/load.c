#include "format/letters.h"
#include "format/sample.h"
#include "format/village.h"
#include "promise.h"
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_CAP = 32 << 20 };

typedef struct Trial {
    shoal_world *world;
    shoal_load_desc load;
    uint32_t errors;
    char message[512]; /* Of the last error. */
} Trial;

static void record_error(const shoal_error *error, void *context) {
    Trial *trial = context;
    trial->errors++;
    snprintf(trial->message, sizeof trial->message, "%s", error->message);
}

static void require(const Trial *trial, bool holds, const char *promise) {
    require_that(holds, promise, trial->message);
}

static void require_valid(const Trial *trial) {
    const shoal_status status = shoal_world_validate(trial->world);
    require(trial, !status || status == SHOAL_ERROR_OUT_OF_MEMORY, "the world stays valid");
}

/* Returns the hash, for after_call. */
static uint64_t before_call(Trial *trial) {
    const uint64_t hash = shoal_world_hash(trial->world);
    trial->errors = 0;
    return hash;
}

static bool after_call(Trial *trial, uint64_t hash, shoal_status status) {
    require(trial, !status == !trial->errors, "refusals are reported, and nothing else is");
    if (status) {
        /* A hash is zero only if the file's types have filled the cap. */
        const uint64_t now = shoal_world_hash(trial->world);
        require(trial, now == hash || !now || !hash, "a refusal changes nothing");
    }
    require_valid(trial);
    return !status;
}

static bool load_snapshot(Trial *trial) {
    const uint64_t hash = before_call(trial);
    return after_call(trial, hash, shoal_snapshot_load(trial->world, &trial->load, NULL));
}

static bool load_scene(Trial *trial) {
    const uint64_t hash = before_call(trial);
    shoal_scene *scene = NULL;
    shoal_status status = shoal_scene_prepare(trial->world, &trial->load, &scene);
    if (!status && (status = shoal_scene_commit(trial->world, scene, NULL, 0, NULL)))
        shoal_scene_discard(trial->world, scene);
    return after_call(trial, hash, status);
}

static void require_round_trip(Trial *trial) {
    shoal_bytes bytes = {0};
    const uint64_t hash = shoal_world_hash(trial->world);
    if (!shoal_snapshot_save(trial->world, &(shoal_save_desc){.bytes = &bytes})) {
        const shoal_status status = shoal_snapshot_load(
            trial->world, &(shoal_load_desc){.bytes = bytes.data, .size = bytes.size}, NULL);
        require(trial, !status || status == SHOAL_ERROR_OUT_OF_MEMORY, "what is saved loads");
        require(trial, status || shoal_world_hash(trial->world) == hash, "a save is exact");
    }
    shoal_bytes_free(&bytes);
}

/* A flaw that the audit misses may still upset later calls. */
static void use_world(Trial *trial) {
    require_round_trip(trial);
    shoal_world_update(trial->world, 0.25f);
    /* This builds the indices of names and of sources, and follows what cascades. */
    const shoal_entity hall = shoal_find(trial->world, (shoal_entity){0}, "hall");
    if (hall.generation) shoal_destroy(trial->world, hall);
    shoal_spawn(trial->world, &(shoal_spawn_desc){.count = 4});
    shoal_world_compact(trial->world);
    require_valid(trial);
    shoal_world_clear(trial->world);
    shoal_world_trim(trial->world);
    require_valid(trial);
}

/* Ends the trial's world. */
static uint32_t load_both_ways(Trial *trial) {
    const uint32_t loads = (uint32_t)load_snapshot(trial) + load_scene(trial);
    if (loads) use_world(trial);
    shoal_world_destroy(trial->world);
    return loads;
}

static uint32_t load_with_same_types(Trial *trial, shoal_world_desc desc) {
    Sample sample;
    sample_create(&sample, &desc);
    sample_populate(&sample, 2);
    Letters letters;
    letters_register(&letters, sample.world);
    letters_populate(&letters);
    Village village;
    village_register(&village, sample.world);
    village_populate(&village);
    trial->world = sample.world;
    return load_both_ways(trial);
}

static uint32_t load_with_own_types(Trial *trial, shoal_world_desc desc) {
    trial->world = shoal_world_create(&desc);
    shoal_file_info info;
    char metadata[4];
    uint64_t hash = before_call(trial);
    after_call(trial, hash,
               shoal_file_read_info(trial->world, &trial->load, &info, metadata, sizeof metadata));
    hash = before_call(trial);
    after_call(trial, hash, shoal_file_register_types(trial->world, &trial->load));
    return load_both_ways(trial);
}

static uint32_t load_with_later_types(Trial *trial, shoal_world_desc desc) {
    desc.chunk_bytes = 32 << 10;
    trial->world = shoal_world_create(&desc);
    register_later_types(trial->world, &trial->load);
    shoal_create(trial->world, &SHOAL_VALUE(shoal_key_component(), shoal_key, KEY_LANDMARK), 1);
    return load_both_ways(trial);
}

uint32_t load_every_way(const uint8_t *input, size_t size) {
    uint8_t *bytes = size ? malloc(size) : NULL;
    if (!bytes) return 0;
    repair_file(memcpy(bytes, input, size), size);
    Trial trial = {.load = {.bytes = bytes, .size = size}};
    const shoal_world_desc desc = {
        .memory_cap = MEMORY_CAP, .on_error = record_error, .error_context = &trial};
    uint32_t loads = load_with_same_types(&trial, desc);
    loads += load_with_own_types(&trial, desc);
    loads += load_with_later_types(&trial, desc);
    free(bytes);
    return loads;
}
