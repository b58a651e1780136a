/* What relations, names and keys should be, as docs/relations.md and docs/names.md say it. There is
 * no index: each question is answered by looking at everybody. Assignment copies it. */
#ifndef MODEL_LINK_REFERENCE_H
#define MODEL_LINK_REFERENCE_H

#include <shoal/shoal.h>

enum { MEMBERS = 32, RELATIONS = 13, NAMES = 7, KEYS = 8, DEFAULT_WEIGHT = 7, MEMBER_GRAVES = 8 };

#define NOBODY ((shoal_entity){0})

/* A relation without values has only the target. */
typedef struct weighted_link {
    shoal_entity target;
    uint32_t weight;
} weighted_link;

typedef struct link_list {
    bool present; /* the component */
    uint32_t count;
    weighted_link items[MEMBERS];
} link_list;

typedef struct member {
    shoal_entity handle, parent; /* a free place has no handle */
    uint64_t instance, key;
    bool has_name_buffer;
    const char *name; /* one of model_names */
    link_list links[RELATIONS];
} member;

typedef struct link_reference {
    member members[MEMBERS];
    uint32_t deaths;
    shoal_entity graves[MEMBER_GRAVES];
} link_reference;

#define EACH_MEMBER(one, state)                                                   \
    for (member *one = (state)->members; one < (state)->members + MEMBERS; one++) \
        if (one->handle.generation)

/* Those with a size carry a weight. */
extern const shoal_relation_desc model_relations[RELATIONS];

/* The first is null. */
extern const char *const model_names[NAMES];

/* Null if the entity is dead. */
member *member_find(link_reference *state, shoal_entity handle);
member *member_add(link_reference *state, shoal_entity handle);
uint32_t member_room(link_reference *state);
bool member_descends(link_reference *state, const member *one, shoal_entity ancestor);

/* With its descendants, and the sources of relations that cascade. */
void member_destroy(link_reference *state, member *one);

/* Null if there is none. */
weighted_link *link_find(link_list *list, shoal_entity target);

/* `weight` is null to keep that of a link that is there. */
shoal_status member_link(link_reference *state, member *source, uint32_t relation, member *target,
                         const uint32_t *weight);

/* From all targets if `target` is null. */
void member_unlink(link_reference *state, member *source, uint32_t relation, shoal_entity target);

/* As shoal_links. `listed` has room for everybody. */
uint32_t member_links(link_reference *state, shoal_entity start, uint32_t relation,
                      shoal_direction direction, shoal_entity *listed);

/* The child or root of that name that shoal_find takes, or null. Instance 0 means any. */
member *member_named(link_reference *state, shoal_entity parent, const char *name,
                     uint64_t instance);

/* Gives a parent and a name, unless that brings a new clash. */
shoal_status member_place(link_reference *state, member *one, shoal_entity parent,
                          const char *name);

#endif
