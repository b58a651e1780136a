/* Lays the sea floor, and scatters outcrops of rock, coral and kelp over it. */
#include "looks.h"

#define SAND_MARGIN 240.0f /* beyond the tank, so that the floor's edge is lost in the haze */
enum { OUTCROPS_PER_TILE = 12 };

typedef struct planter {
    demo_run *run;
    uint64_t random;
} planter;

static void add_prop(const demo_run *run, uint32_t mesh, uint32_t material, vec3s place,
                     versors turn, float size) {
    const shoal_value values[] = {
        SHOAL_VALUE_AT(run->transforms.position, &place),
        SHOAL_VALUE_AT(run->transforms.rotation, &turn),
        SHOAL_VALUE(run->transforms.scale, shoal_scale, {size, size, size}),
        shoal_default(run->transforms.matrix),
        SHOAL_VALUE(run->render.mesh, shoal_render_mesh, mesh, material,
                    .casts_shadows = mesh != LOOK_SAND, .receives_shadows = mesh == LOOK_SAND),
        shoal_default(run->render.bounds),
    };
    shoal_create(run->world, values, sizeof values / sizeof *values);
}

static float between(planter *garden, float least, float most) {
    return demo_random_between(&garden->random, least, most);
}

static vec3s spot_near(planter *garden, vec3s centre, float reach) {
    const float x = centre.x + between(garden, -reach, reach);
    const float z = centre.z + between(garden, -reach, reach);
    return (vec3s){{x, sand_height(x, z), z}};
}

static versors any_turn(planter *garden) {
    return glms_quatv(between(garden, 0, 2 * GLM_PIf), GLMS_YUP);
}

static void add_corals(planter *garden, vec3s rock, float rock_size) {
    for (int i = 0; i < 8; i++) {
        const uint32_t mesh = i % 3 ? LOOK_BRANCHING_CORAL : LOOK_SPONGE;
        const uint32_t colour = demo_random_below(&garden->random, CORAL_COLOURS);
        vec3s place = spot_near(garden, rock, rock_size * 0.8f);
        /* Those near the middle stand on the rock. */
        const float inside = glm_pow2(rock_size * 0.55f) - glms_vec3_distance2(place, rock);
        place.y += 0.8f * sqrtf(glm_max(inside, 0));
        const versors turn = any_turn(garden);
        add_prop(garden->run, mesh, LOOK_CORAL_COLOUR + colour, place, turn, between(garden, 2, 4));
    }
}

static void add_kelp(planter *garden, vec3s centre, float tallest) {
    const versors upright = glms_quatv(GLM_PI_2f, GLMS_XUP);
    for (int i = 0; i < 5; i++) {
        const float height = between(garden, 0.5f, 1) * tallest;
        vec3s place = spot_near(garden, centre, 6);
        place.y += height / 2;
        add_prop(garden->run, LOOK_KELP, LOOK_KELP, place, glms_quat_mul(any_turn(garden), upright),
                 height);
    }
}

static void add_outcrop(planter *garden, vec3s place, float scale) {
    const float size = between(garden, 3, 9) * glm_min(scale, 1);
    add_prop(garden->run, LOOK_ROCK, LOOK_ROCK, place, any_turn(garden), size);
    add_corals(garden, place, size);
    /* Tall kelp would hide the schools from a camera that circles the first reef. */
    const bool in_the_open = glms_vec3_norm(place) < 95 * scale;
    if (between(garden, 0, 1) < 0.35f) add_kelp(garden, place, (in_the_open ? 9 : 30) * scale);
}

void plant_scenery(demo_run *run, const Tank *tank) {
    planter garden = {run, demo_random_start(run->options.seed, 1)};
    int first[3], end[3];
    for (int axis = 0; axis < 3; axis += 2) {
        first[axis] = (int)floorf((tank->least[axis] - SAND_MARGIN) / SAND_TILE);
        end[axis] = (int)ceilf((tank->most[axis] + SAND_MARGIN) / SAND_TILE);
    }
    for (int row = first[2]; row < end[2]; row++) {
        for (int column = first[0]; column < end[0]; column++) {
            const vec3s corner = {{SAND_TILE * (float)column, 0, SAND_TILE * (float)row}};
            add_prop(run, LOOK_SAND, LOOK_SAND, corner, glms_quat_identity(), 1);
            const bool outermost = row < first[2] + 2 || row >= end[2] - 2 ||
                                   column < first[0] + 2 || column >= end[0] - 2;
            const vec3s middle = glms_vec3_adds(corner, SAND_TILE / 2);
            for (int i = 0; !outermost && i < OUTCROPS_PER_TILE; i++)
                add_outcrop(&garden, spot_near(&garden, middle, SAND_TILE / 2), tank->scale);
        }
    }
}
