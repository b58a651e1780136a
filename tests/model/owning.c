/* Giving values away, counting those that live, and the operations that only owning types have. */
#include "edit.h"
#include "operations.h"
#include "support/shorthand.h"

#include <string.h>

/* It does not use the dice: workers ask too, and a repeated call must choose alike. */
static bool is_given(const model *run, shoal_component component, uint32_t salt) {
    if (component.id == run->real.components[TYPE_DEED].id) return true;
    return (component.id == run->real.components[TYPE_PARCEL].id ||
            component.id == run->real.components[TYPE_ARCHIVE].id) &&
           scramble(run->step, salt) % 2;
}

shoal_value offer_value(model *run, subject *side, shoal_value value, uint32_t salt,
                        owned_value *room) {
    if (!value.data || !is_given(run, value.component, salt)) return value;
    memcpy(room, value.data, sizeof *room);
    owners_issue(&side->owned, room, 1);
    return shoal_give(SHOAL_VALUE_AT(value.component, room));
}

const shoal_spawn_desc *offer_spawn(model *run, const shoal_spawn_desc *desc, uint32_t salt,
                                    spawn_offer *room) {
    room->desc = *desc;
    for (shoal_value *value = room->desc.values; desc->count == 1 && value->component.id; value++)
        *value = offer_value(run, &run->real, *value, salt, &room->value);
    for (shoal_array *array = room->desc.arrays; array->component.id; array++) {
        if (!is_given(run, array->component, salt)) continue;
        owners_issue(&run->real.owned, (owned_value *)array->data, desc->count);
        *array = shoal_give_array(*array);
    }
    return &room->desc;
}

static uint32_t count_owners(const reference *state) {
    uint32_t count = 1; /* the resource */
    for (const record *entity = state->records; entity < state->records + state->count; entity++)
        count += (uint32_t)entity->cells[TYPE_PARCEL].present + entity->cells[TYPE_DEED].present;
    return count;
}

/* Checkpoints may share values with each other, but not with the world. */
void owning_compare(model *run) {
    EXPECT(run, run->real.owned.wrong_calls + run->twin.owned.wrong_calls == 0);
    const uint32_t present = count_owners(&run->state);
    uint32_t least_kept = 0, most_kept = 0;
    for (uint32_t i = 0; i < CHECKPOINTS; i++) {
        if (!run->past.checkpoints[i].taken) continue;
        const uint32_t kept = count_owners(&run->past.checkpoints[i].state);
        if (kept > least_kept) least_kept = kept;
        most_kept += kept;
    }
    EXPECT(run, run->twin.owned.alive == present);
    EXPECT(run, run->real.owned.alive >= present + least_kept);
    EXPECT(run, run->real.owned.alive <= present + most_kept);
}

static shoal_status defer_owning(model *run, shoal_commands *commands, shoal_value parcel,
                                 uint32_t form) {
    const shoal_entity entity = random_entity(run);
    const uint32_t salt = roll(&run->dice, UINT32_MAX);
    owned_value rows[3];
    for (size_t i = 0; i < LENGTH(rows); i++) memcpy(&rows[i], parcel.data, sizeof *rows);
    const shoal_spawn_desc one = {1, {parcel}};
    const shoal_spawn_desc several = {LENGTH(rows),
                                      .arrays = {SHOAL_ARRAY(parcel.component, rows)}};
    spawn_offer room;
    switch (form) {
    case 0:
        return shoal_defer_add(commands, entity,
                               offer_value(run, &run->real, parcel, salt, &room.value));
    case 1: return shoal_defer_bulk_set(commands, shoal_subtree(entity), parcel);
    case 2: return shoal_defer_spawn(commands, offer_spawn(run, &one, salt, &room));
    default:
        return shoal_defer_instantiate(commands, entity, offer_spawn(run, &several, salt, &room));
    }
}

static shoal_status give_in_bulk(model *run, shoal_commands *commands, shoal_value parcel) {
    owned_value gift;
    memcpy(&gift, parcel.data, sizeof gift);
    owners_issue(&run->real.owned, &gift, 1);
    const shoal_value value = shoal_give(SHOAL_VALUE_AT(parcel.component, &gift));
    const shoal_targets targets = shoal_matching(random_query(run)->handle);
    return commands ? shoal_defer_bulk_add(commands, targets, value)
                    : shoal_bulk_add(run->real.world, targets, value);
}

void throw_away_values(model *run) {
    const uint32_t alive = run->real.owned.alive;
    owned_value lent;
    value_write(TYPE_PARCEL, random_key(&run->dice, TYPE_PARCEL), 0, &lent);
    const shoal_value parcel = SHOAL_VALUE_AT(run->real.components[TYPE_PARCEL], &lent);
    EXPECT(run, owners_check_encoding(run->real.world, parcel));
    shoal_commands *commands = shoal_commands_create(run->real.world);
    for (uint32_t n = 1 + roll(&run->dice, 6); n > 0; n--) {
        const uint32_t form = roll(&run->dice, 4);
        ATTEMPT(run, SHOAL_OK, defer_owning(run, commands, parcel, form));
    }
    EXPECT(run, run->real.owned.alive > alive);
    ATTEMPT(run, SHOAL_ERROR_INVALID_ARGUMENT,
            give_in_bulk(run, one_in(&run->dice, 2) ? commands : NULL, parcel));
    EXPECT(run, shoal_commands_destroy(run->real.world, commands) == SHOAL_OK);
    EXPECT(run, run->real.owned.alive == alive);
}

static void give_deed(model *run, shoal_entity handle) {
    edit change = {VERB_ADD, TYPE_DEED, random_key(&run->dice, TYPE_DEED)};
    change.value = (shoal_value){run->real.components[TYPE_DEED],
                                 value_write(TYPE_DEED, change.key, 0, change.storage.bytes),
                                 change.storage.bytes};
    run->targets[0] = handle;
    run->target_count = 1;
    edit_perform(run, &change, (shoal_targets){0});
}

static void refuse_to_copy(model *run, shoal_entity holder) {
    shoal_world *world = run->real.world;
    const owned_value lent = {0};
    ATTEMPT(run, SHOAL_ERROR_CANNOT_COPY,
            shoal_set(world, holder, SHOAL_VALUE_AT(run->real.components[TYPE_DEED], &lent)));
    ATTEMPT(run, SHOAL_ERROR_CANNOT_COPY, shoal_instantiate(world, holder, &(shoal_spawn_desc){1}));
    ATTEMPT(run, SHOAL_ERROR_CANNOT_COPY,
            attempt_status(run, shoal_checkpoint_create(world).generation));
}

/* While an entity has a type without `copy` there can be no checkpoint, so deeds come and go within
 * this one operation. Meanwhile they are moved, destroyed, saved and loaded. */
void hold_deeds(model *run) {
    if (!run->state.count) return;
    shoal_entity holders[8];
    for (size_t i = 0; i < LENGTH(holders); i++)
        give_deed(run, holders[i] = random_record(run)->handle);
    refuse_to_copy(run, holders[0]);
    observers_compare(run);
    const bool saves = one_in(&run->dice, 3);
    if (saves) save_snapshot(run);
    edit_listed(run);
    observers_compare(run);
    if (saves) load_snapshot(run);
    if (saves) run->past.snapshot.taken = false;
    owning_compare(run);

    memcpy(run->targets, holders, sizeof holders);
    run->target_count = LENGTH(holders);
    const edit removal = {VERB_REMOVE, TYPE_DEED, .bulk = true,
                          .value = shoal_default(run->real.components[TYPE_DEED])};
    edit_perform(run, &removal, shoal_listed(holders, LENGTH(holders)));
}
