# Golly is the oracle. Without it these tests fail; they are never skipped.
set(SHOAL_GOLLY_PATTERNS /usr/share/golly/Patterns CACHE PATH "Golly's pattern collection")

add_library(life_test_base INTERFACE)
target_link_libraries(life_test_base INTERFACE life_patterns)
target_compile_definitions(life_test_base INTERFACE GOLLY_PATTERNS="${SHOAL_GOLLY_PATTERNS}")
shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR} life_test_base)
