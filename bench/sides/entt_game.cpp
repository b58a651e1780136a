/* The game on EnTT. Each system's group is made in the first frame, which is not timed. */
#include "entt_adapter.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

extern "C" {
#include "game.h"
}

namespace {
struct Stunned {};
struct Hidden {};

#define LIST_TYPE(Type, words) Type,
using Types = std::tuple<void, GAME_DATA_TYPES(LIST_TYPE) Stunned, Hidden>;
template <size_t type> using TypeOf = std::tuple_element_t<type, Types>;

struct State {
    std::array<entt::sparse_set *, GAME_TYPES> storages{};
    entt::storage<entt::entity> *identifiers = nullptr;
    std::vector<entt::entity> struck[GAME_SYSTEM_COUNT];

    template <size_t type> auto &storage() const {
        return *static_cast<entt::storage_for_t<TypeOf<type>> *>(storages[type]);
    }
};

State &state_of(const Trial *trial) {
    return registry_of(trial).ctx().get<State>();
}

/* Only one group can own a type, but any number can list the entities that match. */
template <size_t tag, size_t... types> auto group_of(const Trial *trial) {
    if constexpr (tag == GAME_NONE)
        return registry_of(trial).group<>(entt::get<TypeOf<types>...>);
    else
        return registry_of(trial).group<>(entt::get<TypeOf<types>...>, entt::exclude<TypeOf<tag>>);
}

template <size_t type> const float *find(const State &state, entt::entity entity) {
    const auto &storage = state.storage<type>();
    return storage.contains(entity) ? storage.get(entity).values : nullptr;
}

template <size_t index, size_t... reads>
void blend(const Trial *trial, const State &state, std::index_sequence<reads...> /*unused*/) {
    constexpr const GameSystem *system = &game_systems[index];
    group_of<system->tag, system->written, system->reads[reads]...>(trial).each(
        [&]([[maybe_unused]] entt::entity entity, auto &written, const auto &...read) {
            const float *const values[GAME_MOST_READS] = {read.values...};
            const float *optional = nullptr;
            if constexpr (system->optional != GAME_NONE)
                optional = find<system->optional>(state, entity);
            game_blend(system, written.values, values[0], values[1], values[2], optional, 1);
        });
}

template <size_t index> void follow(const Trial *trial, const State &state) {
    constexpr const GameSystem *system = &game_systems[index];
    group_of<system->tag, system->written, GAME_Target>(trial).each(
        [&](auto &written, Target &target) {
            const float *found = find<system->reads[0]>(state, entt::entity{target.handle[0]});
            if (found)
                game_follow(system, written.values, 0, found);
            else if (system->act == ACT_RETARGET)
                target.handle[0] = entt::to_integral(
                    handles(trial->entities)[game_next_target(trial, system, &target)]);
        });
}

template <size_t index> void strike(Trial *trial, State &state) {
    constexpr const GameSystem *system = &game_systems[index];
    const uint32_t dice = game_dice(trial, system);
    const auto visit = [&](entt::entity entity, const Identity &identity) {
        if (!game_strikes(system, &identity, dice)) return;
        /* The tag is tested last, since few entities get this far. */
        if constexpr (system->act == ACT_TAG)
            if (state.storage<system->tag>().contains(entity)) return;
        state.struck[index].push_back(entity);
        if (system->act == ACT_DESTROY) game_note_death(trial, &identity);
    };
    if constexpr (system->act == ACT_UNTAG)
        group_of<GAME_NONE, GAME_Identity, system->tag>(trial).each(visit);
    else
        entt::basic_view{state.storage<GAME_Identity>()}.each(visit);
}

template <size_t index>
[[gnu::flatten, gnu::noinline]] void run_system(Trial *trial, State &state) {
    constexpr const GameSystem *system = &game_systems[index];
    constexpr size_t reads = 1 + (system->reads[1] != GAME_NONE) + (system->reads[2] != GAME_NONE);
    if constexpr (system->act <= ACT_BRANCH)
        blend<index>(trial, state, std::make_index_sequence<reads>{});
    else if constexpr (system->act <= ACT_FOLLOW)
        follow<index>(trial, state);
    else
        strike<index>(trial, state);
}

template <size_t index>
void play_commands([[maybe_unused]] const Trial *trial, [[maybe_unused]] State &state) {
    constexpr const GameSystem *system = &game_systems[index];
    if constexpr (system->act >= ACT_TAG) {
        for (const entt::entity entity : state.struck[index]) {
            if constexpr (system->act == ACT_TAG)
                state.storage<system->tag>().emplace(entity);
            else if constexpr (system->act == ACT_UNTAG)
                state.storage<system->tag>().erase(entity);
            else
                registry_of(trial).destroy(entity);
        }
        state.struck[index].clear();
    }
}

/* Where no group watches, `quiet` goes below the registry's signals. */
template <bool quiet, size_t type>
[[gnu::flatten, gnu::noinline]] void emplace(const State &state, entt::entity entity,
                                             const GameBirth &birth) {
    using Type = TypeOf<type>;
    std::conditional_t<quiet, entt::storage<Type>, entt::storage_for_t<Type>> &storage =
        state.storage<type>();
    storage.emplace(
        entity, *static_cast<const Type *>(game_first_value(&birth, static_cast<GameType>(type))));
}

template <bool quiet, size_t kind, size_t next = 0>
void emplace_kind(const State &state, entt::entity entity, const GameBirth &birth) {
    emplace<quiet, game_kinds[kind][next]>(state, entity, birth);
    if constexpr (game_kinds[kind][next + 1] != GAME_NONE)
        emplace_kind<quiet, kind, next + 1>(state, entity, birth);
}

template <bool quiet, size_t... kinds>
constexpr auto list_kinds(std::index_sequence<kinds...> /*unused*/) {
    return std::array{emplace_kind<quiet, kinds>...};
}

template <bool quiet> void create(const State &state, Trial *trial, uint32_t slot) {
    static constexpr auto kinds = list_kinds<quiet>(std::make_index_sequence<GAME_KINDS>{});
    const Game *game = trial->scene->game;
    entt::entity &entity = handles(trial->entities)[slot];
    const GameBirth birth = game_birth(game, slot, entt::to_integral(entity));
    entity = state.identifiers->generate();
    emplace<quiet, GAME_Identity>(state, entity, birth);
    emplace<quiet, GAME_Place>(state, entity, birth);
    kinds[game->slots[slot].kind](state, entity, birth);
}

void replace(Trial *trial, uint32_t slot) {
    create<false>(state_of(trial), trial, slot);
}

} // namespace

