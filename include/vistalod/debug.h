/* Debug tools, as data that any renderer can draw: a log, an overlay, lines and profiling zones.
 * They share the scene's rules for threads, zones aside. docs/debugging.md shows them in use. */
#ifndef VISTALOD_DEBUG_H
#define VISTALOD_DEBUG_H

#include "draw.h"

/* ---- The log and the overlay ---------------------------------------------------------------- */

typedef enum vista_log_level { VISTA_LOG_INFO, VISTA_LOG_WARNING, VISTA_LOG_ERROR } vista_log_level;

/* It receives each line, the scene's own and yours. The strings last for the call. NULL removes it.
 */
typedef void vista_log_callback(void *user, const char *subsystem, vista_log_level level,
                                const char *text);
VISTA_API void vista_log_set_callback(vista_scene *scene, vista_log_callback *callback, void *user);
VISTA_API void vista_log(vista_scene *scene, const char *subsystem, vista_log_level level,
                         const char *text);

/* The LOD stats in `language`, the pager's and the budget's, and then the log's lines of the last
 * five seconds. Returns the length of the whole text, as snprintf does. It is empty while debug is
 * off. */
VISTA_API size_t vista_overlay_text(const vista_scene *scene, const char *language, char *text,
                                    size_t size);

/* ---- Lines ---------------------------------------------------------------------------------- */

enum { VISTA_MAX_LINES = 1 << 22 }; /* in one buffer */

/* A buffer of lines. All zero is none. */
typedef struct vista_lines {
    uint32_t slot, generation;
} vista_lines;

/* Camera space is in metres from the eye: X right, Y up, and -Z ahead. */
typedef enum vista_space { VISTA_SPACE_WORLD, VISTA_SPACE_CAMERA } vista_space;

VISTA_API vista_status vista_lines_create(vista_scene *scene, vista_space space, vista_lines *lines,
                                          vista_error *error);
VISTA_API vista_status vista_lines_clear(vista_scene *scene, vista_lines lines, vista_error *error);
VISTA_API vista_status vista_lines_destroy(vista_scene *scene, vista_lines lines,
                                           vista_error *error);

/* Colours are 0xRRGGBBAA, in sRGB. */
VISTA_API vista_status vista_lines_add(vista_scene *scene, vista_lines lines, const double from[3],
                                       const double to[3], uint32_t from_color, uint32_t to_color,
                                       vista_error *error);

/* As of the last update: the box of each tile that view `index` draws, coloured by level; and that
 * view's frustum, as far as `length` metres. */
VISTA_API vista_status vista_lines_add_tiles(vista_scene *scene, vista_lines lines, uint32_t index,
                                             vista_error *error);
VISTA_API vista_status vista_lines_add_frustum(vista_scene *scene, vista_lines lines,
                                               uint32_t index, double length, uint32_t color,
                                               vista_error *error);

/* The colour of a level of a tile or a model. */
VISTA_API uint32_t vista_level_color(int32_t level);

/* This layout never changes. */
typedef struct vista_line_vertex {
    float position[3];
    uint8_t color[4];
} vista_line_vertex;

/* Returns how many vertices all buffers have, two to a line, and writes them if they all fit. They
 * are relative to `origin`, and camera space is that of `camera`. There are none while debug is
 * off. */
VISTA_API size_t vista_lines_read(const vista_scene *scene, const vista_view *camera,
                                  const double origin[3], vista_line_vertex *vertices,
                                  size_t capacity);

/* ---- Profiling zones ------------------------------------------------------------------------ */

/* A stretch of one thread's time. The scene's are in the batches "update" and "load". */
typedef struct vista_zone {
    const char *name; /* NULL if its batch was off; it must outlast the profiler */
    double start;
    uint32_t batch, reserved[3];
} vista_zone;

enum { VISTA_BATCH_UPDATE, VISTA_BATCH_LOAD };

/* Both are called on the scene's thread, and on those that load and cull. */
typedef struct vista_zone_sink {
    uint32_t size;
    void *user;
    vista_zone (*begin)(void *user, uint32_t batch, const char *name);
    void (*end)(void *user, const vista_zone *zone); /* only if it has a name */
} vista_zone_sink;
#define VISTA_ZONE_SINK_INIT VISTA_INIT(vista_zone_sink)

/* `sink`, which may be NULL, is not copied and must outlast the scene. profiler.h has one. */
VISTA_API void vista_scene_set_zone_sink(vista_scene *scene, const vista_zone_sink *sink);

#endif
