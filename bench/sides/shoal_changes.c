/* Exact changes on Shoal: a system writes with plain stores, and a handler gets the records. */
#include "changes.h"
#include "shoal_adapter.h"

typedef SHOAL_CHANGE_OF(Extra) ExtraChange;
typedef SHOAL_CHANGE_OF(Velocity) VelocityChange;

static void write_column(const shoal_batch *batch, void *context) {
    const uint32_t frame = ((const Shoal *)context)->passes, count = batch->count;
    Extra *extras = SHOAL_WRITE(batch, Extra, 0);
    for (uint32_t i = 0; i < count; i++) extras[i] = changes_next(extras[i], frame);
}

static void take_changes(const shoal_batch *batch, void *context) {
    const ExtraChange *changes = SHOAL_MESSAGES(batch, ExtraChange);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < batch->count; i++) sum += observe_change(changes[i].after);
    ((Trial *)context)->observed += sum;
}

/* Its first delivery is an addition for each entity, which is not the work to be timed. */
static void track(Trial *trial, shoal_component records, shoal_batch_function *handler) {
    shoal_system_create(((Shoal *)trial->world)->world, &(shoal_system_desc){.name = "take_changes",
                                                                             .handles = records,
                                                                             .run = handler,
                                                                             .context = trial});
    shoal_side_run_frame(trial);
    trial->observed = 0;
}

void shoal_side_prepare_changes(Trial *trial) {
    Shoal *shoal = trial->world;
    const shoal_entity *entities = trial->entities;
    shoal->extra = SHOAL_COMPONENT(shoal->world, Extra);
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        shoal_add(shoal->world, entities[i], SHOAL_VALUE(shoal->extra, Extra, i));
    track(trial, SHOAL_CHANGED_MESSAGE(shoal->world, ExtraChange, shoal->extra), take_changes);
    shoal_system_create(shoal->world,
                        &(shoal_system_desc){.name = "write_column",
                                             .run = write_column,
                                             .context = shoal,
                                             .query.terms = {shoal_writes(shoal->extra)}});
}

void shoal_side_run_changes(Trial *trial) {
    ((Shoal *)trial->world)->passes++;
    shoal_side_run_frame(trial);
}

static void move_batch(const shoal_batch *batch, void *context) {
    (void)context;
    move_all(SHOAL_WRITE(batch, Position, 0), SHOAL_READ(batch, Velocity, 1), batch->count);
}

static void count_changes(const shoal_batch *batch, void *context) {
    ((Trial *)context)->observed += batch->count;
}

void shoal_side_prepare_untracked(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_system_create(shoal->world,
                        &(shoal_system_desc){.name = "move",
                                             .run = move_batch,
                                             .query.terms = {shoal_writes(shoal->position),
                                                             shoal_reads(shoal->velocity)}});
}

void shoal_side_prepare_untouched(Trial *trial) {
    const Shoal *shoal = trial->world;
    track(trial, SHOAL_CHANGED_MESSAGE(shoal->world, VelocityChange, shoal->velocity),
          count_changes);
    shoal_side_prepare_untracked(trial);
}
