# shoal_add_module(NAME) makes the library `shoal_NAME`, alias `shoal::NAME`, of this folder's C
# files, with its public header under include/.
function(shoal_add_module name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(shoal_${name} ${sources})
    add_library(shoal::${name} ALIAS shoal_${name})
    set_target_properties(shoal_${name} PROPERTIES
        C_STANDARD 17
        C_VISIBILITY_PRESET hidden
        DEFINE_SYMBOL SHOAL_BUILDING_DLL
        POSITION_INDEPENDENT_CODE ON)
    target_include_directories(shoal_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(shoal_${name} PUBLIC shoal::shoal)
    shoal_strict_warnings(shoal_${name})
endfunction()

# cglm's inline half, which needs no library. Columns and user arrays need not be aligned.
find_path(SHOAL_CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
add_library(shoal_cglm INTERFACE)
target_include_directories(shoal_cglm SYSTEM INTERFACE ${SHOAL_CGLM_INCLUDE_DIR})
target_compile_definitions(shoal_cglm INTERFACE CGLM_ALL_UNALIGNED)
target_link_libraries(shoal_cglm INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
