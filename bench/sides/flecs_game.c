/* The game on flecs, in its built-in pipeline. */
#include "flecs_adapter.h"
#include "game.h"
#include "process.h"

typedef struct FlecsGame {
    ecs_entity_t types[GAME_TYPES];
    ecs_table_t *tables[GAME_KINDS];
    int32_t column_indices[GAME_KINDS][GAME_TYPES];
} FlecsGame;

GAME_INLINE void *column(const ecs_iter_t *table, GameType type, uint32_t field) {
    return type ? ecs_field_w_size(table, game_size(type), (int8_t)field) : NULL;
}

GAME_INLINE void blend(const GameSystem *system, const ecs_iter_t *table) {
    game_blend(system, column(table, system->written, 0), column(table, system->reads[0], 1),
               column(table, system->reads[1], 2), column(table, system->reads[2], 3),
               column(table, system->optional, 1 + game_read_count(system)), (size_t)table->count);
}

/* ecs_get_id needs a live entity, but only the first of these systems can meet a dead one. */
GAME_INLINE void follow(const GameSystem *system, const ecs_iter_t *table, const Trial *trial) {
    const Flecs *flecs = trial->world;
    const ecs_world_t *world = flecs->world;
    const ecs_entity_t type = flecs->game->types[system->reads[0]];
    float *written = column(table, system->written, 0);
    Target *targets = column(table, GAME_Target, 1);
    for (size_t row = 0, count = (size_t)table->count; row < count; row++) {
        ecs_entity_t entity = 0;
        memcpy(&entity, targets[row].handle, sizeof entity);
        if (system->act == ACT_RETARGET && !(entity && ecs_is_alive(world, entity))) {
            entity = flecs->entities[game_next_target(trial, system, &targets[row])];
            memcpy(targets[row].handle, &entity, sizeof entity);
            continue;
        }
        const float *found = ecs_get_id(world, entity, type);
        if (found) game_follow(system, written, row, found);
    }
}

GAME_INLINE void strike(const GameSystem *system, const ecs_iter_t *table, Trial *trial) {
    const ecs_entity_t tag = ((Flecs *)trial->world)->game->types[system->tag];
    const Identity *identities = column(table, GAME_Identity, 0);
    const uint32_t dice = game_dice(trial, system);
    for (int32_t row = 0, count = table->count; row < count; row++) {
        if (!game_strikes(system, &identities[row], dice)) continue;
        if (system->act == ACT_TAG) {
            ecs_add_id(table->world, table->entities[row], tag);
        } else if (system->act == ACT_UNTAG) {
            ecs_remove_id(table->world, table->entities[row], tag);
        } else {
            ecs_delete(table->world, table->entities[row]);
            game_note_death(trial, &identities[row]);
        }
    }
}

GAME_INLINE void run_system(const GameSystem *system, const ecs_iter_t *table) {
    if (system->act <= ACT_BRANCH)
        blend(system, table);
    else if (system->act <= ACT_FOLLOW)
        follow(system, table, table->ctx);
    else
        strike(system, table, table->ctx);
}

#define DEFINE_SYSTEM(index)                        \
    static void system_##index(ecs_iter_t *table) { \
        run_system(&game_systems[index], table);    \
    }
GAME_EACH_SYSTEM(DEFINE_SYSTEM)

#define LIST_SYSTEM(index) system_##index,
static const ecs_iter_action_t functions[] = {GAME_EACH_SYSTEM(LIST_SYSTEM)};

static ecs_term_t term_of(const FlecsGame *game, GameTerm term) {
    const ecs_entity_t type = game->types[term.type];
    switch (term.use) {
    case USE_READ: return (ecs_term_t){.id = type, .inout = EcsIn};
    case USE_OPTIONAL: return (ecs_term_t){.id = type, .inout = EcsIn, .oper = EcsOptional};
    case USE_WITHOUT: return (ecs_term_t){.id = type, .oper = EcsNot};
    default: return (ecs_term_t){.id = type};
    }
}

static void do_nothing(ecs_iter_t *table) {
    (void)table;
}

/* A worker runs through all systems on its own share of the rows, so a lookup could race with
   another worker's write. A system for one thread makes them wait, and goes only where needed. */
static void keep_apart(ecs_world_t *world, const GameSystem *system, uint32_t *written,
                       uint32_t *looked_up) {
    const bool looks = system->act == ACT_RETARGET || system->act == ACT_FOLLOW;
    const uint32_t writes = 1U << system->written;
    const uint32_t looks_up = looks ? 1U << system->reads[0] : 0;
    if (writes & *looked_up || looks_up & *written) {
        flecs_side_create_system(world, &(ecs_system_desc_t){.callback = do_nothing});
        *written = *looked_up = 0;
    }
    *written |= writes;
    *looked_up |= looks_up;
}

