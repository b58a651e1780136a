/* How each kind of object is made and ended. */
#include "names.h"
#include "process.h"
#include "shoal_lives.h"

#include <stdio.h>

typedef struct Name {
    char text[32];
} Name;

static Name numbered(const char *stem, uint32_t number) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s%u", stem, number);
    return name;
}

static void do_nothing(const shoal_batch *batch, void *context) {
    (void)batch, (void)context;
}

static void ignore(const void *messages, uint32_t count, void *context) {
    (void)messages, (void)count, (void)context;
}

static void make_type(Lives *lives, uint32_t i) {
    const Name name = numbered("Type", i);
    lives->helpers[i].component = SHOAL_COMPONENT(lives->world, Position, .name = name.text);
}

static void make_observer(Lives *lives, uint32_t i) {
    make_type(lives, i);
    lives->made[i].entity = SHOAL_CREATE(lives->world, shoal_default(lives->helpers[i].component));
    shoal_added_message(lives->world, lives->helpers[i].component);
}

static void make_group(Lives *lives, uint32_t i) {
    const Name name = numbered("group", i), member = numbered("member", i);
    const shoal_system group = lives->made[i].system =
        shoal_group_create(lives->world, &(shoal_group_desc){.name = name.text});
    shoal_system_create(
        lives->world,
        &(shoal_system_desc){.name = member.text, .run = do_nothing, .place.group = group});
}

/* A chain that grows at its start, against the order of creation. */
static void make_constraint(Lives *lives, uint32_t i) {
    const Name name = numbered("system", i);
    shoal_system_desc desc = {.name = name.text, .run = do_nothing};
    if (i) desc.place.before[0] = lives->made[i - 1].system;
    lives->made[i].system = shoal_system_create(lives->world, &desc);
}

static void make_messenger(Lives *lives, uint32_t i) {
    const Name name = numbered("messenger", i), type = numbered("Message", i);
    const shoal_component message =
        SHOAL_COMPONENT(lives->world, Hit, .name = type.text, .kind = SHOAL_MESSAGE);
    lives->made[i].system =
        shoal_messenger_create(lives->world, &(shoal_messenger_desc){.name = name.text});
    shoal_message_route(lives->world, message, lives->made[i].system);
}

static void end_system(Lives *lives, uint32_t i) {
    shoal_system_destroy(lives->world, lives->made[i].system);
}

static void make_sender(Lives *lives, uint32_t i) {
    lives->made[i].pointer = shoal_sender_create(lives->world, lives->hit);
}

static void end_sender(Lives *lives, uint32_t i) {
    shoal_sender_destroy(lives->world, lives->made[i].pointer);
}

static void make_subscription(Lives *lives, uint32_t i) {
    lives->made[i].subscription = shoal_subscribe(lives->world, lives->hit, ignore, NULL);
}

static void end_subscription(Lives *lives, uint32_t i) {
    shoal_unsubscribe(lives->world, lives->made[i].subscription);
}

static void make_commands(Lives *lives, uint32_t i) {
    lives->made[i].pointer = shoal_commands_create(lives->world);
    shoal_defer_create(lives->made[i].pointer, NULL, 0);
}

static void end_commands(Lives *lives, uint32_t i) {
    shoal_commands_play(lives->world, lives->made[i].pointer);
    shoal_commands_destroy(lives->world, lives->made[i].pointer);
}

static void make_blob(Lives *lives, uint32_t i) {
    lives->made[i].blob = shoal_blob_create(lives->world, &i, sizeof i);
}

static void end_blob(Lives *lives, uint32_t i) {
    shoal_blob_release(lives->world, lives->made[i].blob);
}

static void make_builder(Lives *lives, uint32_t i) {
    lives->made[i].pointer = shoal_blob_begin(lives->world, sizeof i);
    *(uint32_t *)shoal_blob_root(lives->made[i].pointer) = i;
}

static void end_builder(Lives *lives, uint32_t i) {
    shoal_blob_finish(lives->world, lives->made[i].pointer);
}

static void make_checkpoint(Lives *lives, uint32_t i) {
    lives->made[i].checkpoint = shoal_checkpoint_create(lives->world);
}

