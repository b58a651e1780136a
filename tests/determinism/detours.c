/* Ways to leave a world's present and come back to it, after which nothing may differ. */
#include "scene.h"

#include <stdlib.h>
#include <string.h>

/* What the host and its systems keep outside the world, and must rewind themselves. */
static void copy_host_state(scene *to, const scene *from) {
    to->dice = from->dice;
    memcpy(to->actors, from->actors, sizeof to->actors);
    memcpy(to->known, from->known, sizeof to->known);
    memcpy(to->anchors, from->anchors, sizeof to->anchors);
    memcpy(to->roster, from->roster, sizeof to->roster);
    memcpy(to->dark, from->dark, sizeof to->dark);
    to->crowded = from->crowded;
    to->outside = from->outside;
    to->serial_journal = from->serial_journal;
    to->heard = from->heard;
}

/* Frames that never happened. */
static void mispredict(scene *run) {
    run->dice.seed = ~run->dice.seed;
    for (uint32_t frames = 1 + roll(&run->dice, 2); frames > 0; frames--) {
        update_world(run);
        rewindable_interlude(run);
    }
}

/* The host switches a system after the moment that the world goes back to. */
static actor *flip_a_switch(scene *run) {
    actor *self = random_host_actor(run);
    switch_as_host(self, self->off);
    return self;
}

static void flip_it_back(scene *run, actor *self) {
    EXPECT(run, is_enabled(run, self->handle) == !self->off);
    switch_as_host(self, self->off);
    count_event(run, EVENT_HOST_SWITCH_KEPT, 1);
}

static void roll_back(scene *run) {
    const shoal_checkpoint present = shoal_checkpoint_create(run->world);
    actor *flipped = flip_a_switch(run);
    mispredict(run);
    if (one_in(&run->dice, 2)) shoal_checkpoint_create(run->world);
    EXPECT_OK(run, shoal_checkpoint_restore(run->world, present));
    flip_it_back(run, flipped);
    count_event(run, EVENT_RESTORE, 1);
}

/* Invents the first cast again, for the same order, then brings it up to date. The host
 * repeats only its own switches: those that frames made must come with the save. */
static void replace_world(scene *run, scene *before) {
    const bool messenger_enabled = is_enabled(run, run->messenger);
    fixture_close(&run->fixture);
    open_world(run);
    run->dice = run->cast_dice;
    run->actor_count = run->group_count = 0;
    cast_invent(run);
    for (uint32_t i = 0; i < run->actor_count; i++) {
        actor *self = &before->actors[i];
        self->place = run->actors[i].place;
        run->actors[i] = *self;
        actor_install(&run->actors[i]);
        self->handle = run->actors[i].handle;
        switch_as_host(&run->actors[i], !self->off);
    }
    EXPECT_OK(run, shoal_system_enable(run->world, run->messenger, messenger_enabled));
    count_event(run, EVENT_FRESH_WORLD, 1);
}

static void save_and_load(scene *run, scene *before) {
    shoal_bytes bytes = {0};
    EXPECT_OK(run, shoal_snapshot_save(run->world, &(shoal_save_desc){.bytes = &bytes}));
    /* A fixture does not close while its world's allocator holds anything. */
    void *copy = malloc(bytes.size);
    EXPECT(run, copy);
    const shoal_load_desc desc = {.bytes = memcpy(copy, bytes.data, bytes.size),
                                  .size = bytes.size};
    shoal_bytes_free(&bytes);
    if (run->setup.detour == DETOUR_FRESH_WORLD)
        replace_world(run, before);
    else
        mispredict(run);
    actor *flipped = flip_a_switch(run);
    shoal_load_result result;
    EXPECT_OK(run, shoal_snapshot_load(run->world, &desc, &result));
    EXPECT(run, result.exact);
    flip_it_back(run, flipped);
    free(copy);
    count_event(run, EVENT_LOAD, 1);
}

void take_detour(scene *run) {
    if (run->setup.detour == DETOUR_NONE || (run->seed + run->frame) % 3) return;
    scene *before = malloc(sizeof *before);
    EXPECT(run, before);
    copy_host_state(before, run);
    const uint64_t hash = shoal_world_hash(run->world), saved = saved_hash(run);
    if (run->setup.detour == DETOUR_CHECKPOINT)
        roll_back(run);
    else
        save_and_load(run, before);
    EXPECT_OK(run, shoal_world_validate(run->world));
    EXPECT(run, shoal_world_hash(run->world) == hash);
    EXPECT(run, saved_hash(run) == saved);
    copy_host_state(run, before);
    free(before);
}
