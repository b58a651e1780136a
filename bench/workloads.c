#include "workloads.h"

#include "process.h"
#include "space.h"

#if BENCH_HAS_FLECS
#define IF_FLECS(side) (side)
#else
#define IF_FLECS(side) NULL
#endif

#if BENCH_HAS_ENTT
#define IF_ENTT(side) (side)
#else
#define IF_ENTT(side) NULL
#endif

#if BENCH_HAS_NANOFLANN
#define IF_NANOFLANN(side) (side)
#else
#define IF_NANOFLANN(side) NULL
#endif

const NamedSide sides[SIDE_COUNT] = {
    [SIDE_SHOAL] = {"shoal", &shoal_side},
    [SIDE_DEFAULTS] = {"defaults", &defaults_side},
    [SIDE_NO_FUSION] = {"no_fusion", &no_fusion_side},
    [SIDE_ONE_WORKER] = {"one_worker", &one_worker_side},
    [SIDE_PREPARING] = {"preparing", &preparing_side},
    [SIDE_BASELINE] = {"baseline", &baseline_side},
    [SIDE_ARRAYS] = {"arrays", &arrays_side},
    [SIDE_FLECS] = {"flecs", IF_FLECS(&flecs_side)},
    [SIDE_FLECS_SERIAL] = {"flecs_serial", IF_FLECS(&flecs_serial_side)},
    [SIDE_FLECS_SPARSE] = {"flecs_sparse", IF_FLECS(&flecs_sparse_side)},
    [SIDE_ENTT] = {"entt", IF_ENTT(&entt_side)},
    [SIDE_ENTT_PAGES] = {"entt_pages", IF_ENTT(&entt_pages_side)},
    [SIDE_NANOFLANN] = {"nanoflann", IF_NANOFLANN(&nanoflann_side)},
    [SIDE_QSORT] = {"qsort", &qsort_side},
};

enum { MILLION = STANDARD_ENTITIES, CACHED = 16384, GROUP_SIZE = 4, GROUPED = 16384 * GROUP_SIZE };

/* Fusion must not lose; the rest is room for noise. */
#define FUSION_BAR 0.98

/* clang-format off */
/* The kinds are those of sides/shoal_objects.c. */
#define LIVES(kind) \
    {.name = "growth_" kind, .operation = OPERATION_LIVES, .rebuilt = true, \
     .shape = {.count = 10000, .objects = (kind)}, .small_count = 1000}

