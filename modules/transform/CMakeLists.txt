# World matrices: target `shoal_transform`, alias `shoal::transform`.
shoal_add_module(transform)
target_link_libraries(shoal_transform PRIVATE shoal_cglm)
