# These use nothing of tests/support but its checks, so that MSVC can build them.
add_test_library(platform_reference "test_base;shoal::transform" reference.c)

add_executable(test_platform_reference test_reference.c)
add_executable(exchange-snapshots exchange.c)
foreach(target test_platform_reference exchange-snapshots)
    target_link_libraries(${target} PRIVATE platform_reference)
    shoal_strict_warnings(${target})
endforeach()
shoal_add_test(platform/reference test_platform_reference)
shoal_add_test(platform/snapshot exchange-snapshots write reference.shoal)