static void end_checkpoint(Lives *lives, uint32_t i) {
    shoal_checkpoint_destroy(lives->world, lives->made[i].checkpoint);
}

/* One entity whose buffer is as long as there are checkpoints. */
static void prepare_buffer(Lives *lives) {
    const shoal_component cells =
        SHOAL_COMPONENT(lives->world, Position, .name = "Cells", .kind = SHOAL_BUFFER);
    lives->root = SHOAL_CREATE(lives->world, shoal_default(lives->position), shoal_default(cells));
    shoal_buffer buffer = shoal_modify_buffer(lives->world, lives->root, cells, sizeof(Position));
    shoal_buffer_resize(&buffer, lives->count * 4);
    shoal_system_create(lives->world, &(shoal_system_desc){.name = "tick", .run = do_nothing});
}

static void move_and_make_checkpoint(Lives *lives, uint32_t i) {
    SHOAL_MODIFY(lives->world, Position, lives->root, lives->position)->x++;
    shoal_world_update(lives->world, 0);
    make_checkpoint(lives, i);
}

static void make_job(Lives *lives, uint32_t i) {
    lives->made[i].job = shoal_job_submit(
        lives->world, &(shoal_job_desc){.run = do_nothing,
                                        .count = 1,
                                        .after = i ? &lives->made[i - 1].job : NULL,
                                        .after_count = i != 0});
}

static void end_job(Lives *lives, uint32_t i) {
    shoal_job_wait(lives->world, lives->made[i].job);
}

static void make_shared_value(Lives *lives, uint32_t i) {
    lives->made[i].entity = SHOAL_CREATE(lives->world, SHOAL_VALUE_AT(lives->group, &i));
}

static void end_entity(Lives *lives, uint32_t i) {
    shoal_destroy(lives->world, lives->made[i].entity);
}

static void prepare_query(Lives *lives) {
    lives->query =
        shoal_query_create(lives->world, &(shoal_query_desc){.terms = {shoal_reads(lives->group)}});
}

static void make_chunk_and_ask(Lives *lives, uint32_t i) {
    make_shared_value(lives, i);
    if (shoal_query_is_empty(lives->world, lives->query)) die("the query misses entities");
}

static void prepare_root(Lives *lives) {
    lives->root = SHOAL_CREATE(lives->world, shoal_default(lives->position));
}

static void make_child(Lives *lives, uint32_t i) {
    lives->made[i].entity = shoal_create_child(lives->world, lives->root, NULL, 0);
}

/* Each link has a child already, so it could be an ancestor of its new parent. */
static void make_link(Lives *lives, uint32_t i) {
    const shoal_entity link = lives->made[i].entity = shoal_create(lives->world, NULL, 0);
    shoal_create_child(lives->world, link, NULL, 0);
    if (i) shoal_set_parent(lives->world, link, lives->made[i - 1].entity);
}

static void end_link(Lives *lives, uint32_t i) {
    shoal_set_parent(lives->world, lives->made[i].entity, (shoal_entity){0});
}

static void save_entity(Lives *lives, shoal_entity entity) {
    shoal_scene_save(lives->world, shoal_listed(&entity, 1),
                     &(shoal_save_desc){.bytes = &lives->saved});
}

static void save_section(Lives *lives, uint32_t i) {
    save_entity(lives, lives->made[i].entity);
}

static void prepare_scene(Lives *lives) {
    prepare_root(lives);
    save_entity(lives, lives->root);
}

/* The scene refers to one of as many keys as it will have instances. */
static void prepare_keys(Lives *lives) {
    for (uint32_t i = 1; i <= lives->count; i++)
        lives->root = SHOAL_CREATE(lives->world, SHOAL_VALUE(shoal_key_component(), shoal_key, i));
    save_entity(lives, SHOAL_CREATE(lives->world, SHOAL_VALUE_AT(lives->link, &lives->root)));
}

static shoal_load_desc saved_scene(const Lives *lives) {
    return (shoal_load_desc){.bytes = lives->saved.data, .size = lives->saved.size};
}

static void make_scene(Lives *lives, uint32_t i) {
    const shoal_load_desc desc = saved_scene(lives);
    shoal_scene *scene;
    shoal_scene_prepare(lives->world, &desc, &scene);
    lives->made[i].pointer = scene;
}

