# Each example of 1.0 is built against today's library, with the warnings that it had then, and
# becomes the test compatibility/example_NAME.
file(GLOB sources ${release}/examples/*.c ${release}/examples/*.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(program example_1_0_${name})
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE shoal::shoal m)
    shoal_strict_warnings(${program})
    target_compile_options(${program} PRIVATE -Wmissing-field-initializers)
    shoal_add_test(compatibility/example_${name} ${program})
endforeach()
target_link_libraries(example_1_0_trace PRIVATE shoal::trace)
target_link_libraries(example_1_0_inspector PRIVATE shoal::inspector)
target_link_libraries(example_1_0_streaming PRIVATE shoal::stream)
target_link_libraries(example_1_0_render PRIVATE shoal::render)
target_link_libraries(example_1_0_transforms PRIVATE shoal::transform)

# The gameplay library's three versions call the copy of Shoal in the program that opens them.
set_target_properties(example_1_0_reload PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(example_1_0_reload PRIVATE ${CMAKE_DL_LIBS})
target_link_options(example_1_0_reload PRIVATE
    LINKER:--whole-archive,$<TARGET_FILE:shoal>,--no-whole-archive)
foreach(version 1 2 3)
    set(library example_1_0_gameplay_${version})
    add_library(${library} MODULE ${release}/examples/reload/gameplay.c)
    target_include_directories(${library} PRIVATE
        $<TARGET_PROPERTY:shoal,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(${library} PRIVATE VERSION=${version})
    shoal_strict_warnings(${library})
    add_dependencies(example_1_0_reload ${library})
    target_compile_definitions(example_1_0_reload PRIVATE
        GAMEPLAY_${version}="$<TARGET_FILE:${library}>")
endforeach()
