#include "link_model.h"

#include <inttypes.h>
#include <stdlib.h>

void link_model_fail(const link_model *run, const char *file, int line, const char *condition) {
    fail_msg("%s:%d: expected %s in %s. Last report: %s\nreplay with SHOAL_MODEL_SEED=%" PRIu64
             " SHOAL_MODEL_STEPS=%" PRIu32,
             file, line, condition, run->operation, run->fixture.errors.message, run->dice.seed,
             run->step);
}

void link_attempt_begin(link_model *run) {
    if (!run->starve) return;
    run->hash = shoal_world_hash(run->world);
    test_allocator_fail_after(&run->fixture.allocator, run->allowed);
}

bool link_attempt_was_refused(link_model *run, shoal_status status, shoal_status expected) {
    test_allocator_recover(&run->fixture.allocator);
    const bool starved = run->starve && status == SHOAL_ERROR_OUT_OF_MEMORY;
    if (status != expected && !starved)
        print_error("%s, not %s\n", shoal_status_name(status), shoal_status_name(expected));
    HOLDS(run, status == expected || starved);
    HOLDS(run, error_log_take(&run->fixture.errors) == (status != SHOAL_OK));
    if (run->starve && status != SHOAL_OK) {
        HOLDS(run, shoal_world_hash(run->world) == run->hash);
        HOLDS(run, shoal_world_validate(run->world) == SHOAL_OK);
    }
    run->refusals += starved;
    run->allowed = starved ? run->allowed + 1 + run->allowed / 4 : 0;
    return starved;
}

shoal_entity random_member(link_model *run) {
    for (uint32_t tries = one_in(&run->dice, 16) ? 0 : 100; tries > 0; tries--) {
        const shoal_entity handle = run->state.members[roll(&run->dice, MEMBERS)].handle;
        if (handle.generation) return handle;
    }
    return run->state.graves[roll(&run->dice, MEMBER_GRAVES)];
}

uint32_t random_relation(link_model *run) {
    return one_in(&run->dice, 3) ? roll(&run->dice, RELATIONS) : run->favourite;
}

const char *random_name(link_model *run) {
    return model_names[roll(&run->dice, NAMES)];
}

member *member_adopt(link_model *run, shoal_entity handle) {
    HOLDS(run, handle.generation && !member_find(&run->state, handle));
    member *one = member_add(&run->state, handle);
    assert_ok(shoal_set(run->world, handle, NUMBER(SCORE, one - run->state.members)));
    return one;
}

uint32_t list_subtree(link_model *run, shoal_entity root, shoal_entity *listed) {
    if (!shoal_alive(run->world, root)) return 0;
    shoal_entity children[MEMBERS];
    const uint32_t child_count = shoal_children(run->world, root, children, MEMBERS);
    uint32_t count = 0;
    listed[count++] = root;
    for (uint32_t i = 0; i < child_count; i++)
        count += list_subtree(run, children[i], listed + count);
    return count;
}

uint32_t list_matches(link_model *run, shoal_term term, shoal_entity *listed) {
    const shoal_query query = QUERY(run->world, term);
    const uint32_t count = walk(run->world, query, listed);
    assert_ok(shoal_query_destroy(run->world, query));
    return count;
}

shoal_entity key_holder(link_model *run, uint64_t key) {
    shoal_entity everybody[MEMBERS];
    const uint32_t count = key ? list_matches(run, shoal_reads(SCORE), everybody) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const member *one = member_find(&run->state, everybody[i]);
        if (one && one->key == key) return one->handle;
    }
    return NOBODY;
}

static void open_world(link_model *run) {
    run->world = fixture_open(&run->fixture, (FixtureOptions){.world.workers = 1});
    const uint32_t first = roll(&run->dice, RELATIONS);
    for (uint32_t i = 0; i < RELATIONS; i++) {
        const uint32_t relation = (first + i) % RELATIONS;
        run->relations[relation] = shoal_relation_create(run->world, &model_relations[relation]);
    }
    run->commands = shoal_commands_create(run->world);
}

static void tidy_members(link_model *run) {
    if (one_in(&run->dice, 12)) {
        LINK_ATTEMPT(run, SHOAL_OK, shoal_world_clear(run->world));
        EACH_MEMBER(one, &run->state) member_destroy(&run->state, one);
    }
    if (one_in(&run->dice, 2)) LINK_ATTEMPT(run, SHOAL_OK, shoal_world_compact(run->world));
    LINK_ATTEMPT(run, SHOAL_OK, shoal_world_trim(run->world));
}

static void change_favourite(link_model *run) {
    run->favourite = roll(&run->dice, RELATIONS);
}

#define OPERATION(function, weight) \
    { #function, function, weight }

/* Comparing is an operation like the others, since it builds the indexes that a load left out. */
static const struct {
    const char *name;
    link_operation *perform;
    uint32_t weight;
} operations[] = {
    OPERATION(create_member, 30),      OPERATION(edit_members, 90), OPERATION(copy_members, 8),
    OPERATION(defer_member_edits, 30), OPERATION(save_members, 2),  OPERATION(load_members, 2),
    OPERATION(save_member_scene, 5),   OPERATION(mark_members, 4),  OPERATION(rewind_members, 4),
    OPERATION(load_member_scene, 8),   OPERATION(tidy_members, 4),  OPERATION(change_favourite, 4),
    OPERATION(compare_members, 40),
};

static void perform_one(link_model *run) {
    uint32_t total = 0, chosen = 0;
    for (size_t i = 0; i < LENGTH(operations); i++) total += operations[i].weight;
    for (uint32_t rest = roll(&run->dice, total); rest >= operations[chosen].weight; chosen++)
        rest -= operations[chosen].weight;
    run->operation = operations[chosen].name;
    operations[chosen].perform(run);
    HOLDS(run, shoal_world_validate(run->world) == SHOAL_OK);
    HOLDS(run, run->fixture.errors.count == 0);
    HOLDS(run, world_info(run->world).entity_count == MEMBERS - member_room(&run->state));
}

uint32_t link_model_run(uint64_t seed, uint32_t steps, bool starve) {
    link_model *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->dice.seed = seed;
    run->starve = starve;
    open_world(run);
    for (uint32_t i = 0; i < MEMBER_GRAVES; i++)
        assert_ok(shoal_destroy(run->world, run->state.graves[i] = CREATE(run->world, PLAIN(RED))));
    while (run->step++ < steps) perform_one(run);
    compare_members(run);
    const uint32_t refusals = run->refusals;
    shoal_bytes_free(&run->snapshot.bytes);
    shoal_bytes_free(&run->scene.bytes);
    fixture_close(&run->fixture);
    free(run);
    return refusals;
}
