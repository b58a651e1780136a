/* What the values of owning types own: a ticket each, which is handed in when the value is dropped.
 * So a second drop, a copy of what was dropped and a leak all show without a sanitizer. */
#ifndef MODEL_OWNERS_H
#define MODEL_OWNERS_H

#include <shoal/shoal.h>

typedef struct owned_value {
    unsigned char head[8];   /* a described field */
    uint64_t ticket;         /* 0 in a value that is only lent to a call */
    unsigned char secret[8]; /* reaches a save and the hash only through `encode` */
} owned_value;

enum { TICKETS = 1 << 17 };

/* Those of one world. All is atomic, as hooks come on any thread. */
typedef struct owners {
    uint32_t issued, alive;
    uint32_t wrong_calls;
    uint32_t fails_in; /* if not 0: the value, counted from now, that a hook cannot make */
    bool out[TICKETS];
} owners;

/* The hooks, their context and the fields. */
shoal_component_desc owners_describe(owners *ledger, bool can_copy);

/* Makes each value own something. */
void owners_issue(owners *ledger, owned_value *values, uint32_t count);

bool owners_know(const owners *ledger, const owned_value *value);

/* Whether the world tells the bytes that the hook gives for the value. */
bool owners_check_encoding(shoal_world *world, shoal_value value);

#endif