static void create_systems(Trial *trial, uint32_t threads) {
    const Flecs *flecs = trial->world;
    uint32_t written = 0;
    uint32_t looked_up = 0;
    ECS_IMPORT(flecs->world, FlecsPipeline);
    for (uint32_t i = 0; i < GAME_SYSTEM_COUNT; i++) {
        if (threads > 1) keep_apart(flecs->world, &game_systems[i], &written, &looked_up);
        ecs_system_desc_t desc = {
            .callback = functions[i], .ctx = trial, .multi_threaded = threads > 1};
        GameTerm terms[GAME_MOST_TERMS];
        const uint32_t count = game_terms(&game_systems[i], terms);
        for (uint32_t term = 0, field = 0; term < count; term++)
            if (terms[term].use != USE_LOOKUP)
                desc.query.terms[field++] = term_of(flecs->game, terms[term]);
        flecs_side_create_system(flecs->world, &desc);
    }
    if (threads > 1) ecs_set_threads(flecs->world, (int32_t)threads);
}

void flecs_side_register_game(Trial *trial) {
    Flecs *flecs = trial->world;
    FlecsGame *game = flecs->game = allocate(1, sizeof *game);
    for (GameType type = GAME_Identity; type < GAME_TYPES; type++)
        game->types[type] = game_size(type) ? component(flecs->world, (ecs_size_t)game_size(type))
                                            : low_id(flecs->world);
    for (int i = 0; i < GAME_KINDS; i++)
        for (const GameType *type = trial->scene->game->kinds[i].types; *type; type++)
            game->tables[i] = ecs_table_add_id(flecs->world, game->tables[i], game->types[*type]);
    for (int i = 0; i < GAME_KINDS; i++)
        for (GameType type = GAME_Identity; type < GAME_Stunned; type++)
            game->column_indices[i][type] =
                ecs_table_get_column_index(flecs->world, game->tables[i], game->types[type]);
}

static void create(Trial *trial, uint32_t slot) {
    const Flecs *flecs = trial->world;
    const Game *game = trial->scene->game;
    ecs_entity_t *handle = (ecs_entity_t *)trial->entities + slot;
    const GameBirth birth = game_birth(game, slot, *handle);
    const uint32_t kind = game->slots[slot].kind;
    const ecs_entity_t entity = *handle = ecs_new_w_table(flecs->world, flecs->game->tables[kind]);
    const ecs_record_t *record = ecs_record_find(flecs->world, entity);
    const int32_t *column_index = flecs->game->column_indices[kind];
    for (const GameType *type = game->kinds[kind].types; *type; type++)
        game_copy(ecs_record_get_by_column(record, column_index[*type], 0),
                  game_first_value(&birth, *type), *type);
}

void flecs_side_create_mixed(Trial *trial) {
    ecs_dim(((Flecs *)trial->world)->world, (int32_t)trial->scene->shape.count);
    for (uint32_t slot = 0; slot < trial->scene->shape.count; slot++) create(trial, slot);
}

void flecs_side_populate_game(Trial *trial) {
    const Flecs *flecs = trial->world;
    flecs_side_register_game(trial);
    for (uint32_t slot = 0; slot < trial->scene->shape.count; slot++) {
        create(trial, slot);
        for (GameType tag = GAME_Stunned; tag < GAME_TYPES; tag++)
            if (trial->scene->game->slots[slot].state & game_state_bit(tag))
                ecs_add_id(flecs->world, flecs->entities[slot], flecs->game->types[tag]);
    }
}

void flecs_side_prepare_game(Trial *trial) {
    flecs_side_populate_game(trial);
    create_systems(trial, trial->scene->shape.workers);
}

void flecs_side_prepare_serial_game(Trial *trial) {
    flecs_side_populate_game(trial);
    create_systems(trial, 1);
}

void flecs_side_play_game(Trial *trial) {
    flecs_side_run_frame(trial);
    game_end_frame(trial, create);
}

void flecs_side_get_mixed(Trial *trial) {
    const Flecs *flecs = trial->world;
    const ecs_world_t *world = flecs->world;
    const ecs_entity_t place = flecs->game->types[GAME_Place];
    const ecs_entity_t motion = flecs->game->types[GAME_Motion];
    const ecs_entity_t vitality = flecs->game->types[GAME_Vitality];
    const ecs_entity_t *visits = trial->visits[PHASE_DO];
    uint64_t sum = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) {
        sum += game_observe(ecs_get_id(world, visits[i], place));
        sum += game_observe(ecs_get_id(world, visits[i], motion));
        sum += game_observe(ecs_get_id(world, visits[i], vitality));
    }
    trial->observed = sum;
}

void flecs_side_read_game(const Flecs *flecs, ecs_entity_t entity, Row *row) {
    for (GameType type = GAME_Identity; type < GAME_TYPES; type++) {
        const ecs_entity_t id = flecs->game->types[type];
        if (ecs_has_id(flecs->world, entity, id))
            game_note(row, type, game_size(type) ? ecs_get_id(flecs->world, entity, id) : NULL);
    }
}
