# The game, without a window.
file(GLOB simulation_sources CONFIGURE_DEPENDS simulation/*.c)
add_library(runner_simulation STATIC ${simulation_sources} scoreboard.c)
target_include_directories(runner_simulation PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(runner_simulation PUBLIC demo_common)

file(GLOB model_sources CONFIGURE_DEPENDS models/*.c)
add_executable(shoal-runner main.c view.c ${model_sources})
target_link_libraries(shoal-runner PRIVATE runner_simulation demo_viewer)

shoal_strict_warnings(runner_simulation shoal-runner)
