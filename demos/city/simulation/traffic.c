#include "traffic.h"

#include <math.h>
#include <shoal/kernel.h>

static const double METRES_A_SECOND = 13;

/* A place follows from the clock, so cars are in step however late their section came. */
SHOAL_KERNEL static void drive(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_position *position = SHOAL_WRITE(batch, shoal_position, 0);
    const city_lane *lane = SHOAL_READ(batch, city_lane, 1);
    const float driven = (float)fmod(batch->time * METRES_A_SECOND, BLOCK_LENGTH);
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        float along = lane[i].lead + driven;
        along -= along < BLOCK_LENGTH ? 0 : BLOCK_LENGTH;
        position[i].xyz[0] = lane[i].start[0] + lane[i].direction[0] * along;
        position[i].xyz[2] = lane[i].start[1] + lane[i].direction[1] * along;
    }
}

shoal_system traffic_create_system(shoal_world *world, const city_types *types) {
    const shoal_system_desc desc = {
        .name = "city.drive",
        .run = drive,
        .parallel = true,
        .query.terms = {shoal_writes(types->transforms.position), shoal_reads(types->lane)}};
    return shoal_system_create(world, &desc);
}
