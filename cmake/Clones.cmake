# Turns off the clones of SHOAL_KERNEL in the builds that they would break, where no predefined
# macro tells <shoal/kernel.h> so. This file is installed too: it has to judge the consumer's
# compiler and flags, with the consumer's version of CMake.
cmake_policy(VERSION 3.15...3.21)
option(SHOAL_KERNEL_CLONES "Also build each SHOAL_KERNEL function for AVX2, where that works" ON)

function(shoal_drop_clones_if target condition)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
                 "$<BUILD_INTERFACE:$<${condition}:SHOAL_KERNEL_NO_CLONES>>")
endfunction()

# RESULT is a condition: that a flag of the target being compiled starts with PATTERN.
function(shoal_has_flag result language pattern)
    set(pattern "(^|[ :])${pattern}")
    set(own "$<TARGET_PROPERTY:COMPILE_OPTIONS>$<SEMICOLON>$<TARGET_PROPERTY:COMPILE_FLAGS>")
    set(any "$<BOOL:$<FILTER:${own},INCLUDE,${pattern}>>")
    if("${CMAKE_${language}_FLAGS}" MATCHES "${pattern}")
        set(any 1)
    endif()
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
        string(TOUPPER ${config} upper)
        if("${CMAKE_${language}_FLAGS_${upper}}" MATCHES "${pattern}")
            string(APPEND any ",$<CONFIG:${config}>")
        endif()
    endforeach()
    set(${result} "$<OR:${any}>" PARENT_SCOPE)
endfunction()

function(shoal_judge_flags target)
    set(property TARGET_PROPERTY:INTERPROCEDURAL_OPTIMIZATION)
    set(whole_program "$<BOOL:$<${property}>>,$<BOOL:$<${property}_$<UPPER_CASE:$<CONFIG>>>>")
    foreach(language C CXX)
        # Link-time optimisation in older Clang crashes on the function that chooses a clone.
        shoal_has_flag(lto ${language} -flto)
        set(clang "$<COMPILE_LANG_AND_ID:${language},Clang>")
        set(old "$<VERSION_LESS:$<${language}_COMPILER_VERSION>,19>")
        shoal_drop_clones_if(${target} "$<AND:${clang},${old},$<OR:${lto},${whole_program}>>")

        # GCC profiles that function too, which runs before the profiler's thread-local data
        # exists. The build that uses the profile must have the same functions.
        shoal_has_flag(profiles ${language} "-fprofile-(generate|use|values)")
        shoal_has_flag(splits ${language} -fsplit-stack)
        set(gcc "$<COMPILE_LANG_AND_ID:${language},GNU>")
        shoal_drop_clones_if(${target} "$<AND:${gcc},$<OR:${profiles},${splits}>>")
    endforeach()
endfunction()

# zig cc passes for Clang, but lacks the part of the runtime that asks what the CPU can do.
function(shoal_judge_runtime target)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
    set(source [[
        int main(void) {
        #ifdef __x86_64__
            __builtin_cpu_init();
            if (__builtin_cpu_supports("avx2")) return 1;
        #endif
            return 0;
        }]])
    if("${CMAKE_C_COMPILER_ID}" MATCHES "^Clang$")
        include(CheckCSourceCompiles)
        check_c_source_compiles("${source}" SHOAL_CAN_ASK_THE_CPU)
    elseif("${CMAKE_CXX_COMPILER_ID}" MATCHES "^Clang$")
        include(CheckCXXSourceCompiles)
        check_cxx_source_compiles("${source}" SHOAL_CAN_ASK_THE_CPU)
    else()
        return()
    endif()
    if(NOT SHOAL_CAN_ASK_THE_CPU)
        shoal_drop_clones_if(${target} 1)
    endif()
endfunction()

# shoal_limit_clones(TARGET DIRECTORY) applies all this to whatever links the target. A project may
# set its flags after it has found Shoal, so they are judged again at the end of DIRECTORY.
function(shoal_limit_clones target directory)
    if(NOT SHOAL_KERNEL_CLONES)
        shoal_drop_clones_if(${target} 1)
    elseif(CMAKE_SYSTEM_NAME MATCHES "^Linux$")
        shoal_judge_runtime(${target})
        shoal_judge_flags(${target})
        if(NOT CMAKE_VERSION VERSION_LESS 3.19)
            cmake_language(EVAL CODE
                "cmake_language(DEFER DIRECTORY [[${directory}]] CALL shoal_judge_flags ${target})")
        endif()
    endif()
endfunction()
