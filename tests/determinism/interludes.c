/* What the host does between frames. */
#include "scene.h"

static shoal_world_info inspect(scene *run) {
    shoal_world_info info;
    EXPECT_OK(run, shoal_inspect_world(run->world, &info));
    return info;
}

static shoal_entity create_any(scene *run) {
    shoal_value values[TYPE_COUNT];
    payload storage[TYPE_COUNT];
    const uint32_t count = values_from(run, roll(&run->dice, UINT32_MAX), values, storage);
    return shoal_create(run->world, values, count);
}

/* A root and two children that refer to it. */
void build_prefab(scene *run) {
    run->prefab = create_any(run);
    const payload link = {.target = run->prefab};
    for (int i = 0; i < 2; i++) {
        const shoal_entity child = create_any(run);
        EXPECT_OK(run, shoal_set_parent(run->world, child, run->prefab));
        EXPECT_OK(run, shoal_add(run->world, child,
                                 (shoal_value){run->components[TYPE_LINK], types[TYPE_LINK].size,
                                               &link}));
    }
    EXPECT_OK(run, shoal_bulk_add(run->world, shoal_subtree(run->prefab),
                                  shoal_default(shoal_prefab_tag())));
}

void populate(scene *run) {
    enum { LARGEST_SPAWN = 200 };
    while (inspect(run).entity_count < run->population) {
        shoal_entity made[LARGEST_SPAWN];
        shoal_spawn_desc desc = {.count = 1 + roll(&run->dice, LARGEST_SPAWN), .entities = made};
        payload storage[TYPE_COUNT];
        values_from(run, roll(&run->dice, UINT32_MAX), desc.values, storage);
        EXPECT_OK(run, shoal_spawn(run->world, &desc));
        for (uint32_t i = 0; i < KNOWN; i++)
            if (!run->known[i].generation || one_in(&run->dice, 4))
                run->known[i] = made[roll(&run->dice, desc.count)];
    }
    for (uint32_t i = 0; i < ANCHORS; i++)
        if (!shoal_alive(run->world, run->anchors[i])) run->anchors[i] = create_any(run);
    for (uint32_t i = 0; i < ROSTER; i++) run->roster[i] = shoal_inspect_index(run->world, i);
    run->crowded = inspect(run).entity_count > run->population / 2 * 3;
    for (type_index type = 0; type < TYPE_FIRST_RESOURCE; type++)
        run->dark[type] =
            types[type].enableable && shoal_query_is_empty(run->world, run->holders[type]);
}

static actor *random_actor(scene *run) {
    return &run->actors[roll(&run->dice, run->actor_count)];
}

static void toggle_system(scene *run) {
    actor *self = random_actor(run);
    switch_as_host(self, one_in(&run->dice, 2));
}

static void write_resource(scene *run, type_index type) {
    payload storage;
    EXPECT_OK(run, shoal_resource_set(
                       run->world, value_from(run, type, roll(&run->dice, UINT32_MAX), &storage)));
}

static void write_score(scene *run) {
    write_resource(run, TYPE_SCORE);
}

static void write_options(scene *run) {
    write_resource(run, TYPE_OPTIONS);
}

static void replace_system(scene *run) {
    actor *self = random_actor(run);
    if (one_in(&run->dice, 2)) actor_invent(run, self);
    actor_install(self);
}

static void run_group_alone(scene *run) {
    const shoal_system group = run->groups[roll(&run->dice, run->group_count)];
    EXPECT_OK(run, shoal_group_run(run->world, group, 0.01F));
}

static void put_out_lights(scene *run) {
    EXPECT_OK(run, shoal_bulk_enable(run->world, shoal_matching(run->holders[TYPE_LIT]),
                                     run->components[TYPE_LIT], false));
}

static void tidy_up(scene *run) {
    EXPECT_OK(run, shoal_world_compact(run->world));
    EXPECT_OK(run, shoal_world_trim(run->world));
}

static void send_between_frames(scene *run) {
    send_from_world(run, roll(&run->dice, UINT32_MAX));
}

static void toggle_messenger(scene *run) {
    EXPECT_OK(run, shoal_system_enable(run->world, run->messenger, !one_in(&run->dice, 3)));
}

static void (*const interludes[])(scene *) = {
    run_group_alone, put_out_lights, tidy_up,        send_between_frames, write_score,
    write_options,   toggle_system,  replace_system, toggle_messenger};

/* The first so many do nothing that outlasts a restore. */
enum { REWINDABLE = 5 };

static void choose_among_first(scene *run, uint32_t count) {
    while (one_in(&run->dice, 2)) interludes[roll(&run->dice, count)](run);
    populate(run);
}

void interlude(scene *run) {
    choose_among_first(run, LENGTH(interludes));
}

void rewindable_interlude(scene *run) {
    choose_among_first(run, REWINDABLE);
}
