/* Lays the road and the landscape, a stretch at a time. */
#include "parts.h"

enum { STRETCHES_PER_LANTERN = 2, STRETCHES_PER_GATE = 10 };

/* Each side of a stretch gets `count` tries at one, between two distances from the middle. */
typedef struct {
    Prefab prefab;
    uint32_t count, percent;
    float nearest, furthest;
} Scatter;

static const Scatter scatters[] = {
    {PREFAB_FLOWERS, 3, 80, 4.8f, 11}, {PREFAB_ROCK, 1, 45, 5.8f, 14},
    {PREFAB_CHERRY, 1, 60, 7.5f, 13},  {PREFAB_MAPLE, 1, 40, 9, 22},
    {PREFAB_PINE, 3, 75, 13, 38},      {PREFAB_MOUNTAIN, 1, 24, 68, 105},
};

static void scatter(const Runner *runner, Scenery *scenery, const Scatter *rule, float side) {
    const shoal_transform_types *transform = &runner->types.transform;
    uint64_t *random = &scenery->random;
    if (demo_random_below(random, 100) >= rule->percent) return;
    const float x = side * demo_random_between(random, rule->nearest, rule->furthest);
    const float z = scenery->next_stretch_z - demo_random_between(random, 0, STRETCH_LENGTH);
    const float size = demo_random_between(random, 0.75f, 1.3f);
    shoal_rotation rotation;
    glm_quat(rotation.xyzw, demo_random_between(random, 0, TURN), 0, 1, 0);

    const shoal_entity thing = runner_place(runner, rule->prefab, x, 0, z);
    shoal_set(runner->world, thing, SHOAL_VALUE_AT(transform->rotation, &rotation));
    shoal_set(runner->world, thing, SHOAL_VALUE(transform->scale, shoal_scale, {size, size, size}));
}

static void lay_stretch(const Runner *runner, Scenery *scenery) {
    const float z = scenery->next_stretch_z;
    runner_place(runner, PREFAB_PAVING, 0, 0, z);
    if (++scenery->stretches % STRETCHES_PER_GATE == 0)
        runner_place(runner, PREFAB_GATE, 0, 0, z);
    else if (scenery->stretches % STRETCHES_PER_LANTERN == 0)
        runner_place(runner, PREFAB_LANTERNS, 0, 0, z);
    for (size_t rule = 0; rule < sizeof scatters / sizeof *scatters; rule++)
        for (uint32_t i = 0; i < scatters[rule].count; i++) {
            scatter(runner, scenery, &scatters[rule], -1);
            scatter(runner, scenery, &scatters[rule], 1);
        }
    scenery->next_stretch_z -= STRETCH_LENGTH;
}

void scenery_extend(const Runner *runner) {
    Scenery *scenery = SHOAL_RESOURCE_MODIFY(runner->world, Scenery, runner->types.scenery);
    while (scenery->next_stretch_z > HORIZON_Z) lay_stretch(runner, scenery);
}

static void extend_scenery(const shoal_batch *batch, void *context) {
    const Runner *runner = context;
    Scenery *scenery = SHOAL_RESOURCE_MODIFY(runner->world, Scenery, runner->types.scenery);
    scenery->next_stretch_z += runner_game(runner)->speed * batch->delta_time;
    scenery_extend(runner);
}

void scenery_setup(Runner *runner) {
    const shoal_system_desc extending = {
        .name = "extend scenery", .run = extend_scenery, .context = runner, .exclusive = true};
    shoal_system_create(runner->world, &extending);
}
