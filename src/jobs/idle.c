/* Where workers wait, and who is called to work. An idle worker spins on a flag of its own and then
 * sleeps on a condition of its own, so calling one disturbs no other. Whoever releases the mutex
 * calls one worker for each open seat that nobody is on the way to, but only a few: each of those
 * calls more when it has joined. So no thread spends long on waking others, they do not all reach
 * the mutex at once, and a job that ends early wakes fewer than it asked for. */
#include "jobs/graph.h"

#include "base/atomics.h"
#include "base/bits.h"

enum { MOST_CALLS = 4, PAUSES_BETWEEN_YIELDS = 64 };

/* Every shared job uses the world's thread and the first helper, so these two spin across the
 * serial work between a frame's jobs. A host's threads have other things to do. */
enum { SPIN_NANOSECONDS = 60000, LONG_SPIN_NANOSECONDS = 400000 };

static bool set_take(worker_set *set, uint32_t index) {
    const uint64_t bit = (uint64_t)1 << index % 64;
    const bool had = (set->words[index / 64] & bit) != 0;
    set->words[index / 64] &= ~bit;
    return had;
}

static void set_add(worker_set *set, uint32_t index) {
    set->words[index / 64] |= (uint64_t)1 << index % 64;
}

/* The lowest, so that small work keeps to the same few threads and their caches. 0 if none. */
static uint32_t set_first_helper(const worker_set *set) {
    for (uint32_t word = 0; word < WORKER_WORDS; word++) {
        const uint64_t helpers = word ? set->words[word] : set->words[0] & ~(uint64_t)1;
        if (helpers) return word * 64 + lowest_bit(helpers);
    }
    return 0;
}

/* Whether the worker slept, and so has yet to be woken. */
static bool call_worker(job_graph *graph, uint32_t index) {
    const bool slept = set_take(&graph->asleep, index);
    if (!slept && !set_take(&graph->spinning, index)) return false;
    graph->called += index != 0;
    ATOMIC_POKE(&graph->workers[index].called, true);
    return slept;
}

static bool wants_helpers(const job_graph *graph) {
    return graph->open_seats > graph->called || graph->stopping;
}

void graph_unlock(job_graph *graph) {
    uint32_t sleepers[MOST_CALLS + 1], count = 0;
    if (graph->job_ended && call_worker(graph, 0)) sleepers[count++] = 0;
    graph->job_ended = false;
    for (uint32_t calls = 0; calls < MOST_CALLS && wants_helpers(graph); calls++) {
        uint32_t index = set_first_helper(&graph->spinning);
        if (!index && !graph->host.start) index = set_first_helper(&graph->asleep);
        if (!index) break;
        if (call_worker(graph, index)) sleepers[count++] = index;
    }
    os_unlock(&graph->mutex);
    /* Waking is a system call, which would hold up everyone who needs the mutex. */
    for (uint32_t i = 0; i < count; i++) os_condition_wake(&graph->workers[sleepers[i]].wake);
}

job_worker *graph_call_absent(job_graph *graph) {
    /* Tasks that still spin cost nothing to start. */
    while (wants_helpers(graph) && set_first_helper(&graph->spinning))
        call_worker(graph, set_first_helper(&graph->spinning));
    const uint32_t index = wants_helpers(graph) ? set_first_helper(&graph->asleep) : 0;
    if (!index) return NULL;
    call_worker(graph, index);
    return &graph->workers[index];
}

bool graph_answer(job_graph *graph, job_worker *worker) {
    if (!ATOMIC_PEEK(&worker->called)) return false;
    ATOMIC_POKE(&worker->called, false);
    ASSERT(worker->index == 0 || graph->called > 0);
    graph->called -= worker->index != 0;
    return true;
}

void graph_retire(job_graph *graph, const job_worker *worker) {
    set_add(&graph->asleep, worker->index);
}

bool graph_spin(job_graph *graph, job_worker *worker) {
    const bool spins_long = worker->index == 0 || (worker->index == 1 && !graph->host.start);
    set_add(&graph->spinning, worker->index);
    graph_unlock(graph);
    uint64_t until = 0; /* Most waits end before the first look at the clock. */
    for (uint32_t spin = 1; !ATOMIC_PEEK(&worker->called); spin++) {
        spin_pause();
        if (spin % PAUSES_BETWEEN_YIELDS) continue;
        const uint64_t now = os_nanoseconds();
        if (!until) until = now + (spins_long ? LONG_SPIN_NANOSECONDS : SPIN_NANOSECONDS);
        if (now > until) break;
        os_yield();
    }
    os_lock(&graph->mutex);
    set_take(&graph->spinning, worker->index);
    return graph_answer(graph, worker);
}

void graph_idle(job_graph *graph, job_worker *worker) {
    if (graph_spin(graph, worker)) return;
    /* Others are called a few at a time, so work may have come without a call for this one. */
    if (worker->index != 0 && wants_helpers(graph)) return;
    graph_retire(graph, worker);
    while (!graph_answer(graph, worker)) os_condition_wait(&worker->wake, &graph->mutex);
}
