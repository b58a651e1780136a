/* The ids of meshes and materials. The simulation only names them. */
#ifndef RUNNER_ASSETS_H
#define RUNNER_ASSETS_H

#include "components.h"

/* The ids below these are the prefabs' own. */
enum {
    MESH_GROUND = PREFABS,
    MESH_BODY,
    MESH_HEAD,
    MESH_UPPER_ARM,
    MESH_FOREARM,
    MESH_THIGH,
    MESH_SHIN,
    MESH_TAIL,
    MESH_TAIL_TIP,
    MESH_SHIELD_AURA,
    MESH_MAGNET_AURA,
    MESH_BOOST_AURA,
    MESHES
};

/* Sparks have a material for each kind of object: MATERIAL_SPARK + kind. */
enum { MATERIAL_MATT, MATERIAL_FUR, MATERIAL_SHINY, MATERIAL_SPARK };

#endif
