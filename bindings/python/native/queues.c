/* A source of blobs and a worker for navigation, whose work Python does between updates. Each only
 * queues what the scene starts, and is used under the scene's guard. */
#include "handle.h"
#include "services.h"

extern type type_vista_scene, type_vista_source, type_vista_nav_worker;

/* Loads and jobs begin with their `user`, which links them. */
typedef struct queue {
    union {
        vista_source source;
        vista_nav_worker worker;
    } calls;
    void *waiting, *done;
} queue;

static void **next_of(void *item)
{
    return item;
}

static void append(void **list, void *item)
{
    while (*list)
        list = next_of(*list);
    *next_of(item) = NULL;
    *list = item;
}

static void *take_first(void **list)
{
    void *item = *list;
    if (item)
        *list = *next_of(item);
    return item;
}

static void close_queue(void *q)
{
    ((queue *)q)->waiting = ((queue *)q)->done = NULL;
}

static PyObject *new_queue(const type *of, queue given)
{
    queue *q = malloc(sizeof *q);
    if (!q)
        return PyErr_NoMemory();
    *q = given;
    *(of == &type_vista_source ? &q->calls.source.user : &q->calls.worker.user) = q;
    return handle_new(of, q, NULL, true);
}

/* Enters the scene's guard; NULL with an exception if it did not. */
static queue *enter(PyObject *scene, PyObject *given, const type *of)
{
    const handle *q = handle_from(given, of);
    return q && handle_from(scene, &type_vista_scene) && handle_enter((handle *)scene, false)
               ? q->pointer
               : NULL;
}

/* ---- Blobs ---------------------------------------------------------------------------------- */

static void start_load(void *q, vista_load *load)
{
    append(&((queue *)q)->waiting, load);
}

static vista_load *poll_load(void *q)
{
    return take_first(&((queue *)q)->done);
}

static void cancel_load(void *q, vista_load *load)
{
    void **link = &((queue *)q)->waiting;
    while (*link && *link != load)
        link = next_of(*link);
    if (*link)
        append(&((queue *)q)->done, take_first(link));
}

static PyObject *new_source(PyObject *module, PyObject *nothing)
{
    (void)module, (void)nothing;
    const vista_source source = {sizeof source, NULL,        start_load,
                                 poll_load,     cancel_load, .close = close_queue};
    return new_queue(&type_vista_source, (queue){.calls.source = source});
}

static PyObject *wanted_blobs(PyObject *module, PyObject *given)
{
    PyObject *scene, *source, *hashes = PyList_New(0);
    (void)module;
    const queue *q = hashes && PyArg_ParseTuple(given, "OO", &scene, &source)
                         ? enter(scene, source, &type_vista_source)
                         : NULL;
    bool is_listed = q;
    for (const vista_load *load = q ? q->waiting : NULL; load && is_listed; load = load->user) {
        PyObject *hash = PyLong_FromUnsignedLongLong(load->hash);
        is_listed = hash && PyList_Append(hashes, hash) == 0;
        Py_XDECREF(hash);
    }
    if (q)
        handle_leave((handle *)scene);
    if (!is_listed)
        Py_CLEAR(hashes);
    return hashes;
}

typedef struct answer {
    unsigned long long hash;
    const char *bytes; /* or why there are none */
    Py_ssize_t size;
    int is_stored, has_failed;
} answer;

static void finish_load(vista_load *load, const answer *a)
{
    void *buffer = NULL;
    if (a->has_failed) {
        vista_load_fail(load, a->bytes);
    } else if (a->is_stored) {
        vista_load_decode(load, a->bytes, (size_t)a->size);
    } else if ((size_t)a->size != load->size) {
        vista_load_fail(load, "the source gave a blob of the wrong size");
    } else if (!(buffer = vista_load_buffer(load))) {
        vista_load_fail(load, "out of memory");
    } else {
        memcpy(buffer, a->bytes, load->size);
        vista_load_finish(load);
    }
}

/* The load may have been cancelled, or finished by another thread, since it was wanted. */
static PyObject *deliver(PyObject *module, PyObject *given)
{
    PyObject *scene, *source;
    answer a;
    (void)module;
    if (!PyArg_ParseTuple(given, "OOKs#p", &scene, &source, &a.hash, &a.bytes, &a.size,
                          &a.is_stored))
        return NULL;
    a.has_failed = PyUnicode_Check(PyTuple_GetItem(given, 3));
    queue *q = enter(scene, source, &type_vista_source);
    if (!q)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    void **link = &q->waiting;
    while (*link && ((vista_load *)*link)->hash != a.hash)
        link = next_of(*link);
    vista_load *load = take_first(link);
    if (load) {
        finish_load(load, &a);
        append(&q->done, load);
    }
    PyEval_RestoreThread(thread);
    handle_leave((handle *)scene);
    Py_RETURN_NONE;
}

/* ---- Tiles of navigation -------------------------------------------------------------------- */

static void start_job(void *q, vista_nav_job *job)
{
    append(&((queue *)q)->waiting, job);
}

static vista_nav_job *poll_job(void *q)
{
    return take_first(&((queue *)q)->done);
}

static bool run_job(queue *q)
{
    vista_nav_job *job = take_first(&q->waiting);
    if (job) {
        vista_nav_job_run(job);
        append(&q->done, job);
    }
    return job;
}

static void run_all_jobs(void *q)
{
    while (run_job(q))
        continue;
}

static PyObject *new_nav_worker(PyObject *module, PyObject *nothing)
{
    (void)module, (void)nothing;
    const vista_nav_worker worker = {sizeof worker, .start = start_job, poll_job, run_all_jobs,
                                     close_queue};
    return new_queue(&type_vista_nav_worker, (queue){.calls.worker = worker});
}

static PyObject *run_nav_job(PyObject *module, PyObject *given)
{
    PyObject *scene, *worker;
    (void)module;
    queue *q = PyArg_ParseTuple(given, "OO", &scene, &worker)
                   ? enter(scene, worker, &type_vista_nav_worker)
                   : NULL;
    if (!q)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    const bool ran = run_job(q);
    PyEval_RestoreThread(thread);
    handle_leave((handle *)scene);
    return PyBool_FromLong(ran);
}

PyMethodDef queue_methods[] = {
    {"new_source", new_source, METH_NOARGS},    {"wanted_blobs", wanted_blobs, METH_VARARGS},
    {"deliver", deliver, METH_VARARGS},         {"new_nav_worker", new_nav_worker, METH_NOARGS},
    {"run_nav_job", run_nav_job, METH_VARARGS}, {NULL}};
