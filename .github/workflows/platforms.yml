# The platforms that `make cross` cannot run. See docs/platforms.md.
name: Platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  msvc:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install xxhash:x64-windows cglm:x64-windows
      - run: >
          cmake -B build -DSHOAL_PORTABLE=ON -DSHOAL_PLATFORM=msvc
          "-DCMAKE_PREFIX_PATH=$env:VCPKG_INSTALLATION_ROOT/installed/x64-windows"
      - run: cmake --build build --config Release --parallel
      - run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install xxhash cglm
      - run: cmake -B build -DCMAKE_BUILD_TYPE=Release -DSHOAL_PORTABLE=ON -DSHOAL_PLATFORM=macos
      - run: cmake --build build --parallel 3
      - run: ctest --test-dir build --parallel 3 --output-on-failure --no-tests=error
