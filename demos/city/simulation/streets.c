/* Roads, and what is on them. A block owns the two stretches that start at its lowest corner. */
#include "layout.h"

#include "common/random.h"

enum { CARS_IN_A_WAVE = 3, CAR_SPACING = 8 };

typedef struct stretch {
    float x, z; /* Of its middle. */
    bool along_x, bridge;
    int32_t road; /* The same for all stretches in a line. */
} stretch;

/* Avenues run round every section, through parks too. Streets run only beside buildings. */
static int find_stretches(const city_layout *layout, const city_block *block, stretch found[2]) {
    int count = 0;
    for (int along_x = 0; along_x < 2; along_x++) {
        const land_use opposite =
            districts_block(layout->plan, block->column - !along_x, block->row - along_x).use;
        const int32_t road = along_x ? block->row : block->column;
        const bool bridge = block->use == USE_WATER && opposite == USE_WATER;
        if (road % BLOCKS_ACROSS != 0 && block->use < USE_HOUSES && opposite < USE_HOUSES) continue;
        if (bridge && !districts_has_bridges(layout->plan, road)) continue;
        found[count++] = (stretch){.x = block->x - (along_x ? 0 : 0.5f * BLOCK_LENGTH),
                                   .z = block->z - (along_x ? 0.5f * BLOCK_LENGTH : 0),
                                   .along_x = along_x,
                                   .bridge = bridge,
                                   .road = road};
    }
    return count;
}

static city_object on_stretch(const stretch *way, city_kind kind, float along, float across) {
    return (city_object){
        kind,
        {way->x + (way->along_x ? along : across), 0, way->z + (way->along_x ? -across : along)},
        {1, 1, 1},
        way->along_x ? QUARTER_TURN : 0};
}

void lay_roads(city_layout *layout, const city_block *block) {
    stretch ways[2];
    for (int i = find_stretches(layout, block, ways); i--;) {
        layout_add(layout, on_stretch(&ways[i], KIND_ROAD, 0, 0));
        if (ways[i].bridge) layout_add(layout, on_stretch(&ways[i], KIND_BRIDGE, 0, 0));
    }
}

/* All stretches of a lane have the same cars, so one that wraps round to its start takes the place
 * of its neighbour's, and none ever leaves its section. Crossing roads are half a block out of
 * step, so that their waves pass through the junctions in turn. */
static void lay_lane(city_layout *layout, const stretch *way, bool back) {
    const float sign = back ? -1 : 1;
    const uint64_t lane = (uint64_t)way->road << 2 | (uint64_t)way->along_x << 1 | back;
    uint64_t random = demo_random_start(layout->plan->seed, ~lane);
    for (int place = 0; place < CARS_IN_A_WAVE; place++) {
        const uint32_t draw = demo_random_below(&random, 10);
        if (draw < 3) continue;
        city_object car = on_stretch(way, draw < 5 ? KIND_TAXI : KIND_CAR,
                                     -0.5f * BLOCK_LENGTH * sign, -0.2f * ROAD_WIDTH * sign);
        car.heading += back ? 2 * QUARTER_TURN : 0;
        car.lead = (float)(place * CAR_SPACING + (way->along_x ? BLOCK_LENGTH / 2 : 0));
        layout_add(layout, car);
    }
}

void lay_cars(city_layout *layout, const city_block *block) {
    stretch ways[2];
    for (int i = find_stretches(layout, block, ways); i--;) {
        lay_lane(layout, &ways[i], false);
        lay_lane(layout, &ways[i], true);
    }
}

void lay_lamps(city_layout *layout, const city_block *block) {
    stretch ways[2];
    for (int i = find_stretches(layout, block, ways); i--;) {
        for (int lamp = 0; lamp < 4; lamp++)
            layout_add(layout,
                       on_stretch(&ways[i], KIND_LAMP, (lamp & 1 ? 0.25f : -0.25f) * BLOCK_LENGTH,
                                  (lamp & 2 ? 0.5f : -0.5f) * ROAD_WIDTH));
    }
}
