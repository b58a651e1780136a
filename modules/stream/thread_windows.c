#include "thread.h"

#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *argument) {
    stream_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool shoal_thread_start(stream_thread *thread, void *(*run)(void *), void *argument) {
    *thread = (stream_thread){.run = run, .argument = argument};
    InitializeSRWLock((SRWLOCK *)&thread->mutex);
    InitializeConditionVariable((CONDITION_VARIABLE *)&thread->changed);
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void shoal_thread_join(stream_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void shoal_thread_lock(stream_thread *thread) {
    AcquireSRWLockExclusive((SRWLOCK *)&thread->mutex);
}

void shoal_thread_unlock(stream_thread *thread) {
    ReleaseSRWLockExclusive((SRWLOCK *)&thread->mutex);
}

void shoal_thread_sleep(stream_thread *thread) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&thread->changed, (SRWLOCK *)&thread->mutex,
                              INFINITE, 0);
}

void shoal_thread_wake(stream_thread *thread) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&thread->changed);
}

double shoal_thread_seconds(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
