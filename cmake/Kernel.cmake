# shoal_export_kernel_flags(TARGET) hands the flags that SHOAL_KERNEL needs to whatever links the
# target. They are chosen by the consumer's compiler, which need not be the one that built Shoal.
function(shoal_export_kernel_flags target)
    # clang-cl passes for Clang, but ignores GCC's flags unless they are handed through.
    set(no_contraction -ffp-contract=off)
    if(MSVC)
        set(no_contraction /clang:-ffp-contract=off)
    endif()
    foreach(language C CXX)
        set(like_gcc "$<COMPILE_LANG_AND_ID:${language},GNU,Clang,AppleClang>")
        set(clang "$<COMPILE_LANG_AND_ID:${language},Clang>")
        set(recent "$<VERSION_GREATER_EQUAL:$<${language}_COMPILER_VERSION>,14>")
        set(clones_with_clang "$<AND:${clang},${recent},$<PLATFORM_ID:Linux>>")
        target_compile_options(${target}
            PUBLIC $<${like_gcc}:${no_contraction}>
            INTERFACE $<${clones_with_clang}:-funique-internal-linkage-names>)
        target_compile_definitions(${target}
            INTERFACE $<${clones_with_clang}:SHOAL_KERNEL_UNIQUE_NAMES>)
    endforeach()
endfunction()

# MSVC has no flag for contraction alone: /fp:precise allows it before Visual Studio 2022, and
# /fp:strict forbids much else. So kernel.h has a pragma, and Shoal's own files all start with it.
function(shoal_forbid_contraction target)
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:MSVC>:/FIshoal/kernel.h>)
endfunction()
