/* Fused systems take turns on tiles of chunks, and each still gets each of its chunks once. */
#include "frames.h"

enum { COUNT = 40000, FRAMES = 6 };
static shoal_entity entities[COUNT];

/* The result depends on the systems' order, and on what the batch says of its place. */
static void fold(const shoal_batch *batch, void *context) {
    Number *scores = SHOAL_WRITE(batch, Number, 0);
    const uint32_t own = *(const uint8_t *)context + batch->chunk_index + 31 * batch->group_index;
    for (uint32_t i = 0; i < batch->count; i++)
        scores[i] = (Number)(((uint32_t)scores[i] * 3 + own) % 1000003);
}

/* Each also reads the load, so that they share many bytes. */
static shoal_system folding(shoal_world *world, const char *name, shoal_query_desc query) {
    query.terms[0] = shoal_writes(SCORE);
    query.terms[1] = shoal_reads(shoal_component_find(world, "Load"));
    return SYSTEM(world, name, fold, .query = query, .parallel = true, .context = (void *)name);
}

static uint64_t hash_after_frames(shoal_world *world, uint32_t count) {
    const shoal_component load =
        shoal_component_create(world, &(shoal_component_desc){"Load", .size = 256});
    SPAWN(world, count, entities, NUMBER(TEAM, 0), PLAIN(load), PLAIN(AWAKE));
    const shoal_system whole = folding(world, "whole", (shoal_query_desc){0});
    folding(world, "red", (shoal_query_desc){.terms[2] = shoal_reads(RED)});
    folding(world, "grouped",
            (shoal_query_desc){.terms[2] = shoal_without(BLUE), .group_by = TEAM});
    folding(world, "filtered", (shoal_query_desc){.filters = {NUMBER(TEAM, 3)}});
    folding(world, "asleep",
            (shoal_query_desc){.terms[2] = shoal_when_disabled(shoal_reads(AWAKE))});
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t i = frame; i < count; i += frame % 2 ? 9973 : 97) {
            assert_ok(shoal_set(world, entities[i], NUMBER(TEAM, i % 3 ? 3 : i % 200)));
            assert_ok(shoal_add(world, entities[i], PLAIN(i % 2 ? RED : BLUE)));
            assert_ok(shoal_enable(world, entities[i], AWAKE, i % 5 != 0));
        }
        assert_ok(shoal_system_enable(world, whole, frame != 3));
        run_frame(world);
    }
    return shoal_world_hash(world);
}

TEST(a_world_ends_as_without_fusion_in_the_cache_or_beyond_it) {
    for (uint32_t count = COUNT / 20; count <= COUNT; count *= 20) {
        const uint64_t expected = hash_after_frames(
            fixture_reopen(fixture, (FixtureOptions){.world.no_fusion = true}), count);
        assert_int_equal(hash_after_frames(fixture_reopen(fixture, (FixtureOptions){0}), count),
                         expected);
        assert_int_equal(hash_after_frames(reopen_with_workers(fixture, HOST_NONE, 3), count),
                         expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_world_ends_as_without_fusion_in_the_cache_or_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
