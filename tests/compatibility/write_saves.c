/* Plays the game, and writes tank.shoal (a scene) and game.shoal (a snapshot) into the working
 * folder. Linked with the library of 1.0, it wrote the two files whose names start with "1.0-". */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void stop(const shoal_error *error, void *unused) {
    (void)unused;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static void start(Game *game) {
    game_set_up(game, shoal_world_create(&(shoal_world_desc){.on_error = stop}), NULL);
}

static shoal_entity create_keyed(Game *game, uint64_t key) {
    return SHOAL_CREATE(game->world, SHOAL_VALUE(shoal_key_component(), shoal_key, key));
}

static shoal_entity create_placed(Game *game, uint64_t key, shoal_position position) {
    const shoal_entity entity = create_keyed(game, key);
    shoal_add(game->world, entity, SHOAL_VALUE_AT(game->transforms.position, &position));
    shoal_add(game->world, entity, shoal_default(game->transforms.matrix));
    return entity;
}

static shoal_blob create_sound(shoal_world *world, const char *name) {
    shoal_blob_builder *builder = shoal_blob_begin(world, sizeof(Sound));
    Sound *sound = shoal_blob_root(builder);
    shoal_blob_add_text(builder, &sound->name, name);
    int16_t *samples = SHOAL_BLOB_ADD_ARRAY(builder, int16_t, &sound->samples, 3);
    memcpy(samples, (int16_t[]){-300, 0, 300}, 3 * sizeof *samples);
    return shoal_blob_finish(world, builder);
}

static void give_mesh(Game *game, shoal_entity entity, shoal_render_mesh mesh) {
    shoal_add(game->world, entity, SHOAL_VALUE_AT(game->render.mesh, &mesh));
    shoal_add(game->world, entity, shoal_default(game->render.bounds));
}

static void write_tank(void) {
    Game game;
    start(&game);
    shoal_world *world = game.world;
    const shoal_entity barrel = create_placed(&game, BARREL, (shoal_position){{0, 0, 2}});
    const shoal_entity turret = create_placed(&game, TURRET, (shoal_position){{0, 1, 0}});
    const shoal_entity hull = create_placed(&game, HULL, (shoal_position){{4, 0, 0}});
    const shoal_entity flag = create_placed(&game, FLAG, (shoal_position){{9, 9, 9}});
    const shoal_entity depot = create_placed(&game, DEPOT, (shoal_position){{0, 0, 16}});
    shoal_set_parent(world, hull, depot);
    shoal_set_parent(world, flag, hull);
    shoal_set_parent(world, turret, hull);
    shoal_set_parent(world, barrel, turret);

    shoal_add(world, turret, SHOAL_VALUE(game.transforms.rotation, shoal_rotation, {0, 1, 0, 0}));
    shoal_add(world, turret, SHOAL_VALUE(game.transforms.scale, shoal_scale, {1, 2, 3}));
    shoal_add(world, flag, shoal_default(game.transforms.manual));
    SHOAL_MODIFY(world, shoal_matrix, flag, game.transforms.matrix)->m[13] = 7;
    give_mesh(&game, hull, (shoal_render_mesh){1, 20, .casts_shadows = true});
    give_mesh(&game, barrel, (shoal_render_mesh){2, 21, .receives_shadows = true});

    shoal_add(world, barrel, SHOAL_VALUE(game.weapon, Weapon, depot, create_sound(world, "boom")));
    shoal_add(world, hull, SHOAL_VALUE(game.label, Label, "Matilda"));
    shoal_add(world, hull, SHOAL_VALUE(game.zone, Ordinal, 77));
    shoal_add(world, hull, SHOAL_ITEMS(game.path, ((Mark[]){{turret, 1}, {depot, 2}}), 2));
    shoal_world_update(world, 0);
    shoal_scene_save(world, shoal_subtree(hull), &(shoal_save_desc){.path = "tank.shoal"});
    shoal_world_destroy(world);
}

static void create_units(Game *game) {
    shoal_world *world = game->world;
    const shoal_entity hull = game_find(game, HULL);
    const shoal_blob sound = create_sound(world, "bang");
    Mark path[LONG_PATH];
    for (int32_t i = 0; i < LONG_PATH; i++) path[i] = (Mark){hull, i};
    for (uint32_t i = 0; i < UNITS; i++) {
        const shoal_entity unit = SHOAL_CREATE(
            world, SHOAL_VALUE(shoal_key_component(), shoal_key, FIRST_UNIT + i),
            SHOAL_VALUE(game->health, Health, (int16_t)(i * 10), (float)i / 4),
            SHOAL_VALUE(game->team, Ordinal, i % TEAMS),
            SHOAL_VALUE(game->weapon, Weapon, hull, sound), shoal_default(game->burning),
            SHOAL_ITEMS(game->path, path, i % (LONG_PATH + 1)), shoal_default(game->zone));
        shoal_set(world, unit, SHOAL_VALUE(game->zone, Ordinal, 50 + i % TEAMS));
        shoal_enable(world, unit, game->weapon, i % 4 != 0);
        shoal_enable(world, unit, game->burning, i % 5 == 0);
    }
}

/* It has every observed type, and is the only entity to refer to its blob. */
static shoal_entity create_casualty(Game *game, uint64_t key) {
    shoal_world *world = game->world;
    const shoal_entity depot = game_find(game, DEPOT);
    const shoal_blob sound = create_sound(world, "creak");
    const shoal_entity entity = SHOAL_CREATE(
        world, SHOAL_VALUE(shoal_key_component(), shoal_key, key),
        SHOAL_VALUE(game->health, Health, -5, 0.75f), SHOAL_VALUE(game->label, Label, "casualty"),
        SHOAL_VALUE(game->weapon, Weapon, depot, sound), SHOAL_VALUE(game->team, Ordinal, 9),
        shoal_default(game->path), shoal_default(game->burning),
        SHOAL_VALUE(shoal_instance_component(), shoal_instance, 1),
        SHOAL_VALUE(game->transforms.position, shoal_position, {1, 2, 3}),
        SHOAL_VALUE(game->render.mesh, shoal_render_mesh, 3, 22, true, true),
        shoal_default(shoal_node_component()));
    shoal_blob_release(world, sound);
    return entity;
}

static void hurt(Game *game, uint64_t key) {
    SHOAL_MODIFY(game->world, Health, game_find(game, key), game->health)->points -= 1;
}

/* Each team has one chunk, and each watcher of health is left with another number of them unseen:
 * the night watch all three, the auditor two, and the medic and the walked query one. */
static void play(Game *game) {
    shoal_world *world = game->world;
    shoal_world_update(world, 0.5f);
    shoal_system_enable(world, game->night, false);
    hurt(game, FIRST_UNIT);
    shoal_world_update(world, 0.5f);
    shoal_system_enable(world, game->auditor, false);
    hurt(game, FIRST_UNIT + 1);
    shoal_world_update(world, 0.875f);
    shoal_batch *walk = shoal_query_begin(world, game->walked);
    while (shoal_batch_next(walk)) continue;
    hurt(game, FIRST_UNIT + 2);
}

static void write_game(void) {
    Game game;
    start(&game);
    shoal_world *world = game.world;
    const shoal_entity depot = create_placed(&game, DEPOT, (shoal_position){{0, 0, 16}});
    shoal_scene_load(world, &(shoal_load_desc){.path = "tank.shoal"}, NULL);
    create_units(&game);
    const shoal_entity wreck = create_casualty(&game, WRECK);
    shoal_set_parent(world, wreck, depot);
    play(&game);

    /* All of this is still to be delivered, or to reach the matrices. */
    const shoal_entity hull = game_find(&game, HULL);
    const shoal_entity recruit = create_casualty(&game, RECRUIT);
    shoal_add(world, recruit, shoal_default(shoal_disabled_tag()));
    shoal_set(world, recruit, shoal_default(game.weapon));
    shoal_destroy(world, wreck);
    shoal_set(world, depot, SHOAL_VALUE(game.transforms.position, shoal_position, {0, 0, 32}));
    shoal_resource_set(world, SHOAL_VALUE(game.leader, Mark, hull, 42));
    shoal_send(world, SHOAL_VALUE(game.order, Mark, hull, 5));
    shoal_send(world, SHOAL_VALUE(game.order, Mark, wreck, 70));
    shoal_send(world, SHOAL_VALUE(game.shout, Label, "Charge!"));
    shoal_snapshot_save(world, &(shoal_save_desc){.path = "game.shoal"});
    shoal_world_destroy(world);
}

int main(void) {
    write_tank();
    write_game();
    return 0;
}
