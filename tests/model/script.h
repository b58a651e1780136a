/* A list of commands. Writing one applies its direct form to the twin and the reference at once, so
 * a script names entities by the ids that they are going to have. The real world follows when the
 * script is recorded, with placeholders for those ids, and played. */
#ifndef MODEL_SCRIPT_H
#define MODEL_SCRIPT_H

#include "edit.h"

enum { MAX_COMMANDS = MAX_POPULATION, MAX_LISTED = 2 * MAX_POPULATION, MAX_BIRTHS = 512 };

typedef enum command_form {
    FORM_CREATE,
    FORM_SPAWN,
    FORM_SINGLE,
    FORM_LISTED,
    FORM_MATCHING,
    FORM_SUBTREE,
    FORM_INSTANTIATE
} command_form;

typedef struct command {
    command_form form;
    uint32_t first, count; /* among the births if it creates, else among the listed */
    shoal_query query;
    shoal_entity root; /* of the subtree that it edits or copies */
    verb verb;
    type_index type;
    uint16_t key;
    bool enabled, has_data;
    cell cells[TYPE_COUNT]; /* of what it creates; in a spawn the key of Vector rises by row */
    link_kind link; /* if not NO_LINK, it creates with this, or adds it in place of `type` */
    shoal_entity link_target;
    bool keeps_roots; /* of its copies, as births */
    bool adopts;      /* it gives its targets `parent`, in place of `verb` */
    shoal_entity parent;
} command;

typedef struct script {
    model *run;
    uint32_t count, listed_count, birth_count;
    uint32_t skips, failures; /* to be expected at playback */
    shoal_status status;      /* of the first failure */
    command commands[MAX_COMMANDS];
    shoal_entity listed[MAX_LISTED];
    shoal_entity births[MAX_BIRTHS], placeholders[MAX_BIRTHS];
    bool chunk_keys[UINT16_MAX + 1]; /* the values that a chunk may end up with */
} script;

/* script.c */
script *script_open(model *run);
void script_add_something(script *list);

/* Parts of that. A targeted command is about `run->targets`. */
shoal_entity script_choose_entity(script *list);
void script_add_targeted(script *list, command next);
void script_expect_failure(script *list, shoal_status status);

/* script_family.c */
void script_add_adoptions(script *list);
void script_add_instances(script *list);

/* A command for each of `run->targets`, in stretches of like ones. */
void script_add_for_targets(script *list);

/* After playback: compares the entities that it names, and frees the script. */
void script_close(script *list);

/* recording.c: any thread. */
shoal_status script_record(script *list, uint32_t index, shoal_commands *commands);

#endif
