#include "base/os.h"

#include "base/os_windows.h"
#include <malloc.h>
#include <process.h>

_Static_assert(sizeof(CRITICAL_SECTION) <= sizeof(os_mutex), "a mutex is a critical section");
_Static_assert(sizeof(CONDITION_VARIABLE) <= sizeof(os_condition), "a condition is one pointer");

/* Locks are held for far less time than it takes to sleep and wake. */
enum { LOCK_SPINS = 1024 };

bool os_mutex_init(os_mutex *mutex) {
    return InitializeCriticalSectionEx((CRITICAL_SECTION *)mutex, LOCK_SPINS,
                                       CRITICAL_SECTION_NO_DEBUG_INFO) != 0;
}

void os_mutex_destroy(os_mutex *mutex) {
    DeleteCriticalSection((CRITICAL_SECTION *)mutex);
}

void os_lock(os_mutex *mutex) {
    EnterCriticalSection((CRITICAL_SECTION *)mutex);
}

void os_unlock(os_mutex *mutex) {
    LeaveCriticalSection((CRITICAL_SECTION *)mutex);
}

bool os_condition_init(os_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
    return true;
}

void os_condition_destroy(os_condition *condition) {
    (void)condition;
}

void os_condition_wait(os_condition *condition, os_mutex *mutex) {
    SleepConditionVariableCS((CONDITION_VARIABLE *)condition, (CRITICAL_SECTION *)mutex, INFINITE);
}

void os_condition_wake(os_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall thread_entry(void *argument) {
    os_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

/* The linker writes it into the program's header. */
size_t os_usual_stack_bytes(void) {
    const IMAGE_DOS_HEADER *program = (const void *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *headers = (const void *)((const char *)program + program->e_lfanew);
    return (size_t)headers->OptionalHeader.SizeOfStackReserve;
}

bool os_thread_start(os_thread *thread, size_t stack_bytes, void (*run)(void *argument),
                     void *argument) {
    thread->run = run;
    thread->argument = argument;
    thread->handle = _beginthreadex(NULL, (unsigned)stack_bytes, thread_entry, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void os_thread_join(os_thread *thread) {
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

os_thread_id os_this_thread(void) {
    return GetCurrentThreadId();
}

bool os_is_this_thread(os_thread_id id) {
    return id == GetCurrentThreadId();
}

void os_yield(void) {
    SwitchToThread();
}

uint64_t os_nanoseconds(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    const uint64_t ticks = (uint64_t)now.QuadPart;
    const uint64_t per_second = (uint64_t)frequency.QuadPart;
    /* In two parts, since ticks times a billion overflows within the hour. */
    return ticks / per_second * 1000000000U + ticks % per_second * 1000000000U / per_second;
}

/* Slabs come straight from the system, so that freeing one gives it back. */
void *os_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    if (size % OS_HUGE_PAGE == 0)
        return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return size <= SIZE_MAX / 2 ? _aligned_malloc(size, alignment) : NULL;
}

void os_free(void *pointer, size_t size, size_t alignment, void *context) {
    (void)alignment, (void)context;
    if (size % OS_HUGE_PAGE == 0) {
        VirtualFree(pointer, 0, MEM_RELEASE);
    } else {
        _aligned_free(pointer);
    }
}
