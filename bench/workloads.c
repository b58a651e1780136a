#include "workloads.h"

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

const NamedSide sides[SIDE_COUNT] = {
    [SIDE_SHOAL] = {"shoal", &shoal_side},
    [SIDE_ONE_WORKER] = {"one_worker", &one_worker_side},
    [SIDE_PREPARING] = {"preparing", &preparing_side},
    [SIDE_ARRAYS] = {"arrays", &arrays_side},
    [SIDE_FLECS] = {"flecs", IF_FLECS(&flecs_side)},
    [SIDE_ENTT] = {"entt", IF_ENTT(&entt_side)},
    [SIDE_ENTT_PAGES] = {"entt_pages", IF_ENTT(&entt_pages_side)},
};

enum { MILLION = STANDARD_ENTITIES, CACHED = 16384, GROUP_SIZE = 4, GROUPED = 16384 * GROUP_SIZE };

/* clang-format off */
const Workload workloads[] = {
    {.name = "frame", .operation = OPERATION_FRAME, .cumulative = true,
     .shape = {.count = MILLION, .aging = true},
     .peers = {{SIDE_FLECS, 1.8}, {SIDE_ENTT, 4}, {SIDE_ENTT_PAGES, 0}}},
    {.name = "frame_threads", .operation = OPERATION_FRAME, .cumulative = true,
     .shape = {.count = MILLION, .aging = true, .workers = 2},
     .peers = {{SIDE_FLECS, 1.8}}},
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
     .peers = {{SIDE_FLECS, 4}}},
    {.name = "create", .operation = OPERATION_CREATE, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 2}, {SIDE_ENTT, 2}}},
    {.name = "create_bulk", .operation = OPERATION_CREATE_BULK, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1.2}, {SIDE_ENTT, 0}}},
    {.name = "destroy", .operation = OPERATION_DESTROY, .rebuilt = true,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 2}, {SIDE_ENTT, 2}}},
    {.name = "get", .operation = OPERATION_GET,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 2.5}, {SIDE_ENTT, 0.8}}},
    {.name = "add_remove", .operation = OPERATION_ADD_REMOVE,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 1.5}, {SIDE_ENTT, 0}}},
    {.name = "add_remove_random", .operation = OPERATION_ADD_REMOVE,
     .shape = {.count = MILLION, .shuffled = true},
     .peers = {{SIDE_FLECS, 3}, {SIDE_ENTT, 0}}},
    {.name = "toggle", .operation = OPERATION_TOGGLE,
     .shape = {.count = MILLION},
     .peers = {{SIDE_ENTT, 2}}},
    {.name = "tag_all", .operation = OPERATION_TAG_ALL,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 0}, {SIDE_ENTT, 20}}},
    {.name = "commands", .operation = OPERATION_COMMANDS,
     .shape = {.count = MILLION},
     .peers = {{SIDE_FLECS, 2.5}}},
    {.name = "messages", .operation = OPERATION_MESSAGES,
     .shape = {.count = MILLION},
     .peers = {{SIDE_ENTT, 1}}},
    {.name = "instantiate", .operation = OPERATION_INSTANTIATE, .starts_empty = true, .rebuilt = true,
     .shape = {.count = 100000, .copies = true},
     .peers = {{SIDE_FLECS, 3}}},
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
     .peers = {{SIDE_ENTT, 5}}},
    {.name = "load", .operation = OPERATION_LOAD, .starts_empty = true, .rebuilt = true,
     .shape = {.count = MILLION}, .set_up = shoal_side_write_snapshot,
     .peers = {{SIDE_ENTT, 8}}, .arrays_bar = 0.4},
    {.name = "rollback", .operation = OPERATION_ROLLBACK,
     .shape = {.count = MILLION}, .set_up = shoal_side_measure_chunk,
     .arrays_bar = 30},
    {.name = "commit", .operation = OPERATION_COMMIT, .starts_empty = true, .rebuilt = true,
     .shape = {.count = 100000, .section = true}, .set_up = shoal_side_write_section,
     .peers = {{SIDE_PREPARING, 5}}},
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
};
/* clang-format on */

const size_t workload_count = sizeof workloads / sizeof *workloads;
