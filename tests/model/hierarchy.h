/* What the direct and the deferred forms of setting a parent and of instantiating have in common.
 */
#ifndef MODEL_HIERARCHY_H
#define MODEL_HIERARCHY_H

#include "model.h"

/* The most children that one call is given. */
enum { LARGEST_ADOPTION = 200 };

/* Null is not dead: as a parent it makes a root. */
bool is_dead(model *run, shoal_entity handle);

/* For the first of `run->targets`: none, a relative, which may make a cycle, or any other. */
shoal_entity choose_parent(model *run);

/* Of giving `parent` to the living among `run->targets`. */
bool adoption_makes_cycle(model *run, shoal_entity parent);
void adopt_in_twin(model *run, shoal_entity parent);

/* A query, a subtree or a list, whose entities it leaves in `run->targets`. */
shoal_targets choose_bulk_targets(model *run);

/* Creates one in the twin and the reference with these values and bits, and no links or family. */
shoal_entity copy_record(model *run, const record *original);

/* Up to `most`, and so that they fit the population. */
uint32_t choose_copy_count(model *run, shoal_entity original, uint32_t most);

/* Builds one instance in the twin and the reference with single calls, and returns its root. */
shoal_entity copy_in_twin(model *run, shoal_entity original);

#endif
