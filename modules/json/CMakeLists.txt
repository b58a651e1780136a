# Values and names as JSON, for the `shoal` command and the inspector. Not public.
add_library(shoal_json OBJECT strings.c values.c)
set_target_properties(shoal_json PROPERTIES
    C_STANDARD 17
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
target_include_directories(shoal_json PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/modules>)
target_link_libraries(shoal_json PRIVATE shoal::shoal)
shoal_use_library(shoal_json jansson)
# Whatever takes these objects brings its own core, which may be the shared one.
set_property(TARGET shoal_json PROPERTY INTERFACE_LINK_LIBRARIES)
shoal_strict_warnings(shoal_json)
