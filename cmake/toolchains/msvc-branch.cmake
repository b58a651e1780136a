# The code that is written for MSVC, built by Clang with Microsoft's extensions for Wine.
include(${CMAKE_CURRENT_LIST_DIR}/windows.cmake)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE libgcc
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH libgcc_folder)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_C_FLAGS_INIT "-fms-extensions -DSHOAL_MSVC")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -L${libgcc_folder}")
