# The simulation, without a window.
add_library(city_simulation STATIC
    simulation/buildings.c simulation/city.c simulation/districts.c simulation/flight.c
    simulation/kinds.c simulation/layout.c simulation/plan.c simulation/spawn.c
    simulation/store.c
    simulation/streaming.c simulation/streets.c simulation/timings.c simulation/traffic.c
    simulation/types.c)
target_include_directories(city_simulation PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(city_simulation PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(city_simulation PUBLIC demo_common shoal::stream)

add_executable(shoal-city main.c meshes.c scenery.c)
target_link_libraries(shoal-city PRIVATE city_simulation demo_viewer)

shoal_strict_warnings(city_simulation shoal-city)
