/* EnTT. Loops hold the storage itself, which spares the registry's lookup by type. */
#include "entt_adapter.hpp"

#include <algorithm>
#include <array>
#include <entt/entity/snapshot.hpp>
#include <entt/signal/dispatcher.hpp>
#include <tuple>
#include <vector>

extern "C" {
#include "states.h"
}

namespace {
struct Tag {};
struct InState {}; /* Has a storage for each state, under that state's number. */
} // namespace

/* No group watches these, so their storage can do without signals. */
template <> struct entt::storage_type<Extra> { using type = entt::storage<Extra>; };
template <> struct entt::storage_type<InState> { using type = entt::storage<InState>; };
template <> struct entt::storage_type<Tag> { using type = entt::storage<Tag>; };

namespace {

/* Made only where it is iterated, since keeping it packed slows creation and destruction. */
auto group_of(const Trial *trial) {
    return registry_of(trial).group<Position, Velocity>();
}

/* For a world with no group: the storage below the registry's signals, as ENTT_NO_MIXIN gives. */
template <typename Type> entt::storage<Type> &quiet_storage(const Trial *trial) {
    return registry_of(trial).storage<Type>();
}

void open_world(Trial *trial) {
    trial->world = new entt::registry;
}

void close_world(Trial *trial) {
    delete &registry_of(trial);
}

using StateStorages = std::array<entt::storage<InState> *, STATES>;

StateStorages &states_of(const Trial *trial) {
    return registry_of(trial).ctx().get<StateStorages>();
}

bool read_row(const Trial *trial, uint32_t index, Row *row) {
    const entt::registry &registry = registry_of(trial);
    const entt::entity entity = handles(trial->entities)[index];
    if (!registry.valid(entity)) return false;
    if (trial->scene->shape.kinds) {
        entt_side_read_game(trial, entity, row);
        return true;
    }
    row->position = registry.get<Position>(entity);
    row->velocity = registry.get<Velocity>(entity);
    row->has_tag = registry.all_of<Tag>(entity);
    for (uint32_t state = 0; trial->states && state < STATES; state++)
        if (states_of(trial)[state]->contains(entity)) row->has_tag |= 1U << state;
    const Extra *extra = registry.try_get<Extra>(entity);
    row->has_extra = extra != nullptr;
    if (extra) row->extra = *extra;
    if (!trial->scene->shape.aging) return true;
    std::tie(row->acceleration, row->age, row->health) =
        registry.get<Acceleration, Age, Health>(entity);
    return true;
}

void reserve(entt::registry &registry, uint32_t count) {
    registry.storage<entt::entity>().reserve(count);
    registry.storage<Position>().reserve(count);
    registry.storage<Velocity>().reserve(count);
}

[[gnu::flatten]] void create_bulk(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    const Scene &scene = *trial->scene;
    entt::entity *first = handles(trial->entities);
    entt::entity *last = first + scene.shape.count;
    reserve(registry, scene.shape.count);
    registry.create(first, last);
    registry.insert<Position>(first, last, scene.positions);
    registry.insert<Velocity>(first, last, scene.velocities);
}

void fill_and_clear(Trial *trial) {
    create_bulk(trial);
    registry_of(trial).clear();
}

[[gnu::flatten]] void create(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    const Scene scene = *trial->scene;
    entt::entity *entities = handles(trial->entities);
    auto &identifiers = quiet_storage<entt::entity>(trial);
    auto &positions = quiet_storage<Position>(trial);
    auto &velocities = quiet_storage<Velocity>(trial);
    reserve(registry, scene.shape.count);
    for (uint32_t i = 0; i < scene.shape.count; i++) {
        const entt::entity entity = entities[i] = identifiers.generate();
        positions.emplace(entity, scene.positions[i]);
        velocities.emplace(entity, scene.velocities[i]);
    }
}

void prepare_group(Trial *trial) {
    group_of(trial);
}

void move(Trial *trial) {
    group_of(trial).each(
        [](Position &position, const Velocity &velocity) { move_one(&position, &velocity); });
}

/* An owning group keeps its storages in one order, so their pages line up as plain arrays. */
template <auto kernel, typename... Types, typename Group> void run_pages(const Group &group) {
    constexpr size_t page_size = entt::component_traits<Position>::page_size;
    const std::tuple pages{group.template storage<Types>()->raw()...};
    for (size_t page = 0, count = group.size(); page * page_size < count; page++)
        kernel(std::get<Types **>(pages)[page]..., std::min(page_size, count - page * page_size));
}

void move_pages(Trial *trial) {
    run_pages<move_all, Position, Velocity>(group_of(trial));
}

void destroy(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    const entt::entity *visits = handles(trial->visits[PHASE_DO]);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) registry.destroy(visits[i]);
}

