/* The hooks of the owning type. They come on whichever worker records a command. */
#include "scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct memo {
    uint64_t word;
    uint64_t *boxed;
} memo;

/* `word` is null for a memo without a box, and need not be aligned. */
static uint64_t *box(scene *run, const void *word) {
    __atomic_fetch_add(&run->memos, 1, __ATOMIC_RELAXED);
    if (!word) return NULL;
    uint64_t *boxed = malloc(sizeof *boxed);
    EXPECT(run, boxed);
    return memcpy(boxed, word, sizeof *boxed);
}

void memo_own(scene *run, payload *lent) {
    lent->boxed = box(run, lent->boxed);
}

static uint32_t copy(void *values, uint32_t count, void *run) {
    memo *memos = values;
    for (uint32_t i = 0; i < count; i++) memos[i].boxed = box(run, memos[i].boxed);
    return count;
}

static void drop(void *values, uint32_t count, void *run) {
    const memo *memos = values;
    for (uint32_t i = 0; i < count; i++) free(memos[i].boxed);
    __atomic_fetch_sub(&((scene *)run)->memos, count, __ATOMIC_RELAXED);
}

static void encode(const void *values, uint32_t count, shoal_encoder *encoder, void *run) {
    const memo *memos = values;
    (void)run;
    for (uint32_t i = 0; i < count; i++)
        if (memos[i].boxed) shoal_encode(encoder, i, memos[i].boxed, sizeof(uint64_t));
}

static uint32_t decode(void *values, const shoal_encoded *encoded, uint32_t count, void *run) {
    memo *memos = values;
    for (uint32_t i = 0; i < count; i++)
        memos[i].boxed = box(run, encoded[i].size ? encoded[i].bytes : NULL);
    return count;
}

void memo_add_hooks(scene *run, shoal_component_desc *desc) {
    static const shoal_field fields[] = {
        SHOAL_FIELD(memo, word), SHOAL_FIELD(memo, boxed, SHOAL_POINTER), {0}};
    desc->fields = fields;
    desc->hook_context = run;
    desc->copy = copy;
    desc->drop = drop;
    desc->encode = encode;
    desc->decode = decode;
}
