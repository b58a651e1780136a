#include "support/fixture.h"

#include <stdlib.h>

shoal_world_desc fixture_prepare(Fixture *fixture, FixtureOptions options) {
    *fixture = (Fixture){0};
    shoal_world_desc desc = options.world;
    desc.allocator = test_allocator_hooks(&fixture->allocator);
    desc.host_pool = host_pool_hooks(&fixture->host, options.host);
    desc.on_error = error_log_record;
    desc.error_context = &fixture->errors;
    return desc;
}

shoal_world *fixture_open(Fixture *fixture, FixtureOptions options) {
    const shoal_world_desc desc = fixture_prepare(fixture, options);
    fixture->world = shoal_world_create(&desc);
    if (fixture->world && !options.bare) register_common_types(fixture->world);
    assert_reported(SHOAL_OK);
    assert_non_null(fixture->world);
    return fixture->world;
}

void fixture_close(Fixture *fixture) {
    shoal_world *world = fixture->world;
    if (!world) return;
    fixture->world = NULL;
    test_allocator_recover(&fixture->allocator);
    const shoal_status validated = shoal_world_validate(world);
    const shoal_status destroyed = shoal_world_destroy(world);
    assert_reported(SHOAL_OK);
    assert_ok(validated);
    assert_ok(destroyed);
    assert_all_freed(&fixture->allocator);
    assert_int_equal(fixture->host.unfinished, 0);
    assert_int_equal(fixture->host.foreign_calls, 0);
}

shoal_world *fixture_reopen(Fixture *fixture, FixtureOptions options) {
    fixture_close(fixture);
    return fixture_open(fixture, options);
}

int fixture_set_up(void **state) {
    *state = malloc(sizeof(Fixture));
    assert_non_null(*state);
    fixture_open(*state, (FixtureOptions){0});
    return 0;
}

int fixture_tear_down(void **state) {
    fixture_close(*state);
    free(*state);
    return 0;
}