void get(Trial *trial) {
    const auto &positions = registry_of(trial).storage<Position>();
    const entt::entity *visits = handles(trial->visits[PHASE_DO]);
    uint64_t sum = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        sum += observe(&positions.get(visits[i]));
    trial->observed = sum;
}

[[gnu::flatten]] void add(Trial *trial) {
    auto &extras = registry_of(trial).storage<Extra>();
    const entt::entity *visits = handles(trial->visits[PHASE_DO]);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) extras.emplace(visits[i], i);
}

[[gnu::flatten]] void remove_each(Trial *trial) {
    auto &extras = registry_of(trial).storage<Extra>();
    const entt::entity *visits = handles(trial->visits[PHASE_UNDO]);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) extras.erase(visits[i]);
}

[[gnu::flatten]] void tag_all(Trial *trial) {
    const auto group = group_of(trial);
    registry_of(trial).storage<Tag>().insert(group.begin(), group.end());
}

void untag_all(Trial *trial) {
    registry_of(trial).storage<Tag>().clear();
}

void prepare_states(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    StateStorages &states = registry.ctx().emplace<StateStorages>();
    for (uint32_t state = 0; state < STATES; state++)
        states[state] = &registry.storage<InState>(state);
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        states[trial->states[i]]->emplace(handles(trial->entities)[i]);
}

[[gnu::flatten]] void run_states(Trial *trial) {
    const StateStorages states = states_of(trial);
    const entt::entity *units = handles(trial->entities);
    for (StateChanges changes = states_begin(trial); states_next(&changes);) {
        states[changes.from]->erase(units[changes.unit]);
        states[changes.to]->emplace(units[changes.unit]);
    }
    auto &positions = quiet_storage<Position>(trial);
    const auto &velocities = quiet_storage<Velocity>(trial);
    for (uint32_t state = 0; state < STATES; state++)
        for (const auto [unit] : states[state]->each())
            states_act(&positions.get(unit), &velocities.get(unit), state);
}

/* Only one group can own a type, so all seven systems go through a group that owns all five. */
auto frame_group_of(const Trial *trial) {
    return registry_of(trial).group<Position, Velocity, Acceleration, Age, Health>();
}

void prepare_frame(Trial *trial) {
    entt::registry &registry = registry_of(trial);
    const Scene &scene = *trial->scene;
    entt::entity *first = handles(trial->entities);
    entt::entity *last = first + scene.shape.count;
    create_bulk(trial);
    registry.insert<Acceleration>(first, last, scene.accelerations);
    registry.insert<Age>(first, last, scene.ages);
    registry.insert<Health>(first, last, scene.healths);
    frame_group_of(trial);
}

/* Unless flattened, GCC calls the iterator for each entity and finds all five components. */
template <auto kernel, typename... Types> [[gnu::flatten]] void run_each(const Trial *trial) {
    frame_group_of(trial).each(
        [](entt::entity, auto &...parts) { kernel(&std::get<Types &>(std::tie(parts...))..., 1); });
}

#define RUN_EACH(...) run_each<__VA_ARGS__>(trial);
#define RUN_PAGES(kernel, ...) run_pages<kernel, __VA_ARGS__>(frame_group_of(trial));

void frame(Trial *trial) {
    FRAME_SYSTEMS(RUN_EACH, RUN_EACH)
}

void frame_pages(Trial *trial){FRAME_SYSTEMS(RUN_PAGES, RUN_PAGES)}

entt::dispatcher &dispatcher_of(const Trial *trial) {
    return registry_of(trial).ctx().emplace<entt::dispatcher>();
}

void take_hit(Trial &trial, const Hit &hit) {
    trial.observed += observe_hit(&hit);
}

void prepare_messages(Trial *trial) {
    dispatcher_of(trial).sink<Hit>().connect<&take_hit>(*trial);
}

