# Settings and helpers for building Shoal's own programs and tests. Consumers never see this file.
enable_language(CXX)
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(SHOAL_SANITIZE "" CACHE STRING "Sanitizers for everything built here, as for -fsanitize=")
if(SHOAL_SANITIZE)
    add_compile_options(-fsanitize=${SHOAL_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SHOAL_SANITIZE})
endif()

option(SHOAL_FUZZ "Build the fuzzers; needs Clang" OFF)
if(SHOAL_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# shoal_add_folders(PATTERN...) adds each matching folder that has a CMakeLists.txt, in order.
function(shoal_add_folders)
    foreach(pattern IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

# shoal_group_folders(NAME) makes a target that builds the core and the folders added so far.
function(shoal_group_folders name)
    add_custom_target(${name})
    get_directory_property(folders SUBDIRECTORIES)
    foreach(folder IN LISTS folders)
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        list(APPEND members ${targets})
    endforeach()
    add_dependencies(${name} shoal ${members})
endfunction()
