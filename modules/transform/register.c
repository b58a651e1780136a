/* The module's types. */
#include <shoal/entity.h>
#include <shoal/transform.h>
#include <shoal/world.h>

static const shoal_field position_fields[] = {SHOAL_FIELD(shoal_position, xyz, SHOAL_F32), {0}};
static const shoal_field rotation_fields[] = {SHOAL_FIELD(shoal_rotation, xyzw, SHOAL_F32), {0}};
static const shoal_field scale_fields[] = {SHOAL_FIELD(shoal_scale, xyz, SHOAL_F32), {0}};
static const shoal_field matrix_fields[] = {SHOAL_FIELD(shoal_matrix, m, SHOAL_F32), {0}};

shoal_status shoal_transforms_register(shoal_world *world, shoal_transforms *transforms) {
    *transforms = (shoal_transforms){0};
    transforms->position =
        SHOAL_COMPONENT(world, shoal_position, .name = "shoal.Position", .fields = position_fields);
    transforms->rotation =
        SHOAL_COMPONENT(world, shoal_rotation, .name = "shoal.Rotation", .fields = rotation_fields,
                        .default_value = &(shoal_rotation){{0, 0, 0, 1}});
    transforms->scale =
        SHOAL_COMPONENT(world, shoal_scale, .name = "shoal.Scale", .fields = scale_fields,
                        .default_value = &(shoal_scale){{1, 1, 1}});
    transforms->matrix =
        SHOAL_COMPONENT(world, shoal_matrix, .name = "shoal.Matrix", .fields = matrix_fields,
                        .default_value = &(shoal_matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}});
    transforms->manual = shoal_tag_create(world, "shoal.ManualMatrix");
    transforms->group = shoal_group_create(
        world, &(shoal_group_desc){
                   .name = "shoal.transform",
                   .place = {.group = shoal_group(world, SHOAL_GROUP_PRESENT), .first = true}});
    return SHOAL_OK;
}
