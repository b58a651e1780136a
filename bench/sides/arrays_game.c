/* The game on plain arrays: a set of columns for each kind in each state, with room for the whole
 * kind. Nothing is checked, and nothing is allocated after the start. */
#include "arrays_adapter.h"
#include "game.h"
#include "process.h"

#include <stdlib.h>

enum { TABLES = GAME_KINDS * GAME_STATES };

typedef struct Table {
    void *columns[GAME_Stunned]; /* Null for a type that the kind lacks. */
    uint32_t count;
} Table;

typedef struct Record {
    uint32_t table, row, generation;
} Record;

typedef struct Flip {
    uint32_t slot, state_bit;
} Flip;

typedef struct ArraysGame {
    Table tables[TABLES];
    Table *matches[GAME_SYSTEM_COUNT][TABLES + 1]; /* Each list ends with null. */
    Record *records;                               /* By slot. */
    Flip *flips;
    uint32_t flip_count;
} ArraysGame;

static ArraysGame *game_of(const Trial *trial) {
    return ((Arrays *)trial->world)->game;
}

GAME_INLINE float *value_at(const Table *table, GameType type, uint32_t row) {
    return (float *)table->columns[type] + (size_t)row * game_words[type];
}

GAME_INLINE const float *find(const ArraysGame *game, uint32_t slot, GameType type) {
    const Record *record = &game->records[slot];
    const Table *table = &game->tables[record->table];
    return table->columns[type] ? value_at(table, type, record->row) : NULL;
}

/* A handle is a slot and its generation. */
GAME_INLINE void follow(const GameSystem *system, const Table *table, const Trial *trial) {
    const ArraysGame *game = game_of(trial);
    Target *targets = table->columns[GAME_Target];
    for (uint32_t row = 0, count = table->count; row < count; row++) {
        uint32_t *handle = targets[row].handle;
        if (system->act == ACT_RETARGET && game->records[handle[0]].generation != handle[1]) {
            handle[0] = game_next_target(trial, system, &targets[row]);
            handle[1] = game->records[handle[0]].generation;
            continue;
        }
        const float *found = find(game, handle[0], system->reads[0]);
        if (found) game_follow(system, table->columns[system->written], row, found);
    }
}

GAME_INLINE void strike(const GameSystem *system, const Table *table, Trial *trial) {
    ArraysGame *game = game_of(trial);
    const Identity *identities = table->columns[GAME_Identity];
    const uint32_t dice = game_dice(trial, system);
    for (uint32_t row = 0, count = table->count; row < count; row++) {
        if (!game_strikes(system, &identities[row], dice)) continue;
        if (system->act == ACT_DESTROY)
            game_note_death(trial, &identities[row]);
        else
            game->flips[game->flip_count++] =
                (Flip){identities[row].slot, game_state_bit(system->tag)};
    }
}

GAME_INLINE void run_system(const GameSystem *system, Table *const *tables, Trial *trial) {
    for (; *tables; tables++) {
        void *const *columns = (*tables)->columns;
        if (system->act <= ACT_BRANCH)
            game_blend(system, columns[system->written], columns[system->reads[0]],
                       columns[system->reads[1]], columns[system->reads[2]],
                       columns[system->optional], (*tables)->count);
        else if (system->act <= ACT_FOLLOW)
            follow(system, *tables, trial);
        else
            strike(system, *tables, trial);
    }
}

#define DEFINE_SYSTEM(index)                                                     \
    static void system_##index(Trial *trial) {                                   \
        run_system(&game_systems[index], game_of(trial)->matches[index], trial); \
    }
GAME_EACH_SYSTEM(DEFINE_SYSTEM)

#define LIST_SYSTEM(index) system_##index,
static Step *const functions[] = {GAME_EACH_SYSTEM(LIST_SYSTEM)};

static void copy_row(const Trial *trial, Record to, Record from) {
    const Table *tables = game_of(trial)->tables;
    for (const GameType *type = trial->scene->game->kinds[to.table / GAME_STATES].types; *type;
         type++)
        game_copy(value_at(&tables[to.table], *type, to.row),
                  value_at(&tables[from.table], *type, from.row), *type);
}

static void remove_row(const Trial *trial, Record gap) {
    ArraysGame *game = game_of(trial);
    Table *table = &game->tables[gap.table];
    if (gap.row == --table->count) return;
    Record *last = &game->records[((Identity *)table->columns[GAME_Identity])[table->count].slot];
    copy_row(trial, gap, *last);
    last->row = gap.row;
}

static void flip_state(const Trial *trial, Flip flip) {
    ArraysGame *game = game_of(trial);
    Record *record = &game->records[flip.slot];
    const Record before = *record;
    record->table ^= flip.state_bit;
    record->row = game->tables[record->table].count++;
    copy_row(trial, *record, before);
    remove_row(trial, before);
}

