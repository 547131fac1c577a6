/* Errors, memory and the conventions that every other header follows.
 *
 * - Lengths are metres, times seconds and angles degrees. Space is right-handed with +Y up.
 *   A coordinate is at most 1e15 m from the origin.
 * - A call that can fail takes a vista_error last. It may be NULL, and is written only on failure.
 *   A failed call changes nothing.
 * - A struct that you fill starts with `size`. Begin with its _INIT macro, which sets the size;
 *   fields left at zero take their defaults.
 * - A struct that the library fills is reached through a pointer and may gain fields at its end.
 * - Strings are UTF-8. The library copies those that it keeps.
 */
#ifndef VISTALOD_BASE_H
#define VISTALOD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VISTA_VERSION "0.1.0"

#ifdef __cplusplus
#define VISTA_LINKAGE extern "C"
#else
#define VISTA_LINKAGE extern
#endif

#if defined(VISTA_BUILDING_DLL)
#define VISTA_API VISTA_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VISTA_API VISTA_LINKAGE __attribute__((visibility("default")))
#else
#define VISTA_API VISTA_LINKAGE
#endif

/* The library's VISTA_VERSION, which in a shared library may be newer than the headers'. */
VISTA_API const char *vista_version(void);

typedef enum vista_status {
    VISTA_OK = 0,
    VISTA_ERROR_ARGUMENT,  /* a value of the wrong type or out of its range */
    VISTA_ERROR_NOT_FOUND, /* an unknown name, or a stale id */
    VISTA_ERROR_DUPLICATE, /* a name or id that is already taken */
    VISTA_ERROR_MEMORY,
    VISTA_ERROR_IO,
    VISTA_ERROR_FORMAT, /* a damaged or foreign file */
    VISTA_ERROR_LIMIT,  /* past a stated limit or a cap */
    VISTA_ERROR_STOPPED /* at the caller's request */
} vista_status;

typedef struct vista_error {
    vista_status status;
    char message[1024];   /* one line that names the place and the cause */
    uint32_t reserved[7]; /* room to grow */
} vista_error;

/* Replaces malloc and free. Give both functions; an arena's `release` may do nothing. Blocks must
 * be aligned to 16 bytes, and both must be safe to call from the threads that load and cull. */
typedef struct vista_allocator {
    uint32_t size;
    void *user;
    void *(*allocate)(void *user, size_t bytes); /* NULL when there is no memory */
    void (*release)(void *user, void *block);
} vista_allocator;

/* clang-format off */
#ifdef __cplusplus
extern "C++" template <class T> inline T vista_sized() { T made = T(); made.size = sizeof made; return made; }
#define VISTA_INIT(type) vista_sized<type>()
#else
#define VISTA_INIT(type) {.size = sizeof(type)}
#endif
/* clang-format on */
#define VISTA_ALLOCATOR_INIT VISTA_INIT(vista_allocator)

typedef enum vista_simd {
    VISTA_SIMD_BEST, /* the widest that this CPU has */
    VISTA_SIMD_SCALAR,
    VISTA_SIMD_SSE4,
    VISTA_SIMD_AVX2,
    VISTA_SIMD_NEON,
    VISTA_SIMD_WASM
} vista_simd;

enum { VISTA_MAX_VIEWS = 8, VISTA_MAX_LEVELS = 8 };

#define VISTA_NONE UINT32_MAX /* in place of an index */

typedef struct vista_box {
    double min[3], max[3];
} vista_box;

#endif
