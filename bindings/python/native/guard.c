#include "guard.h"

typedef struct waiter {
    PyThread_type_lock turn;
    bool is_shared;
    struct waiter *next;
} waiter;

static bool try_to_enter(guard *g, bool is_shared)
{
    if (g->holders && !(is_shared && g->is_shared))
        return false;
    g->holders++;
    g->is_shared = is_shared;
    return true;
}

bool guard_enter(guard *g, bool is_shared)
{
    if (!g->first && try_to_enter(g, is_shared))
        return true;
    /* At exit the holder is a daemon thread, which will never run again. */
    waiter me = {Py_IsInitialized() ? PyThread_allocate_lock() : NULL, is_shared};
    if (!me.turn)
        return false;
    PyThread_acquire_lock(me.turn, WAIT_LOCK);
    *(g->first ? &g->last->next : &g->first) = &me;
    g->last = &me;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(me.turn, WAIT_LOCK);
    PyEval_RestoreThread(thread);
    PyThread_release_lock(me.turn);
    PyThread_free_lock(me.turn);
    return true; /* NOLINT(clang-analyzer-core.StackAddressEscape): guard_leave has unlisted it */
}

void guard_leave(guard *g)
{
    g->holders--;
    while (g->first && try_to_enter(g, g->first->is_shared)) {
        const waiter *next = g->first;
        g->first = next->next;
        PyThread_release_lock(next->turn);
    }
}
