/* A block's plot is cut into equal lots, with a building on each. */
#include "layout.h"

#include "common/random.h"

#include <math.h>

static const float STOREY = 3.5f;

static city_kind kind_among(city_layout *layout, city_kind first, city_kind last) {
    return (city_kind)(first + demo_random_below(&layout->random, last - first + 1));
}

static void build_house(city_layout *layout, float x, float z, float lot) {
    if (layout_chance(layout, 0.1f)) return;
    city_object house = {KIND_HOUSE, {x, 0, z}};
    house.size[0] = lot * layout_between(layout, 0.55f, 0.7f);
    house.size[1] = layout_between(layout, 7, 11);
    house.size[2] = lot * layout_between(layout, 0.7f, 0.9f);
    house.heading = layout_chance(layout, 0.5f) ? QUARTER_TURN : 0;
    layout_add(layout, house);
}

/* A band of light round a building with straight walls. */
static void add_sign(city_layout *layout, const city_object *building) {
    layout_add(layout, (city_object){kind_among(layout, KIND_PINK_SIGN, KIND_BLUE_SIGN),
                                     {building->at[0], building->size[1] - 3, building->at[2]},
                                     {building->size[0] + 1, 1.2f, building->size[2] + 1}});
}

static void build(city_layout *layout, city_kind kind, float x, float z, float lot, float height) {
    city_object building = {kind, {x, 0, z}};
    building.size[0] = lot * layout_between(layout, 0.78f, 0.98f);
    building.size[1] = STOREY * ceilf(height / STOREY);
    building.size[2] = lot * layout_between(layout, 0.78f, 0.98f);
    building.heading = layout_chance(layout, 0.5f) ? 2 * QUARTER_TURN : 0;
    layout_add(layout, building);
    if (kind <= KIND_OFFICES && height > 40 && layout_chance(layout, 0.25f))
        add_sign(layout, &building);
}

static void build_on_lot(city_layout *layout, const city_block *block, float x, float z,
                         float lot) {
    const float luck = layout_between(layout, 0, 1), density = block->density;
    if (block->use == USE_HOUSES)
        build_house(layout, x, z, lot);
    else if (block->use == USE_FLATS)
        build(layout, kind_among(layout, KIND_PLASTER_FLATS, KIND_STONE_FLATS), x, z, lot,
              7 + density * (25 + 85 * luck * luck * luck));
    else if (lot < PLOT_LENGTH)
        build(layout, kind_among(layout, KIND_BRICK_FLATS, KIND_STEPPED_TOWER), x, z, lot,
              density * (40 + 90 * luck * luck));
    else
        build(layout,
              kind_among(layout, KIND_STONE_FLATS, luck > 0.6f ? KIND_SPIRE : KIND_ROUND_TOWER), x,
              z, 0.85f * lot, 40 + density * density * (70 + 210 * luck));
}

void lay_buildings(city_layout *layout, const city_block *block) {
    if (block->use < USE_HOUSES) return;
    int lots = 3;
    if (block->use != USE_HOUSES)
        lots = (block->use == USE_FLATS ? 2 : 1) + layout_chance(layout, 0.5f);
    const float lot = PLOT_LENGTH / (float)lots, first = 0.5f * (lot - PLOT_LENGTH);
    for (int row = 0; row < lots; row++) {
        for (int column = 0; column < lots; column++) {
            const bool courtyard = lots == 3 && row == 1 && column == 1;
            if (!courtyard)
                build_on_lot(layout, block, block->x + first + (float)column * lot,
                             block->z + first + (float)row * lot, lot);
        }
    }
}
