#include "game.h"

#include "process.h"

#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define ZIPF_EXPONENT 1.2
#define TAGGED_SHARE 0.2

static void list_types(GameKind *kind, const GameType *further) {
    kind->types[kind->type_count++] = GAME_Identity;
    kind->types[kind->type_count++] = GAME_Place;
    for (; *further; further++) kind->types[kind->type_count++] = *further;
}

/* Gives each kind its exact share of the slots, in random order. */
static void deal_kinds(Game *game, uint32_t count, unsigned short seed[3]) {
    double total = 0;
    for (int rank = 1; rank <= GAME_KINDS; rank++) total += pow(rank, -ZIPF_EXPONENT);
    double share = 0;
    uint32_t slot = 0;
    for (int kind = 0; kind < GAME_KINDS; kind++) {
        share += pow(kind + 1, -ZIPF_EXPONENT) / total;
        for (const uint32_t end = (uint32_t)lround(share * count); slot < end; slot++) {
            const uint32_t other = (uint32_t)nrand48(seed) % (slot + 1);
            game->slots[slot].kind = game->slots[other].kind;
            game->slots[other].kind = (uint8_t)kind;
            game->kinds[kind].entity_count++;
        }
    }
}

void scene_add_game(Scene *scene) {
    unsigned short seed[3] = {4, 5, 6};
    const uint32_t count = scene->shape.count;
    Game *game = scene->game = allocate(1, sizeof *game);
    game->slots = allocate(count, sizeof *game->slots);
    for (int kind = 0; kind < GAME_KINDS; kind++) list_types(&game->kinds[kind], game_kinds[kind]);
    deal_kinds(game, count, seed);
    for (uint32_t i = 0; i < count; i++) {
        game->slots[i].seed = (uint32_t)jrand48(seed) | 1;
        if (erand48(seed) < TAGGED_SHARE) game->slots[i].state |= game_state_bit(GAME_Stunned);
        if (erand48(seed) < TAGGED_SHARE) game->slots[i].state |= game_state_bit(GAME_Hidden);
    }
    for (size_t i = 0; i < sizeof game->values / sizeof *game->values; i++)
        game->values[i] = (float)(erand48(seed) * 2 - 1);
}

void scene_remove_game(Scene *scene) {
    free(scene->game->slots);
    free(scene->game);
}

uint32_t game_terms(const GameSystem *system, GameTerm terms[GAME_MOST_TERMS]) {
    uint32_t count = 0;
    terms[count++] = system->written ? (GameTerm){system->written, USE_WRITE}
                                     : (GameTerm){GAME_Identity, USE_READ};
    if (system->act == ACT_RETARGET || system->act == ACT_FOLLOW) {
        terms[count++] = (GameTerm){GAME_Target, system->act == ACT_FOLLOW ? USE_READ : USE_WRITE};
        terms[count++] = (GameTerm){system->reads[0], USE_LOOKUP};
    } else {
        for (int i = 0; i < GAME_MOST_READS && system->reads[i]; i++)
            terms[count++] = (GameTerm){system->reads[i], USE_READ};
    }
    if (system->optional) terms[count++] = (GameTerm){system->optional, USE_OPTIONAL};
    if (system->tag)
        terms[count++] = (GameTerm){system->tag, system->act == ACT_UNTAG ? USE_WITH : USE_WITHOUT};
    return count;
}

/* Handles differ between sides. A wrong target shows in the values that follow it. */
void game_note(Row *row, GameType type, const void *value) {
    const size_t skipped = type == GAME_Target ? offsetof(Target, seed) : 0;
    const char *bytes = game_size(type) ? (const char *)value + skipped : "";
    row->prop += XXH3_64bits_withSeed(bytes, game_size(type) - skipped, type);
}
