# The promises to users of 1.0: their programs keep working, and their saves open whole.
add_test_library(compatibility_game shoal::render game.c)

# Built only so that it keeps compiling: the saves in this folder came from the library of 1.0.
add_executable(write-game-saves write_saves.c)
target_link_libraries(write-game-saves PRIVATE compatibility_game)

add_executable(test_compatibility_saves test_saves.c)
target_link_libraries(test_compatibility_saves PRIVATE compatibility_game test_support)
target_compile_definitions(test_compatibility_saves PRIVATE SAVES="${CMAKE_CURRENT_SOURCE_DIR}")
shoal_strict_warnings(write-game-saves test_compatibility_saves)
shoal_add_test(compatibility/saves test_compatibility_saves)

if(SHOAL_PORTABLE)
    message(NOTICE "Left out the examples and the API of 1.0: they need every module, and C++")
    return()
endif()

# The examples, headers and export list of 1.0 are kept as an archive, so that no formatter or
# rename can reach them and no git history is needed. It is the output of
#     git archive --format=tar.gz -9 dd7e39d examples include cmake/exports.txt 'modules/*/include/*'
set(archive ${CMAKE_CURRENT_SOURCE_DIR}/shoal-1.0.tar.gz)
set(release ${CMAKE_CURRENT_BINARY_DIR}/shoal-1.0)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
file(SHA256 ${archive} checksum)
if(NOT checksum STREQUAL 8f8f83dfaf91b217187e6ea1af59b7b75d42d7928dc78c3d7ed95742ce22656f)
    message(FATAL_ERROR "${archive} has changed. It must stay as 1.0 was released.")
endif()
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${release})

set(modules shoal_inspector shoal_render shoal_stream shoal_trace shoal_transform)
include(Examples.cmake)
include(Declarations.cmake)

set(libraries shoal ${modules})
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
shoal_add_test(compatibility/exports ${CMAKE_CURRENT_SOURCE_DIR}/check-exports
               ${release}/cmake/exports.txt ${libraries})
