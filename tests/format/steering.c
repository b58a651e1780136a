#include "steering.h"

static void play_intro(const shoal_batch *batch, void *context) {
    const Steering *steering = context;
    shoal_world *world = shoal_batch_world(batch);
    shoal_query_filter(world, steering->of_team,
                       &SHOAL_VALUE(steering->team, Amount, STEERING_TEAM), 1);
    shoal_system_enable(world, steering->intro, false);
}

void steering_create(Steering *steering, const Sample *sample) {
    shoal_world *world = sample->world;
    *steering = (Steering){.world = world, .team = sample->team};
    steering->of_team = shoal_query_create(world, &(shoal_query_desc){0});
    steering->entered = shoal_query_create(
        world, &(shoal_query_desc){.terms = {shoal_changed(shoal_reads(sample->team)),
                                             shoal_reads(sample->frozen)}});
    steering->intro = shoal_system_create(
        world, &(shoal_system_desc){
                   .name = "intro", .run = play_intro, .context = steering, .exclusive = true});
}

static shoal_entity create_member(const Sample *sample, int32_t team, shoal_component tag) {
    return SHOAL_CREATE(sample->world, SHOAL_VALUE(sample->team, Amount, team), shoal_default(tag));
}

void steering_populate(Steering *steering, const Sample *sample) {
    shoal_world *world = sample->world;
    const shoal_entity landmark =
        SHOAL_CREATE(world, SHOAL_VALUE(shoal_key_component(), shoal_key, KEY_LANDMARK));
    for (int32_t team = 0; team < STEERING_SIBLINGS; team++)
        steering->siblings[STEERING_SIBLINGS - 1 - team] =
            create_member(sample, team, shoal_node_component());
    shoal_bulk_set_parent(world, shoal_listed(steering->siblings, STEERING_SIBLINGS), landmark);
    const shoal_entity gains = create_member(sample, 5, sample->position);
    const shoal_entity flips = create_member(sample, 6, sample->frozen);
    create_member(sample, STEERING_TEAM, sample->frozen);
    shoal_enable(world, flips, sample->frozen, false);
    shoal_world_update(world, 0.125f);
    for (shoal_batch *batch = shoal_query_begin(world, steering->entered);
         shoal_batch_next(batch);) {
    }
    shoal_add(world, gains, shoal_default(sample->frozen));
    shoal_enable(world, flips, sample->frozen, true);
}
