# Chrome trace export: target `shoal_trace`, alias `shoal::trace`.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_library(shoal_trace trace.c events.c)
add_library(shoal::trace ALIAS shoal_trace)
set_target_properties(shoal_trace PROPERTIES
    C_STANDARD 17
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL SHOAL_BUILDING_DLL
    POSITION_INDEPENDENT_CODE ON)
target_include_directories(shoal_trace PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(shoal_trace PUBLIC shoal::shoal PRIVATE PkgConfig::jansson)
shoal_strict_warnings(shoal_trace)
