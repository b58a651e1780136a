if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR BUILD_SHARED_LIBS)
    message(STATUS "Leaving out tests/contention, which counts locks with the linker's --wrap")
    return()
endif()
shoal_add_tests(${CMAKE_CURRENT_SOURCE_DIR} helpers_schedule)
foreach(call pthread_mutex_unlock pthread_cond_wait)
    target_link_options(helpers_contention INTERFACE LINKER:--wrap=${call})
endforeach()

# A single unit hides the job graph, so its test gets a copy of that and of what it stands on.
if(SHOAL_SINGLE_UNIT)
    file(GLOB graph_sources CONFIGURE_DEPENDS
         ${PROJECT_SOURCE_DIR}/src/base/*.c ${PROJECT_SOURCE_DIR}/src/jobs/*.c)
    add_library(contention_graph STATIC ${graph_sources})
    target_include_directories(contention_graph PRIVATE
        $<TARGET_PROPERTY:shoal,INCLUDE_DIRECTORIES>)
    target_compile_definitions(contention_graph PRIVATE shoal_status_name=copy_of_status_name)
    shoal_use_platform(contention_graph)
    target_link_libraries(test_contention_many_cores PRIVATE contention_graph)
endif()
