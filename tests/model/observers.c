/* Added and removed messages. The reference knows which there must be; the twin, in what order. */
#include "operations.h"

#include <string.h>

static void hear(const void *messages, uint32_t count, void *context) {
    observer *self = context;
    for (const char *message = messages; count > 0; count--, message += self->size) {
        shoal_entity handle;
        memcpy(&handle, message, sizeof handle);
        const uint64_t digest = turnover_digest(
            self->type, handle, self->value_offset ? message + self->value_offset : NULL);
        self->sum += digest;
        self->in_order = XXH64(&digest, sizeof digest, self->in_order);
    }
}

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* A chunk's value depends on where rows lie, so it is not looked at. */
static observer describe_observer(type_index type, turnover which) {
    observer self = {true, type, sizeof(shoal_entity)};
    if (which == GAINED || type_is(type, IS_TAG | IS_BUFFER | IS_OWNING)) return self;
    const uint32_t offset = round_up(self.size, types[type].alignment);
    self.size = round_up(offset + types[type].size, _Alignof(shoal_entity));
    self.value_offset = type_is(type, IS_CHUNK) ? 0 : offset;
    return self;
}

static bool subscribe(subject *side, type_index type, turnover which) {
    observer *self = &side->observers[type][which];
    *self = describe_observer(type, which);
    const shoal_component component = side->components[type];
    const shoal_component message =
        which == GAINED ? shoal_added_message(side->world, component)
                        : shoal_removed_message(side->world, component, "departure", self->size);
    return side->fixture.errors.count == 0 &&
           shoal_subscribe(side->world, message, hear, self).generation;
}

void observe_type(model *run) {
    const type_index type = random_type(&run->dice, ON_ENTITY);
    const turnover which = roll(&run->dice, TURNOVERS);
    const bool fits_a_message = which == GAINED || types[type].alignment <= 16;
    if (!fits_a_message || run->real.observers[type][which].listening) return;
    ATTEMPT(run, SHOAL_OK, attempt_status(run, subscribe(&run->real, type, which)));
    EXPECT(run, subscribe(&run->twin, type, which));
}

void observers_resubscribe(model *run) {
    for (type_index type = 0; type < TYPE_COUNT; type++)
        for (turnover which = 0; which < TURNOVERS; which++)
            if (run->real.observers[type][which].listening)
                EXPECT(run,
                       subscribe(&run->real, type, which) && subscribe(&run->twin, type, which));
}

void deliver_messages(model *run, const subject *side) {
    EXPECT(run, shoal_group_run(side->world, shoal_group_builtin(side->world, SHOAL_GROUP_MESSAGES),
                                0) == SHOAL_OK);
}

void observers_compare(model *run) {
    deliver_messages(run, &run->real);
    deliver_messages(run, &run->twin);
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        for (turnover which = 0; which < TURNOVERS; which++) {
            observer *real = &run->real.observers[type][which],
                     *twin = &run->twin.observers[type][which];
            const uint64_t expected = real->listening ? run->state.turnovers[type][which] : 0;
            EXPECT_OF(run, types[type].name, twin->sum == expected);
            EXPECT_OF(run, types[type].name, real->sum == expected);
            EXPECT_OF(run, types[type].name,
                      run->twin_out_of_order || real->in_order == twin->in_order);
            run->state.turnovers[type][which] = real->sum = twin->sum = 0;
            real->in_order = twin->in_order = 0;
        }
    }
    run->twin_out_of_order = false;
}
