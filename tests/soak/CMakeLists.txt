# These read /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test_library(helpers_soak test_support churn.c)
add_executable(test_soak_churn test_churn.c)
add_executable(test_soak_threads test_threads.c sleepers.c)
# Every build compiles this one, and `make soak` runs it.
add_executable(long-run long_run.c)

foreach(target test_soak_churn test_soak_threads long-run)
    target_link_libraries(${target} PRIVATE helpers_soak)
    shoal_strict_warnings(${target})
endforeach()
target_link_libraries(test_soak_threads PRIVATE shoal::stream shoal::inspector)
shoal_add_test(soak/churn test_soak_churn)
shoal_add_test(soak/threads test_soak_threads)
