pkg_check_modules(window REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy libpng)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(demo_viewer STATIC ${sources})
target_link_libraries(demo_viewer PUBLIC demo_common PRIVATE PkgConfig::window)
shoal_strict_warnings(demo_viewer)
