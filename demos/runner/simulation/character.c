/* The fox: a hierarchy of parts, whose joints follow the pose of its root. */
#include "parts.h"

enum { X, Y, Z };

/* Parents come before their children. */
enum {
    ROOT,
    BODY,
    HEAD,
    TAIL,
    TAIL_TIP,
    LEFT_ARM,
    LEFT_FOREARM,
    RIGHT_ARM,
    RIGHT_FOREARM,
    LEFT_THIGH,
    LEFT_SHIN,
    RIGHT_THIGH,
    RIGHT_SHIN,
    BONES
};

static const struct {
    uint32_t parent, mesh;
    shoal_position at;
    Joint joint;
} bones[BONES] = {
    [BODY] = {ROOT, MESH_BODY, {{0, 0.8f, 0}}, {Y, 0, 0.2f, 0, 0}},
    [HEAD] = {BODY, MESH_HEAD, {{0, 0.68f, -0.12f}}, {Y, 0, -0.2f, 0, 0}},
    [TAIL] = {BODY, MESH_TAIL, {{0, 0.02f, 0.16f}}, {Y, 0, 0.55f, -0.8f, 0.3f}},
    [TAIL_TIP] = {TAIL, MESH_TAIL_TIP, {{0, 0.1f, 0.5f}}, {Y, 0, 0.6f, -1.8f, 0.4f}},
    [LEFT_ARM] = {BODY, MESH_UPPER_ARM, {{-0.36f, 0.54f, -0.08f}}, {X, -0.2f, -1, 0, 2.4f}},
    [LEFT_FOREARM] = {LEFT_ARM, MESH_FOREARM, {{0, -0.3f, 0}}, {X, 1.3f, -0.3f, 0, 0.4f}},
    [RIGHT_ARM] = {BODY, MESH_UPPER_ARM, {{0.36f, 0.54f, -0.08f}}, {X, -0.2f, 1, 0, -1.1f}},
    [RIGHT_FOREARM] = {RIGHT_ARM, MESH_FOREARM, {{0, -0.3f, 0}}, {X, 1.3f, 0.3f, 0, 0.6f}},
    [LEFT_THIGH] = {BODY, MESH_THIGH, {{-0.16f, 0, 0}}, {X, 0.2f, 0.9f, 0, -0.6f}},
    [LEFT_SHIN] = {LEFT_THIGH, MESH_SHIN, {{0, -0.38f, 0}}, {X, -0.9f, 0.8f, -1.3f, -1}},
    [RIGHT_THIGH] = {BODY, MESH_THIGH, {{0.16f, 0, 0}}, {X, 0.2f, -0.9f, 0, 1.3f}},
    [RIGHT_SHIN] = {RIGHT_THIGH, MESH_SHIN, {{0, -0.38f, 0}}, {X, -0.9f, -0.8f, -1.3f, -1.5f}},
};

static shoal_entity attach(const Runner *runner, shoal_entity parent, shoal_render_mesh mesh,
                           shoal_value behaviour) {
    const shoal_entity part = create_visible(runner, &mesh);
    shoal_add(runner->world, part, behaviour);
    shoal_set_parent(runner->world, part, parent);
    return part;
}

static void attach_auras(const Runner *runner, shoal_entity root) {
    const Types *types = &runner->types;
    for (Power power = 0; power < POWERS; power++) {
        const shoal_render_mesh mesh = {MESH_SHIELD_AURA + power, MATERIAL_SHINY};
        const shoal_entity aura = attach(runner, root, mesh, SHOAL_VALUE(types->aura, Aura, power));
        shoal_set(runner->world, aura, SHOAL_VALUE(types->transform.scale, shoal_scale, {0}));
        if (power != POWER_BOOST)
            shoal_add(runner->world, aura, SHOAL_VALUE(types->spin, Spin, .rate = 3.5f));
    }
}

