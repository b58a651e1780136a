# Each NAME.c becomes the program example_NAME and the test examples/NAME.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE shoal::shoal m)
    shoal_strict_warnings(example_${name})
    # Users' -Wextra has this one, which the project's own code turns off.
    target_compile_options(example_${name} PRIVATE -Wmissing-field-initializers)
    add_test(NAME examples/${name} COMMAND example_${name})
    set_tests_properties(examples/${name} PROPERTIES TIMEOUT 120)
endforeach()
target_link_libraries(example_trace PRIVATE shoal::trace)

add_test(NAME examples/quoted_in_docs
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check-quotes.cmake)
