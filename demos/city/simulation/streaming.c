#include "streaming.h"

#include <math.h>

/* Beyond sight: where sections are requested, and where they are let go. The gap keeps one on the
 * border from being read again and again. */
static const float REQUEST_MARGIN = 128, KEEP_MARGIN = 160;

/* Room for all that lie in the margin, since those to the side may wait there for long, and for all
 * that are kept. */
enum { READ_AHEAD = 64, MOST_SECTIONS_KEPT = 512 };

shoal_stream *streaming_create(shoal_world *world) {
    return shoal_stream_create(world, &(shoal_stream_desc){.read_ahead = READ_AHEAD});
}

static shoal_status drop_distant(shoal_stream *stream, const city_plan *plan, const float eye[3]) {
    uint64_t ids[MOST_SECTIONS_KEPT];
    const uint32_t count = shoal_stream_sections(stream, ids, MOST_SECTIONS_KEPT);
    const float reach = plan_sight(plan) + KEEP_MARGIN;
    shoal_status status = SHOAL_OK;
    for (uint32_t i = 0; status == SHOAL_OK && i < count && i < MOST_SECTIONS_KEPT; i++) {
        if (plan_distance(plan, (uint32_t)ids[i], eye) <= reach) continue;
        status = shoal_stream_unload(stream, ids[i]);
        if (status == SHOAL_OK) status = shoal_stream_finish(stream, ids[i]);
    }
    return status;
}

typedef struct survey {
    uint32_t missing, nearest;
    float nearest_distance;
} survey;

static shoal_status consider(shoal_stream *stream, const city_store *store, uint32_t section,
                             const float eye[3], survey *found) {
    const float distance = plan_distance(&store->plan, section, eye);
    const float sight = plan_sight(&store->plan);
    if (distance > sight + REQUEST_MARGIN) return SHOAL_OK;
    const shoal_section_state state = shoal_stream_status(stream, section).state;
    if (state == SHOAL_SECTION_LOADED || state == SHOAL_SECTION_FAILED) return SHOAL_OK;
    if (distance <= sight && (found->missing++ == 0 || distance < found->nearest_distance)) {
        found->nearest = section;
        found->nearest_distance = distance;
    }
    if (state != SHOAL_SECTION_ABSENT) return SHOAL_OK;
    char path[STORE_PATH_BYTES];
    store_path(store, section, path);
    return shoal_stream_request(stream, section, path);
}

/* The row or column of the grid that is nearest to a coordinate. */
static uint32_t line_at(const city_plan *plan, float coordinate) {
    return (uint32_t)fminf(fmaxf(coordinate / SECTION_LENGTH, 0), (float)(plan_side(plan) - 1));
}

shoal_status streaming_step(shoal_stream *stream, const city_store *store, const float eye[3],
                            uint32_t *missing) {
    const city_plan *plan = &store->plan;
    const float reach = plan_sight(plan) + REQUEST_MARGIN;
    const uint32_t left = line_at(plan, eye[0] - reach), right = line_at(plan, eye[0] + reach);
    const uint32_t first = line_at(plan, eye[2] - reach), last = line_at(plan, eye[2] + reach);
    survey found = {0};
    shoal_status status = drop_distant(stream, plan, eye);
    for (uint32_t row = first; row <= last; row++) {
        for (uint32_t column = left; status == SHOAL_OK && column <= right; column++)
            status = consider(stream, store, row * plan_side(plan) + column + 1, eye, &found);
    }
    *missing = found.missing ? found.missing - 1 : 0;
    return status == SHOAL_OK && found.missing ? shoal_stream_finish(stream, found.nearest)
                                               : status;
}