shoal_entity character_create(const Runner *runner) {
    shoal_world *world = runner->world;
    const Types *types = &runner->types;
    shoal_entity parts[BONES] = {[ROOT] = create_visible(runner, NULL)};
    shoal_add(world, parts[ROOT], shoal_default(types->player));
    shoal_add(world, parts[ROOT], shoal_default(types->score));
    shoal_add(world, parts[ROOT], shoal_default(types->pose));
    for (int bone = BODY; bone < BONES; bone++) {
        const shoal_render_mesh mesh = {bones[bone].mesh, MATERIAL_FUR, .casts_shadows = true};
        parts[bone] = attach(runner, parts[bones[bone].parent], mesh,
                             SHOAL_VALUE_AT(types->joint, &bones[bone].joint));
        shoal_set(world, parts[bone], SHOAL_VALUE_AT(types->transform.position, &bones[bone].at));
    }
    attach_auras(runner, parts[ROOT]);
    return parts[ROOT];
}

/* The whole fox leans into a change of lane, and falls on its back in a crash. */
static void strike_pose(const shoal_batch *batch, void *context) {
    (void)context;
    Pose *pose = SHOAL_WRITE(batch, Pose, 0);
    const float *at = SHOAL_READ(batch, shoal_position, 1)->xyz;
    const Game *game = SHOAL_READ_RESOURCE(batch, Game, 2);
    const float step = batch->delta_time;
    const bool over = game->phase == PHASE_OVER;
    if (!over) pose->stride = fmodf(pose->stride + (9 + 0.3f * game->speed) * step, TURN);
    pose->airborne = approach(pose->airborne, at[1] > 0 || over ? 1 : 0, 9 * step);
    pose->fallen = approach(pose->fallen, over ? 1 : 0, 5 * step);

    const float sidestep = (float)SHOAL_READ(batch, Player, 3)->lane * LANE_WIDTH - at[0];
    const float stoop = -0.12f + 0.04f * sinf(2 * pose->stride);
    versor pitch, roll;
    glm_quat(pitch, glm_lerp(stoop, 1.35f, pose->fallen), 1, 0, 0);
    glm_quat(roll, -0.16f * sidestep, 0, 0, 1);
    glm_quat_mul(roll, pitch, SHOAL_WRITE(batch, shoal_rotation, 4)->xyzw);
}

static void bend_joints(const shoal_batch *batch, void *context) {
    (void)context;
    const Joint *joints = SHOAL_READ(batch, Joint, 0);
    shoal_rotation *rotations = SHOAL_WRITE(batch, shoal_rotation, 1);
    const Pose *pose =
        SHOAL_LOOKUP_READ(batch, Pose, 3, SHOAL_READ_RESOURCE(batch, Cast, 2)->player);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Joint *joint = &joints[i];
        const float running = joint->rest + joint->swing * sinf(pose->stride + joint->phase);
        glm_quat(rotations[i].xyzw, glm_lerp(running, joint->in_air, pose->airborne),
                 joint->axis == X, joint->axis == Y, joint->axis == Z);
    }
}

/* An aura throbs in its power's last seconds. */
static void show_auras(const shoal_batch *batch, void *context) {
    (void)context;
    const Aura *auras = SHOAL_READ(batch, Aura, 0);
    shoal_scale *scales = SHOAL_WRITE(batch, shoal_scale, 1);
    const Powers *powers = SHOAL_READ_RESOURCE(batch, Powers, 2);
    for (uint32_t i = 0; i < batch->count; i++) {
        const float left = powers->seconds_left[auras[i].power];
        const float size = left <= 0 ? 0 : 1 + (left < 2 ? 0.2f : 0.03f) * sinf(25 * left);
        glm_vec3_fill(scales[i].xyz, approach(scales[i].xyz[0], size, 8 * batch->delta_time));
    }
}

void character_setup(Runner *runner) {
    const Types *types = &runner->types;
    const shoal_transform_types *transform = &types->transform;
    const shoal_system_desc systems[] = {
        {.name = "strike pose",
         .run = strike_pose,
         .query.terms = {shoal_writes(types->pose), shoal_reads(transform->position),
                         shoal_reads(types->game), shoal_reads(types->player),
                         shoal_writes(transform->rotation)}},
        {.name = "bend joints",
         .run = bend_joints,
         .parallel = true,
         .query.terms = {shoal_reads(types->joint), shoal_writes(transform->rotation),
                         shoal_reads(types->cast), shoal_lookup(shoal_reads(types->pose))}},
        {.name = "show auras",
         .run = show_auras,
         .parallel = true,
         .query.terms = {shoal_reads(types->aura), shoal_writes(transform->scale),
                         shoal_reads(types->powers)}},
    };
    ADD_SYSTEMS(runner, systems);
}
