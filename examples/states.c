/* A state machine: an enableable tag and a system for each state. Workers dig until they are tired,
 * and rest until they are not. A transition flips two bits and moves no row. */
#include <shoal/shoal.h>

typedef struct {
    int energy, dug;
} Worker;

enum { WORKER, THIS_STATE, NEXT_STATE };

static void change_state(const shoal_batch *batch, uint32_t row) {
    shoal_batch_enable(batch, THIS_STATE, row, false);
    shoal_batch_enable(batch, NEXT_STATE, row, true);
}

static void dig(const shoal_batch *batch, void *context) {
    (void)context;
    Worker *workers = SHOAL_WRITE(batch, Worker, WORKER);
    for (shoal_rows rows = shoal_batch_rows(batch); shoal_rows_next(&rows);) {
        workers[rows.row].dug++;
        if (--workers[rows.row].energy == 0) change_state(batch, rows.row);
    }
}

static void rest(const shoal_batch *batch, void *context) {
    (void)context;
    Worker *workers = SHOAL_WRITE(batch, Worker, WORKER);
    for (shoal_rows rows = shoal_batch_rows(batch); shoal_rows_next(&rows);) {
        if (++workers[rows.row].energy == 3) change_state(batch, rows.row);
    }
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component worker = SHOAL_COMPONENT(world, Worker);
    shoal_component digging = shoal_component_create(
        world, &(shoal_component_desc){.name = "Digging", .kind = SHOAL_TAG, .enableable = true});
    shoal_component resting = shoal_component_create(
        world, &(shoal_component_desc){.name = "Resting", .kind = SHOAL_TAG, .enableable = true});

    shoal_system_desc state = {
        .name = "dig",
        .run = dig,
        .parallel = true,
        .query.whole_chunks = true,
        .query.terms = {[WORKER] = shoal_writes(worker),
                        [THIS_STATE] = shoal_writes(digging),
                        [NEXT_STATE] = shoal_even_disabled(shoal_writes(resting))},
    };
    shoal_system_create(world, &state);
    state.name = "rest";
    state.run = rest;
    state.query.terms[THIS_STATE] = shoal_writes(resting);
    state.query.terms[NEXT_STATE] = shoal_even_disabled(shoal_writes(digging));
    shoal_system_create(world, &state);

    shoal_entity miner = SHOAL_CREATE(world, SHOAL_VALUE(worker, Worker, .energy = 2),
                                      shoal_default(digging), shoal_default(resting));
    shoal_enable(world, miner, resting, false);

    /* Two frames of digging. Rest comes later in the frame, so it begins in the second. */
    for (int frame = 0; frame < 4; frame++) shoal_world_update(world, 1.0f / 60);
    const bool rested = SHOAL_GET(world, Worker, miner, worker)->dug == 2 &&
                        shoal_enabled(world, miner, digging) &&
                        !shoal_enabled(world, miner, resting);
    shoal_world_destroy(world);
    return rested ? 0 : 1;
}
