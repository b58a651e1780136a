/* threading.h for Windows. */
#ifndef SHOAL_THREADING_THREADING_WINDOWS_H
#define SHOAL_THREADING_THREADING_WINDOWS_H

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <process.h>
#include <windows.h>

struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};
#define STATIC_MONITOR \
    { SRWLOCK_INIT, CONDITION_VARIABLE_INIT }

struct side_thread {
    HANDLE handle;
    void *(*run)(void *);
    void *argument;
};

static inline bool monitor_init(monitor *guard) {
    InitializeSRWLock(&guard->lock);
    InitializeConditionVariable(&guard->changed);
    return true;
}

static inline void monitor_destroy(monitor *guard) {
    (void)guard;
}

static inline void monitor_lock(monitor *guard) {
    AcquireSRWLockExclusive(&guard->lock);
}

static inline void monitor_unlock(monitor *guard) {
    ReleaseSRWLockExclusive(&guard->lock);
}

static inline void monitor_wake(monitor *guard) {
    WakeAllConditionVariable(&guard->changed);
}

static inline void monitor_wait(monitor *guard) {
    SleepConditionVariableSRW(&guard->changed, &guard->lock, INFINITE, 0);
}

static inline void monitor_wait_for(monitor *guard, double seconds) {
    SleepConditionVariableSRW(&guard->changed, &guard->lock, (DWORD)(seconds * 1000) + 1, 0);
}

static inline unsigned __stdcall side_thread_enter(void *argument) {
    const side_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

static inline bool side_thread_start(side_thread *thread, void *(*run)(void *), void *argument) {
    *thread = (side_thread){.run = run, .argument = argument};
    /* The linker writes the default size into the program's header. */
    const IMAGE_DOS_HEADER *program = (const void *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *headers = (const void *)((const char *)program + program->e_lfanew);
    unsigned bytes = (unsigned)headers->OptionalHeader.SizeOfStackReserve;
    if (bytes < SIDE_THREAD_STACK_BYTES) bytes = SIDE_THREAD_STACK_BYTES;
    thread->handle = (HANDLE)_beginthreadex(NULL, bytes, side_thread_enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

static inline void side_thread_join(side_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static inline void sleep_milliseconds(unsigned milliseconds) {
    Sleep(milliseconds);
}

static inline double seconds_now(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

#endif
