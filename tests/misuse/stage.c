#include "stage.h"

#include <math.h>
#include <stdlib.h>

void ignore_batch(const shoal_batch *batch, void *context) {
    (void)batch;
    (void)context;
}

void ignore_messages(const void *messages, uint32_t count, void *context) {
    (void)count;
    ignore_batch(messages, context);
}

static void record_error(const shoal_error *error, void *context) {
    stage *set = context;
    void (*visit)(void *context) = set->on_error;
    set->on_error = NULL;
    if (visit)
        visit(set->context);
    else
        error_log_record(error, &set->fixture.errors);
}

static void retain(const void *value, void *context) {
    (void)value;
    const stage *set = context;
    if (set->on_retain) set->on_retain(set->context);
}

static void add_types(stage *set, arguments *a) {
    register_common_types(a->world);
    a->data = SHIELD;
    a->shared = TEAM;
    a->resource = GRAVITY;
    a->list = SHOAL_COMPONENT(a->world, Number, .name = "List", .kind = SHOAL_BUFFER);
    a->message = SHOAL_COMPONENT(a->world, Number, .name = "Note", .kind = SHOAL_MESSAGE);
    a->relation = shoal_relation_create(a->world, &(shoal_relation_desc){.name = "Follows"});
    a->value = (shoal_value){SHIELD, sizeof(Number), a->bytes};
    set->hooked = SHOAL_COMPONENT(a->world, Number, .name = "Hooked", .kind = SHOAL_SHARED,
                                  .retain = retain, .hook_context = set);
}

static void add_entities(stage *set, arguments *a) {
    shoal_world *world = a->world;
    set->entities[0] = a->parent = CREATE(world, PLAIN(SCORE));
    assert_ok(shoal_scene_save(world, shoal_subtree(a->parent),
                               &(shoal_save_desc){.bytes = &a->saved_scene}));
    shoal_load_result loaded;
    assert_ok(shoal_scene_load(
        world, &(shoal_load_desc){NULL, a->saved_scene.data, a->saved_scene.size}, &loaded));
    a->instance = loaded.instance;
    a->played = shoal_commands_create(world);
    a->placeholder = shoal_defer_create(a->played, NULL, 0);
    assert_ok(shoal_commands_play(world, a->played));
    set->entities[1] = a->entity =
        CREATE(world, PLAIN(SHIELD), PLAIN(TEAM), PLAIN(TILE), NUMBER(a->list, 1));
    a->entities = &set->entities[1];
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &a->snapshot}));
}

/* All that can end, and so be stale. The names tell the two sets' systems apart. */
static void add_objects(arguments *a, const arguments *good, const char *const names[3]) {
    shoal_world *world = good->world;
    a->query = QUERY(world, shoal_reads(SHIELD), shoal_reads(TEAM));
    a->group = shoal_group_create(world, &(shoal_group_desc){names[0]});
    a->system = shoal_system_create(world, &(shoal_system_desc){names[1], ignore_batch});
    a->messenger = shoal_messenger_create(world, &(shoal_messenger_desc){names[2]});
    a->checkpoint = shoal_checkpoint_create(world);
    a->subscription = shoal_subscribe(world, good->message, ignore_messages, NULL);
    a->blob = shoal_blob_create(world, names[0], 3);
    a->commands = shoal_commands_create(world);
    a->sender = shoal_sender_create(world, good->message);
    a->builder = shoal_blob_begin(world, sizeof(shoal_blob_array));
    a->array = shoal_blob_root(a->builder);
    assert_ok(shoal_scene_prepare(
        world, &(shoal_load_desc){NULL, good->saved_scene.data, good->saved_scene.size},
        &a->scene));
}

static void make_stale(arguments *a, const arguments *good) {
    shoal_world *world = good->world;
    add_objects(a, good, (const char *[]){"old group", "old system", "old messenger"});
    a->parent = a->entity = shoal_create(world, NULL, 0);
    shoal_destroy(world, a->entity);
    shoal_query_destroy(world, a->query);
    shoal_system_destroy(world, a->group);
    shoal_system_destroy(world, a->system);
    shoal_system_destroy(world, a->messenger);
    shoal_checkpoint_destroy(world, a->checkpoint);
    shoal_unsubscribe(world, a->subscription);
    shoal_blob_release(world, a->blob);
    shoal_world_trim(world);
    shoal_commands_destroy(world, a->commands);
    shoal_sender_destroy(world, a->sender);
    shoal_blob_finish(world, a->builder);
    shoal_scene_discard(world, a->scene);
    /* Later walks and callbacks take over the batches that ended last. */
    shoal_batch *walks[4];
    for (size_t i = 0; i < LENGTH(walks); i++) walks[i] = shoal_query_begin(world, good->query);
    for (size_t i = 0; i < LENGTH(walks); i++) shoal_batch_end(walks[i]);
    a->batch = walks[0];
}

/* An entity, a type, a job or an instance is known to be foreign only if it is out of range. */
static arguments huge_arguments(const arguments *good) {
    const shoal_entity entity = {1000000, 1};
    const shoal_component type = {UINT32_MAX};
    arguments a = {.entity = entity, .parent = entity, .placeholder = {UINT32_MAX, UINT32_MAX}};
    a.data = a.shared = a.resource = a.list = a.message = a.relation = type;
    a.value = (shoal_value){SHIELD, UINT32_MAX, good->bytes};
    a.job = (shoal_job){UINT32_MAX, 1};
    a.instance.id = UINT64_MAX;
    a.size = a.length = SIZE_MAX;
    a.count = a.capacity = a.index = UINT32_MAX;
    a.term = a.choice = 1U << 30;
    a.seconds = NAN;
    return a;
}

stage *stage_open(const stage *other) {
    static const Number bytes[16] = {5};
    stage *set = calloc(1, sizeof *set);
    assert_non_null(set);
    shoal_world_desc desc = fixture_prepare(&set->fixture, (FixtureOptions){0});
    desc.on_error = record_error;
    desc.error_context = set;
    arguments *a = &set->good;
    *a = (arguments){.given = true, .name = "name", .bytes = bytes, .out = set->out};
    a->world = set->fixture.world = shoal_world_create(&desc);
    a->run = ignore_batch;
    a->saved = &set->saved;
    a->size = a->length = sizeof(Number);
    a->count = a->few = a->capacity = 1;
    add_types(set, a);
    add_entities(set, a);
    add_objects(a, a, (const char *[]){other ? "group" : "other", "system", "messenger"});
    make_stale(&set->bad[FLAW_STALE], a);
    a->job = shoal_job_submit(a->world, &(shoal_job_desc){ignore_batch});
    assert_ok(shoal_job_wait(a->world, a->job));
    set->buffer = SHOAL_MODIFY_BUFFER(a->world, Number, a->entity, a->list);
    a->buffer = &set->buffer;
    if (other) set->bad[FLAW_FOREIGN] = other->good;
    set->bad[FLAW_HUGE] = huge_arguments(a);
    assert_logged(&set->fixture.errors, SHOAL_OK);
    return set;
}

void stage_close(stage *set) {
    shoal_bytes_free(&set->good.snapshot);
    shoal_bytes_free(&set->good.saved_scene);
    shoal_bytes_free(&set->saved);
    fixture_close(&set->fixture);
    free(set);
}
