/* Each fish keeps the times of its last few frames in a buffer, which a parallel system extends. */
#include <shoal/shoal.h>

typedef struct {
    double time;
} Ripple;

enum { LONGEST = 20 };

static void leave_wake(const shoal_batch *batch, void *context) {
    (void)context;
    const Ripple newest = {batch->time};
    for (uint32_t i = 0; i < batch->count; i++) {
        shoal_buffer wake = SHOAL_WRITE_BUFFER(batch, Ripple, 0, i);
        if (wake.count == LONGEST) shoal_buffer_remove(&wake, 0, 1);
        SHOAL_BUFFER_APPEND(&wake, &newest, 1);
    }
}

int main(void) {
    shoal_world *world = shoal_world_create(&(shoal_world_desc){.workers = 4});
    shoal_component wake = SHOAL_COMPONENT(world, Ripple, .kind = SHOAL_BUFFER);
    const Ripple earlier[] = {{-2}, {-1}};
    shoal_entity fish = shoal_create(world, &SHOAL_ITEMS(wake, earlier, 2), 1);

    shoal_system_create(world, &(shoal_system_desc){.name = "leave wake",
                                                    .run = leave_wake,
                                                    .parallel = true,
                                                    .query.terms = {shoal_writes(wake)}});
    for (int frame = 0; frame < LONGEST - 1; frame++) shoal_world_update(world, 1);

    uint32_t count;
    const Ripple *ripples = SHOAL_GET_BUFFER(world, Ripple, fish, wake, &count);
    const bool right = count == LONGEST && ripples[0].time == -1 && ripples[count - 1].time == 18;

    shoal_world_destroy(world);
    return right ? 0 : 1;
}
