# Usage: cmake -DFOLDER=page -DOUTPUT=page.c -P embed.cmake
# Writes every file under FOLDER as C, for the table that page.h declares.
cmake_minimum_required(VERSION 3.21)

set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.json "application/json")
set(type.png "image/png")
set(type.svg "image/svg+xml")

string(REPEAT . 40 line_of_digits)
set(count 0)
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
# Editors leave hidden files and backups about.
list(FILTER names EXCLUDE REGEX "(^|/)[.#]|~$")
foreach(name IN LISTS names)
    cmake_path(GET name EXTENSION LAST_ONLY extension)
    if(NOT DEFINED type${extension})
        message(FATAL_ERROR "${FOLDER}/${name} is of no media type that embed.cmake lists")
    endif()
    file(READ ${FOLDER}/${name} digits HEX)
    string(REGEX REPLACE "(${line_of_digits})" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
    # The last zero is not served; C has no empty arrays.
    string(APPEND arrays "static const unsigned char file_${count}[] = {\n${bytes}0};\n")
    string(APPEND table
        "{\"/${name}\", \"${type${extension}}\", file_${count}, sizeof file_${count} - 1},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT}
    "#include \"page.h\"\n${arrays}const page_file shoal_page_files_[] = {\n${table}{0}};\n")
