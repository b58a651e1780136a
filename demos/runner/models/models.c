#include "models.h"

static const demo_material materials[] = {
    [MATERIAL_MATT] = {PAINT(0xffffff)},
    [MATERIAL_FUR] = {PAINT(0xffffff), .specular = 0.15f, .rim = 0.35f, .emissive = 0.1f},
    [MATERIAL_SHINY] = {PAINT(0xffffff), .specular = 0.9f, .rim = 0.4f, .emissive = 0.3f},
    [MATERIAL_SPARK + KIND_COIN] = {PAINT(0xffe066), .emissive = 1},
    [MATERIAL_SPARK + KIND_OBSTACLE] = {PAINT(0xc98a4b), .emissive = 0.3f},
    [MATERIAL_SPARK + KIND_SHIELD] = {PAINT(SHIELD_BLUE), .emissive = 1},
    [MATERIAL_SPARK + KIND_MAGNET] = {PAINT(MAGNET_RED), .emissive = 1},
    [MATERIAL_SPARK + KIND_BOOST] = {PAINT(BOOST_GREEN), .emissive = 1},
};

bool models_create(demo_run *run) {
    demo_mesh meshes[MESHES] = {0};
    models_build_fox(meshes);
    models_build_objects(meshes);
    models_build_scenery(meshes);
    bool made = true;
    for (uint32_t id = 0; id < MESHES; id++) made &= demo_set_mesh(run, id, &meshes[id], NULL);
    for (uint32_t id = 0; id < sizeof materials / sizeof *materials; id++)
        made &= demo_set_material(run, id, materials[id]);
    return made;
}
