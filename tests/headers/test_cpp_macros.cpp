/* Every public macro in its C++17 form. */
#include <shoal/shoal.h>

#include <algorithm>
#include <csetjmp>
#include <cstdarg>
#include <cstddef>

extern "C" {
#include <cmocka.h>
}

namespace {

struct Position {
    float x, y;
};

struct Body {
    Position at;
    shoal_entity target;
};

struct Amount {
    int value;
};

constexpr shoal_field position_fields[] = {
    SHOAL_FIELD(Position, x, SHOAL_F32), SHOAL_FIELD(Position, y, SHOAL_F32), {}};
constexpr shoal_field body_fields[] = {SHOAL_FIELD(Body, at, SHOAL_STRUCT, 1, position_fields),
                                       SHOAL_FIELD(Body, target, SHOAL_ENTITY),
                                       {}};
static_assert(position_fields[1].offset == 4 && position_fields[1].size == 4);
static_assert(body_fields[0].fields == position_fields && body_fields[1].kind == SHOAL_ENTITY);

struct Assorted {
    enum class Mood : int16_t { calm } mood;
    const double grid[2][5];
    int *score;
    Position at;
    unsigned long long count;
};

constexpr shoal_field assorted_fields[] = {
    SHOAL_FIELD(Assorted, mood),  SHOAL_FIELD(Assorted, grid),
    SHOAL_FIELD(Assorted, score), SHOAL_FIELD(Assorted, at, {}, 0, position_fields),
    SHOAL_FIELD(Assorted, count), SHOAL_FIELD(Assorted, at.y),
    SHOAL_FIELD(Body, target)};
static_assert(assorted_fields[0].member_kind == SHOAL_I16 && assorted_fields[0].name[0] == 'm');
static_assert(assorted_fields[1].member_kind == SHOAL_F64 && assorted_fields[1].size == 80);
static_assert(assorted_fields[2].member_kind == SHOAL_POINTER);
static_assert(!assorted_fields[3].member_kind && assorted_fields[3].fields == position_fields);
static_assert(assorted_fields[4].member_kind == SHOAL_U64);
static_assert(assorted_fields[5].member_kind == SHOAL_F32);
static_assert(assorted_fields[6].member_kind == SHOAL_ENTITY);

static_assert(!std::is_assignable_v<shoal_value &, shoal_detail::temporary_value>);
static_assert(std::is_assignable_v<shoal_value &, shoal_value>);

int create_world(void **state) {
    *state = shoal_world_create(nullptr);
    return *state == nullptr;
}

int destroy_world(void **state) {
    return shoal_world_destroy(static_cast<shoal_world *>(*state)) != SHOAL_OK;
}

shoal_component amount_of_kind(shoal_world *world, const char *name, shoal_kind kind) {
    shoal_component_desc desc{};
    desc.name = name;
    desc.kind = kind;
    return SHOAL_COMPONENT(world, Amount, desc);
}

void values_are_set_and_read(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    shoal_component_desc desc{};
    desc.fields = body_fields;
    const shoal_component body = SHOAL_COMPONENT(world, Body, desc);
    assert_int_equal(shoal_component_find(world, "Body").id, body.id);

    const shoal_entity entity = shoal_create(world, nullptr, 0);
    assert_int_equal(shoal_add(world, entity, SHOAL_VALUE(body, Body, {1, 2}, entity)), SHOAL_OK);
    SHOAL_MODIFY(world, Body, entity, body)->at.x += 4;
    const Body *stored = SHOAL_GET(world, Body, entity, body);
    assert_true(stored->at.x == 5 && stored->at.y == 2 && shoal_same(stored->target, entity));
}

SHOAL_KERNEL void clamp(const shoal_batch *batch, void *context) {
    Position *position = SHOAL_WRITE(batch, Position, 0);
    const Amount *limit = SHOAL_READ(batch, Amount, 1);
    const float scale = *static_cast<float *>(context);
    for (uint32_t i = 0, n = batch->count; i < n; i++)
        position[i].x = std::min(position[i].x * scale, static_cast<float>(limit[i].value));
}

void a_kernel_runs_on_spawned_arrays(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    const shoal_component position = SHOAL_COMPONENT(world, Position);
    const shoal_component amount = SHOAL_COMPONENT(world, Amount);
    const Position positions[] = {{1, 0}, {4, 0}};
    const Amount limit{5};
    shoal_entity entities[2];
    shoal_spawn_desc spawn{};
    spawn.count = 2;
    spawn.values[0] = SHOAL_VALUE_AT(amount, &limit);
    spawn.arrays[0] = SHOAL_ARRAY(position, positions);
    spawn.entities = entities;
    assert_int_equal(shoal_spawn(world, &spawn), SHOAL_OK);

    shoal_query_desc query{};
    query.terms[0] = shoal_writes(position);
    query.terms[1] = shoal_reads(amount);
    float scale = 2;
    assert_int_equal(shoal_query_run(world, shoal_query_create(world, &query), clamp, &scale),
                     SHOAL_OK);
    assert_true(SHOAL_GET(world, Position, entities[0], position)->x == 2);
    assert_true(SHOAL_GET(world, Position, entities[1], position)->x == 5);
}

void a_batch_reaches_every_kind(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    const shoal_component team = amount_of_kind(world, "team", SHOAL_SHARED);
    const shoal_component detail = amount_of_kind(world, "detail", SHOAL_CHUNK);
    const shoal_component score = amount_of_kind(world, "score", SHOAL_RESOURCE);
    const shoal_component health = amount_of_kind(world, "health", SHOAL_DATA);
    const shoal_entity entity =
        SHOAL_CREATE(world, SHOAL_VALUE(team, Amount, 1), SHOAL_VALUE(health, Amount, 20),
                     SHOAL_VALUE(detail, Amount, 300));
    SHOAL_RESOURCE_MODIFY(world, Amount, score)->value = 4000;

    shoal_query_desc query{};
    query.terms[0] = shoal_reads(team);
    query.terms[1] = shoal_writes(detail);
    query.terms[2] = shoal_writes(score);
    query.terms[3] = shoal_lookup(shoal_writes(health));
    query.whole_chunks = true;
    shoal_batch *batch = shoal_query_begin(world, shoal_query_create(world, &query));
    assert_true(shoal_batch_next(batch));
    SHOAL_LOOKUP_WRITE(batch, Amount, 3, entity)->value +=
        SHOAL_READ_SHARED(batch, Amount, 0)->value;
    SHOAL_WRITE_CHUNK(batch, Amount, 1)->value +=
        SHOAL_LOOKUP_READ(batch, Amount, 3, entity)->value;
    SHOAL_WRITE_RESOURCE(batch, Amount, 2)->value += SHOAL_READ_CHUNK(batch, Amount, 1)->value;
    assert_int_equal(SHOAL_READ_RESOURCE(batch, Amount, 2)->value, 4321);
    Amount gathered{};
    assert_int_equal(SHOAL_LOOKUP_GATHER(batch, Amount, 3, &entity, 1, &gathered), SHOAL_OK);
    assert_int_equal(gathered.value, 21);
    assert_false(shoal_batch_next(batch));
    assert_int_equal(SHOAL_RESOURCE_GET(world, Amount, score)->value, 4321);
}

void buffers_are_filled_and_read(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    const shoal_component list = amount_of_kind(world, "list", SHOAL_BUFFER);
    const Amount items[] = {{1}, {2}, {3}, {4}, {5}};
    shoal_commands *commands = shoal_commands_create(world);
    const shoal_entity placeholder = SHOAL_DEFER_CREATE(commands, SHOAL_ITEMS(list, items, 2));
    assert_int_equal(shoal_commands_play(world, commands), SHOAL_OK);
    const shoal_entity entity = shoal_commands_resolve(commands, placeholder);
    shoal_buffer buffer = SHOAL_MODIFY_BUFFER(world, Amount, entity, list);
    SHOAL_BUFFER_APPEND(&buffer, items + 2, 1);

    shoal_query_desc query{};
    query.terms[0] = shoal_writes(list);
    query.terms[1] = shoal_lookup(shoal_writes(list));
    shoal_batch *batch = shoal_query_begin(world, shoal_query_create(world, &query));
    assert_true(shoal_batch_next(batch));
    uint32_t count = 0;
    buffer = SHOAL_WRITE_BUFFER(batch, Amount, 0, 0);
    SHOAL_BUFFER_APPEND(&buffer, items + 3, 1);
    assert_int_equal(SHOAL_LOOKUP_READ_BUFFER(batch, Amount, 1, entity, &count)[3].value, 4);
    buffer = SHOAL_LOOKUP_WRITE_BUFFER(batch, Amount, 1, entity);
    SHOAL_BUFFER_APPEND(&buffer, items + 4, 1);
    assert_int_equal(SHOAL_READ_BUFFER(batch, Amount, 0, 0, &count)[4].value, 5);
    shoal_batch_end(batch);
    assert_memory_equal(SHOAL_GET_BUFFER(world, Amount, entity, list, &count), items, sizeof items);
    assert_int_equal(count, 5);
}

void a_blob_is_built(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(shoal_blob_array));
    auto *root = static_cast<shoal_blob_array *>(shoal_blob_root(builder));
    SHOAL_BLOB_ADD_ARRAY(builder, Amount, root, 2)[1].value = 7;
    const auto *built = static_cast<const shoal_blob_array *>(
        shoal_blob_get(world, shoal_blob_finish(world, builder), nullptr));
    assert_int_equal(static_cast<const Amount *>(shoal_blob_items(built))[1].value, 7);
}

