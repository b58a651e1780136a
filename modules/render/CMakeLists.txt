# Culling and batches: target `shoal_render`, alias `shoal::render`.
shoal_add_module(render)
target_link_libraries(shoal_render
    PUBLIC shoal::transform
    PRIVATE $<BUILD_INTERFACE:shoal_cglm> $<INSTALL_INTERFACE:m>)

# cglm's inline half, which needs no library. Columns and user arrays need not be aligned.
shoal_find_header(SHOAL_CGLM_INCLUDE_DIR cglm/cglm.h)
add_library(shoal_cglm INTERFACE)
target_include_directories(shoal_cglm SYSTEM INTERFACE ${shoal_forwarded})
target_compile_definitions(shoal_cglm INTERFACE CGLM_ALL_UNALIGNED)
target_link_libraries(shoal_cglm INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
