#include "snapshot/migration.h"

#include "snapshot/numbers.h"
#include "storage/checks.h"
#include "storage/fields.h"

#define REFUSE(in, ...) FAIL((in)->site, SHOAL_ERROR_MIGRATION, __VA_ARGS__)

static bool is_among(const char *name, const char *list) {
    const size_t length = strlen(name);
    for (; list; list = strchr(list, ',')) {
        list += strspn(list, ", ");
        if (strncmp(list, name, length) != 0) continue;
        const char after = list[length + strspn(list + length, " ")];
        if (after == ',' || after == '\0') return true;
    }
    return false;
}

static type *find_target(const storage *store, const char *name) {
    type *found = types_find(&store->types, name);
    for (uint32_t id = 1; !found && id < store->types.by_id.count; id++) {
        if (is_among(name, store->types.by_id.items[id]->desc.former_names))
            found = store->types.by_id.items[id];
    }
    return found;
}

static const shoal_field *find_saved_field(const shoal_field *saved, const shoal_field *wanted) {
    const shoal_field *by_former_name = NULL;
    for (; saved->name; saved++) {
        if (strcmp(saved->name, wanted->name) == 0) return saved;
        if (is_among(saved->name, wanted->former_names)) by_former_name = saved;
    }
    return by_former_name;
}

static bool same_constants(const shoal_constant *saved, const shoal_constant *present) {
    if (!saved || !present) return true;
    for (; saved->name; saved++) {
        const shoal_constant *same = present;
        while (same->name && strcmp(same->name, saved->name) != 0) same++;
        if (!same->name || same->value != saved->value) return false;
    }
    return true;
}

/* For fields of one layout. */
static bool same_enums(const shoal_field *saved, const shoal_field *present) {
    for (; saved && saved->name && present && present->name; saved++, present++) {
        if (!same_constants(saved->constants, present->constants) ||
            !same_enums(saved->fields, present->fields))
            return false;
    }
    return true;
}

static shoal_status plan_fields(const input *in, migration *plan, const shoal_field *saved,
                                uint32_t from_base, const shoal_field *present, uint32_t to_base) {
    for (const shoal_field *to = present; to->name; to++) {
        const shoal_field *from = find_saved_field(saved, to);
        if (!from || from->transient || to->transient || to->kind == SHOAL_POINTER) continue;
        if (from->kind != to->kind && !(kind_is_number(from->kind) && kind_is_number(to->kind)))
            return REFUSE(in, "field '%s' of '%s' has changed its kind; give a converter", to->name,
                          plan->saved->name);
        const field_move move = {from, to, from_base + from->offset, to_base + to->offset};
        if (to->kind != SHOAL_STRUCT || from->count > to->count)
            TRY(check_memory(in->site, VECTOR_PUSH(in->site->sink->memory, &plan->moves, move)));
        for (uint32_t i = 0; to->kind == SHOAL_STRUCT && i < min_u32(from->count, to->count); i++) {
            TRY(plan_fields(in, plan, from->fields,
                            move.from_offset + i * (from->size / from->count), to->fields,
                            move.to_offset + i * (to->size / to->count)));
        }
    }
    return SHOAL_OK;
}

static uint32_t count_dropped(const shoal_field *saved, const shoal_field *present) {
    uint32_t dropped = 0;
    for (const shoal_field *from = saved; from->name; from++) {
        const shoal_field *to = present;
        while (to->name && find_saved_field(saved, to) != from) to++;
        if (from->transient) continue;
        if (!to->name) {
            dropped++;
        } else if (from->kind == SHOAL_STRUCT && to->kind == SHOAL_STRUCT) {
            dropped += count_dropped(from->fields, to->fields);
        }
    }
    return dropped;
}

static shoal_status choose_method(const input *in, migration *plan) {
    const shoal_component_desc *saved = plan->saved;
    const shoal_component_desc *present = &plan->target->desc;
    const bool described = saved->fields && present->fields;
    const bool same_fields = fields_hash(saved->fields, 0) == fields_hash(present->fields, 0) &&
                             same_enums(saved->fields, present->fields);
    plan->changed =
        saved->size != present->size || saved->alignment != present->alignment || !same_fields ||
        saved->enableable != present->enableable || saved->transient != present->transient ||
        saved->inline_count != present->inline_count || strcmp(saved->name, present->name) != 0;
    if (saved->kind != present->kind)
        return REFUSE(in,
                      "'%s' was saved as %s and is now %s; skip it, or load it under another name",
                      saved->name, kind_name(saved->kind), kind_name(present->kind));
    if (saved->transient || present->transient) {
        plan->how = AS_DEFAULTS;
    } else if (plan->converter && plan->converter->convert && saved->size && present->size) {
        plan->how = BY_CONVERTER;
        plan->changed = true;
        return check_memory(in->site,
                            VECTOR_RESERVE(in->site->sink->memory, &plan->staged,
                                           saved->size + present->size + 2 * SHOAL_MAX_ALIGNMENT));
    } else if (described && (!same_fields || saved->size != present->size)) {
        plan->how = BY_FIELDS;
        plan->dropped_fields = count_dropped(saved->fields, present->fields);
        return plan_fields(in, plan, saved->fields, 0, present->fields, 0);
    } else if (saved->size != present->size) {
        return REFUSE(in,
                      "'%s' was %u bytes and is now %u, and its fields are not described on both "
                      "sides; give a converter, or skip it",
                      saved->name, saved->size, present->size);
    } else if (in->header.is_scene && !same_fields &&
               (saved->fields ? fields_refer_to_entities(saved->fields)
                              : plan->target->entity_offsets.count != 0)) {
        return REFUSE(
            in,
            "'%s' has entity fields on one side only, so they cannot be remapped; give a converter",
            saved->name);
    }
    return SHOAL_OK;
}

