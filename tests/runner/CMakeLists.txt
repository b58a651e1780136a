shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR} runner_simulation)

# The long runs have one thread, and would take a minute to show that it does not race.
if(SHOAL_SANITIZE MATCHES thread)
    set_tests_properties(runner/autopilot PROPERTIES DISABLED ON)
endif()

# Mesa leaks and races.
if(NOT SHOAL_SANITIZE)
    add_executable(test_runner_keys window/test_keys.c)
    target_link_libraries(test_runner_keys PRIVATE test_support)
    target_compile_definitions(test_runner_keys PRIVATE RUNNER_PROGRAM="$<TARGET_FILE:shoal-runner>")
    add_dependencies(test_runner_keys shoal-runner)
    shoal_strict_warnings(test_runner_keys)
    shoal_add_test(runner/keys test_runner_keys)
endif()
