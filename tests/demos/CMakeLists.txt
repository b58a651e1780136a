# Each NAME.args enters shoal-NAME in these tests, with options that make it small and quick.
add_test_library(helpers_demos "test_support;PkgConfig::window" subject.c picture.c)

foreach(check IN ITEMS headless window steering)
    add_executable(test_demos_${check} test_${check}.c)
    target_link_libraries(test_demos_${check} PRIVATE helpers_demos)
    shoal_strict_warnings(test_demos_${check})
endforeach()

add_executable(test_demos_meshes test_meshes.c)
target_link_libraries(test_demos_meshes PRIVATE test_support demo_common)
shoal_strict_warnings(test_demos_meshes)
shoal_add_test(demos/meshes test_demos_meshes)

function(add_demo_test name check)
    add_dependencies(test_demos_${check} shoal-${name})
    shoal_add_test(demos/${name}/${check} test_demos_${check} $<TARGET_FILE:shoal-${name}>
                   ${CMAKE_CURRENT_SOURCE_DIR}/${name}.args)
endfunction()

# Mesa leaks and races, so only builds without sanitizers open windows.
file(GLOB entries CONFIGURE_DEPENDS *.args)
foreach(entry IN LISTS entries)
    cmake_path(GET entry STEM name)
    add_demo_test(${name} headless)
    if(NOT SHOAL_SANITIZE)
        add_demo_test(${name} window)
    endif()
endforeach()
if(NOT SHOAL_SANITIZE)
    add_demo_test(life steering)
endif()
