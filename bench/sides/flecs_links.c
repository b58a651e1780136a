/* Links on flecs: an exclusive relationship, as pairs in tables or with DontFragment. */
#include "flecs_adapter.h"
#include "links.h"

static void retarget(const Flecs *flecs, LinkDice *dice, uint32_t source) {
    ecs_add_pair(flecs->world, flecs->entities[source], flecs->targets,
                 flecs->entities[links_pick_target(dice, source)]);
}

static void prepare(Trial *trial, bool sparse) {
    Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    flecs->units = ecs_get_table(world, flecs->entities[0]);
    flecs->targets = low_id(world);
    ecs_add_id(world, flecs->targets, EcsExclusive);
    if (sparse) ecs_add_id(world, flecs->targets, EcsDontFragment);
    LinkDice dice = links_begin(trial);
    for (uint32_t i = 0; i < dice.units; i++) retarget(flecs, &dice, i);
    ecs_query_desc_t desc = {.terms = {{.id = flecs->velocity}}, .cache_kind = EcsQueryCacheAll};
    if (!sparse) desc.terms[1].id = ecs_pair(flecs->targets, EcsWildcard);
    flecs->query = ecs_query_init(world, &desc);
    if (!sparse) return;
    flecs->sources = ecs_query_init(
        world,
        &(ecs_query_desc_t){.terms = {{.first.id = flecs->targets, .second.name = "$target"}}});
}

void flecs_side_prepare_links(Trial *trial) {
    prepare(trial, false);
}

void flecs_side_prepare_sparse_links(Trial *trial) {
    prepare(trial, true);
}

/* The units of a table share one target, and so one lookup. */
static void steer_by_table(const Flecs *flecs) {
    ecs_iter_t table = ecs_query_iter(flecs->world, flecs->query);
    while (ecs_query_next(&table)) {
        const ecs_entity_t target = ecs_pair_second(flecs->world, ecs_field_id(&table, 1));
        const Position *position = ecs_get_id(flecs->world, target, flecs->position);
        Velocity *velocities = ecs_field(&table, Velocity, 0);
        for (int32_t i = 0; i < table.count; i++) links_steer(&velocities[i], position);
    }
}

static void steer_by_row(const Flecs *flecs) {
    ecs_iter_t table = ecs_query_iter(flecs->world, flecs->query);
    while (ecs_query_next(&table)) {
        Velocity *velocities = ecs_field(&table, Velocity, 0);
        for (int32_t i = 0; i < table.count; i++) {
            const ecs_entity_t target =
                ecs_get_target(flecs->world, table.entities[i], flecs->targets, 0);
            if (target)
                links_steer(&velocities[i], ecs_get_id(flecs->world, target, flecs->position));
        }
    }
}

static ecs_iter_t sources_of(const Flecs *flecs, ecs_entity_t target) {
    if (!flecs->sources) return ecs_each_id(flecs->world, ecs_pair(flecs->targets, target));
    ecs_iter_t found = ecs_query_iter(flecs->world, flecs->sources);
    ecs_iter_set_var(&found, ecs_query_find_var(flecs->sources, "target"), target);
    return found;
}

static void observe_sources(Trial *trial, ecs_entity_t target) {
    const Flecs *flecs = trial->world;
    for (ecs_iter_t found = sources_of(flecs, target); ecs_iter_next(&found);)
        for (int32_t i = 0; i < found.count; i++)
            trial->observed +=
                observe_source(ecs_get_id(flecs->world, found.entities[i], flecs->position));
}

static void replace_unit(Trial *trial, uint32_t index) {
    const Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    ecs_entity_t *unit = (ecs_entity_t *)trial->entities + index;
    ecs_delete(world, *unit);
    *unit = ecs_new_w_table(world, flecs->units);
    *(Position *)ecs_get_mut_id(world, *unit, flecs->position) = trial->scene->positions[index];
    *(Velocity *)ecs_get_mut_id(world, *unit, flecs->velocity) = trial->scene->velocities[index];
}

void flecs_side_run_links(Trial *trial) {
    const Flecs *flecs = trial->world;
    LinkDice dice = links_begin(trial);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_RETARGET; i++)
        retarget(flecs, &dice, links_pick(&dice));
    (flecs->sources ? steer_by_row : steer_by_table)(flecs);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_INQUIRY; i++)
        observe_sources(trial, flecs->entities[links_pick(&dice)]);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_DEATH; i++)
        replace_unit(trial, links_pick(&dice));
}
