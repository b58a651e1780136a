#include "game.h"

static const shoal_field health_fields[] = {
    SHOAL_FIELD(Health, points, SHOAL_I16), SHOAL_FIELD(Health, armour, SHOAL_F32), {0}};
static const shoal_field weapon_fields[] = {
    SHOAL_FIELD(Weapon, target, SHOAL_ENTITY), SHOAL_FIELD(Weapon, sound, SHOAL_BLOB), {0}};
static const shoal_field mark_fields[] = {
    SHOAL_FIELD(Mark, entity, SHOAL_ENTITY), SHOAL_FIELD(Mark, amount, SHOAL_I32), {0}};
static const shoal_field number_fields[] = {SHOAL_FIELD(Ordinal, number, SHOAL_U32), {0}};

static void register_types(Game *game, const shoal_component_desc *health_desc) {
    shoal_world *world = game->world;
    shoal_transform_register(world, &game->transforms);
    shoal_render_register(world, &game->render);
    game->health = health_desc ? shoal_component_create(world, health_desc)
                               : SHOAL_COMPONENT(world, Health, .fields = health_fields);
    game->label = SHOAL_COMPONENT(world, Label);
    game->weapon = SHOAL_COMPONENT(world, Weapon, .fields = weapon_fields, .enableable = true);
    game->team = SHOAL_COMPONENT(world, Ordinal, .name = "Team", .kind = SHOAL_SHARED,
                                 .fields = number_fields);
    game->zone = SHOAL_COMPONENT(world, Ordinal, .name = "Zone", .kind = SHOAL_CHUNK);
    game->path =
        SHOAL_COMPONENT(world, Mark, .name = "Path", .kind = SHOAL_BUFFER, .fields = mark_fields);
    game->burning = shoal_component_create(
        world, &(shoal_component_desc){.name = "Burning", .kind = SHOAL_TAG, .enableable = true});
    game->leader = SHOAL_COMPONENT(world, Mark, .name = "Leader", .kind = SHOAL_RESOURCE,
                                   .fields = mark_fields);
    game->order =
        SHOAL_COMPONENT(world, Mark, .name = "Order", .kind = SHOAL_MESSAGE, .fields = mark_fields);
    game->shout = SHOAL_COMPONENT(world, Label, .name = "Shout", .kind = SHOAL_MESSAGE);
}

static void observe(Game *game, Observed which, shoal_component component, const char *type_name,
                    size_t size) {
    game->added[which] = shoal_added_message(game->world, component);
    game->removed[which] = shoal_removed_message(game->world, component, type_name, size);
}

#define OBSERVE(which, component, Type) \
    observe(game, which, component, #Type "Removed", sizeof(REMOVED(Type)))

static void observe_types(Game *game) {
    const size_t health_size = shoal_inspect_component(game->world, game->health)->size;
    observe(game, OF_HEALTH, game->health, "HealthRemoved", sizeof(shoal_entity) + health_size);
    observe(game, OF_PATH, game->path, "shoal_entity", sizeof(shoal_entity));
    observe(game, OF_BURNING, game->burning, "shoal_entity", sizeof(shoal_entity));
    OBSERVE(OF_LABEL, game->label, Label);
    OBSERVE(OF_WEAPON, game->weapon, Weapon);
    OBSERVE(OF_TEAM, game->team, Ordinal);
    OBSERVE(OF_NODE, shoal_node_component(), shoal_node);
    OBSERVE(OF_KEY, shoal_key_component(), shoal_key);
    OBSERVE(OF_INSTANCE, shoal_instance_component(), shoal_instance);
    OBSERVE(OF_POSITION, game->transforms.position, shoal_position);
    OBSERVE(OF_MESH, game->render.mesh, shoal_render_mesh);
}

static void count_rows(const shoal_batch *batch, void *rows) {
    *(uint32_t *)rows += batch->count;
}

static void add_orders(const shoal_batch *batch, void *amount) {
    const Mark *orders = SHOAL_MESSAGES(batch, Mark);
    for (uint32_t i = 0; i < batch->count; i++) *(int32_t *)amount += orders[i].amount;
}

static shoal_system watch_health(Game *game, const char *name, shoal_system group, uint32_t *rows) {
    const shoal_system_desc desc = {.name = name,
                                    .run = count_rows,
                                    .context = rows,
                                    .query.terms = {shoal_changed(shoal_reads(game->health))},
                                    .place.group = group};
    return shoal_system_create(game->world, &desc);
}

static void create_schedule(Game *game) {
    shoal_world *world = game->world;
    game->season = shoal_group_create(world, &(shoal_group_desc){"season", .fixed_step = 0.5f});
    const shoal_placement in_season = {.group = game->season};
    game->day = shoal_group_create(world, &(shoal_group_desc){"day", in_season, 0.1875f});
    game->night = shoal_group_create(world, &(shoal_group_desc){"night", in_season});
    game->medic = watch_health(game, "medic", game->day, &game->medic_rows);
    game->auditor = watch_health(game, "auditor", game->day, &game->auditor_rows);
    game->night_watch = watch_health(game, "night watch", game->night, &game->night_watch_rows);

    const shoal_system radio =
        shoal_messenger_create(world, &(shoal_messenger_desc){"radio", in_season});
    shoal_system_create(world, &(shoal_system_desc){.name = "obey",
                                                    .run = add_orders,
                                                    .context = &game->amount_ordered,
                                                    .handles = game->order,
                                                    .place.group = radio});

    const shoal_query_desc changed = {.terms = {shoal_changed(shoal_reads(game->health))}};
    game->walked = shoal_query_create(world, &changed);
    game->never_walked = shoal_query_create(world, &changed);
}

void game_set_up(Game *game, shoal_world *world, const shoal_component_desc *health_desc) {
    *game = (Game){.world = world};
    register_types(game, health_desc);
    observe_types(game);
    create_schedule(game);
}

shoal_entity game_find(const Game *game, uint64_t key) {
    enum { MOST_ENTITIES = 64 };
    for (uint32_t index = 0; index < MOST_ENTITIES; index++) {
        const shoal_entity entity = shoal_inspect_index(game->world, index);
        if (!entity.generation) continue;
        const shoal_key *found = SHOAL_GET(game->world, shoal_key, entity, shoal_key_component());
        if (found && found->value == key) return entity;
    }
    return (shoal_entity){0};
}
