# Which files stand for the operating system: those named *_posix.c, *_windows.c or *_no_threads.c.
include_guard(GLOBAL)

# shoal_use_platform(TARGET) leaves the target with the files of this platform alone, and gives it
# what they need. They come last, which keeps the names of OS headers out of a single unit's rest.
function(shoal_use_platform target)
    if(WIN32)
        set(wanted "_windows\\.c$")
    elseif(EMSCRIPTEN AND NOT CMAKE_C_FLAGS MATCHES "-pthread")
        set(wanted "(_no_threads|_file_posix)\\.c$")
        target_compile_definitions(${target} PRIVATE SHOAL_NO_THREADS _GNU_SOURCE)
    else()
        set(wanted "_posix\\.c$")
        find_package(Threads REQUIRED)
        target_link_libraries(${target} PRIVATE Threads::Threads)
        target_compile_definitions(${target} PRIVATE
            $<IF:$<PLATFORM_ID:Darwin,iOS>,_DARWIN_C_SOURCE,_GNU_SOURCE> _FILE_OFFSET_BITS=64)
    endif()
    get_target_property(common ${target} SOURCES)
    set(own ${common})
    list(FILTER common EXCLUDE REGEX "_(posix|windows|no_threads)\\.c$")
    list(FILTER own INCLUDE REGEX ${wanted})
    set_property(TARGET ${target} PROPERTY SOURCES ${common} ${own})
endfunction()
