/* A cart trails sparks as it drives away. The rules thin them, slow them and at last cull them.
 * tools/player/sprites.c shows how to draw what this prints. */
#include <stdio.h>
#include <vistalod/vistalod.h>

static const vista_particle_key cooling[] = {
    {.at = 0, .scale = {1, 1}, .glow = 1, .color = {1, 0.7f, 0.2f, 1}},
    {.at = 1, .scale = {0.3f, 0.3f}, .glow = 1, .color = {0.6f, 0.05f, 0, 0}}};

static vista_status add_cart(vista_scene *scene, vista_particles *particles, vista_group *cart,
                             vista_error *error)
{
    const vista_group_def body = {sizeof body, .radius = 2, .category = "vehicles"};
    const vista_emitter_def def = {sizeof def,
                                   VISTA_PARTICLES_GPU,
                                   .rate = 2000,
                                   .lifetime = 0.5f,
                                   .position = {0, 0.2, 1.5},
                                   .direction = {0, 1, 2},
                                   .spread = 25,
                                   .speed = 6,
                                   .gravity = {0, -9.8f, 0},
                                   .particle_size = 0.05f,
                                   .keys = cooling,
                                   .key_count = 2};
    vista_emitter sparks;
    if (vista_group_add(vista_scene_lod(scene), &body, cart, error) != VISTA_OK ||
        vista_emitter_add(particles, &def, &sparks, error) != VISTA_OK)
        return error->status;
    return vista_emitter_follow(particles, sparks, *cart, error);
}

static void drive(vista_scene *scene, vista_particles *particles, vista_group cart)
{
    const vista_view view = {sizeof view, .position = {0, 2, 10}};
    vista_view_set(scene, 0, &view, NULL);
    for (int tick = 0; tick <= 60 * 256; tick++) {
        const double time = tick / 60.0, metres = 20 * time;
        vista_group_move(vista_scene_lod(scene), cart, (double[]){0, 0, -metres}, NULL);
        vista_scene_update(scene, time);
        const vista_particle_frame *frame = vista_particles_update(particles);
        const int second = tick / 60;
        if (tick % 60 == 0 && (second & (second - 1)) == 0)
            printf("at %4.0f m: draw %u quads\n", metres,
                   frame->draw_count ? frame->draws[0]->count : 0);
    }
}

int main(void)
{
    vista_error error;
    vista_group cart = {0};
    vista_scene *scene = vista_scene_create(NULL, &error);
    vista_particles *particles = scene ? vista_particles_create(scene, NULL, &error) : NULL;
    const bool ready = particles && add_cart(scene, particles, &cart, &error) == VISTA_OK;
    if (ready)
        drive(scene, particles, cart);
    else
        fprintf(stderr, "%s\n", error.message);
    vista_particles_destroy(particles);
    vista_scene_destroy(scene);
    return !ready;
}
