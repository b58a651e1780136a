/* A small world with a little of everything that owns memory. */
#ifndef TESTS_FAILURE_STOCK_H
#define TESTS_FAILURE_STOCK_H

#include "sweep.h"

enum { STOCK_COUNT = 40, STOCK_ITEMS = 50 };

typedef struct Stock {
    /* All have SCORE, TEAM, SHIELD and `list`. The first is the parent of the next three. */
    shoal_entity entities[STOCK_COUNT];
    shoal_query scored;
    shoal_targets all, some;
    shoal_component list; /* A buffer of Numbers. */
    shoal_component wide; /* So large that moving the stock into it takes new slabs. */
    shoal_component note; /* A message of one Number. */
    Number items[STOCK_ITEMS];
    shoal_value long_list; /* Too long to stay in a chunk. */
} Stock;

/* Gaining or losing SCORE, SHIELD or `wide` sends messages. The world is left trimmed. */
void stock_fill(Stock *stock, shoal_world *world);

#endif
