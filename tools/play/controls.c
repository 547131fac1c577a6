#include "tools/play/controls.h"

#include <SDL.h>

#include "src/base/vector.h"

static const double DEGREES_PER_PIXEL = 0.2, HURRY = 8;

void controls_press(controls *c, player *p, int key)
{
    static const char *const profiles[] = {"low", "medium", "high", "ultra"};
    vista_lod *lod = vista_scene_lod(p->scene);
    vista_value debug = {sizeof debug};
    vista_lod_variable(lod, "lod.debug", &debug);
    if (key >= '1' && key <= '4')
        vista_lod_set_profile(lod, profiles[key - '1'], NULL);
    p->look.by_level ^= key == 'l';
    p->look.shadows ^= key == 'h';
    p->frozen ^= key == 'f';
    p->boxes ^= key == 'b';
    p->flames ^= key == 'g';
    c->routes.shows_edges ^= key == 'n';
    if (key == 'r')
        routes_mark_end(&c->routes, &p->look.camera);
    if (key == 'x')
        routes_toggle_block(&c->routes, &p->look.camera);
    /* Lines are behind the same switch as the overlay. */
    if (key > 0 && key <= 'z' && strchr("obfnrx", key))
        vista_lod_set_debug(lod, key != 'o' || debug.number == 0);
    player_profile(p, p->flames || c->keeps_profiling);
    c->quits |= key == SDLK_ESCAPE;
}

static void move(controls *c, double seconds)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    const double yaw = c->camera.yaw * VISTA_RADIANS, pitch = c->camera.pitch * VISTA_RADIANS;
    const int ahead = down[SDL_SCANCODE_W] - down[SDL_SCANCODE_S],
              aside = down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A];
    const int upward = down[SDL_SCANCODE_E] - down[SDL_SCANCODE_Q];
    const double step = c->speed * seconds * (down[SDL_SCANCODE_LSHIFT] ? HURRY : 1);
    const vista_vec3 way = {ahead * sin(yaw) * cos(pitch) + aside * cos(yaw),
                            ahead * sin(pitch) + upward,
                            aside * sin(yaw) - ahead * cos(yaw) * cos(pitch)};
    vista_vec3_store(c->camera.position,
                     vista_add(vista_vec3_load(c->camera.position),
                               vista_times(path_point_turn(&c->camera, way), step)));
    c->is_free |= ahead || aside || upward;
}

void controls_poll(controls *c, player *p, double seconds)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        c->quits |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            controls_press(c, p, event.key.keysym.sym);
        if (event.type == SDL_MOUSEWHEEL)
            c->speed = VISTA_CLAMP(c->speed * pow(1.25, event.wheel.y), 0.5, 1e5);
        if (event.type == SDL_MOUSEMOTION && event.motion.state) {
            c->camera.yaw += event.motion.xrel * DEGREES_PER_PIXEL;
            c->camera.pitch =
                VISTA_CLAMP(c->camera.pitch - event.motion.yrel * DEGREES_PER_PIXEL, -90, 90);
            c->is_free = true;
        }
    }
    move(c, seconds);
}
