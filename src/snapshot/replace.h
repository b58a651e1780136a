/* Replaces all of a world's entities, for a snapshot or a checkpoint. Nothing here can fail. */
#ifndef SHOAL_SNAPSHOT_REPLACE_H
#define SHOAL_SNAPSHOT_REPLACE_H

#include "edit/editor.h"

/* Destroys each chunk that has a partition, and each partition that is not claimed. The claimed
 * ones are left empty; a chunk that is to stay has had its `partition` set to null. */
INTERNAL void replace_begin(editor *edit);

/* Gives a claimed partition a chunk. Its first one also puts it last in iteration order. */
INTERNAL void replace_attach(storage *store, partition *part, chunk *block);

/* Puts a chunk last among those to be filled. */
INTERNAL void replace_reopen(storage *store, const chunk *block);

#endif
