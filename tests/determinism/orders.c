/* Every kind of command, in forms that cannot fail at playback. */
#include "scene.h"

typedef struct order {
    scene *run;
    shoal_commands *commands;
    shoal_entity subject;
    uint64_t choice; /* Picks types; the same for a run of like commands. */
    uint64_t digest; /* Picks values. */
} order;

static shoal_value value_of(const order *given, type_index type, payload *storage) {
    return value_from(given->run, type, type == TYPE_TEAM ? given->choice : given->digest, storage);
}

static shoal_status add(const order *given) {
    payload storage;
    return shoal_defer_add(given->commands, given->subject,
                           value_of(given, optional_type(given->choice), &storage));
}

static shoal_status give_memo(const order *given) {
    payload storage;
    const shoal_value memo = value_of(given, TYPE_MEMO, &storage);
    memo_own(given->run, &storage);
    return shoal_defer_add(given->commands, given->subject, shoal_give(memo));
}

static shoal_status remove_type(const order *given) {
    return shoal_defer_remove(given->commands, given->subject,
                              given->run->components[optional_type(given->choice)]);
}

static shoal_status set(const order *given) {
    payload storage;
    return shoal_defer_set(given->commands, given->subject, value_of(given, TYPE_CORE, &storage));
}

/* Many systems and chunks set the same few entities, so the order of playback shows. */
static shoal_status set_another(const order *given) {
    order other = *given;
    other.subject = given->run->known[given->digest % 8];
    return set(&other);
}

static shoal_status enable(const order *given) {
    return shoal_defer_enable(given->commands, given->subject, given->run->components[TYPE_AWAKE],
                              given->choice & 1);
}

static shoal_status destroy(const order *given) {
    return shoal_defer_destroy(given->commands, given->subject);
}

static shoal_entity create_like(const order *given) {
    shoal_value values[TYPE_COUNT];
    payload storage[TYPE_COUNT];
    const uint32_t count = values_from(given->run, given->choice, values, storage);
    storage[TYPE_CORE].word = given->digest;
    return shoal_defer_create(given->commands, values, count);
}

static shoal_status create(const order *given) {
    if (given->run->crowded) return destroy(given);
    create_like(given);
    return SHOAL_OK;
}

static shoal_status link_to(const order *given, shoal_entity from, shoal_entity to) {
    payload storage;
    const shoal_value link = value_of(given, TYPE_LINK, &storage);
    storage.target = to;
    count_event(given->run, EVENT_PLACEHOLDER, 1);
    return shoal_defer_add(given->commands, from, link);
}

static shoal_status create_linked(const order *given) {
    if (given->run->crowded) return destroy(given);
    order child = *given;
    child.subject = create_like(given);
    EXPECT_OK(given->run, link_to(given, given->subject, child.subject));
    return given->digest % 4 ? add(&child) : destroy(&child);
}

static shoal_status spawn(const order *given) {
    if (given->run->crowded || given->digest % 4) return set(given);
    shoal_entity made[5];
    shoal_spawn_desc desc = {.count = 1 + (uint32_t)given->digest % LENGTH(made), .entities = made};
    payload storage[TYPE_COUNT];
    values_from(given->run, given->choice, desc.values, storage);
    EXPECT_OK(given->run, shoal_defer_spawn(given->commands, &desc));
    EXPECT_OK(given->run, link_to(given, made[0], made[desc.count - 1]));
    return shoal_defer_bulk_enable(given->commands, shoal_listed(made, desc.count),
                                   given->run->components[TYPE_AWAKE], false);
}

static shoal_status in_bulk(const order *given) {
    const scene *run = given->run;
    const uint64_t pick = mix(given->digest, 2);
    const shoal_entity listed[] = {given->subject, run->known[pick % KNOWN], given->subject};
    shoal_targets targets = shoal_listed(listed, LENGTH(listed));
    if (pick / KNOWN % 8 == 0) targets = shoal_matching(run->doomed);
    if (pick / KNOWN % 8 == 1) targets = shoal_subtree(given->subject);
    const type_index type = optional_type(given->choice / 5);
    payload storage;
    switch (given->choice % 5) {
    case 0: return shoal_defer_bulk_destroy(given->commands, targets);
    case 1: return shoal_defer_bulk_add(given->commands, targets, value_of(given, type, &storage));
    case 2: return shoal_defer_bulk_remove(given->commands, targets, run->components[type]);
    case 3:
        return shoal_defer_bulk_set(given->commands, targets, value_of(given, TYPE_CORE, &storage));
    default:
        return shoal_defer_bulk_enable(given->commands, targets, run->components[TYPE_AWAKE],
                                       pick & 1);
    }
}

static bool is_anchor(const order *given) {
    for (uint32_t i = 0; i < ANCHORS; i++)
        if (shoal_same(given->subject, given->run->anchors[i])) return true;
    return false;
}

static shoal_entity anchor(const order *given) {
    return given->run->anchors[given->digest % ANCHORS];
}

static shoal_status set_parent(const order *given) {
    if (is_anchor(given)) return set(given);
    count_event(given->run, EVENT_SET_PARENT, 1);
    switch (given->choice % (given->run->crowded ? 3 : 5)) {
    case 0: return shoal_defer_set_parent(given->commands, given->subject, anchor(given));
    case 1: return shoal_defer_set_parent(given->commands, given->subject, (shoal_entity){0});
    case 2:
        return shoal_defer_bulk_set_parent(given->commands, shoal_subtree(given->subject),
                                           anchor(given));
    case 3: return shoal_defer_set_parent(given->commands, create_like(given), given->subject);
    default: return shoal_defer_set_parent(given->commands, given->subject, create_like(given));
    }
}

/* An anchor's subtree is too large to copy. */
static shoal_status instantiate(const order *given) {
    if (given->run->crowded || is_anchor(given) || given->digest % 4) return set(given);
    const shoal_entity original = given->choice % 2 ? given->run->prefab : given->subject;
    const uint32_t count = 1 + given->digest / 4 % 2;
    shoal_entity roots[2];
    EXPECT_OK(given->run,
              shoal_defer_instantiate(given->commands, original,
                                      &(shoal_spawn_desc){.count = count, .entities = roots}));
    count_event(given->run, EVENT_INSTANTIATE, 1);
    if (given->choice % 2 == 0) return SHOAL_OK;
    EXPECT_OK(given->run, link_to(given, given->subject, roots[0]));
    return shoal_defer_bulk_set_parent(given->commands, shoal_listed(roots, count), anchor(given));
}

bool order_something(scene *run, shoal_commands *commands, shoal_entity subject, uint64_t choice,
                     uint64_t digest) {
    static shoal_status (*const orders[])(const order *) = {
        add,           add,   remove_type, set,        set_another, enable,      destroy,  create,
        create_linked, spawn, in_bulk,     set_parent, set_parent,  instantiate, give_memo};
    const order given = {run, commands, subject, choice / LENGTH(orders), mix(digest, 3)};
    EXPECT_OK(run, orders[choice % LENGTH(orders)](&given));
    return orders[choice % LENGTH(orders)] == give_memo;
}