static void create(Trial *trial, uint32_t slot) {
    ArraysGame *arrays = game_of(trial);
    const Game *game = trial->scene->game;
    const GameBirth birth = game_birth(game, slot, 0);
    const uint32_t kind = game->slots[slot].kind;
    Record *record = &arrays->records[slot];
    Table *table = &arrays->tables[(size_t)kind * GAME_STATES];
    *record = (Record){kind * GAME_STATES, table->count++, record->generation + 1};
    for (const GameType *type = game->kinds[kind].types; *type; type++)
        game_copy(value_at(table, *type, record->row), game_first_value(&birth, *type), *type);
}

static bool matches(const GameSystem *system, const Table *table, uint32_t state) {
    GameTerm terms[GAME_MOST_TERMS];
    for (uint32_t i = 0, count = game_terms(system, terms); i < count; i++) {
        const GameType type = terms[i].type;
        if (terms[i].use == USE_OPTIONAL || terms[i].use == USE_LOOKUP) continue;
        const bool has =
            game_size(type) ? table->columns[type] != NULL : state & game_state_bit(type);
        if (has == (terms[i].use == USE_WITHOUT)) return false;
    }
    return true;
}

static void make_tables(Trial *trial, uint32_t states) {
    ArraysGame *game = ((Arrays *)trial->world)->game = allocate(1, sizeof *game);
    game->records = allocate(trial->scene->shape.count, sizeof *game->records);
    for (uint32_t i = 0; i < TABLES; i++) {
        const GameKind *kind = &trial->scene->game->kinds[i / GAME_STATES];
        for (const GameType *type = kind->types; *type && i % GAME_STATES < states; type++)
            game->tables[i].columns[*type] = allocate(kind->entity_count + 1, game_size(*type));
    }
}

void arrays_side_register_game(Trial *trial) {
    make_tables(trial, 1);
}

void arrays_side_create_mixed(Trial *trial) {
    for (uint32_t slot = 0; slot < trial->scene->shape.count; slot++) create(trial, slot);
}

void arrays_side_prepare_game(Trial *trial) {
    const uint32_t count = trial->scene->shape.count;
    make_tables(trial, GAME_STATES);
    ArraysGame *game = game_of(trial);
    game->flips = allocate(2 * (size_t)count, sizeof *game->flips);
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t state = trial->scene->game->slots[slot].state;
        ((uint32_t *)trial->entities)[slot] = slot;
        create(trial, slot);
        if (state) flip_state(trial, (Flip){slot, state});
    }
    for (uint32_t system = 0; system < GAME_SYSTEM_COUNT; system++)
        for (uint32_t i = 0, found = 0; i < TABLES; i++)
            if (matches(&game_systems[system], &game->tables[i], i % GAME_STATES))
                game->matches[system][found++] = &game->tables[i];
}

void arrays_side_play_game(Trial *trial) {
    ArraysGame *game = game_of(trial);
    for (uint32_t i = 0; i < GAME_SYSTEM_COUNT; i++) functions[i](trial);
    for (uint32_t i = 0; i < game->flip_count; i++) flip_state(trial, game->flips[i]);
    game->flip_count = 0;
    for (uint32_t i = 0; i < trial->death_count; i++)
        remove_row(trial, game->records[trial->deaths[i]]);
    game_end_frame(trial, create);
}

void arrays_side_get_mixed(Trial *trial) {
    const ArraysGame *game = game_of(trial);
    const uint32_t *visits = trial->visits[PHASE_DO];
    uint64_t sum = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) {
        sum += game_observe(find(game, visits[i], GAME_Place));
        sum += game_observe(find(game, visits[i], GAME_Motion));
        sum += game_observe(find(game, visits[i], GAME_Vitality));
    }
    trial->observed = sum;
}

bool arrays_side_read_game(const ArraysGame *game, uint32_t slot, Row *row) {
    if (!game->records[slot].generation) return false;
    for (GameType type = GAME_Identity; type < GAME_Stunned; type++)
        if (find(game, slot, type)) game_note(row, type, find(game, slot, type));
    for (GameType tag = GAME_Stunned; tag < GAME_TYPES; tag++)
        if (game->records[slot].table & game_state_bit(tag)) game_note(row, tag, NULL);
    return true;
}

void arrays_side_close_game(ArraysGame *game) {
    for (uint32_t i = 0; i < TABLES; i++)
        for (GameType type = GAME_Identity; type < GAME_Stunned; type++)
            free(game->tables[i].columns[type]);
    free(game->records);
    free(game->flips);
    free(game);
}
