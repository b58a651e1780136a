#include "kinds.h"

static const shoal_render_mesh LOOKS[CITY_KINDS] = {
    [KIND_PAVING] = {MESH_BOX, MATERIAL_PAVING, false, true},
    [KIND_LAWN] = {MESH_BOX, MATERIAL_GRASS, false, true},
    [KIND_WATER] = {MESH_BOX, MATERIAL_WATER, false, true},
    [KIND_ROAD] = {MESH_ROAD, MATERIAL_PAINTED, false, true},
    [KIND_BRIDGE] = {MESH_BRIDGE, MATERIAL_PAINTED, true, true},
    [KIND_HOUSE] = {MESH_HOUSE, MATERIAL_PLASTER, true, true},
    [KIND_PLASTER_FLATS] = {MESH_FLATS, MATERIAL_PLASTER, true, true},
    [KIND_BRICK_FLATS] = {MESH_FLATS, MATERIAL_BRICK, true, true},
    [KIND_STONE_FLATS] = {MESH_FLATS, MATERIAL_STONE, true, true},
    [KIND_OFFICES] = {MESH_FLATS, MATERIAL_BLUE_GLASS, true, true},
    [KIND_STEPPED_TOWER] = {MESH_STEPPED_TOWER, MATERIAL_STONE, true, true},
    [KIND_ROUND_TOWER] = {MESH_ROUND_TOWER, MATERIAL_GREEN_GLASS, true, true},
    [KIND_SPIRE] = {MESH_SPIRE, MATERIAL_BLUE_GLASS, true, true},
    [KIND_PINK_SIGN] = {MESH_BOX, MATERIAL_PINK_NEON, false, false},
    [KIND_BLUE_SIGN] = {MESH_BOX, MATERIAL_BLUE_NEON, false, false},
    [KIND_TREE] = {MESH_TREE, MATERIAL_LEAVES, true, true},
    [KIND_CHERRY] = {MESH_TREE, MATERIAL_BLOSSOM, true, true},
    [KIND_PINE] = {MESH_PINE, MATERIAL_LEAVES, true, true},
    [KIND_SHRUB] = {MESH_SHRUB, MATERIAL_LEAVES, false, true},
    [KIND_LAMP] = {MESH_LAMP, MATERIAL_PAINTED, false, false},
    [KIND_BOAT] = {MESH_BOAT, MATERIAL_PAINTED, false, true},
    [KIND_RIPPLE] = {MESH_RIPPLE, MATERIAL_RIPPLE, false, false},
    [KIND_PERSON] = {MESH_PERSON, MATERIAL_PAINTED, false, true},
    [KIND_CAR] = {MESH_CAR, MATERIAL_PAINTED, false, true},
    [KIND_TAXI] = {MESH_CAR, MATERIAL_TAXI, false, true},
};

shoal_render_mesh kind_look(city_kind kind) {
    return LOOKS[kind];
}

bool kind_drives(city_kind kind) {
    return kind == KIND_CAR || kind == KIND_TAXI;
}
