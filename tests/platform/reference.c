#include "reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FOUNDERS = 2000, HERDS = 5, LONGEST_TRAIL = 12 };

typedef struct Velocity {
    float xyz[3];
} Velocity;

/* Has padding, after `generation`. */
typedef struct Life {
    uint8_t generation;
    uint64_t random;
    double energy;
} Life;

typedef struct Herd {
    uint32_t number;
    float pull;
} Herd;

typedef struct Death {
    shoal_entity entity;
    uint64_t random;
} Death;

/* From -1 to 1. No expression draws twice, since C leaves the order of operands open. */
static float draw(uint64_t *random) {
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return (float)(*random >> 40) / (float)(1 << 23) - 1;
}

static void steer(const shoal_batch *batch, void *context) {
    (void)context;
    Velocity *velocities = SHOAL_WRITE(batch, Velocity, 0);
    Life *lives = SHOAL_WRITE(batch, Life, 1);
    const shoal_position *positions = SHOAL_READ(batch, shoal_position, 2);
    const float pull = SHOAL_READ_SHARED(batch, Herd, 3)->pull;
    for (uint32_t i = 0; i < batch->count; i++) {
        const float *at = positions[i].xyz;
        const float distance = sqrtf(at[0] * at[0] + at[1] * at[1] + at[2] * at[2] + 1);
        for (int axis = 0; axis < 3; axis++)
            velocities[i].xyz[axis] +=
                (draw(&lives[i].random) - pull * at[axis] / distance) * batch->delta_time;
        lives[i].energy -= (double)distance * (double)batch->delta_time / 7;
    }
}

static void move(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, 0);
    const Velocity *velocities = SHOAL_READ(batch, Velocity, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        for (int axis = 0; axis < 3; axis++)
            positions[i].xyz[axis] += velocities[i].xyz[axis] * batch->delta_time;
        shoal_buffer trail = SHOAL_WRITE_BUFFER(batch, float, 2, i);
        if (trail.count == LONGEST_TRAIL) shoal_buffer_remove(&trail, 0, LONGEST_TRAIL / 2);
        SHOAL_BUFFER_APPEND(&trail, positions[i].xyz, 1);
    }
}

static shoal_entity bear(const Reference *reference, shoal_commands *commands, Life life) {
    shoal_position position;
    for (int axis = 0; axis < 3; axis++) position.xyz[axis] = draw(&life.random) * 9;
    life.energy = 1.5 + (double)draw(&life.random);
    life.generation++;
    const uint32_t herd = (uint32_t)(life.random >> 33) % HERDS;
    const shoal_value values[] = {
        SHOAL_VALUE_AT(reference->transforms.position, &position),
        SHOAL_VALUE(reference->transforms.rotation, shoal_rotation, {0, 0.6F, 0, 0.8F}),
        SHOAL_VALUE(reference->transforms.scale, shoal_scale, {1.1F, 0.9F, 1}),
        SHOAL_VALUE_AT(reference->life, &life),
        SHOAL_VALUE(reference->herd, Herd, herd, (float)herd / 3),
        shoal_default(reference->transforms.matrix),
        shoal_default(reference->velocity),
        shoal_default(reference->trail),
        shoal_default(reference->hungry)};
    return shoal_defer_create(commands, values, (uint32_t)(sizeof values / sizeof *values));
}

static void live(const shoal_batch *batch, void *context) {
    const Reference *reference = context;
    shoal_commands *commands = shoal_batch_commands(batch);
    const Life *lives = SHOAL_READ(batch, Life, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        const shoal_entity self = batch->entities[i];
        const uint64_t lot = (lives[i].random >> 20) % 200;
        if (lives[i].energy < 0) {
            SHOAL_SEND(batch, Death, 1, self, lives[i].random);
        } else if (lot < 2) {
            const Life calf = {lives[i].generation, ~lives[i].random, 0};
            const shoal_entity born = bear(reference, commands, calf);
            if (lot) shoal_defer_set_parent(commands, born, self);
        } else if (lot == 2) {
            shoal_defer_set(commands, self, SHOAL_VALUE(reference->herd, Herd, HERDS, 0.1F));
        } else if (lot < 6) {
            shoal_defer_enable(commands, self, reference->hungry, lot == 3);
        }
    }
}

static void bury(const shoal_batch *batch, void *context) {
    const Reference *reference = context;
    shoal_world *world = shoal_batch_world(batch);
    const Death *deaths = SHOAL_MESSAGES(batch, Death);
    for (uint32_t i = 0; i < batch->count; i++) {
        Tally *tally = SHOAL_RESOURCE_MODIFY(world, Tally, reference->tally);
        tally->digest = tally->digest * 31 + deaths[i].random;
        tally->deaths++;
        tally->calves += shoal_children(world, deaths[i].entity, NULL, 0);
        shoal_destroy(world, deaths[i].entity);
    }
}

static void register_types(Reference *reference) {
    shoal_world *world = reference->world;
    const shoal_field life[] = {SHOAL_FIELD(Life, generation, SHOAL_U8),
                                SHOAL_FIELD(Life, random, SHOAL_U64),
                                SHOAL_FIELD(Life, energy, SHOAL_F64),
                                {0}};
    shoal_transform_register(world, &reference->transforms);
    reference->velocity = SHOAL_COMPONENT(world, Velocity, .kind = SHOAL_DATA);
    reference->life = SHOAL_COMPONENT(world, Life, .fields = life);
    reference->herd = SHOAL_COMPONENT(world, Herd, .kind = SHOAL_SHARED);
    reference->trail =
        SHOAL_COMPONENT(world, float, .name = "Trail", .kind = SHOAL_BUFFER, .inline_count = 4);
    reference->hungry = shoal_component_create(
        world, &(shoal_component_desc){.name = "Hungry", .kind = SHOAL_TAG, .enableable = true});
    reference->tally = SHOAL_COMPONENT(world, Tally, .kind = SHOAL_RESOURCE);
    reference->death =
        SHOAL_HANDLER(world, Death, .run = bury, .context = reference, .exclusive = true);
}

static void give_up(const shoal_error *error, void *context) {
    (void)context;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

void reference_open(Reference *reference, shoal_world_desc desc) {
    desc.on_error = give_up;
    reference->world = shoal_world_create(&desc);
    register_types(reference);
    const shoal_component position = reference->transforms.position;
    const shoal_system_desc systems[] = {
        {"steer", steer,
         .query.terms = {shoal_writes(reference->velocity), shoal_writes(reference->life),
                         shoal_reads(position), shoal_reads(reference->herd),
                         shoal_reads(reference->hungry)},
         .parallel = true},
        {"move", move,
         .query.terms = {shoal_writes(position), shoal_reads(reference->velocity),
                         shoal_writes(reference->trail)},
         .place.group = shoal_group_builtin(reference->world, SHOAL_GROUP_FIXED_STEP),
         .parallel = true},
        {"live", live, reference,
         .query.terms = {shoal_reads(reference->life), shoal_sends(reference->death)},
         .parallel = true}};
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++)
        shoal_system_create(reference->world, &systems[i]);
}

void reference_populate(Reference *reference) {
    shoal_commands *commands = shoal_commands_create(reference->world);
    for (uint64_t i = 0; i < FOUNDERS; i++) bear(reference, commands, (Life){.random = i << 32});
    shoal_commands_play(reference->world, commands);
    shoal_commands_destroy(reference->world, commands);
}

uint64_t reference_run(Reference *reference, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) shoal_world_update(reference->world, 0.02F);
    shoal_world_validate(reference->world);
    return shoal_world_hash(reference->world);
}
