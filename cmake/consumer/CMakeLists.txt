# Somebody else's project, which scripts/check-package copies out of the tree with the examples.
cmake_minimum_required(VERSION 3.21)
project(Consumer LANGUAGES C)

# EXAMPLES is a list of EXAMPLE:MODULE. Each program links its module and nothing else of Shoal's.
list(TRANSFORM EXAMPLES REPLACE ".*:" "" OUTPUT_VARIABLE modules)
if(REPOSITORY)
    include(FetchContent)
    set(SHOAL_MODULES ${modules})
    FetchContent_Declare(shoal GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(shoal)
else()
    find_package(shoal 1.0 REQUIRED COMPONENTS ${modules})
endif()

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE shoal::shoal)
set_target_properties(hello PROPERTIES EXPORT_COMPILE_COMMANDS ON)

foreach(example module IN ZIP_LISTS EXAMPLES modules)
    string(REGEX REPLACE ":.*" "" example ${example})
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE shoal::${module} m)
endforeach()
