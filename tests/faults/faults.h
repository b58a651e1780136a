/* Makes calls to the operating system fail. The linker sends them here, by --wrap. */
#ifndef TESTS_FAULTS_FAULTS_H
#define TESTS_FAULTS_FAULTS_H

#include <stdbool.h>

typedef enum SystemCall {
    CALL_NONE,
    CALL_READ,
    CALL_WRITE,
    CALL_SYNC,
    CALL_CLOSE,
    CALL_RENAME,
    CALL_THREAD,
    CALL_MUTEX,
    CALL_CONDITION
} SystemCall;

typedef struct Fault {
    SystemCall call;
    unsigned granted;    /* So many of those succeed; then one fails. */
    int error;           /* Zero makes the file end at that read. */
    unsigned most_bytes; /* If not zero, every read and write is cut to this. */
} Fault;

/* Only while no other thread makes such calls. */
void fault_begin(Fault fault);

/* Whether a call failed. */
bool fault_end(void);

#endif
