# Every build compiles and tests the fuzz target. Only SHOAL_FUZZ links it with libFuzzer.
add_test_library(fuzz_target format_sample load.c later_types.c repair.c)
target_include_directories(fuzz_target PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fuzz_target SYSTEM PRIVATE ${SHOAL_XXHASH_INCLUDE_DIR})

add_executable(test_fuzz_target test_target.c)
target_link_libraries(test_fuzz_target PRIVATE fuzz_target test_support)
shoal_strict_warnings(test_fuzz_target)
shoal_add_test(fuzz/target test_fuzz_target)

add_library(fuzz_entry OBJECT entry.c)
target_link_libraries(fuzz_entry PUBLIC fuzz_target)
shoal_strict_warnings(fuzz_entry)

if(SHOAL_FUZZ)
    add_executable(fuzz-loader)
    target_link_libraries(fuzz-loader PRIVATE fuzz_entry)
    target_link_options(fuzz-loader PRIVATE -fsanitize=fuzzer)
endif()
