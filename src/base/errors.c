#include "base/errors.h"

#include "base/atomics.h"
#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 1024, PREFIX_BYTES = 256 };

const char *shoal_status_name(shoal_status status) {
    switch (status) {
    case SHOAL_OK: return "ok";
    case SHOAL_ERROR_OUT_OF_MEMORY: return "out of memory";
    case SHOAL_ERROR_INVALID_ARGUMENT: return "invalid argument";
    case SHOAL_ERROR_INVALID_HANDLE: return "invalid handle";
    case SHOAL_ERROR_LIMIT: return "limit passed";
    case SHOAL_ERROR_DEAD_ENTITY: return "dead entity";
    case SHOAL_ERROR_MISSING_COMPONENT: return "missing component";
    case SHOAL_ERROR_WRONG_KIND: return "wrong kind";
    case SHOAL_ERROR_WRONG_TYPE: return "wrong type";
    case SHOAL_ERROR_LAYOUT_CHANGED: return "layout changed";
    case SHOAL_ERROR_ITERATING: return "change during iteration";
    case SHOAL_ERROR_BUSY: return "world busy";
    case SHOAL_ERROR_UNDECLARED: return "undeclared access";
    case SHOAL_ERROR_READ_ONLY: return "read only";
    case SHOAL_ERROR_UNSAFE_PARALLEL: return "unsafe in parallel";
    case SHOAL_ERROR_PLACEHOLDER: return "misplaced placeholder";
    case SHOAL_ERROR_CYCLE: return "cycle";
    case SHOAL_ERROR_THREAD: return "thread failed";
    case SHOAL_ERROR_CORRUPT: return "corrupt";
    case SHOAL_ERROR_IO: return "file error";
    case SHOAL_ERROR_TRUNCATED: return "truncated save";
    case SHOAL_ERROR_DAMAGED: return "damaged save";
    case SHOAL_ERROR_NEWER_FORMAT: return "newer format";
    case SHOAL_ERROR_MIGRATION: return "migration failed";
    case SHOAL_ERROR_CANCELLED: return "cancelled";
    }
    return "unknown status";
}

bool error_sink_init(error_sink *sink, const shoal_world_desc *desc, memory *heap) {
    sink->report = desc->on_error;
    sink->context = desc->error_context;
    sink->memory = heap;
    return os_mutex_init(&sink->mutex);
}

void error_sink_destroy(error_sink *sink) {
    os_mutex_destroy(&sink->mutex);
}

void error_deliver(shoal_error_function *report, void *context, shoal_status status,
                   const char *message) {
    if (report) {
        report(&(shoal_error){.status = status, .message = message}, context);
    } else {
        (void)fprintf(stderr, "shoal: %s: %s\n", shoal_status_name(status), message);
    }
}

bool error_sink_is_inside(error_sink *sink) {
    os_lock(&sink->mutex);
    const bool inside = sink->depth != 0;
    os_unlock(&sink->mutex);
    return inside;
}

/* The callback hears of its own misuse once, or one that always errs would never return. */
static void deliver_to_sink(error_sink *sink, shoal_status status, const char *message) {
    os_lock(&sink->mutex);
    const bool outermost = ++sink->depth == 1;
    if (outermost) ATOMIC_POKE(&sink->last_status, (uint32_t)status);
    if (outermost && sink->busy) ATOMIC_ADD(sink->busy, BUSY_REPORTING);
    if (sink->depth <= 2) error_deliver(sink->report, sink->context, status, message);
    if (outermost && sink->busy) ATOMIC_SUBTRACT(sink->busy, BUSY_REPORTING);
    sink->depth--;
    os_unlock(&sink->mutex);
}

void error_report(const call_site *site, shoal_status status, const char *format, ...) {
    if (site->quiet) return;
    char message[MESSAGE_BYTES];
    const char *system = site->system;
    if (!system && site->sink) system = ATOMIC_PEEK(&site->sink->exclusive_system);
    if (system) {
        (void)snprintf(message, PREFIX_BYTES, "%s in system '%s': ", site->call, system);
    } else {
        (void)snprintf(message, PREFIX_BYTES, "%s: ", site->call);
    }
    const size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);

    uint32_t none = SHOAL_OK;
    if (site->first_status) ATOMIC_REPLACE(site->first_status, &none, (uint32_t)status);
    if (!site->sink) {
        error_deliver(NULL, NULL, status, message);
        return;
    }
    deliver_to_sink(site->sink, status, message);
}

void error_report_memory(const call_site *site) {
    if (site->quiet) return;
    const memory *heap = site->sink->memory;
    const unsigned long long used = ATOMIC_PEEK(&heap->used);
    if (ATOMIC_PEEK(&heap->cap_refused)) {
        error_report(site, SHOAL_ERROR_OUT_OF_MEMORY,
                     "the world holds %llu bytes and its cap is %llu; destroy entities and trim, "
                     "or raise memory_cap",
                     used, (unsigned long long)heap->cap);
    } else {
        error_report(
            site, SHOAL_ERROR_OUT_OF_MEMORY,
            "the allocator refused while the world held %llu bytes; free memory and try again",
            used);
    }
}
