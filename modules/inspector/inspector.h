/* The inspector's time limits, which tests shorten. */
#ifndef SHOAL_INSPECTOR_INSPECTOR_H
#define SHOAL_INSPECTOR_INSPECTOR_H

#include <shoal/inspector.h>

/* In seconds. */
typedef struct inspector_limits {
    double patience; /* A request waits this long for a safe point. */
    double lease;    /* A pause outlasts the last request by this. */
    double budget;   /* A safe point starts no further request after this. */
} inspector_limits;

shoal_inspector *shoal_inspector_create_(shoal_world *world, const shoal_inspector_desc *desc,
                                         inspector_limits limits);

#endif
