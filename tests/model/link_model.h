/* One run of the model of relations, names and keys. It has a small world of its own, since links
 * only meet each other's rules where there are few entities to choose from. */
#ifndef MODEL_LINK_MODEL_H
#define MODEL_LINK_MODEL_H

#include "link_reference.h"
#include "random.h"
#include "support/shorthand.h"

typedef struct link_save {
    shoal_bytes bytes;
    link_reference state;
} link_save;

typedef struct link_model {
    dice dice;
    uint32_t step;
    const char *operation;
    bool starve;
    uint32_t allowed, refusals; /* allocations for the call under way; calls that lacked memory */
    uint64_t hash;              /* before that call */

    Fixture fixture;
    shoal_world *world;
    shoal_component relations[RELATIONS]; /* Besides these, SCORE holds each member's place. */
    shoal_commands *commands;
    uint32_t favourite; /* the relation that most operations use for a while */

    link_reference state, before, at_checkpoint;
    shoal_checkpoint checkpoint;
    link_save snapshot, scene;
    bool in_scene[MEMBERS];
} link_model;

/* Returns how many calls ran out of memory. */
uint32_t link_model_run(uint64_t seed, uint32_t steps, bool starve);

void link_model_fail(const link_model *run, const char *file, int line, const char *condition);
#define HOLDS(run, condition) \
    ((condition) ? (void)0 : link_model_fail(run, __FILE__, __LINE__, #condition))

/* As ATTEMPT of model.h. */
#define LINK_ATTEMPT(run, expected, call) \
    do link_attempt_begin(run);           \
    while (link_attempt_was_refused(run, call, expected))
void link_attempt_begin(link_model *run);
bool link_attempt_was_refused(link_model *run, shoal_status status, shoal_status expected);

shoal_entity random_member(link_model *run); /* now and then a dead one, but never null */
uint32_t random_relation(link_model *run);
const char *random_name(link_model *run);

/* Adds a member for a new entity, and writes its place into its SCORE. */
member *member_adopt(link_model *run, shoal_entity handle);

/* Both list in the world's order, which the other model checks. */
uint32_t list_subtree(link_model *run, shoal_entity root, shoal_entity *listed);
uint32_t list_matches(link_model *run, shoal_term term, shoal_entity *listed);

/* The member that has the key, or the first of them. */
shoal_entity key_holder(link_model *run, uint64_t key);

typedef void link_operation(link_model *run);
link_operation create_member, edit_members, defer_member_edits;          /* link_edits.c */
link_operation copy_members, save_member_scene, load_member_scene;       /* link_saves.c */
link_operation save_members, load_members, mark_members, rewind_members; /* link_saves.c */
link_operation compare_members;                                          /* link_compare.c */

#endif
