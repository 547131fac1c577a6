/* The survey's ground with the strokes on it, meshed as the finest tiles are for drawing. Triangles
 * share no corners here, so each comes out the same in every survey that has it. */
#include "src/nav/grid/voxels.h"
#include "src/remesh/strokes.h"

enum { MOST_NEW_VERTICES = 1 << 17 };

/* Those that reach the body's whole tile of terrain. */
static bool pick_strokes(const vista_allocator *allocator, const vista_nav_survey *survey,
                         const vista_nav_body *body, vista_edit_list *picked)
{
    const vista_area tile = {{body->origin.x, body->origin.z},
                             {body->origin.x + body->axes[0].x * body->extent[0],
                              body->origin.z + body->axes[2].z * body->extent[1]}};
    picked->count = 0;
    VISTA_EACH (const vista_edit_record, stroke, survey->strokes) {
        const vista_area reach = vista_edit_area(stroke);
        if (vista_areas_meet(&reach, &tile) && !VISTA_PUSH(allocator, *picked, *stroke))
            return false;
    }
    return true;
}

/* One more vertex marks the tile's far corner, which sets how finely edges can be split. */
static vista_mesh mesh_of(const vista_nav_survey *survey, const vista_nav_body *body,
                          uint16_t (*positions)[4], uint32_t *indices)
{
    const uint32_t count = 3 * body->count;
    for (uint32_t i = 0; i < count; i++) {
        const vista_nav_triangle *triangle = &survey->triangles.items[body->first + i / 3];
        memcpy(positions[i], triangle->corners[i % 3], sizeof triangle->corners[0]);
        indices[i] = i;
    }
    memcpy(positions[count], (uint16_t[4]){body->extent[0], 0, body->extent[1]}, sizeof *positions);
    return (vista_mesh){
        count + 1,
        positions[0],
        .scale = {(float)body->axes[0].x, (float)body->axes[1].y, (float)body->axes[2].z},
        .index_size = sizeof *indices,
        .indices = indices,
        .surface_index_count = count};
}

static bool list_faces(const vista_surface *s, vista_nav_shaped_face face, vista_nav_shape *shape)
{
    if (s->out_of_memory || !VISTA_RESERVE(s->allocator, *shape, shape->count + s->triangles.count))
        return false;
    VISTA_EACH (const vista_triangle, triangle, s->triangles) {
        for (int i = 0; i < 3; i++) {
            const vista_surface_vertex *v = &s->vertices.items[triangle->corners[i]];
            face.corners[i] = (vista_vec3){vista_surface_metres(s, 0, v->at[0]),
                                           s->zero[1] + s->unit[1] * ((double)v->y + v->lift),
                                           vista_surface_metres(s, 1, v->at[1])};
        }
        shape->items[shape->count++] = face;
    }
    return true;
}

static bool shape_body(const vista_allocator *allocator, const vista_nav_survey *survey,
                       const vista_nav_body *body, const vista_edit_list *strokes,
                       vista_nav_shape *shape)
{
    const size_t count = 3 * (size_t)body->count + 1;
    uint16_t(*positions)[4] = vista_allocate(allocator, count * sizeof *positions);
    uint32_t *indices = vista_allocate(allocator, count * sizeof *indices);
    bool whole = positions && indices;
    if (whole) {
        const vista_mesh mesh = mesh_of(survey, body, positions, indices);
        const uint16_t material = survey->triangles.items[body->first].material;
        vista_surface s = {allocator, &mesh};
        vista_surface_reset(&s, body->origin);
        vista_surface_apply_strokes(
            &s, &(vista_remesh_order){body->origin, strokes, .max_vertices = MOST_NEW_VERTICES});
        whole = list_faces(&s, (vista_nav_shaped_face){.body = body, material}, shape);
        vista_surface_free(&s);
    }
    vista_release(allocator, positions);
    vista_release(allocator, indices);
    return whole;
}

bool vista_nav_shape_ground(const vista_allocator *allocator, const vista_nav_survey *survey,
                            vista_nav_shape *shape)
{
    vista_edit_list strokes = {0};
    bool whole = true;
    VISTA_EACH (const vista_nav_body, body, survey->bodies)
        if (whole && body->matter == VISTA_NAV_GROUND)
            whole = pick_strokes(allocator, survey, body, &strokes) &&
                    shape_body(allocator, survey, body, &strokes, shape);
    VISTA_FREE_ARRAY(allocator, strokes);
    return whole;
}
