#include "letters.h"

#include <stdlib.h>
#include <string.h>

/* The hooks' context is the size of a value. */
static Ink *ink_at(const void *values, uint32_t index, const void *size) {
    return (Ink *)((const char *)values + index * (uintptr_t)size);
}

static bool own_text(Ink *ink, const void *text, size_t length) {
    char *own = length ? calloc(1, length + 1) : NULL;
    ink->text = own ? memcpy(own, text, length) : NULL;
    return own || !length;
}

static uint32_t copy_inks(void *values, uint32_t count, void *size) {
    for (uint32_t i = 0; i < count; i++) {
        Ink *ink = ink_at(values, i, size);
        if (ink->text && !own_text(ink, ink->text, strlen(ink->text))) return i;
    }
    return count;
}

static void drop_inks(void *values, uint32_t count, void *size) {
    for (uint32_t i = 0; i < count; i++) free((void *)ink_at(values, i, size)->text);
}

static void encode_inks(const void *values, uint32_t count, shoal_encoder *encoder, void *size) {
    for (uint32_t i = 0; i < count; i++) {
        const char *text = ink_at(values, i, size)->text;
        if (text) shoal_encode(encoder, i, text, strlen(text));
    }
}

static uint32_t decode_inks(void *values, const shoal_encoded *encoded, uint32_t count,
                            void *size) {
    for (uint32_t i = 0; i < count; i++) {
        if (encoded[i].size && memchr(encoded[i].bytes, 0, encoded[i].size)) return i;
        if (!own_text(ink_at(values, i, size), encoded[i].bytes, encoded[i].size)) return i;
    }
    return count;
}

shoal_component_desc ink_desc(const char *name, uint32_t size, const shoal_field *fields) {
    return (shoal_component_desc){.name = name,
                                  .size = size,
                                  .alignment = _Alignof(Ink),
                                  .fields = fields,
                                  .hook_context =
                                      (void *)(uintptr_t)size, // NOLINT(performance-no-int-to-ptr)
                                  .copy = copy_inks,
                                  .drop = drop_inks,
                                  .encode = encode_inks,
                                  .decode = decode_inks};
}

static shoal_component create_type(shoal_world *world, shoal_component_desc desc, shoal_kind kind) {
    desc.kind = kind;
    return shoal_component_create(world, &desc);
}

void letters_register(Letters *letters, shoal_world *world) {
    static const shoal_field fields[] = {SHOAL_FIELD(Letter, ink, SHOAL_U64, .transient = true),
                                         SHOAL_FIELD(Letter, to),
                                         SHOAL_FIELD(Letter, pages),
                                         {0}};
    static const shoal_field postage_fields[] = {SHOAL_FIELD(Postage, cents), {0}};
    shoal_component_desc draft = ink_desc("Draft", sizeof(Ink), NULL);
    draft.transient = true;
    draft.encode = NULL;
    draft.decode = NULL;
    *letters = (Letters){.world = world};
    letters->letter = create_type(world, ink_desc("Letter", sizeof(Letter), fields), SHOAL_DATA);
    letters->scrawl = create_type(world, ink_desc("Scrawl", sizeof(Ink), NULL), SHOAL_DATA);
    letters->draft = create_type(world, draft, SHOAL_DATA);
    letters->motto = create_type(world, ink_desc("Motto", sizeof(Letter), fields), SHOAL_RESOURCE);
    letters->banner = create_type(world, ink_desc("Banner", sizeof(Ink), NULL), SHOAL_RESOURCE);
    letters->postage = SHOAL_COMPONENT(world, Postage, .fields = postage_fields);
    letters->postage_changed = SHOAL_CHANGED_MESSAGE(world, PostageChange, letters->postage);
    letters->letter_changed = SHOAL_CHANGED_MESSAGE(world, LetterChange, letters->letter);
}

void letters_populate(Letters *letters) {
    shoal_world *world = letters->world;
    const shoal_entity first = letters->first = SHOAL_CREATE(
        world, SHOAL_VALUE(letters->letter, Letter, {"Hi"}, .pages = 1),
        SHOAL_VALUE(letters->scrawl, Ink, "\xFF\x01"), SHOAL_VALUE(letters->draft, Ink, "unsent"),
        SHOAL_VALUE(letters->postage, Postage, 10));
    letters->second = SHOAL_CREATE(world, SHOAL_VALUE(letters->letter, Letter, {"Yours"}, first, 2),
                                   SHOAL_VALUE(letters->postage, Postage, 20));
    letters->lost = SHOAL_CREATE(world, SHOAL_VALUE(letters->postage, Postage, 30));
    shoal_resource_set(world, SHOAL_VALUE(letters->motto, Letter, {"Onward"}, first, 3));
    shoal_resource_set(world, SHOAL_VALUE(letters->banner, Ink, "Post"));
    shoal_world_update(world, 0.125f);
    letters->blank = SHOAL_CREATE(world, shoal_default(letters->letter),
                                  SHOAL_VALUE(letters->postage, Postage, 40));
    shoal_destroy(world, letters->lost);
    shoal_set(world, first, SHOAL_VALUE(letters->letter, Letter, {"Dear"}, .pages = 1));
    shoal_set(world, first, SHOAL_VALUE(letters->postage, Postage, 11));
}

shoal_status letters_save(const Letters *letters, bool as_scene, shoal_save_desc desc) {
    const shoal_entity both[] = {letters->first, letters->second};
    return as_scene ? shoal_scene_save(letters->world, shoal_listed(both, 2), &desc)
                    : shoal_snapshot_save(letters->world, &desc);
}
