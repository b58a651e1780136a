#include "threading.h"

#include <process.h>
#include <windows.h>

bool shoal_monitor_init_(monitor *guard) {
    InitializeSRWLock((SRWLOCK *)&guard->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&guard->changed);
    return true;
}

void shoal_monitor_destroy_(monitor *guard) {
    (void)guard;
}

void shoal_monitor_lock_(monitor *guard) {
    AcquireSRWLockExclusive((SRWLOCK *)&guard->lock);
}

void shoal_monitor_unlock_(monitor *guard) {
    ReleaseSRWLockExclusive((SRWLOCK *)&guard->lock);
}

void shoal_monitor_wake_(monitor *guard) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&guard->changed);
}

void shoal_monitor_wait_(monitor *guard, double seconds) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&guard->changed, (SRWLOCK *)&guard->lock,
                              (DWORD)(seconds * 1000) + 1, 0);
}

double shoal_monitor_now_(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

static unsigned __stdcall run_delayed(void *argument) {
    const errand *delayed = argument;
    Sleep(STAGGER_MILLISECONDS);
    delayed->run(delayed->argument);
    return 0;
}

void shoal_run_staggered_(errand own, errand delayed) {
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, run_delayed, &delayed, 0, NULL);
    own.run(own.argument);
    if (!thread) return;
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}
