# Culling and batches: target `shoal_render`, alias `shoal::render`.
shoal_add_module(render)
target_link_libraries(shoal_render PUBLIC shoal::transform PRIVATE shoal_cglm)
