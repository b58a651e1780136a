# Patterns in memory and on disk. Nothing here knows of Shoal.
add_library(life_patterns STATIC
    files.c pattern/error.c pattern/grid.c pattern/place.c pattern/plaintext.c pattern/read.c
    pattern/rle.c pattern/rule.c pattern/text.c pattern/write.c)
target_include_directories(life_patterns PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(life_patterns PUBLIC _XOPEN_SOURCE=700)

shoal_strict_warnings(life_patterns)
