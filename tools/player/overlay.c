#include "tools/player/overlay.h"

#include <stb_easy_font.h>
#include <stdio.h>
#include <string.h>

enum { LINE_HEIGHT = 12, MAX_DEPTH = 5, MAX_TRACKS = 4, MAX_QUADS = 4096 };

vista_status overlay_create(overlay *o, vista_error *error)
{
    /* clang-format off */
    *o = (overlay){renderer_program("", 
        GLSL(layout(location = 0) in vec3 position; layout(location = 1) in vec4 color; uniform mat4 to_clip; out vec4 tint;
             void main() { tint = color; gl_Position = to_clip * vec4(position, 1.0); }),
        GLSL(in vec4 tint; out vec4 pixel; void main() { pixel = tint; }), error)};
    /* clang-format on */
    glGenVertexArrays(1, &o->vertex_array);
    glGenBuffers(1, &o->buffer);
    glBindVertexArray(o->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, o->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vista_line_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vista_line_vertex),
                          buffer_offset(offsetof(vista_line_vertex, color)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return o->program ? VISTA_OK : VISTA_ERROR_IO;
}

void overlay_destroy(overlay *o)
{
    glDeleteProgram(o->program);
    glDeleteVertexArrays(1, &o->vertex_array);
    glDeleteBuffers(1, &o->buffer);
    free(o->vertices);
}

static bool reserve(overlay *o, size_t count)
{
    vista_line_vertex *vertices = player_grow(o->vertices, &o->capacity, count, sizeof *vertices);
    if (vertices)
        o->vertices = vertices;
    return vertices != NULL;
}

static void flush(overlay *o, GLenum kind, const float matrix[16])
{
    glUseProgram(o->program);
    glUniformMatrix4fv(glGetUniformLocation(o->program, "to_clip"), 1, GL_FALSE, matrix);
    glBindVertexArray(o->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, o->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(o->count * sizeof(vista_line_vertex)), o->vertices,
                 GL_STREAM_DRAW);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(kind, 0, (GLsizei)o->count);
    glDisable(GL_BLEND);
    o->count = 0;
}

void overlay_draw_lines(overlay *o, const vista_scene *scene, const vista_view *camera)
{
    const size_t count = vista_lines_read(scene, camera, camera->position, NULL, 0);
    float matrix[16];
    if (!count || !reserve(o, count))
        return;
    o->count = vista_lines_read(scene, camera, camera->position, o->vertices, count);
    renderer_matrix(camera, camera->position, matrix);
    flush(o, GL_LINES, matrix);
}

/* Pixels count from the top left. */
static void flush_pixels(overlay *o)
{
    flush(o, GL_TRIANGLES,
          (float[16]){[0] = 2.f / (float)o->width,
                      [5] = -2.f / (float)o->height,
                      [12] = -1,
                      [13] = 1,
                      [15] = 1});
}

static void add_rectangle(overlay *o, float left, float top, float right, float bottom,
                          uint32_t color)
{
    static const int corners[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < 6 && reserve(o, o->count + 6); i++)
        o->vertices[o->count++] =
            (vista_line_vertex){{corners[i] & 1 ? right : left, corners[i] & 2 ? bottom : top},
                                {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                                 (uint8_t)(color >> 8), (uint8_t)color}};
}

/* The font has ASCII alone. Returns the text's width. */
static float add_text(overlay *o, float left, float top, const char *text, size_t length,
                      bool backed)
{
    static vista_line_vertex quads[4 * MAX_QUADS];
    char plain[200];
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < sizeof plain; i++)
        if ((text[i] & 0xc0) != 0x80)
            plain[kept++] = text[i] >= ' ' && text[i] <= '~' ? text[i] : '?';
    plain[kept] = '\0';
    const float width = (float)stb_easy_font_width(plain);
    if (backed)
        add_rectangle(o, left - 3, top - 2, left + width + 2, top + LINE_HEIGHT - 2, 0x000000a0);
    const int count = stb_easy_font_print(left, top, plain, NULL, quads, sizeof quads);
    for (const vista_line_vertex *quad = quads; quad < quads + 4 * count; quad += 4)
        add_rectangle(o, quad[0].position[0], quad[0].position[1], quad[2].position[0],
                      quad[2].position[1], 0xffffffff);
    return width;
}

static void draw_rows(overlay *o, int top, const char *text)
{
    for (int row = 0; *text; row++) {
        const size_t length = strcspn(text, "\n");
        add_text(o, 6, (float)(top + row * LINE_HEIGHT), text, length, true);
        text += length + (text[length] != '\0');
    }
    flush_pixels(o);
}

void overlay_draw_text(overlay *o, const char *text)
{
    draw_rows(o, 6, text);
}

void overlay_draw_caption(overlay *o, const char *text)
{
    int top = o->height;
    for (const char *c = text; *c; c++)
        top -= *c == '\n' ? LINE_HEIGHT : 0;
    draw_rows(o, top, text);
}

void overlay_draw_sight(overlay *o)
{
    const float x = (float)o->width / 2, y = (float)o->height / 2;
    add_rectangle(o, x - 6, y - 1, x + 6, y + 1, 0xffffffc0);
    add_rectangle(o, x - 1, y - 6, x + 1, y + 6, 0xffffffc0);
    flush_pixels(o);
}

typedef struct flames {
    overlay *overlay;
    double from, to;
    /* Of each track, the starts of the zones that the next may lie within. */
    double starts[MAX_TRACKS][MAX_DEPTH];
    int depths[MAX_TRACKS];
} flames;

/* A shade of red or orange, from the name's FNV-1a hash. */
static uint32_t flame_color(const char *name)
{
    uint32_t hash = 0x84222325;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)*name) * 0x1b3;
    return (hash & 0x3f7f3f00) + 0x800000e0;
}

static void add_flame(void *user, const vista_timed_zone *zone)
{
    flames *f = user;
    const uint32_t track = zone->track < MAX_TRACKS ? zone->track : MAX_TRACKS - 1;
    int *depth = &f->depths[track];
    while (*depth > 0 && zone->start < f->starts[track][*depth - 1])
        --*depth;
    if (zone->start > f->to || *depth == MAX_DEPTH)
        return;
    /* From the bottom: the GPU, the main thread, and two rows for each of the others. */
    static const int first_rows[MAX_TRACKS] = {0, 1, 1 + MAX_DEPTH, 3 + MAX_DEPTH};
    const double scale = f->overlay->width / (f->to - f->from);
    const float left = (float)(fmax(zone->start - f->from, 0) * scale),
                right = (float)((zone->end - f->from) * scale);
    const float top = (float)(f->overlay->height - LINE_HEIGHT * (first_rows[track] + *depth + 1));
    char label[80];
    snprintf(label, sizeof label, "%s %.2f ms", zone->name, (zone->end - zone->start) * 1000);
    add_rectangle(f->overlay, left, top, fmaxf(right - 1, left + 1), top + LINE_HEIGHT - 1,
                  flame_color(zone->name));
    if (right - left > 6.f * (float)strlen(label))
        add_text(f->overlay, left + 2, top + 2, label, strlen(label), false);
    f->starts[track][(*depth)++] = zone->start;
}

void overlay_draw_flames(overlay *o, vista_profiler *profiler, double from, double to)
{
    vista_profiler_visit(profiler, from, add_flame, &(flames){o, from, to});
    flush_pixels(o);
}
