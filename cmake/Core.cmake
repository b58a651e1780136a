# The core library: target `shoal`, alias `shoal::shoal`.
shoal_find_header(SHOAL_XXHASH_INCLUDE_DIR xxhash.h)
shoal_check_xxhash_version()

file(GLOB core_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
add_library(shoal ${core_sources})
add_library(shoal::shoal ALIAS shoal)

set_target_properties(shoal PROPERTIES
    C_STANDARD 17
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL SHOAL_BUILDING_DLL
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ${SHOAL_SINGLE_UNIT}
    UNITY_BUILD_BATCH_SIZE 0)
# A project that is only C++ has no C compiler of which to ask this.
target_compile_features(shoal INTERFACE $<$<BOOL:$<C_COMPILER_ID>>:c_std_11>)
target_include_directories(shoal
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(shoal SYSTEM PRIVATE ${shoal_forwarded})
target_compile_definitions(shoal PRIVATE
    $<$<BOOL:${SHOAL_SINGLE_UNIT}>:SHOAL_SINGLE_UNIT>
    $<$<CONFIG:Debug>:SHOAL_DEBUG>)
shoal_export_kernel_flags(shoal)
shoal_limit_clones(shoal ${CMAKE_SOURCE_DIR})
shoal_forbid_contraction(shoal)
shoal_use_platform(shoal)
shoal_strict_warnings(shoal)