static void end_scene(Lives *lives, uint32_t i) {
    shoal_scene_discard(lives->world, lives->made[i].pointer);
}

static void make_instance(Lives *lives, uint32_t i) {
    const shoal_load_desc desc = saved_scene(lives);
    shoal_load_result result;
    shoal_scene_load(lives->world, &desc, &result);
    if (result.lost_references) die("the scene's key was not found");
    lives->made[i].instance = result.instance;
}

static void end_instance(Lives *lives, uint32_t i) {
    shoal_instance_unload(lives->world, lives->made[i].instance);
}

static void prepare_stream(Lives *lives) {
    lives->stream = shoal_stream_create(lives->world, &(shoal_stream_desc){.read_ahead = 1});
}

/* The stream is never updated, so it does not matter that there is no such file. */
static void make_request(Lives *lives, uint32_t i) {
    shoal_stream_request(lives->stream, lives->count - i, "no such section");
}

static void end_request(Lives *lives, uint32_t i) {
    shoal_stream_cancel(lives->stream, lives->count - i);
}

static void prepare_renderer(Lives *lives) {
    lives->renderer = shoal_renderer_create(lives->world);
}

static void make_mesh(Lives *lives, uint32_t i) {
    shoal_renderer_set_mesh(lives->renderer, i % SHOAL_MAX_MESHES, &(shoal_mesh_desc){.radius = 1});
}

static void prepare_relation(Lives *lives) {
    prepare_root(lives);
    lives->relation =
        shoal_relation_create(lives->world, &(shoal_relation_desc){.name = "Knows", .many = true});
}

static void make_linked(Lives *lives, uint32_t i) {
    lives->made[i].entity = shoal_create(lives->world, NULL, 0);
    shoal_link(lives->world, lives->made[i].entity, lives->relation,
               i ? lives->made[i - 1].entity : lives->root);
}

static void make_source(Lives *lives, uint32_t i) {
    lives->made[i].entity = shoal_create(lives->world, NULL, 0);
    shoal_link(lives->world, lives->made[i].entity, lives->relation, lives->root);
}

static void make_target(Lives *lives, uint32_t i) {
    lives->made[i].entity = shoal_create(lives->world, NULL, 0);
    shoal_link(lives->world, lives->root, lives->relation, lives->made[i].entity);
}

static void make_named(Lives *lives, uint32_t i) {
    const NameText name = name_of(i, lives->count);
    const shoal_value value = shoal_named(name.text);
    lives->made[i].entity = shoal_create_child(lives->world, lives->root, &value, 1);
    if (shoal_find(lives->world, lives->root, name.text).index != lives->made[i].entity.index)
        die("%s was not found", name.text);
}

const Life lives_of_objects[] = {
    {"types", make_type},
    {"observers", make_observer, end_entity},
    {"groups", make_group, end_system},
    {"constraints", make_constraint, end_system},
    {"messengers", make_messenger, end_system},
    {"senders", make_sender, end_sender},
    {"subscriptions", make_subscription, end_subscription},
    {"commands", make_commands, end_commands},
    {"blobs", make_blob, end_blob},
    {"builders", make_builder, end_builder},
    {"checkpoints", make_checkpoint, end_checkpoint},
    {"kept_buffers", move_and_make_checkpoint, end_checkpoint, prepare_buffer},
    {"jobs", make_job, end_job},
    {"values", make_shared_value, end_entity},
    {"relisting", make_chunk_and_ask, end_entity, prepare_query},
    {"children", make_child, end_entity, prepare_root},
    {"chain", make_link, end_link},
    {"scene_saves", make_shared_value, save_section},
    {"scenes", make_scene, end_scene, prepare_scene},
    {"instances", make_instance, end_instance, prepare_scene},
    {"keys", make_instance, end_instance, prepare_keys},
    {"sections", make_request, end_request, prepare_stream},
    {"meshes", make_mesh, NULL, prepare_renderer},
    {"links", make_linked, end_entity, prepare_relation},
    {"sources", make_source, end_entity, prepare_relation},
    {"targets", make_target, end_entity, prepare_relation},
    {"names", make_named, end_entity, prepare_root},
    {0},
};