[[gnu::flatten]] void send_and_deliver(Trial *trial) {
    entt::dispatcher &dispatcher = dispatcher_of(trial);
    trial->observed = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) dispatcher.enqueue(hit_of(i));
    dispatcher.update<Hit>();
}

/* The least that an archive can do: no bounds check, no checksum, and its room made beforehand. */
template <bool writing> struct Archive {
    char *next;
    template <typename Type> void operator()(Type &&value) {
        if constexpr (writing)
            std::memcpy(next, &value, sizeof value);
        else
            std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }
};

std::vector<char> &bytes_of(const Trial *trial) {
    return registry_of(trial).ctx().emplace<std::vector<char>>();
}

template <typename Snapshot, bool writing>
void transfer(Snapshot snapshot, Archive<writing> archive) {
    snapshot.template get<entt::entity>(archive)
        .template get<Position>(archive)
        .template get<Velocity>(archive);
}

void prepare_save(Trial *trial) {
    constexpr size_t counts = 4 * sizeof(uint32_t);
    constexpr size_t row = 3 * sizeof(entt::entity) + sizeof(Position) + sizeof(Velocity);
    bytes_of(trial).resize(counts + row * trial->scene->shape.count);
}

[[gnu::flatten]] void save(Trial *trial) {
    transfer(entt::snapshot{registry_of(trial)}, Archive<true>{bytes_of(trial).data()});
}

[[gnu::flatten]] void load_bytes(Trial *trial) {
    reserve(registry_of(trial), trial->scene->shape.count);
    transfer(entt::snapshot_loader{registry_of(trial)}, Archive<false>{bytes_of(trial).data()});
}

void reveal_save(Trial *trial) {
    std::vector<char> bytes = std::move(bytes_of(trial));
    close_world(trial);
    open_world(trial);
    bytes_of(trial) = std::move(bytes);
    load_bytes(trial);
}

void prepare_load(Trial *trial) {
    prepare_save(trial);
    if (trial->file.stream) return;
    Trial scratch = *trial;
    open_world(&scratch);
    create_bulk(&scratch);
    prepare_save(&scratch);
    save(&scratch);
    trial->file = file_create(bytes_of(&scratch).data(), bytes_of(&scratch).size());
    close_world(&scratch);
}

void load(Trial *trial) {
    file_read(&trial->file, bytes_of(trial).data());
    load_bytes(trial);
}

const Route routes[] = {
    {OPERATION_MOVE, prepare_group, move, nullptr},
    {OPERATION_CREATE, nullptr, create, nullptr},
    {OPERATION_CREATE_BULK, nullptr, create_bulk, nullptr},
    {OPERATION_DESTROY, nullptr, destroy, nullptr},
    {OPERATION_GET, nullptr, get, nullptr},
    {OPERATION_ADD_REMOVE, nullptr, add, remove_each},
    {OPERATION_TOGGLE, nullptr, add, remove_each},
    {OPERATION_TAG_ALL, prepare_group, tag_all, untag_all},
    {OPERATION_FRAME, prepare_frame, frame, nullptr},
    {OPERATION_GAME, entt_side_populate_game, entt_side_play_game, nullptr},
    {OPERATION_GET_MIXED, entt_side_populate_game, entt_side_get_mixed, nullptr},
    {OPERATION_CREATE_MIXED, entt_side_register_game, entt_side_create_mixed, nullptr},
    {OPERATION_CREATE_REUSED, fill_and_clear, create_bulk, nullptr},
    {OPERATION_STATES, prepare_states, run_states, nullptr},
    {OPERATION_MESSAGES, prepare_messages, send_and_deliver, nullptr},
    {OPERATION_SAVE, prepare_save, save, nullptr, reveal_save},
    {OPERATION_LOAD, prepare_load, load, nullptr},
    {},
};

const Route page_routes[] = {
    {OPERATION_MOVE, prepare_group, move_pages, nullptr},
    {OPERATION_FRAME, prepare_frame, frame_pages, nullptr},
    {},
};

constexpr Side side_with(const Route *some_routes) noexcept {
    return {sizeof(entt::entity),
            open_world,
            create_bulk,
            close_world,
            read_row,
            some_routes,
            entt::entt_traits<entt::entity>::entity_mask};
}

} // namespace

const Side entt_side = side_with(routes);
const Side entt_pages_side = side_with(page_routes);
