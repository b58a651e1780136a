# 32-bit WebAssembly with Emscripten, without threads; programs run under Node.js, on real files.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../../scripts/emulate wasm)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# Asynchronous compilation would have Emscripten 3.1 fetch() a path, which Node.js 18 refuses.
string(JOIN " " CMAKE_EXE_LINKER_FLAGS_INIT
    -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sWASM_BIGINT
    -sINITIAL_MEMORY=64MB -sWASM_ASYNC_COMPILATION=0 "--pre-js \"${CMAKE_CURRENT_LIST_DIR}/environment.js\"")
