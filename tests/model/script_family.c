/* A script's commands that set parents and copy subtrees. */
#include "hierarchy.h"
#include "script.h"

/* A starved run has no commands that fail, so that all its reports are about memory. */
static void add_adoption(script *list, command next) {
    model *run = list->run;
    const bool cycle = adoption_makes_cycle(run, next.parent);
    if (cycle && run->options.starve) return;
    script_add_targeted(list, next);
    if (cycle)
        script_expect_failure(list, SHOAL_ERROR_CYCLE);
    else if (!is_dead(run, next.parent))
        adopt_in_twin(run, next.parent);
}

static shoal_entity choose_script_parent(script *list) {
    return one_in(&list->run->dice, 3) ? script_choose_entity(list) : choose_parent(list->run);
}

void script_add_adoptions(script *list) {
    model *run = list->run;
    command next = {FORM_LISTED, .link = NO_LINK, .adopts = true};
    next.parent = choose_script_parent(list);
    const uint32_t form = roll(&run->dice, 4);
    if (form == 0) {
        next.form = FORM_SUBTREE;
        next.root = random_parent(run);
        run->target_count = reference_subtree(&run->state, next.root, run->targets);
    }
    const uint32_t count = run->target_count;
    if (count > LARGEST_ADOPTION) return;
    if (form < 2) {
        add_adoption(list, next);
        return;
    }
    next.form = FORM_SINGLE;
    run->target_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        run->targets[0] = run->targets[i];
        add_adoption(list, next);
        if (form == 2 && one_in(&run->dice, 3))
            next.parent = one_in(&run->dice, 2) ? run->targets[0] : choose_script_parent(list);
    }
}

void script_add_instances(script *list) {
    model *run = list->run;
    command next = {FORM_INSTANTIATE, .link = NO_LINK};
    next.root = one_in(&run->dice, 3) ? script_choose_entity(list) : random_parent(run);
    const bool alive = reference_find(&run->state, next.root);
    for (uint32_t repeats = 1 + roll(&run->dice, 4); repeats > 0; repeats--) {
        next.first = list->birth_count;
        next.count = choose_copy_count(run, next.root, 70);
        next.keeps_roots = alive && !one_in(&run->dice, 4);
        if (next.count == 0 || list->birth_count + next.count > MAX_BIRTHS) return;
        list->commands[list->count++] = next;
        list->skips += !alive;
        for (uint32_t i = 0; alive && i < next.count; i++) {
            const shoal_entity root = copy_in_twin(run, next.root);
            if (next.keeps_roots) list->births[list->birth_count++] = root;
        }
    }
}
