# The sample world also serves the command's tests and the fuzzer.
add_test_library(format_sample shoal::shoal sample.c)
target_include_directories(format_sample PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(format_sample PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(write-samples write_samples.c)
target_link_libraries(write-samples PRIVATE format_sample)

add_executable(test_format_version_1 test_version_1.c)
target_link_libraries(test_format_version_1 PRIVATE format_sample test_support)
shoal_add_test(format/version_1 test_format_version_1)
shoal_strict_warnings(write-samples test_format_version_1)
