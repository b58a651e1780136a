cmake_minimum_required(VERSION 3.21)

file(STRINGS include/shoal/base.h version REGEX "^#define SHOAL_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(Shoal VERSION ${version} DESCRIPTION "An entity component system for C" LANGUAGES C)

option(SHOAL_SINGLE_UNIT "Compile the core as one translation unit" ON)

include(cmake/Warnings.cmake)
include(cmake/Kernel.cmake)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Developer.cmake)
endif()
include(cmake/Core.cmake)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Modules.cmake)
    enable_testing()
    shoal_add_folders(modules/* tools demos/* bench examples)
    shoal_group_folders(programs)
    add_subdirectory(tests)
endif()
