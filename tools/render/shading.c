/* Ground materials, water and octahedral impostors, by the shader code that every host is given. */
#include "tools/render/shading.h"

#include "pixels/shaders.h"

static vec3 within_period(vista_vec3 origin)
{
    const double period = 4096;
    return vec3((float)remainder(origin.x, period), (float)remainder(origin.y, period),
                (float)remainder(origin.z, period));
}

/* How far the point on a plane moves when the ray that meets it moves by `step`. */
static vista_vec3 slide(vista_vec3 ray, vista_vec3 step, vista_vec3 normal)
{
    const double facing = fmax(fabs(vista_dot(ray, normal)), 0.02);
    return vista_add(step, vista_times(ray, vista_dot(step, normal) / facing));
}

static vec3 place_of(const vista_ground_frame *frame, vista_vec3 own)
{
    const float *m = frame->place;
    return vec3(m[0], m[1], m[2]) * (float)own.x + vec3(m[4], m[5], m[6]) * (float)own.y +
           vec3(m[8], m[9], m[10]) * (float)own.z + vec3(m[12], m[13], m[14]);
}

static void bind(const render_painted *painted)
{
    vista_albedos = painted->albedos;
    vista_surfaces = painted->surfaces;
    vista_weights_map = painted->weights;
    vista_weights_spacing = painted->weights_spacing;
    memcpy(vista_layers, painted->uniforms, sizeof vista_layers);
}

void render_shade_ground(const render_canvas *canvas, const render_surface *surface,
                         vista_vec3 point, double grain, vista_color *color, vista_vec3 *normal)
{
    const render_painted *painted = &canvas->painted.items[surface->painted];
    const render_camera *camera = &canvas->camera;
    const double *to_world = camera->stage.rotation, *from_tile = painted->rotation;
    const vista_vec3 ray = vista_normalize(vista_sub(point, camera->eye));
    const vista_vec3 own = vista_unrotate(
        from_tile, vista_sub(render_to_world(&camera->stage, point), painted->origin));
    const vista_vec3 ways[] = {slide(ray, vista_times(camera->right, grain), *normal),
                               slide(ray, vista_times(camera->up, grain), *normal), *normal};
    vec3 turned[3];
    for (int i = 0; i < 3; i++)
        turned[i] = vista_to_shader(vista_unrotate(from_tile, vista_rotate(to_world, ways[i])));
    bind(painted);
    const float *in_tile = painted->frame.in_tile;
    const vista_ground_look look = vista_shade_ground((vista_ground_point){
        place_of(&painted->frame, own), turned[0], turned[1], turned[2],
        vec2((float)own.x * in_tile[0] + in_tile[2], (float)own.z * in_tile[1] + in_tile[3]),
        vec3(color->r, color->g, color->b), (int)painted->layer,
        vec3(painted->color[0], painted->color[1], painted->color[2]),
        (float)surface->depth / INT8_MAX});
    *color = (vista_color){look.color[0], look.color[1], look.color[2]};
    *normal = vista_unrotate(to_world, vista_rotate(from_tile, vista_from_shader(look.normal)));
}

vista_vec3 render_water_normal(vista_vec3 point, double grain)
{
    return vista_from_shader(vista_water_normal(within_period(point), (float)grain, 0));
}

vista_color render_blend_water(vista_color bed, vista_color lit, float opacity,
                               vista_color mirrored, vista_vec3 normal, vista_vec3 to_eye)
{
    const vec4 over = vista_water_color(
        vec3(lit.r, lit.g, lit.b), opacity, vec3(mirrored.r, mirrored.g, mirrored.b),
        vista_water_mirror(vista_to_shader(normal), vista_to_shader(to_eye)));
    return vista_color_mix(bed, (vista_color){over[0], over[1], over[2]}, over[3]);
}

static _Thread_local vista_impostor_views views; /* of the impostor that is being drawn */

void render_face_impostor(const vista_mesh *mesh, vista_vec3 toward, uint32_t side, bool is_caster,
                          render_impostor *impostor)
{
    views = vista_impostor_choose(vista_to_shader(toward), (float)side);
    for (size_t i = 0; i < RENDER_IMPOSTOR_CORNERS; i++) {
        const uint16_t *p = mesh->positions + 4 * i;
        const vec2 uv = vec2(mesh->uvs[0][2 * i], mesh->uvs[0][2 * i + 1]);
        const vec3 position =
            vec3(mesh->offset[0], mesh->offset[1], mesh->offset[2]) +
            vec3(mesh->scale[0], mesh->scale[1], mesh->scale[2]) * vec3(p[0], p[1], p[2]);
        impostor->corners[i] = vista_from_shader(
            vista_impostor_vertex(position, uv, vista_to_shader(toward), is_caster));
        vista_vec3_narrow(impostor->spokes[i],
                          vista_from_shader(vista_impostor_spoke(uv, vista_to_shader(toward))));
    }
}

void render_shade_impostor(const render_impostor *impostor, const float spoke[3], float grain,
                           float color[4], vista_vec3 *normal)
{
    const vista_impostor_look look = vista_shade_impostor(
        impostor->colors, impostor->normals, views, vec3(spoke[0], spoke[1], spoke[2]), grain);
    memcpy(color, &look.color, sizeof look.color);
    *normal = vista_from_shader(look.normal);
}
