/* What the files of EnTT's adapter share. */
#ifndef BENCH_ENTT_ADAPTER_HPP
#define BENCH_ENTT_ADAPTER_HPP

#include <cstdint>
#include <cstring>
#include <entt/entity/registry.hpp>

extern "C" {
#include "side.h"
}

inline entt::registry &registry_of(const Trial *trial) {
    return *static_cast<entt::registry *>(trial->world);
}

inline entt::entity *handles(void *array) {
    return static_cast<entt::entity *>(array);
}

Step entt_side_register_game, entt_side_populate_game, entt_side_play_game;
Step entt_side_get_mixed, entt_side_create_mixed;

void entt_side_read_game(const Trial *trial, entt::entity entity, Row *row);

#endif
