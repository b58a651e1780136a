shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR})

add_executable(soak-model long/main.c)
target_link_libraries(soak-model PRIVATE helpers_model)
shoal_strict_warnings(soak-model)
