/* Plans the loading of added, removed and changed messages, which follow their component. */
#include "base/bits.h"
#include "snapshot/migration.h"
#include <shoal/changes.h>

static bool ends_with(const char *name, const char *ending) {
    const size_t length = strlen(name);
    return length > strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

static observed_event event_named(const char *name) {
    if (ends_with(name, ".changed")) return CHANGE;
    return ends_with(name, ".added") ? ADDITION : REMOVAL;
}

static bool field_is(const shoal_field *field, const char *name) {
    return field->name && strcmp(field->name, name) == 0;
}

static bool holds_component_value(const shoal_field *field) {
    return field->name &&
           (field->kind == SHOAL_U8 || (field->kind == SHOAL_STRUCT && field->count == 1));
}

/* What follows the head of a message that observers.c or shadow.c describes. */
static const shoal_field *first_value_field(const shoal_component_desc *message) {
    return &message->fields[event_named(message->name) == CHANGE ? 2 : 1];
}

static bool is_change_message(const shoal_field *kind) {
    if (!field_is(kind, "kind") || kind->offset != sizeof(shoal_entity) ||
        kind->size != sizeof(int32_t))
        return false;
    const shoal_field *before = kind + 1;
    return !before->name ||
           (field_is(before, "before") && field_is(before + 1, "after") && !before[2].name &&
            before[1].size == before->size && before[1].offset == before->offset + before->size);
}

/* Whether a saved type is a component's added, removed or changed message. */
static bool is_observer_message(const shoal_component_desc *saved) {
    const shoal_field *entity = saved->fields;
    if (saved->kind != SHOAL_MESSAGE || saved->transient || !entity ||
        !field_is(entity, "entity") || entity->kind != SHOAL_ENTITY || entity->offset ||
        entity->count != 1)
        return false;
    if (ends_with(saved->name, ".changed")) return is_change_message(entity + 1);
    const shoal_field *value = entity + 1;
    if (!value->name) return ends_with(saved->name, ".added") || ends_with(saved->name, ".removed");
    return ends_with(saved->name, ".removed") && field_is(value, "value") && !value[1].name &&
           holds_component_value(value);
}

/* Starts the plan of the component that a message tells of. The save need not hold that type, as
 * when its last entity has lost it, so its description is made from the message's. */
static shoal_status begin_observed(const input *in, migration *plan) {
    memory *heap = in->site->sink->memory;
    const shoal_component_desc *message = plan->saved;
    const shoal_field *value = first_value_field(message);
    char *name = arena_copy(heap, &plan->arena, message->name, strlen(message->name) + 1, 1);
    TRY(check_memory(in->site, name != NULL));
    *strrchr(name, '.') = '\0';
    const shoal_component_desc observed = {
        .name = name,
        .type_name = name,
        .size = value->size,
        .alignment = 1U << lowest_bit(value->size | message->alignment),
        .transient = value->transient || !holds_component_value(value),
        .fields = value->fields,
        .default_value = (const uint8_t *)message->default_value + value->offset};
    plan->observed = arena_copy(heap, &plan->arena, NULL, sizeof *plan->observed, 1);
    TRY(check_memory(in->site, plan->observed != NULL));
    plan->observed->desc = observed;
    plan->observed->plan.saved = &plan->observed->desc;
    plan->observed->from_offset = value->offset;
    return SHOAL_OK;
}

/* Such a message goes where its component goes, and its value migrates as that does.
 * If the component is skipped or no longer observed, so that nobody would take it, it is skipped.
 */
static shoal_status plan_observer_message(const input *in, migration *plan) {
    observed_migration *observed = plan->observed;
    const type *component = observed->plan.target;
    const observed_event which = event_named(plan->saved->name);
    plan->target = component ? type_observer(component, which) : NULL;
    if (!plan->target) return SHOAL_OK;
    const shoal_field *value = first_value_field(&plan->target->desc);
    plan->how = AS_OBSERVED;
    plan->changed = migration_finds_change(plan->saved, &plan->target->desc);
    observed->head_bytes =
        (uint32_t)(which == CHANGE ? sizeof(shoal_change) : sizeof(shoal_entity));
    observed->value_count = which == CHANGE ? 2 : 1;
    if (!holds_component_value(value)) {
        /* What it has in place of values, if anything, is hashes. */
        if (value->name && !holds_component_value(first_value_field(plan->saved)) &&
            plan->saved->size == plan->target->desc.size)
            observed->head_bytes = plan->saved->size;
        return SHOAL_OK;
    }
    observed->to_offset = value->offset;
    observed->desc.kind = component->desc.kind;
    TRY(migration_choose_method(in, &observed->plan));
    plan->changed |= observed->plan.how == BY_CONVERTER;
    plan->dropped_fields = observed->plan.dropped_fields;
    return SHOAL_OK;
}

/* A type that has the message's name and is no observer's, as in a tool's world, is taken as any
 * other, unless a converter sends the component elsewhere. */
static bool follows_component(const migration *plan) {
    const migration *component = &plan->observed->plan;
    const shoal_converter *converter = component->converter;
    if (converter && (converter->skip || converter->into.id)) return true;
    return component->target &&
           (!plan->target ||
            plan->target == type_observer(component->target, event_named(plan->saved->name)));
}

shoal_status migration_plan_observed(const storage *store, const input *in, migration *plan,
                                     bool *is_planned) {
    if (!is_observer_message(plan->saved)) return SHOAL_OK;
    TRY(begin_observed(in, plan));
    TRY(migration_choose_target(store, in, &plan->observed->plan));
    *is_planned = follows_component(plan);
    return *is_planned ? plan_observer_message(in, plan) : SHOAL_OK;
}
