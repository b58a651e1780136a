pkg_check_modules(window REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy libpng)

# Each shaders/NAME.glsl becomes NAME.glsl.inc, a list of bytes for a C initialiser.
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders shaders/*.glsl)
foreach(shader IN LISTS shaders)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
    file(READ shaders/${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(CONFIGURE OUTPUT ${shader}.inc CONTENT "${bytes} 0\n")
endforeach()

add_library(demo_viewer STATIC
    canvas.c finish.c font.c meshes.c overlay.c painter.c panels.c programs.c scene.c targets.c
    window.c)
target_include_directories(demo_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(demo_viewer PUBLIC demo_common PRIVATE PkgConfig::window)
shoal_strict_warnings(demo_viewer)
