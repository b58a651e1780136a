/* The kinds of object, and the mesh and material that each is drawn with. */
#ifndef CITY_KINDS_H
#define CITY_KINDS_H

#include <shoal/render.h>

typedef enum city_mesh {
    MESH_BOX,
    MESH_ROAD,
    MESH_ROAD_FAR,
    MESH_BRIDGE,
    MESH_HOUSE,
    MESH_FLATS,
    MESH_STEPPED_TOWER,
    MESH_ROUND_TOWER,
    MESH_SPIRE,
    MESH_TREE,
    MESH_TREE_FAR,
    MESH_PINE,
    MESH_PINE_FAR,
    MESH_SHRUB,
    MESH_LAMP,
    MESH_LAMP_FAR,
    MESH_CAR,
    MESH_CAR_FAR,
    MESH_BOAT,
    MESH_RIPPLE,
    MESH_PERSON,
    CITY_MESHES
} city_mesh;

typedef enum city_material {
    MATERIAL_PAINTED, /* The mesh has its own colours. */
    MATERIAL_PAVING,
    MATERIAL_GRASS,
    MATERIAL_WATER,
    MATERIAL_RIPPLE,
    MATERIAL_LEAVES,
    MATERIAL_BLOSSOM,
    MATERIAL_PLASTER,
    MATERIAL_BRICK,
    MATERIAL_STONE,
    MATERIAL_BLUE_GLASS,
    MATERIAL_GREEN_GLASS,
    MATERIAL_PINK_NEON,
    MATERIAL_BLUE_NEON,
    MATERIAL_TAXI,
    CITY_MATERIALS
} city_material;

typedef enum city_kind {
    KIND_PAVING,
    KIND_LAWN,
    KIND_WATER,
    KIND_ROAD,
    KIND_BRIDGE,
    KIND_HOUSE,
    KIND_PLASTER_FLATS,
    KIND_BRICK_FLATS,
    KIND_STONE_FLATS,
    KIND_OFFICES,
    KIND_STEPPED_TOWER,
    KIND_ROUND_TOWER,
    KIND_SPIRE,
    KIND_PINK_SIGN,
    KIND_BLUE_SIGN,
    KIND_TREE,
    KIND_CHERRY,
    KIND_PINE,
    KIND_SHRUB,
    KIND_LAMP,
    KIND_BOAT,
    KIND_RIPPLE,
    KIND_PERSON,
    KIND_CAR,
    KIND_TAXI,
    CITY_KINDS
} city_kind;

shoal_render_mesh kind_look(city_kind kind);

bool kind_drives(city_kind kind);

#endif