void entt_side_register_game(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    State &state = registry.ctx().emplace<State>();
    state.identifiers = &registry.storage<entt::entity>();
#define REGISTER(Type, words) state.storages[GAME_##Type] = &registry.storage<Type>();
    GAME_DATA_TYPES(REGISTER)
    REGISTER(Stunned, 0)
    REGISTER(Hidden, 0)
    std::fill_n(handles(trial->entities), trial->scene->shape.count, entt::null);
}

void entt_side_create_mixed(Trial *trial) {
    const State &state = state_of(trial);
    state.identifiers->reserve(trial->scene->shape.count);
    for (uint32_t slot = 0; slot < trial->scene->shape.count; slot++)
        create<true>(state, trial, slot);
}

void entt_side_populate_game(Trial *trial) {
    entt_side_register_game(trial);
    entt_side_create_mixed(trial);
    for (uint32_t slot = 0; slot < trial->scene->shape.count; slot++)
        for (const GameType tag : {GAME_Stunned, GAME_Hidden})
            if (trial->scene->game->slots[slot].state & game_state_bit(tag))
                state_of(trial).storages[tag]->push(handles(trial->entities)[slot]);
}

void entt_side_play_game(Trial *trial) {
    State &state = state_of(trial);
#define RUN_SYSTEM(index) run_system<index>(trial, state);
#define PLAY_COMMANDS(index) play_commands<index>(trial, state);
    GAME_EACH_SYSTEM(RUN_SYSTEM)
    GAME_EACH_SYSTEM(PLAY_COMMANDS)
    game_end_frame(trial, replace);
}

[[gnu::flatten]] void entt_side_get_mixed(Trial *trial) {
    const State &state = state_of(trial);
    const entt::entity *visits = handles(trial->visits[PHASE_DO]);
    uint64_t sum = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) {
        sum += game_observe(find<GAME_Place>(state, visits[i]));
        sum += game_observe(find<GAME_Motion>(state, visits[i]));
        sum += game_observe(find<GAME_Vitality>(state, visits[i]));
    }
    trial->observed = sum;
}

void entt_side_read_game(const Trial *trial, entt::entity entity, Row *row) {
    const State &state = state_of(trial);
    for (size_t type = GAME_Identity; type < GAME_TYPES; type++)
        if (state.storages[type]->contains(entity))
            game_note(row, static_cast<GameType>(type), state.storages[type]->value(entity));
}
