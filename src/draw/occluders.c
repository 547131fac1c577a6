/* Filling a view's depth buffer, from solid things that the view is sure to draw. */
#include "src/draw/culler.h"

/* Less is not worth drawing: the pixels of a face, and the radius of an instance in metres. */
static const double MIN_PIXELS = 12, MIN_RADIUS = 4;

/* From a mesh's own units to metres from the eye. */
typedef struct placement {
    vista_vec3 origin, axes[3];
    double area_scale, distance;
    bool mirrored;
} placement;

static placement place_mesh(const vista_mesh *mesh, vista_vec3 position, const double rotation[4],
                            vista_vec3 scale)
{
    const vista_vec3 unit = vista_mul(vista_vec3_widen(mesh->scale), scale);
    const double largest = fmax(fabs(scale.x), fmax(fabs(scale.y), fabs(scale.z)));
    return (placement){
        vista_add(position,
                  vista_rotate(rotation, vista_mul(vista_vec3_widen(mesh->offset), scale))),
        {vista_rotate(rotation, (vista_vec3){unit.x, 0, 0}),
         vista_rotate(rotation, (vista_vec3){0, unit.y, 0}),
         vista_rotate(rotation, (vista_vec3){0, 0, unit.z})},
        largest * largest,
        .mirrored = scale.x * scale.y * scale.z < 0};
}

static vista_vec3 place_corner(const placement *at, const uint16_t corner[3])
{
    return vista_add(
        vista_add(at->origin, vista_times(at->axes[0], corner[0])),
        vista_add(vista_times(at->axes[1], corner[1]), vista_times(at->axes[2], corner[2])));
}

static void draw_faces(const vista_culler *c, vista_occlusion *o, const vista_mesh_content *mesh,
                       const placement *at)
{
    const vista_world *world = &c->step->worlds->shown->world;
    const double least_area =
        MIN_PIXELS / vista_occlusion_density(o, at->distance) / at->area_scale;
    for (const vista_face *face = mesh->faces;
         face < mesh->faces + mesh->face_count && face->area >= least_area; face++) {
        vista_vec3 corners[4] = {place_corner(at, face->corners[0])};
        const double area = face->area * at->area_scale, square = vista_dot(corners[0], corners[0]);
        if (area * vista_occlusion_density(o, 1) < MIN_PIXELS * square ||
            face->material >= world->material_count ||
            world->materials[face->material]->alpha_mode != VISTA_ALPHA_OPAQUE)
            continue;
        const bool is_triangle = !memcmp(face->corners[2], face->corners[3], sizeof *face->corners);
        const int order[2][2][3] = {{{1, 2, 3}, {3, 2, 1}}, {{1, 2, 2}, {2, 1, 1}}};
        for (int i = 1; i < 4; i++)
            corners[i] = place_corner(at, face->corners[order[is_triangle][at->mirrored][i - 1]]);
        vista_occlusion_add_quad(o, corners, world->materials[face->material]->double_sided);
    }
}

static void draw_tile_mesh(const vista_culler *c, vista_occlusion *o, const vista_entry *entry)
{
    const vista_mesh_content *mesh = entry->content;
    placement at =
        place_mesh(entry->node.mesh, vista_sub(vista_vec3_load(entry->node.origin), o->eye),
                   entry->node.rotation, (vista_vec3){1, 1, 1});
    at.distance = vista_box_distance(&entry->box, o->eye);
    if (!mesh->hidden_hash)
        draw_faces(c, o, mesh, &at);
}

/* A face is at most about as large as the square of its instance's radius. */
static bool is_large(const vista_occlusion *o, double radius, double distance)
{
    return radius >= MIN_RADIUS &&
           radius * radius * vista_occlusion_density(o, VISTA_MAX(distance, 0)) >= 4 * MIN_PIXELS;
}

static void draw_cluster(const vista_culler *c, vista_occlusion *o, const vista_instance_tile *tile,
                         const vista_display *display, uint32_t index)
{
    const vista_cluster *cluster = &tile->clusters[index];
    const vista_lod_chain *model = vista_model_at(c->step, tile->runs[cluster->run].model);
    const vista_vec3 eye = vista_sub(o->eye, tile->origin);
    VISTA_EACH_BIT (level, display->shown_levels) {
        const vista_mesh_content *mesh = model->entries[level].entry->content;
        VISTA_EACH_BIT (lane, mesh->face_count ? display->shown[level] & ~display->fading : 0) {
            const size_t which = cluster->first + lane;
            const double radius = tile->spheres.radius[which];
            const double distance =
                vista_length(vista_sub(vista_sphere_center(&tile->spheres, which), eye));
            if (!is_large(o, radius, distance) ||
                radius < 1.01 * vista_smallest_radius(c->view, distance))
                continue;
            const vista_instance instance = vista_instance_read(tile, index, (unsigned)lane);
            double rotation[4];
            vista_slot_rotation(&tile->slots[which], rotation);
            placement at =
                place_mesh(&mesh->blob.mesh, vista_sub(vista_vec3_load(instance.position), o->eye),
                           rotation, vista_vec3_widen(instance.scale));
            at.distance = VISTA_MAX(distance - radius, 0);
            draw_faces(c, o, mesh, &at);
        }
    }
}

static void draw_instances(const vista_culler *c, vista_occlusion *o,
                           const vista_visible_tile *visible)
{
    const vista_instance_tile *tile = visible->entry->content;
    const vista_instance_view view = vista_instance_view_on(tile, visible->instance_memory);
    const vista_vec3 eye = vista_sub(o->eye, tile->origin);
    for (const vista_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        if (run->max_radius < MIN_RADIUS ||
            !vista_view_takes_class(c->view, vista_model_at(c->step, run->model)->cls))
            continue;
        for (uint32_t i = run->first_cluster; i < run->end_cluster; i++) {
            const double distance =
                vista_length(vista_sub(vista_sphere_center(&tile->cluster_spheres, i), eye));
            if (view.clusters[i].used_levels &&
                is_large(o, tile->clusters[i].max_radius, distance - tile->clusters[i].spread))
                draw_cluster(c, o, tile, &view.displays[i], i);
        }
    }
}

bool vista_draw_occluders(const vista_culler *c, vista_occlusion *o)
{
    vista_draw_ground_occluders(c, o);
    VISTA_EACH (const vista_visible_tile, visible, c->tiles->visible_tiles) {
        const vista_layer *layer = visible->tile.layer;
        const vista_box *box = &visible->entry->box;
        const bool has_faces =
            visible->instance_memory
                ? layer->role == VISTA_ROLE_OBJECTS &&
                      is_large(o, visible->tile.record->max_radius, vista_box_distance(box, o->eye))
                : layer->role == VISTA_ROLE_MESHES && vista_view_takes_layer(c->view, layer);
        if (!has_faces || visible->weight != 1 ||
            !vista_frustum_touches(&c->view->camera->frustum, box, NULL))
            continue;
        if (visible->instance_memory)
            draw_instances(c, o, visible);
        else
            draw_tile_mesh(c, o, visible->entry);
    }
    for (size_t first = 0; first < c->drawing->occluders.count; first += 4) {
        vista_vec3 corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] = vista_sub(c->drawing->occluders.items[first + i], o->eye);
        vista_occlusion_add_quad(o, corners, true);
    }
    return vista_occlusion_end(o);
}