struct Loss {
    shoal_entity entity;
    Position last;
};

void report_losses(const shoal_batch *batch, void * /*context*/) {
    const Amount more[] = {{20}, {300}};
    SHOAL_SEND(batch, Amount, 0, static_cast<int>(SHOAL_MESSAGES(batch, Loss)->last.y));
    SHOAL_SEND_ARRAY(batch, Amount, 0, more, 2);
}

void sum_amounts(const shoal_batch *batch, void *context) {
    const Amount *amounts = SHOAL_MESSAGES(batch, Amount);
    for (uint32_t i = 0; i < batch->count; i++) *static_cast<int *>(context) += amounts[i].value;
}

void messages_are_sent_and_handled(void **state) {
    auto *world = static_cast<shoal_world *>(*state);
    const shoal_component position = SHOAL_COMPONENT(world, Position);
    int sum = 0;
    shoal_system_desc summing{};
    summing.run = sum_amounts;
    summing.context = &sum;
    shoal_system_desc reporting{};
    reporting.name = "report";
    reporting.run = report_losses;
    reporting.query.terms[0] = shoal_sends(SHOAL_HANDLER(world, Amount, summing));
    reporting.handles = SHOAL_REMOVED_MESSAGE(world, Loss, position);
    shoal_system_create(world, &reporting);

    const shoal_entity entity = shoal_create(world, nullptr, 0);
    shoal_add(world, entity, SHOAL_VALUE(position, Position, 0, 1));
    shoal_destroy(world, entity);
    assert_int_equal(shoal_world_update(world, 1), SHOAL_OK);
    assert_int_equal(sum, 321);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(values_are_set_and_read, create_world, destroy_world),
        cmocka_unit_test_setup_teardown(a_kernel_runs_on_spawned_arrays, create_world,
                                        destroy_world),
        cmocka_unit_test_setup_teardown(a_batch_reaches_every_kind, create_world, destroy_world),
        cmocka_unit_test_setup_teardown(buffers_are_filled_and_read, create_world, destroy_world),
        cmocka_unit_test_setup_teardown(a_blob_is_built, create_world, destroy_world),
        cmocka_unit_test_setup_teardown(messages_are_sent_and_handled, create_world, destroy_world),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
