# find_package(shoal) defines shoal::shoal, and a target such as shoal::transform for each module.
# They are static, unless SHOAL_SHARED_LIBS is on, or it is not set and BUILD_SHARED_LIBS is on.
if(SHOAL_SHARED_LIBS OR (BUILD_SHARED_LIBS AND NOT DEFINED SHOAL_SHARED_LIBS))
    include("${CMAKE_CURRENT_LIST_DIR}/shoal-shared.cmake")
else()
    include(CMakeFindDependencyMacro)
    find_dependency(Threads)
    include("${CMAKE_CURRENT_LIST_DIR}/shoal-static.cmake")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Clones.cmake")
shoal_limit_clones(shoal::shoal "${CMAKE_CURRENT_SOURCE_DIR}")

foreach(shoal_module IN LISTS ${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS)
    if(TARGET shoal::${shoal_module})
        set(${CMAKE_FIND_PACKAGE_NAME}_${shoal_module}_FOUND TRUE)
    elseif(${CMAKE_FIND_PACKAGE_NAME}_FIND_REQUIRED_${shoal_module})
        set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
        set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE
            "This installation of Shoal has no module '${shoal_module}'.")
    endif()
endforeach()
