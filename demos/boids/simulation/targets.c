/* Targets: the rings that schools follow, and their slow drift. */
#include "systems.h"

#define DRIFT_RATE 0.12f /* radians a second */
#define DRIFT_REACH 0.2f /* as a share of the radius */

target_ring ring_of(const Target *target, const shoal_position *position) {
    return (target_ring){.shape = *target,
                         .centre = vector_of(position->xyz),
                         .sine = sinf(target->phase),
                         .cosine = cosf(target->phase)};
}

bool ring_find(const shoal_batch *batch, uint32_t target_term, uint32_t position_term,
               shoal_entity entity, target_ring *ring) {
    const Target *target = SHOAL_LOOKUP_READ(batch, Target, target_term, entity);
    const shoal_position *position =
        SHOAL_LOOKUP_READ(batch, shoal_position, position_term, entity);
    if (!target || !position) return false;
    *ring = ring_of(target, position);
    return true;
}

/* The sine and cosine of twice the bearing's angle plus the phase: two crests in each lap. */
static vec2s wave_at(const target_ring *ring, vec3s bearing) {
    const float sine = 2 * bearing.x * bearing.z;
    const float cosine = bearing.x * bearing.x - bearing.z * bearing.z;
    return (vec2s){
        {sine * ring->cosine + cosine * ring->sine, cosine * ring->cosine - sine * ring->sine}};
}

vec3s ring_point(const target_ring *ring, vec3s bearing, float across, float up) {
    const Target *shape = &ring->shape;
    const float height = up * shape->half_height;
    const float radius = shape->radius + shape->flare * height + across * shape->half_width;
    vec3s point = add_scaled(ring->centre, bearing, radius);
    point.y += height + shape->swell * wave_at(ring, bearing).x;
    return point;
}

vec3s ring_current(const target_ring *ring, vec3s position) {
    const Target *shape = &ring->shape;
    const vec3s offset = glms_vec3_sub(position, ring->centre);
    const float distance = sqrtf(offset.x * offset.x + offset.z * offset.z) + 0.01f;
    const vec3s bearing = {{offset.x / distance, 0, offset.z / distance}};
    const vec2s wave = wave_at(ring, bearing);

    const float height = offset.y - shape->swell * wave.x;
    const float across = (distance - shape->radius - shape->flare * height) / shape->half_width;
    const float up = height / shape->half_height;
    const float stray = across * across + up * up;
    const float pull = 0.6f * stray / (1 + stray * sqrtf(stray));

    const float climb = 2 * shape->swell * wave.y / shape->radius;
    vec3s current = glms_vec3_scale((vec3s){{-bearing.z, climb, bearing.x}}, shape->spin);
    current.y -= up * pull;
    /* The constant is the lean into the bend, without which a school would ride the outer edge. */
    return add_scaled(current, bearing, -across * pull - 3 / (3 + shape->radius));
}

enum { TARGET, POSITION };

static void drift(const shoal_batch *batch, void *context) {
    (void)context;
    Target *targets = SHOAL_WRITE(batch, Target, TARGET);
    shoal_position *positions = SHOAL_WRITE(batch, shoal_position, POSITION);
    for (uint32_t i = 0; i < batch->count; i++) {
        Target *target = &targets[i];
        target->phase = advance_phase(target->phase, DRIFT_RATE * batch->delta_time);
        const float reach = DRIFT_REACH * target->radius;
        positions[i] =
            (shoal_position){{target->home[0] + reach * sinf(target->phase), target->home[1],
                              target->home[2] + reach * sinf(2 * target->phase) / 2}};
    }
}

void boids_add_targets(boids_simulation *boids) {
    const shoal_system_desc system = {
        .name = "drift targets",
        .run = drift,
        .query.terms = {[TARGET] = shoal_writes(boids->target),
                        [POSITION] = shoal_writes(boids->transforms.position)},
    };
    shoal_system_create(boids->world, &system);
}
