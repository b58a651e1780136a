# Sections that load in the background: target `shoal_stream`, alias `shoal::stream`.
find_package(Threads REQUIRED)

add_library(shoal_stream apply.c loader.c section_file.c sections.c stream.c thread.c)
add_library(shoal::stream ALIAS shoal_stream)
set_target_properties(shoal_stream PROPERTIES
    C_STANDARD 17
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL SHOAL_BUILDING_DLL
    POSITION_INDEPENDENT_CODE ON)
target_include_directories(shoal_stream
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(shoal_stream PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(shoal_stream PUBLIC shoal::shoal PRIVATE Threads::Threads)
shoal_strict_warnings(shoal_stream)
