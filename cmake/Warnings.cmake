# shoal_strict_warnings(TARGET...) turns on the project's warnings for the targets' own sources.
option(SHOAL_WARNINGS_AS_ERRORS "Treat warnings in Shoal's own code as errors" OFF)

function(shoal_strict_warnings)
    set(common -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wvla -Wformat=2
               -Wpointer-arith -Wwrite-strings -Wimplicit-fallthrough)
    set(c_only -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition)
    # Descriptors leave out the fields that keep their default.
    list(APPEND common -Wno-missing-field-initializers)
    # Integer constants are unnamed enums here, and newer Clang objects to their meeting a float.
    if(CMAKE_C_COMPILER_ID MATCHES Clang)
        list(APPEND c_only -Wno-unknown-warning-option -Wno-enum-float-conversion)
    endif()
    if(SHOAL_WARNINGS_AS_ERRORS)
        list(APPEND common -Werror)
    endif()
    if(MSVC)
        set(common /W3 /D_CRT_SECURE_NO_WARNINGS)
        set(c_only)
    endif()
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE ${common} "$<$<COMPILE_LANGUAGE:C>:${c_only}>")
    endforeach()
endfunction()
