/* A world that makes random calls. Two players with the same dice make the same calls, so they must
 * stay equal even if one passes pointers into its world, or runs short of memory and tries again.
 *
 * All types hold Items, so a value of any kind can come from any other. */
#ifndef TESTS_FAILURE_PLAYER_H
#define TESTS_FAILURE_PLAYER_H

#include "model/random.h"
#include "support/shorthand.h"

typedef struct Item {
    uint64_t words[3];
} Item;

typedef enum Role {
    ROLE_CELL, /* Every entity has it, except those with keys. */
    ROLE_SPARE_CELL,
    ROLE_LIST,
    ROLE_SHARED,
    ROLE_CHUNK,
    ROLE_RESOURCE,
    ROLE_MESSAGE,
    ROLE_COUNT
} Role;

enum { ENTITY_ROLES = ROLE_RESOURCE, MOST_ITEMS = 24, MOST_LOANS = 8, MOST_INDEX = 160 };

typedef struct Player {
    Fixture fixture;
    shoal_world *world;
    dice dice;
    bool borrows; /* Passes pointers into the world, and otherwise to copies. */
    shoal_component types[ROLE_COUNT];
    shoal_query query;
    shoal_commands *commands;
    shoal_sender *sender;
    shoal_blob blob;
    shoal_bytes scene_bytes, snapshot;
    shoal_scene *scene; /* Prepared, or null. */
    shoal_checkpoint checkpoint;
    uint32_t echoes; /* How many more arrays of messages are sent again in this frame. */
    uint64_t heard;

    uint32_t loans; /* In the call under way. */
    Item copies[MOST_LOANS][MOST_ITEMS];
    shoal_entity listed[MOST_ITEMS];
} Player;

void player_open(Player *player, bool borrows);
void player_close(Player *player);

/* Null if it finds none with that type. */
shoal_entity pick_entity(Player *player, Role role);

/* From 1 to MOST_ITEMS items that lie in the world, often in or beside `near`, or a copy of them.
 */
const Item *pick_items(Player *player, shoal_entity near, uint32_t *count);
shoal_value pick_value(Player *player, shoal_entity near, Role role);

/* Rows of the entity's chunk, listed by the chunk's own handles or a copy of them. */
shoal_targets pick_rows(Player *player, shoal_entity entity);

typedef struct Call {
    const char *name;
    /* `entity` is alive and has ROLE_CELL. After a failure it can be repeated with the same dice.
     */
    shoal_status (*make)(Player *player, shoal_entity entity);
    uint32_t weight;
    bool is_atomic; /* It is all or nothing, so it may be starved. */
} Call;

extern const Call calls[];
extern const uint32_t call_count;

#endif
