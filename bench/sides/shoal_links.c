/* Links on Shoal: a relation with one target, which every unit has from its birth. */
#include "links.h"
#include "process.h"
#include "shoal_adapter.h"

/* Each has room for all the units. */
typedef struct Scratch {
    shoal_entity *sources;
    Position *targets;
    bool *found;
} Scratch;

enum { SCRATCH_BYTES_PER_UNIT = sizeof(shoal_entity) + sizeof(Position) + sizeof(bool) };

static Scratch scratch_of(const Trial *trial) {
    const uint32_t count = trial->scene->shape.count;
    shoal_entity *sources = trial->scratch;
    Position *targets = (Position *)(sources + count);
    return (Scratch){sources, targets, (bool *)(targets + count)};
}

static void steer(const shoal_batch *batch, void *context) {
    const Scratch scratch = scratch_of(context);
    Velocity *velocities = SHOAL_WRITE(batch, Velocity, 0);
    SHOAL_GATHER_TARGETS(batch, Position, 1, 2, scratch.targets, scratch.found);
    for (uint32_t row = 0; row < batch->count; row++)
        if (scratch.found[row]) links_steer(&velocities[row], &scratch.targets[row]);
}

static void retarget(const Trial *trial, LinkDice *dice, uint32_t source) {
    const Shoal *shoal = trial->world;
    const shoal_entity *units = trial->entities;
    shoal_link(shoal->world, units[source], shoal->targets, units[links_pick_target(dice, source)]);
}

void shoal_side_prepare_links(Trial *trial) {
    Shoal *shoal = trial->world;
    LinkDice dice = links_begin(trial);
    trial->scratch = allocate(dice.units, SCRATCH_BYTES_PER_UNIT);
    shoal->targets = shoal_relation_create(shoal->world, &(shoal_relation_desc){.name = "Targets"});
    for (uint32_t i = 0; i < dice.units; i++) retarget(trial, &dice, i);
    shoal_system_create(
        shoal->world,
        &(shoal_system_desc){
            .name = "steer",
            .run = steer,
            .context = trial,
            .query = {.terms = {shoal_writes(shoal->velocity), shoal_reads(shoal->targets),
                                shoal_lookup(shoal_reads(shoal->position))},
                      .whole_chunks = true}});
}

static void observe_sources(Trial *trial, shoal_entity target) {
    const Shoal *shoal = trial->world;
    shoal_entity *sources = scratch_of(trial).sources;
    const uint32_t count = shoal_links(shoal->world, target, shoal->targets, SHOAL_BACKWARD,
                                       sources, trial->scene->shape.count);
    for (uint32_t i = 0; i < count; i++)
        trial->observed +=
            observe_source(SHOAL_GET(shoal->world, Position, sources[i], shoal->position));
}

void shoal_side_run_links(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_entity *units = trial->entities;
    LinkDice dice = links_begin(trial);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_RETARGET; i++)
        retarget(trial, &dice, links_pick(&dice));
    shoal_side_run_frame(trial);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_INQUIRY; i++)
        observe_sources(trial, units[links_pick(&dice)]);
    for (uint32_t i = 0; i < dice.units / UNITS_PER_DEATH; i++) {
        const uint32_t unit = links_pick(&dice);
        shoal_destroy(shoal->world, units[unit]);
        units[unit] = SHOAL_CREATE(shoal->world,
                                   SHOAL_VALUE_AT(shoal->position, &trial->scene->positions[unit]),
                                   SHOAL_VALUE_AT(shoal->velocity, &trial->scene->velocities[unit]),
                                   shoal_default(shoal->targets));
    }
}
