#include "tools/player/player.h"

#include <SDL.h>
#include <string.h>

#include "tools/player/uploads.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const vista_status status = (call);                                                        \
        if (status != VISTA_OK)                                                                    \
            return status;                                                                         \
    } while (0)

enum { FINE_SAMPLES = 4 };
static const float NEAR_METRES = 0.5f, NEAR_METRES_ON_FOOT = 0.25f;
static const char *const pass_names[PLAYER_PASSES] = {"shadow map", "picture"};

static GLuint create_target(const player *p, GLsizei samples)
{
    GLuint target, buffers[2];
    glGenFramebuffers(1, &target);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    for (int depth = 0; depth < 2; depth++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[depth]);
        glRenderbufferStorageMultisample(
            GL_RENDERBUFFER, samples, depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, p->width, p->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[depth]);
    }
    return target;
}

static SDL_Window *create_window(const player *p, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    return SDL_CreateWindow("Vistalod", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, p->width,
                            p->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
}

static vista_status open_window(player *p, vista_error *error)
{
    const int major = p->clusters ? 4 : 3;
    if (p->offscreen)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return player_fail(error, VISTA_ERROR_IO, "there is no display (%s); try --offscreen",
                           SDL_GetError());
    if (!p->offscreen && !strcmp(SDL_GetCurrentVideoDriver(), "offscreen"))
        return player_fail(error, VISTA_ERROR_IO, "there is no display; try --offscreen");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    p->window = p->is_fine && !p->offscreen ? create_window(p, FINE_SAMPLES) : NULL;
    p->window = p->window ? p->window : create_window(p, 0);
    p->context = p->window ? SDL_GL_CreateContext(p->window) : NULL;
    if (!p->context)
        return player_fail(error, VISTA_ERROR_IO, "OpenGL %d.3 is not available: %s", major,
                           SDL_GetError());
    SDL_GL_SetSwapInterval(!p->offscreen);
    if (p->offscreen) {
        p->resolved = create_target(p, 0);
        p->target = p->is_fine ? create_target(p, FINE_SAMPLES) : p->resolved;
    }
    return VISTA_OK;
}

static vista_status ask_for_textures(vista_scene *scene, vista_error *error)
{
    TRY(vista_scene_set(scene, "textures.mips", VISTA_BOOL(true), error));
    return vista_scene_set(scene, "textures.compression", VISTA_STRING(upload_compression()),
                           error);
}

vista_status player_open(player *p, vista_error *error)
{
    if (!(p->profiler = vista_profiler_create()))
        return player_fail_memory(error);
    p->batch = vista_profiler_batch(p->profiler, "player");
    p->gpu_batch = vista_profiler_batch(p->profiler, "gpu");
    vista_scene_set_zone_sink(p->scene, vista_profiler_sink(p->profiler));
    TRY(vista_lines_create(p->scene, VISTA_SPACE_WORLD, &p->lines, error));
    TRY(open_window(p, error));
    if (!p->chooses_textures)
        TRY(ask_for_textures(p->scene, error));
    TRY(overlay_create(&p->overlay, error));
    glGenQueries(PLAYER_PASSES, p->timers);
    if (!(p->particles = vista_particles_create(p->scene, NULL, error)))
        return VISTA_ERROR_MEMORY;
    if (!(p->sprites = sprites_create(error)))
        return VISTA_ERROR_IO;
    p->renderer = renderer_create(p->scene, p->clusters, error);
    return p->renderer ? VISTA_OK : VISTA_ERROR_IO;
}

void player_close(player *p)
{
    if (p->context) {
        renderer_destroy(p->renderer);
        sprites_destroy(p->sprites);
        overlay_destroy(&p->overlay);
        SDL_GL_DeleteContext(p->context);
    }
    if (p->window)
        SDL_DestroyWindow(p->window);
    SDL_Quit();
    vista_particles_destroy(p->particles);
    vista_scene_destroy(p->scene);
    vista_profiler_destroy(p->profiler);
}

void player_profile(player *p, bool on)
{
    for (uint32_t batch = 0; batch <= p->gpu_batch; batch++)
        vista_profiler_switch(p->profiler, batch, on);
    p->is_timing = on;
}

static bool update_particles(player *p)
{
    const vista_zone zone = vista_zone_begin(p->profiler, p->batch, "particles");
    const vista_particle_frame *frame = vista_particles_update(p->particles);
    for (uint32_t i = 0; i < frame->failure_count; i++)
        vista_log(p->scene, "particles", VISTA_LOG_ERROR, frame->failures[i]);
    const bool whole = sprites_take_frame(p->sprites, frame);
    vista_zone_end(p->profiler, &zone);
    return whole;
}

/* High above a globe the horizon is far off, and the depth buffer needs all its precision there. */
static float near_distance(const vista_scene *scene, const double eye[3])
{
    vista_hit ground = VISTA_HIT_INIT;
    const vista_world *world = vista_scene_world(scene);
    if (!world || !world->geodetic || !vista_ground_under(scene, eye, &ground))
        return NEAR_METRES;
    const vec3 drop = vec3_between(ground.position, eye);
    return fmaxf(NEAR_METRES, (float)sqrt(vec3_dot(drop, drop)) / 20);
}

static vista_status update(player *p, double time, vista_error *error)
{
    vista_view *camera = &p->look.camera;
    camera->aspect = (float)p->width / (float)p->height;
    camera->viewport_height = (float)p->height;
    camera->clusters = p->clusters;
    p->look.seconds = (float)fmod(time, 3600);
    camera->near_distance =
        p->is_on_foot ? NEAR_METRES_ON_FOOT : near_distance(p->scene, camera->position);
    if (!p->frozen || !p->culled_from.size)
        p->culled_from = *camera;
    p->sun = renderer_sun_view(p->scene, &p->culled_from, p->is_fine);
    TRY(vista_view_set(p->scene, MAIN_VIEW, &p->culled_from, error));
    TRY(vista_view_set(p->scene, SHADOW_VIEW, p->look.shadows ? &p->sun : NULL, error));
    const vista_frame *frame = vista_scene_update(p->scene, time);
    if (!update_particles(p))
        return player_fail_memory(error);
    const vista_zone zone = vista_zone_begin(p->profiler, p->batch, "upload");
    const vista_status status = renderer_take_frame(p->renderer, frame, error);
    vista_zone_end(p->profiler, &zone);
    return status;
}

static void draw_pass(player *p, int pass)
{
    const vista_zone zone = vista_zone_begin(p->profiler, p->batch, pass_names[pass]);
    if (p->is_timing)
        glBeginQuery(GL_TIME_ELAPSED, p->timers[pass]);
    if (pass == 0 && p->look.shadows)
        renderer_draw_shadows(p->renderer, &p->sun);
    if (pass == 1) {
        glBindFramebuffer(GL_FRAMEBUFFER, p->target);
        glViewport(0, 0, p->width, p->height);
        renderer_draw(p->renderer, &p->look);
        sprites_draw(p->sprites, &p->look);
    }
    if (p->is_timing)
        glEndQuery(GL_TIME_ELAPSED);
    vista_zone_end(p->profiler, &zone);
}

static void draw_debug(player *p)
{
    char text[4096];
    p->overlay.width = p->width;
    p->overlay.height = p->height;
    vista_lines_clear(p->scene, p->lines, NULL);
    if (p->boxes)
        vista_lines_add_tiles(p->scene, p->lines, MAIN_VIEW, NULL);
    if (p->frozen)
        vista_lines_add_frustum(p->scene, p->lines, MAIN_VIEW, 2000, 0xffffffff, NULL);
    overlay_draw_lines(&p->overlay, p->scene, &p->look.camera);
    if (vista_overlay_text(p->scene, "en", text, sizeof text))
        overlay_draw_text(&p->overlay, text);
    if (p->caption && *p->caption)
        overlay_draw_caption(&p->overlay, p->caption);
    if (p->is_on_foot)
        overlay_draw_sight(&p->overlay);
    if (p->flames)
        overlay_draw_flames(&p->overlay, p->profiler, p->frame_starts[0], p->frame_starts[1]);
}

/* OpenGL says how long a pass took but not when, so they are laid end to end. */
static void read_timers(player *p, double start)
{
    for (int pass = 0; pass < PLAYER_PASSES; pass++) {
        GLuint64 nanoseconds;
        glGetQueryObjectui64v(p->timers[pass], GL_QUERY_RESULT, &nanoseconds);
        vista_profiler_add(p->profiler, p->gpu_batch, pass_names[pass], start,
                           start + (double)nanoseconds / 1e9);
        start += (double)nanoseconds / 1e9;
    }
}

vista_status player_frame(player *p, double time, double *milliseconds, vista_error *error)
{
    p->frame_starts[0] = p->frame_starts[1];
    p->frame_starts[1] = vista_profiler_now(p->profiler);
    if (!p->offscreen)
        SDL_GL_GetDrawableSize(p->window, &p->width, &p->height);
    TRY(update(p, time, error));
    const double drawn_at = vista_profiler_now(p->profiler);
    for (int pass = 0; pass < PLAYER_PASSES; pass++)
        draw_pass(p, pass);
    draw_debug(p);
    /* The budget needs the frame's own time, without the wait for the display. */
    const vista_zone zone = vista_zone_begin(p->profiler, p->batch, "finish");
    glFinish();
    vista_zone_end(p->profiler, &zone);
    *milliseconds = (vista_profiler_now(p->profiler) - p->frame_starts[1]) * 1000;
    if (p->is_timing)
        read_timers(p, drawn_at);
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return player_fail(error, VISTA_ERROR_IO, "OpenGL reported error 0x%x", fault);
    return vista_lod_report_frame(vista_scene_lod(p->scene), *milliseconds, error);
}

void player_present(player *p)
{
    if (!p->offscreen)
        SDL_GL_SwapWindow(p->window);
}

void player_read_pixels(const player *p, uint8_t *pixels)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, p->target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, p->resolved);
    if (p->resolved != p->target)
        glBlitFramebuffer(0, 0, p->width, p->height, 0, 0, p->width, p->height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, p->resolved);
    for (int row = 0; row < p->height; row++)
        glReadPixels(0, p->height - 1 - row, p->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + (size_t)4 * row * p->width);
}
