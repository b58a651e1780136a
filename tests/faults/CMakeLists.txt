# The linker can reroute Shoal's calls to the system only where Shoal is linked statically.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR BUILD_SHARED_LIBS)
    message(STATUS "Leaving out tests/faults, which needs Linux and a static Shoal")
    return()
endif()
shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR} shoal::stream)
foreach(call read pwrite64 fsync close rename pthread_create pthread_mutex_init pthread_cond_init)
    target_link_options(helpers_faults INTERFACE LINKER:--wrap=${call})
endforeach()
