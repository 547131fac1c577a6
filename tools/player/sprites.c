#include "tools/player/sprites.h"

#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
static const char vertex_main[] = GLSL(
    uniform mat4 to_clip;
    uniform vec3 origin, right, up; /* from the eye */
    uniform float haze_metres;
    out vec2 uv;
    flat out vec4 tint;
    flat out float glow;

    void main()
    {
        vista_corner corner = vista_particle_corner();
        vec3 center = origin + corner.center;
        uv = corner.uv;
        tint = vec4(corner.color.rgb, corner.color.a * exp(-length(center) / haze_metres));
        glow = corner.glow;
        gl_Position = to_clip * vec4(center + right * corner.offset.x + up * corner.offset.y, 1.0);
    });

/* Premultiplied, so that one blend function both covers and adds. */
static const char fragment_shader[] = GLSL(
    in vec2 uv;
    flat in vec4 tint;
    flat in float glow;
    uniform sampler2D map;
    uniform bool textured;
    out vec4 pixel;

    void main()
    {
        float disc = 1.0 - smoothstep(0.0, 0.5, distance(uv, vec2(0.5)));
        vec4 color = tint * (textured ? texture(map, uv) : vec4(1.0, 1.0, 1.0, disc));
        pixel = vec4(pow(color.rgb, vec3(1.0 / 2.2)), 1.0 - glow) * color.a;
    });
/* clang-format on */

typedef struct emitter_upload {
    uint32_t generation;
    GLuint vertex_array, buffer;
    bool is_listed;
} emitter_upload;

typedef struct texture_upload {
    uint64_t hash;
    GLuint texture;
    bool is_listed;
} texture_upload;

struct sprites {
    GLuint program;
    const vista_particle_frame *frame;
    emitter_upload *emitters; /* by slot */
    texture_upload *textures;
    size_t emitter_count, texture_count, texture_capacity;
};

sprites *sprites_create(vista_error *error)
{
    char vertex_shader[8192];
    snprintf(vertex_shader, sizeof vertex_shader, "%s%s", vista_particle_glsl(), vertex_main);
    const GLuint program = renderer_program("", vertex_shader, fragment_shader, error);
    sprites *s = program ? calloc(1, sizeof *s) : NULL;
    if (program && !s)
        player_fail_memory(error);
    if (s)
        s->program = program;
    return s;
}

static void free_emitter(emitter_upload *u)
{
    glDeleteVertexArrays(1, &u->vertex_array);
    glDeleteBuffers(1, &u->buffer);
    *u = (emitter_upload){0};
}

static void free_unlisted(sprites *s)
{
    for (size_t i = 0; i < s->emitter_count; i++) {
        emitter_upload *u = &s->emitters[i];
        if (u->buffer && !u->is_listed)
            free_emitter(u);
        u->is_listed = false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->texture_count; i++) {
        const texture_upload *u = &s->textures[i];
        if (u->is_listed)
            s->textures[kept++] = (texture_upload){u->hash, u->texture};
        else
            glDeleteTextures(1, &u->texture);
    }
    s->texture_count = kept;
}

void sprites_destroy(sprites *s)
{
    if (!s)
        return;
    free_unlisted(s);
    free(s->emitters);
    free(s->textures);
    glDeleteProgram(s->program);
    free(s);
}

static void create_emitter(const sprites *s, const vista_particle_draw *draw, emitter_upload *u)
{
    free_emitter(u);
    u->generation = draw->emitter.generation;
    glGenVertexArrays(1, &u->vertex_array);
    glGenBuffers(1, &u->buffer);
    glBindVertexArray(u->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, u->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(float) * draw->float_count, NULL,
                 GL_DYNAMIC_DRAW);
    for (int field = 0; field < VISTA_PARTICLE_FIELDS; field++) {
        char name[32];
        snprintf(name, sizeof name, "vista_field%d", field);
        const GLuint at = (GLuint)glGetAttribLocation(s->program, name);
        glVertexAttribPointer(at, 1, GL_FLOAT, GL_FALSE,
                              (GLsizei)(sizeof(float) * draw->particle_step),
                              buffer_offset(sizeof(float) * field * draw->field_step));
        glVertexAttribDivisor(at, 1);
        glEnableVertexAttribArray(at);
    }
}

