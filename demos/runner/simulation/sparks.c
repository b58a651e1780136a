/* Showers of sparks. They only decorate. */
#include "parts.h"

#define SPARK_SECONDS 0.45f
#define GOLDEN_ANGLE 2.4f /* Steps of it spread any number of sparks evenly. */

void burst(const Runner *runner, shoal_entity object) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    const Kind kind = SHOAL_GET(world, Touchable, object, types->touchable)->kind;
    const shoal_position at = *SHOAL_GET(world, shoal_position, object, types->transform.position);
    shoal_destroy(world, object);

    const int count = kind == KIND_COIN ? 7 : 24;
    const float force = kind == KIND_COIN ? 3.5f : 7;
    for (int i = 0; i < count; i++) {
        const float angle = (float)i * GOLDEN_ANGLE + at.xyz[2] * 10;
        const float rise = 2 + 2 * force * (float)i / (float)count;
        const shoal_entity spark =
            runner_place(runner, PREFAB_SPARK, at.xyz[0], at.xyz[1], at.xyz[2]);
        shoal_set(world, spark,
                  SHOAL_VALUE(types->spark, Spark, {force * cosf(angle), rise, force * sinf(angle)},
                              SPARK_SECONDS));
        shoal_set(world, spark,
                  SHOAL_VALUE(types->render.mesh, shoal_render_mesh, .mesh = PREFAB_SPARK,
                              .material = MATERIAL_SPARK + kind));
    }
}

static void fly_sparks(const shoal_batch *batch, void *context) {
    (void)context;
    Spark *sparks = SHOAL_WRITE(batch, Spark, 0);
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, 1);
    shoal_scale *scales = SHOAL_WRITE(batch, shoal_scale, 2);
    for (uint32_t i = 0; i < batch->count; i++) {
        sparks[i].velocity[1] -= 20 * batch->delta_time;
        sparks[i].seconds_left -= batch->delta_time;
        glm_vec3_muladds(sparks[i].velocity, batch->delta_time, positions[i].xyz);
        glm_vec3_fill(scales[i].xyz, sparks[i].seconds_left / SPARK_SECONDS);
        if (sparks[i].seconds_left <= 0)
            shoal_defer_destroy(shoal_batch_commands(batch), batch->entities[i]);
    }
}

void sparks_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_system_desc flying = {
        .name = "fly sparks",
        .run = fly_sparks,
        .parallel = true,
        .query.terms = {shoal_writes(types->spark), shoal_writes(types->transform.position),
                        shoal_writes(types->transform.scale)},
    };
    shoal_system_create(runner->world, &flying);
}
