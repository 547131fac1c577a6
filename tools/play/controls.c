#include "tools/play/controls.h"

#include <SDL.h>
#include <stdio.h>

static const double DEGREES_PER_PIXEL = 0.2, HURRY = 8;
static const double WALKING_SPEED = 4, RUNNING_SPEED = 9; /* metres a second */
static const char TOOL_KEYS[] = "tcjkui";                 /* in the order of `tool` */

/* A camera that is on its path takes the walker from where it is. */
static void toggle_walking(controls *c, const player *p)
{
    if (c->walks)
        walker_end(&c->walker);
    else if (walker_begin(&c->walker, p->scene, vista_vec3_load(c->camera.position), &c->refusal))
        return;
    c->walks = !c->walks;
    c->is_free = true;
}

static void press_on_foot(controls *c, int key)
{
    const char *tool_key = key > 0 && key <= 'z' ? strchr(TOOL_KEYS, key) : NULL;
    const vista_view camera = path_point_view(&c->camera);
    c->jumps |= key == ' ';
    builder_choose(&c->builder, key == 'm');
    if (tool_key)
        c->refusal.status =
            builder_use(&c->builder, (tool)(tool_key - TOOL_KEYS), &camera, &c->refusal);
}

void controls_press(controls *c, player *p, int key)
{
    static const char *const profiles[] = {"low", "medium", "high", "ultra"};
    vista_lod *lod = vista_scene_lod(p->scene);
    vista_value debug = {sizeof debug};
    vista_lod_variable(lod, "lod.debug", &debug);
    if (key >= '1' && key <= '4')
        vista_lod_set_profile(lod, profiles[key - '1'], NULL);
    c->refusal.status = VISTA_OK;
    if (key == 'v')
        toggle_walking(c, p);
    if (c->walks)
        press_on_foot(c, key);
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

/* Where the keys that are down lead, in the world's axes. On foot it is level. */
static vista_vec3 way_of(const controls *c)
{
    const bool *down = c->is_down;
    const double yaw = c->camera.yaw * VISTA_RADIANS,
                 pitch = c->walks ? 0 : c->camera.pitch * VISTA_RADIANS;
    const int ahead = down[SDL_SCANCODE_W] - down[SDL_SCANCODE_S],
              aside = down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A];
    const int upward = c->walks ? 0 : down[SDL_SCANCODE_E] - down[SDL_SCANCODE_Q];
    return path_point_turn(&c->camera,
                           (vista_vec3){ahead * sin(yaw) * cos(pitch) + aside * cos(yaw),
                                        ahead * sin(pitch) + upward,
                                        aside * sin(yaw) - ahead * cos(yaw) * cos(pitch)});
}

static void fly(controls *c, double seconds)
{
    const vista_vec3 way = way_of(c);
    const double step = c->speed * seconds * (c->is_down[SDL_SCANCODE_LSHIFT] ? HURRY : 1);
    vista_vec3_store(c->camera.position,
                     vista_add(vista_vec3_load(c->camera.position), vista_times(way, step)));
    c->is_free |= vista_length(way) > 0;
}

/* Returns NULL, or why it cannot. */
static const char *walk(controls *c, double seconds)
{
    const vista_vec3 way = way_of(c), up = path_point_turn(&c->camera, (vista_vec3){0, 1, 0});
    const double speed = c->is_down[SDL_SCANCODE_LSHIFT] ? RUNNING_SPEED : WALKING_SPEED;
    const char *hindrance = walker_move(
        &c->walker, up, vista_times(way, speed / fmax(vista_length(way), 1)), c->jumps, seconds);
    vista_vec3_store(c->camera.position, walker_eye(&c->walker));
    c->jumps = false;
    return hindrance;
}

static void add_line(controls *c, const char *first, const char *second)
{
    const size_t used = strlen(c->caption);
    snprintf(c->caption + used, sizeof c->caption - used, "%s%.400s\n", first, second);
}

static void write_caption(controls *c, const char *hindrance)
{
    const builder *b = &c->builder;
    const vista_model *model = builder_model(b);
    *c->caption = '\0';
    if (hindrance || c->refusal.status)
        add_line(c, "", hindrance ? hindrance : c->refusal.message);
    if (b->trouble.status)
        add_line(c, "NOT SAVED: ", b->trouble.message);
    if (!b->file && (c->walks || builder_has_unsaved(b)))
        add_line(c, "Edits are NOT saved. To keep them, start with --edits FILE", "");
    if (!c->walks)
        return;
    add_line(c, "C builds, and M or the wheel chooses: ", model ? model->name : "(no models)");
    add_line(c, "T takes away; J digs; K raises; U cuts a hole; I fills one; ",
             "Space jumps; V flies");
}

void controls_poll(controls *c, player *p, double seconds)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        c->quits |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            c->is_down[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            controls_press(c, p, event.key.keysym.sym);
        if (event.type == SDL_MOUSEWHEEL && c->walks)
            builder_choose(&c->builder, event.wheel.y);
        else if (event.type == SDL_MOUSEWHEEL)
            c->speed = VISTA_CLAMP(c->speed * pow(1.25, event.wheel.y), 0.5, 1e5);
        if (event.type == SDL_MOUSEMOTION && event.motion.state) {
            c->camera.yaw += event.motion.xrel * DEGREES_PER_PIXEL;
            c->camera.pitch =
                VISTA_CLAMP(c->camera.pitch - event.motion.yrel * DEGREES_PER_PIXEL, -90, 90);
            c->is_free = true;
        }
    }
    if (!c->walks)
        fly(c, seconds);
    write_caption(c, c->walks ? walk(c, seconds) : NULL);
    p->caption = c->caption;
    p->is_on_foot = c->walks;
}
