#include "table.h"

#define IS(status) (1U << SHOAL_ERROR_##status)
#define FAULT(member, flaw, statuses)                                                       \
    {                                                                                       \
#member, offsetof(arguments, member), sizeof(__typeof__(((arguments *)0)->member)), \
            FLAW_##flaw, statuses                                                           \
    }

#define POINTER(member) FAULT(member, NULL, IS(INVALID_ARGUMENT))
#define ENDED(member) \
    FAULT(member, STALE, IS(INVALID_HANDLE)), FAULT(member, FOREIGN, IS(INVALID_HANDLE))
#define OBJECT(member) POINTER(member), ENDED(member)
#define HANDLE(member) FAULT(member, NULL, IS(INVALID_HANDLE)), ENDED(member)
#define NUMBERED(member) \
    FAULT(member, NULL, IS(INVALID_HANDLE)), FAULT(member, HUGE, IS(INVALID_HANDLE))
#define ENTITY(member)                                                           \
    FAULT(member, NULL, IS(DEAD_ENTITY)), FAULT(member, STALE, IS(DEAD_ENTITY)), \
        FAULT(member, HUGE, IS(DEAD_ENTITY))

/* No status: it is never an error. */
const fault faults[] = {
    POINTER(world),
    POINTER(batch),
    FAULT(batch, STALE, IS(INVALID_HANDLE)),
    ENTITY(entity),
    ENTITY(parent),
    FAULT(placeholder, NULL, IS(PLACEHOLDER)),
    FAULT(placeholder, HUGE, IS(PLACEHOLDER)),
    NUMBERED(data),
    NUMBERED(shared),
    NUMBERED(resource),
    NUMBERED(list),
    NUMBERED(message),
    NUMBERED(relation),
    FAULT(value, NULL, IS(INVALID_HANDLE)),
    FAULT(value, HUGE, IS(WRONG_TYPE)),
    HANDLE(query),
    HANDLE(system),
    HANDLE(group),
    HANDLE(messenger),
    HANDLE(checkpoint),
    HANDLE(subscription),
    HANDLE(blob),
    HANDLE(mirror),
    HANDLE(watch),
    NUMBERED(instance),
    FAULT(job, NULL, 0),
    FAULT(job, HUGE, IS(INVALID_HANDLE)),
    OBJECT(commands),
    OBJECT(sender),
    OBJECT(scene),
    OBJECT(builder),
    POINTER(array),
    POINTER(buffer),
    POINTER(module),
    POINTER(encoder),
    POINTER(given),
    POINTER(name),
    POINTER(bytes),
    POINTER(out),
    POINTER(run),
    FAULT(size, NULL, IS(WRONG_TYPE)),
    FAULT(size, HUGE, IS(WRONG_TYPE)),
    FAULT(length, NULL, 0),
    FAULT(length, HUGE, IS(LIMIT)),
    FAULT(count, NULL, 0),
    FAULT(count, HUGE, IS(LIMIT)),
    FAULT(few, NULL, 0),
    FAULT(capacity, NULL, 0),
    FAULT(capacity, HUGE, 0),
    FAULT(term, HUGE, IS(UNDECLARED)),
    FAULT(index, HUGE, IS(INVALID_ARGUMENT)),
    FAULT(choice, HUGE, IS(INVALID_ARGUMENT)),
    FAULT(seconds, HUGE, IS(INVALID_ARGUMENT)),
};

const size_t fault_count = LENGTH(faults);
