/* A state machine on Shoal: an enableable tag for each state, all on every unit. */
#include "shoal_adapter.h"

#include <stdio.h>

static void act_on_rows(const shoal_batch *batch, void *context) {
    const uint32_t state = *(const uint32_t *)context;
    Position *positions = SHOAL_WRITE(batch, Position, 0);
    const Velocity *velocities = SHOAL_READ(batch, Velocity, 1);
    for (shoal_rows rows = shoal_batch_rows(batch); shoal_rows_next(&rows);)
        states_act(&positions[rows.row], &velocities[rows.row], state);
}

static void act_on_batch(const shoal_batch *batch, void *context) {
    states_act_all(SHOAL_WRITE(batch, Position, 0), SHOAL_READ(batch, Velocity, 1), batch->count,
                   *(const uint32_t *)context);
}

void shoal_side_prepare_states(Trial *trial) {
    static uint32_t numbers[STATES] = {0, 1, 2, 3};
    Shoal *shoal = trial->world;
    const shoal_entity *units = trial->entities;
    const uint32_t count = trial->scene->shape.count;
    for (uint32_t state = 0; state < STATES; state++) {
        char name[32];
        snprintf(name, sizeof name, "State%u", state);
        const shoal_component tag = shoal->states[state] = shoal_component_create(
            shoal->world,
            &(shoal_component_desc){.name = name, .kind = SHOAL_TAG, .enableable = true});
        shoal_bulk_add(shoal->world, shoal_listed(units, count), shoal_default(tag));
        for (uint32_t i = 0; i < count; i++)
            shoal_enable(shoal->world, units[i], tag, trial->states[i] == state);
        shoal_system_create(shoal->world,
                            &(shoal_system_desc){
                                .name = name,
                                .run = shoal->advised ? act_on_rows : act_on_batch,
                                .context = &numbers[state],
                                .query = {.terms = {shoal_writes(shoal->position),
                                                    shoal_reads(shoal->velocity), shoal_reads(tag)},
                                          .whole_chunks = shoal->advised},
                                .parallel = true});
    }
}

static void switch_state(Trial *trial, uint32_t unit, uint32_t from, uint32_t to) {
    const Shoal *shoal = trial->world;
    const shoal_entity entity = ((const shoal_entity *)trial->entities)[unit];
    shoal_enable(shoal->world, entity, shoal->states[from], false);
    shoal_enable(shoal->world, entity, shoal->states[to], true);
}

void shoal_side_run_states(Trial *trial) {
    for (StateChanges changes = states_begin(trial); states_next(&changes);)
        switch_state(trial, changes.unit, changes.from, changes.to);
    shoal_side_run_frame(trial);
}
