# macOS on ARM with zig, which brings that system's headers and a linker. Nothing can be run.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
# GNU ar cannot index Mach-O objects.
set(CMAKE_C_CREATE_STATIC_LIBRARY "zig ar --format=darwin rcs <TARGET> <OBJECTS>")
# CMake insists on this tool, which only shared libraries need.
set(CMAKE_INSTALL_NAME_TOOL false)