const Workload workloads[] = {
    {.name = "game_1k", .operation = OPERATION_GAME, .cumulative = true, .per_frame = true,
     .shape = {.count = 1000, .kinds = true, .advised = true},
     .peers = {{SIDE_FLECS, 1.7}, {SIDE_ENTT, 1.1}, {SIDE_DEFAULTS, 0}, {SIDE_NO_FUSION, FUSION_BAR}}},
    {.name = "game", .operation = OPERATION_GAME, .cumulative = true, .per_frame = true,
     .shape = {.count = 5000, .kinds = true, .advised = true}, .defaults_bar = 1.2,
     .peers = {{SIDE_FLECS, 1.4}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}, {SIDE_NO_FUSION, FUSION_BAR}}},
    {.name = "game_50k", .operation = OPERATION_GAME, .cumulative = true, .per_frame = true,
     .shape = {.count = 50000, .kinds = true, .advised = true},
     .peers = {{SIDE_FLECS, 1.4}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}, {SIDE_NO_FUSION, FUSION_BAR}}},
    {.name = "game_cold", .operation = OPERATION_GAME, .cumulative = true, .per_frame = true,
     .shape = {.count = 5000, .kinds = true, .advised = true}, .cold = true,
     .peers = {{SIDE_FLECS, 1.5}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}, {SIDE_NO_FUSION, FUSION_BAR}}},
    {.name = "game_threads", .operation = OPERATION_GAME, .cumulative = true, .per_frame = true,
     .shape = {.count = 50000, .kinds = true, .advised = true, .workers = 2},
     .peers = {{SIDE_FLECS, 1.4}, {SIDE_FLECS_SERIAL, 1.4}, {SIDE_ENTT, 0},
               {SIDE_DEFAULTS, 0}, {SIDE_NO_FUSION, FUSION_BAR}}},
    {.name = "get_mixed", .operation = OPERATION_GET_MIXED,
     .shape = {.count = 16000, .kinds = true, .advised = true, .shuffled = true},
     .peers = {{SIDE_FLECS, 1.8}, {SIDE_ENTT, 0.7}, {SIDE_DEFAULTS, 0}}},
    {.name = "create_mixed", .operation = OPERATION_CREATE_MIXED, .starts_empty = true, .rebuilt = true,
     .shape = {.count = 100000, .kinds = true, .advised = true},
     .peers = {{SIDE_FLECS, 2}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}}},
    {.name = "create_reused", .operation = OPERATION_CREATE_REUSED, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION, .advised = true},
     .peers = {{SIDE_FLECS, 1}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}}},
    {.name = "states", .operation = OPERATION_STATES, .cumulative = true, .per_frame = true,
     .shape = {.count = 5000, .states = true, .advised = true},
     .peers = {{SIDE_FLECS, 2}, {SIDE_ENTT, 0}, {SIDE_DEFAULTS, 0}}},
    {.name = "links", .operation = OPERATION_LINKS, .cumulative = true, .per_frame = true,
     .shape = {.count = 5000, .advised = true},
     .peers = {{SIDE_FLECS, 2}, {SIDE_FLECS_SPARSE, 2}}},
    {.name = "names", .operation = OPERATION_NAMES,
     .shape = {.count = 100000},
     .peers = {{SIDE_FLECS, 1}}},
    {.name = "frame", .operation = OPERATION_FRAME, .cumulative = true,
     .shape = {.count = MILLION, .aging = true},
     .peers = {{SIDE_FLECS, 1.8}, {SIDE_ENTT, 4}, {SIDE_ENTT_PAGES, 0}}},
    {.name = "frame_threads", .operation = OPERATION_FRAME, .cumulative = true,
     .shape = {.count = MILLION, .aging = true, .workers = 2},
     .peers = {{SIDE_FLECS, 1.5}}},
    {.name = "frame_small", .operation = OPERATION_FRAME, .cumulative = true, .renewed = true,
     .shape = {.count = 1000, .aging = true, .workers = 2},
     .peers = {{SIDE_ONE_WORKER, 0.9}}},
    {.name = "frame_mixed", .operation = OPERATION_FRAME, .cumulative = true,
     .shape = {.count = MILLION, .aging = true, .mixed = true},
     .peers = {{SIDE_FLECS, 1.5}}},
    {.name = "scaling", .operation = OPERATION_SPRING, .cumulative = true,
     .shape = {.count = MILLION, .workers = 2},
     .peers = {{SIDE_ONE_WORKER, 1.85}}},
    {.name = "iterate_cached", .operation = OPERATION_MOVE, .cumulative = true,
     .shape = {.count = CACHED},
     .peers = {{SIDE_FLECS, 0.9}, {SIDE_ENTT, 0}, {SIDE_ENTT_PAGES, 0}}},
    {.name = "iterate", .operation = OPERATION_MOVE, .cumulative = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 0.8}, {SIDE_ENTT, 1.3}, {SIDE_ENTT_PAGES, 0}}},
    {.name = "iterate_wide", .operation = OPERATION_MOVE, .cumulative = true,
     .shape = {.count = MILLION, .wide = true},
     .peers = {{SIDE_FLECS, 0.85}}},
    {.name = "iterate_groups", .operation = OPERATION_MOVE, .cumulative = true,
     .shape = {.count = GROUPED, .group_size = GROUP_SIZE},
     .peers = {{SIDE_FLECS, 2.5}}},
    {.name = "create", .operation = OPERATION_CREATE, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1.5}, {SIDE_ENTT, 0.5}}},
    {.name = "create_bulk", .operation = OPERATION_CREATE_BULK, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1.2}, {SIDE_ENTT, 0}}},
    {.name = "destroy", .operation = OPERATION_DESTROY, .rebuilt = true,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 2}, {SIDE_ENTT, 2}}},
    {.name = "get", .operation = OPERATION_GET,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 1.1}, {SIDE_ENTT, 0.4}}},
    {.name = "add_remove", .operation = OPERATION_ADD_REMOVE,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1.5}, {SIDE_ENTT, 0}}},
    {.name = "add_remove_random", .operation = OPERATION_ADD_REMOVE,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 1.75}, {SIDE_ENTT, 0}}},
    {.name = "toggle", .operation = OPERATION_TOGGLE,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 0}, {SIDE_ENTT, 0.45}}},
    {.name = "tag_all", .operation = OPERATION_TAG_ALL,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 0}, {SIDE_ENTT, 20}}},
    {.name = "commands", .operation = OPERATION_COMMANDS,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 2.5}}},
    {.name = "messages", .operation = OPERATION_MESSAGES,
     .shape = {.count = MILLION},
     .peers = {{SIDE_ENTT, 1}}},
    {.name = "changes", .operation = OPERATION_CHANGES, .cumulative = true,
     .shape = {.count = 100000},
     .peers = {{SIDE_FLECS, 2}}},
    {.name = "changes_untouched", .operation = OPERATION_UNTOUCHED, .cumulative = true,
     .shape = {.count = 100000},
     .peers = {{SIDE_BASELINE, 0.9}}},
    {.name = "instantiate", .operation = OPERATION_INSTANTIATE, .starts_empty = true, .rebuilt = true,
     .shape = {.count = 100000, .copies = true},
     .peers = {{SIDE_FLECS, 3}}},
    {.name = "transforms", .operation = OPERATION_TRANSFORMS, .cumulative = true,
     .shape = {.count = MILLION, .trees = true},
     .peers = {{SIDE_FLECS, 1.1}}},
    {.name = "idle", .operation = OPERATION_IDLE, .per_frame = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1}}},
    {.name = "idle_disabled", .operation = OPERATION_IDLE_DISABLED, .per_frame = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1}}},
    {.name = "idle_messages", .operation = OPERATION_IDLE_MESSAGES, .per_frame = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1}}},
    {.name = "save", .operation = OPERATION_SAVE,
     .shape = {.count = MILLION},
     .peers = {{SIDE_ENTT, 0.8}}},
    {.name = "load", .operation = OPERATION_LOAD, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION}, .set_up = shoal_side_write_snapshot,
     .peers = {{SIDE_ENTT, 3}}, .arrays_bar = 0.3},
    {.name = "rollback", .operation = OPERATION_ROLLBACK,
     .shape = {.count = MILLION}, .set_up = shoal_side_measure_chunk,
     .arrays_bar = 30},
    {.name = "commit", .operation = OPERATION_COMMIT, .starts_empty = true, .rebuilt = true,
     .shape = {.count = 100000, .section = true}, .set_up = shoal_side_write_section,
     .peers = {{SIDE_PREPARING, 5}}},
    {.name = "churn", .operation = OPERATION_CHURN, .cumulative = true, .per_frame = true,
     .shape = {.count = 20000, .group_size = GROUP_SIZE}, .quantile = 0.5,
     .peers = {{SIDE_FLECS, 0}}},
    {.name = "churn_spikes", .operation = OPERATION_CHURN, .cumulative = true, .per_frame = true,
     .shape = {.count = 20000, .group_size = GROUP_SIZE}, .quantile = 0.999,
     .peers = {{SIDE_FLECS, 0}}},
    {.name = "one_move", .operation = OPERATION_ONE_MOVE,
     .shape = {.count = 80000, .group_size = GROUP_SIZE},
     .peers = {{SIDE_BASELINE, 0.67}}},
    {.name = "unchanged", .operation = OPERATION_UNCHANGED,
     .shape = {.count = 80000, .group_size = GROUP_SIZE},
     .peers = {{SIDE_BASELINE, 1}}},
    {.name = "neighbours", .operation = OPERATION_NEIGHBOURS,
     .shape = {.count = 100000},
     .peers = {{SIDE_NANOFLANN, 2}}},
    {.name = "nearest", .operation = OPERATION_NEAREST,
     .shape = {.count = 100000}, .set_up = space_crowd_scene,
     .peers = {{SIDE_NANOFLANN, 1}}},
    {.name = "sorted", .operation = OPERATION_SORTED,
     .shape = {.count = 5000},
     .peers = {{SIDE_QSORT, 3}}},
    {.name = "memory", .operation = OPERATION_MOVE, .byte_limit = 47,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 0}, {SIDE_ENTT, 0}}},
    {.name = "memory_groups", .operation = OPERATION_MOVE, .byte_limit = 128,
     .shape = {.count = GROUPED, .group_size = GROUP_SIZE},
     .peers = {{SIDE_FLECS, 0}}},
    {.name = "growth_entities", .operation = OPERATION_MOVE, .cumulative = true,
     .shape = {.count = 10 * MILLION}, .small_count = MILLION, .relative_growth = true},
    {.name = "growth_archetypes", .operation = OPERATION_NEW_ARCHETYPES,
     .starts_empty = true, .rebuilt = true, .second_half_timed = true,
     .shape = {.count = 2 * 100000, .group_size = 1}, .small_count = 2 * 100},
    {.name = "growth_shared", .operation = OPERATION_NEW_SHARED_VALUES,
     .starts_empty = true, .rebuilt = true, .second_half_timed = true,
     .shape = {.count = 2 * 100000, .group_size = 1}, .small_count = 2 * 100},
    {.name = "growth_shared_million", .operation = OPERATION_NEW_SHARED_VALUES,
     .starts_empty = true, .rebuilt = true, .second_half_timed = true,
     .shape = {.count = MILLION, .group_size = 1}, .small_count = 2 * 100},
    {.name = "growth_queries", .operation = OPERATION_MANY_QUERIES,
     .shape = {.count = 100000}, .small_count = 10000},
    {.name = "growth_systems", .operation = OPERATION_MANY_SYSTEMS,
     .shape = {.count = 5000}, .small_count = 500},
    {.name = "growth_neighbours", .operation = OPERATION_NEIGHBOURS,
     .shape = {.count = 200000}, .small_count = 20000},
    {.name = "growth_nearest", .operation = OPERATION_NEAREST, .set_up = space_crowd_scene,
     .shape = {.count = 200000}, .small_count = 20000},
    {.name = "growth_sorted", .operation = OPERATION_SORTED,
     .shape = {.count = 50000}, .small_count = 5000},
    LIVES("types"), LIVES("observers"), LIVES("groups"), LIVES("constraints"),
    LIVES("messengers"), LIVES("senders"), LIVES("subscriptions"), LIVES("commands"),
    LIVES("blobs"), LIVES("builders"), LIVES("checkpoints"), LIVES("kept_buffers"),
    LIVES("jobs"), LIVES("values"), LIVES("relisting"), LIVES("children"),
    LIVES("chain"), LIVES("scene_saves"), LIVES("scenes"), LIVES("instances"),
    LIVES("keys"), LIVES("sections"), LIVES("meshes"),
    LIVES("links"), LIVES("sources"), LIVES("targets"), LIVES("names"),
};
/* clang-format on */

const size_t workload_count = sizeof workloads / sizeof *workloads;

const Workload *workload_named(const char *name) {
    for (size_t i = 0; i < workload_count; i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    die("there is no workload '%s'; --list shows them", name);
}