static bool upload_emitter(sprites *s, const vista_particle_draw *draw)
{
    emitter_upload *emitters =
        player_grow(s->emitters, &s->emitter_count, draw->emitter.slot + 1, sizeof *emitters);
    if (!emitters)
        return false;
    s->emitters = emitters;
    emitter_upload *u = &emitters[draw->emitter.slot];
    if (u->generation != draw->emitter.generation)
        create_emitter(s, draw, u);
    u->is_listed = true;
    glBindBuffer(GL_ARRAY_BUFFER, u->buffer);
    for (const uint32_t *pair = draw->changes; pair < draw->changes + 2 * draw->change_count;
         pair += 2)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)sizeof(float) * pair[0],
                        (GLsizeiptr)sizeof(float) * pair[1], draw->floats + pair[0]);
    return true;
}

static texture_upload *find_texture(const sprites *s, uint64_t hash)
{
    for (size_t i = 0; i < s->texture_count; i++)
        if (s->textures[i].hash == hash)
            return &s->textures[i];
    return NULL;
}

static bool upload_texture(sprites *s, const vista_particle_draw *draw)
{
    texture_upload *u = find_texture(s, draw->texture_hash);
    if (!u) {
        texture_upload *textures =
            player_grow(s->textures, &s->texture_capacity, s->texture_count + 1, sizeof *textures);
        if (!textures)
            return false;
        s->textures = textures;
        u = &textures[s->texture_count++];
        *u = (texture_upload){draw->texture_hash};
        glGenTextures(1, &u->texture);
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, u->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)draw->texture->width,
                     (GLsizei)draw->texture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     draw->texture->data);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    u->is_listed = true;
    return true;
}

bool sprites_take_frame(sprites *s, const vista_particle_frame *frame)
{
    bool whole = true;
    for (uint32_t i = 0; whole && i < frame->draw_count; i++) {
        const vista_particle_draw *draw = frame->draws[i];
        whole = upload_emitter(s, draw) && (!draw->texture || upload_texture(s, draw));
    }
    free_unlisted(s);
    s->frame = whole ? frame : NULL;
    return whole;
}

static void set_vector(const sprites *s, const char *name, vec3 v)
{
    glUniform3f(glGetUniformLocation(s->program, name), (float)v.x, (float)v.y, (float)v.z);
}

static void draw_emitter(const sprites *s, const vista_particle_draw *draw, const double eye[3])
{
    set_vector(s, "origin", vec3_between(eye, draw->origin));
    glUniform4fv(glGetUniformLocation(s->program, "vista_uniforms"), (GLsizei)draw->uniform_count,
                 draw->uniforms);
    glUniform1i(glGetUniformLocation(s->program, "textured"), draw->texture != NULL);
    glBindTexture(GL_TEXTURE_2D, draw->texture ? find_texture(s, draw->texture_hash)->texture : 0);
    glBindVertexArray(s->emitters[draw->emitter.slot].vertex_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)draw->count);
}

void sprites_draw(const sprites *s, const look *l)
{
    if (!s->frame || !s->frame->draw_count)
        return;
    const vec3 forward = vec3_normalize(vec3_of(l->camera.forward));
    const vec3 right = vec3_normalize(vec3_cross(forward, vec3_of(l->camera.up)));
    float to_clip[16];
    renderer_matrix(&l->camera, l->camera.position, to_clip);
    glUseProgram(s->program);
    glUniformMatrix4fv(glGetUniformLocation(s->program, "to_clip"), 1, GL_FALSE, to_clip);
    glUniform1f(glGetUniformLocation(s->program, "haze_metres"), l->haze_metres);
    set_vector(s, "right", right);
    set_vector(s, "up", vec3_cross(right, forward));
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    for (uint32_t i = 0; i < s->frame->draw_count; i++)
        if (s->frame->draws[i]->views >> MAIN_VIEW & 1)
            draw_emitter(s, s->frame->draws[i], l->camera.position);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