shoal_status migration_plan(const storage *store, const input *in,
                            const shoal_component_desc *saved, migration *plan) {
    const shoal_load_desc *desc = in->desc;
    plan->saved = saved;
    for (uint32_t i = 0; i < desc->converter_count; i++) {
        TRY(check_given(in->site, desc->converters && desc->converters[i].name,
                        "a converter or its name"));
        if (strcmp(desc->converters[i].name, saved->name) == 0)
            plan->converter = &desc->converters[i];
    }
    if (plan->converter && plan->converter->skip) return SHOAL_OK;
    if (plan->converter && plan->converter->into.id) {
        TRY(check_component(store, in->site, plan->converter->into, &plan->target));
    } else {
        plan->target = find_target(store, saved->name);
    }
    if (plan->target) return choose_method(in, plan);
    if (desc->skip_unknown) return SHOAL_OK;
    return REFUSE(in,
                  "'%s' holds the type '%s', which this world lacks; register it, name it in "
                  "former_names, or skip it",
                  in->name, saved->name);
}

void migration_free(memory *heap, migration *plan) {
    VECTOR_FREE(heap, &plan->moves);
    VECTOR_FREE(heap, &plan->staged);
}

/* A named value goes to the constant of that name, and any other stays as it is. */
static bool move_enum(const field_move *move, uint8_t *to, const uint8_t *from) {
    int32_t value;
    bool named = false;
    memcpy(&value, from, sizeof value);
    memcpy(to, from, sizeof value);
    for (const shoal_constant *old = move->from->constants; old->name; old++) {
        named |= old->value == value;
        for (const shoal_constant *now = move->to->constants; old->value == value && now->name;
             now++) {
            if (strcmp(now->name, old->name) == 0) return memcpy(to, &now->value, sizeof value);
        }
    }
    return !named;
}

static bool move_field(const field_move *move, uint8_t *to, const uint8_t *from) {
    const shoal_field_kind from_kind = move->from->kind;
    const shoal_field_kind to_kind = move->to->kind;
    const uint32_t count = min_u32(move->from->count, move->to->count);
    const bool by_name = move->from->constants && move->to->constants;
    /* An array may lose only elements that are zero, and text only what follows its end. */
    for (size_t byte = (size_t)count * (move->from->size / move->from->count);
         to_kind != SHOAL_CHAR && byte < move->from->size; byte++) {
        if (from[byte]) return false;
    }
    if (to_kind == SHOAL_STRUCT) return true;
    if (to_kind == SHOAL_CHAR) memset(to, 0, move->to->size);
    if (from_kind == to_kind && !by_name) {
        memcpy(to, from, (size_t)count * field_kind_size(to_kind));
        return to_kind != SHOAL_CHAR || count == move->from->count || memchr(from, 0, count);
    }
    for (uint32_t i = 0; i < count;
         i++, to += field_kind_size(to_kind), from += field_kind_size(from_kind)) {
        if (!(by_name ? move_enum(move, to, from) : number_convert(to, to_kind, from, from_kind)))
            return false;
    }
    return true;
}

static shoal_status migrate_value(const input *in, const migration *plan, uint8_t *to,
                                  const uint8_t *from) {
    const shoal_component_desc *present = &plan->target->desc;
    memcpy(to, present->default_value, present->size);
    for (uint32_t i = 0; i < plan->moves.count; i++) {
        const field_move *move = &plan->moves.items[i];
        if (!move_field(move, to + move->to_offset, from + move->from_offset))
            return REFUSE(
                in,
                "a saved value of field '%s' of '%s' does not fit it any more; give a converter",
                move->to->name, present->name);
    }
    if (plan->how != BY_CONVERTER) return SHOAL_OK;
    uint8_t *old = plan->staged.items + (0 - (uintptr_t)plan->staged.items) % SHOAL_MAX_ALIGNMENT;
    uint8_t *fresh = old + align_up(plan->saved->size, SHOAL_MAX_ALIGNMENT);
    memcpy(old, from, plan->saved->size);
    memcpy(fresh, to, present->size);
    if (!plan->converter->convert(fresh, old, plan->saved, plan->converter->context))
        return REFUSE(in, "the converter refused a value of '%s'", plan->saved->name);
    memcpy(to, fresh, present->size);
    return SHOAL_OK;
}

static void default_transient_fields(const type *component, uint8_t *values, size_t count) {
    const uint8_t *initial = component->desc.default_value;
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < component->desc.size; byte++, values++)
            *values = component->lasting_mask[byte] ? *values : initial[byte];
    }
}

shoal_status migration_read(input *in, const migration *plan, void *to, uint64_t count) {
    const size_t saved_size = plan->saved->transient ? 0 : plan->saved->size;
    const uint8_t *from = take_bytes(&in->part, count * saved_size);
    TRY(check_sound(in, true, ""));
    if (!plan->target || count == 0) return SHOAL_OK;
    const size_t size = plan->target->desc.size;
    if (plan->how == AS_BYTES) {
        memcpy(to, from, (size_t)count * size);
        if (plan->target->has_fleeting_fields)
            default_transient_fields(plan->target, to, (size_t)count);
        return SHOAL_OK;
    }
    for (size_t i = 0; i < count; i++)
        TRY(migrate_value(in, plan, (uint8_t *)to + i * size, from + i * saved_size));
    return SHOAL_OK;
}
