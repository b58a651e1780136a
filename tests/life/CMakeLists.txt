# Golly is the oracle. Without it these tests fail; they are never skipped.
set(SHOAL_GOLLY_PATTERNS /usr/share/golly/Patterns CACHE PATH "Golly's pattern collection")

# Sanitized and unoptimised builds run a lighter set: the same tests on smaller boards and for fewer
# generations. They still compare with bgolly, but the known populations at generation 1000 are
# checked only in optimised builds.
set(light $<CONFIG:Debug>)
if(SHOAL_SANITIZE)
    set(light 1)
endif()

add_library(life_test_base INTERFACE)
target_link_libraries(life_test_base INTERFACE life_canvas)
target_compile_definitions(life_test_base INTERFACE
    LIGHT_TESTS=${light}
    LIFE_PROGRAM="$<TARGET_FILE:shoal-life>"
    BUNDLED_PATTERNS="${PROJECT_SOURCE_DIR}/demos/life/patterns"
    GOLLY_PATTERNS="${SHOAL_GOLLY_PATTERNS}")
add_dependencies(life_test_base shoal-life)
shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR} life_test_base)
