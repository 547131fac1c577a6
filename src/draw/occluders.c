/* Faces as occluders: those of solid things that the view is sure to draw, and the host's. */
#include "src/draw/culler.h"

/* Less is not worth drawing: the pixels of a face, and the radius of an instance in metres. */
static const double MIN_PIXELS = 36, MIN_RADIUS = 4;

/* From a mesh's own units to the occlusion's frame. */
typedef struct placement {
    vista_seen origin, axes[3];
    double area_scale, distance;
    float eye[3], ahead[3]; /* among the mesh's own metres, from its offset */
    bool mirrored;
} placement;

static placement place_mesh(const vista_occlusion *o, const vista_mesh *mesh,
                            const double position[3], const double rotation[4], vista_vec3 scale)
{
    const vista_upright *frame = &o->occluders.frame;
    const vista_vec3 unit = vista_mul(vista_vec3_widen(mesh->scale), scale);
    const vista_vec3 offset = vista_mul(vista_vec3_widen(mesh->offset), scale);
    const double largest = VISTA_MAX(fabs(scale.x), VISTA_MAX(fabs(scale.y), fabs(scale.z)));
    const vista_vec3 origin =
        vista_add(vista_sub(vista_vec3_load(position), o->eye), vista_rotate(rotation, offset));
    placement at = {vista_see(frame, origin),
                    {vista_see(frame, vista_rotate(rotation, (vista_vec3){unit.x, 0, 0})),
                     vista_see(frame, vista_rotate(rotation, (vista_vec3){0, unit.y, 0})),
                     vista_see(frame, vista_rotate(rotation, (vista_vec3){0, 0, unit.z}))},
                    largest * largest,
                    .mirrored = scale.x * scale.y * scale.z < 0};
    const vista_vec3 shrink = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    vista_vec3_narrow(at.eye, vista_mul(vista_unrotate(rotation, vista_times(origin, -1)), shrink));
    vista_vec3_narrow(at.ahead,
                      vista_normalize(vista_mul(vista_unrotate(rotation, frame->axes[2]), shrink)));
    return at;
}

static vista_seen place_corner(const placement *at, const uint16_t corner[3])
{
    vista_seen p = at->origin;
    for (int i = 0; i < 3; i++) {
        p.across += at->axes[i].across * (float)corner[i];
        p.height += at->axes[i].height * (float)corner[i];
        p.depth += at->axes[i].depth * (float)corner[i];
    }
    return p;
}

static vista_face_filter filter_for(const vista_occlusion *o, const vista_mesh_content *mesh,
                                    const placement *at)
{
    const float unit_area = mesh->faces->area / (255 * 255);
    vista_face_filter filter = {
        .least_angle = (float)(127 * MIN_PIXELS / vista_occlusion_density(o, 1)) / unit_area,
        .least_ahead = o->sight.levelness - 0.1f,
        .per_area = 16 * unit_area};
    for (int axis = 0; axis < 3; axis++) {
        filter.step[axis] = 256 * mesh->blob.mesh.scale[axis];
        filter.start[axis] = filter.step[axis] / 2 - at->eye[axis];
        filter.ahead[axis] = at->ahead[axis];
        filter.near_square += 16 * filter.step[axis] * filter.step[axis];
    }
    return filter;
}

static void draw_face(vista_occlusion *o, const placement *at, const vista_face *face,
                      bool two_sided)
{
    static const int order[2][2][4] = {{{0, 1, 2, 3}, {0, 3, 2, 1}}, {{0, 1, 2, 2}, {0, 2, 1, 1}}};
    const bool is_triangle = !memcmp(face->corners[2], face->corners[3], sizeof *face->corners);
    vista_seen corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = place_corner(at, face->corners[order[is_triangle][at->mirrored][i]]);
    vista_occlusion_add_quad(o, corners, two_sided);
}

static void draw_faces(const vista_culler *c, vista_occlusion *o, const vista_mesh_content *mesh,
                       const placement *at)
{
    const vista_world *world = &c->step->worlds->shown->world;
    const double least_area =
        MIN_PIXELS / vista_occlusion_density(o, at->distance) / at->area_scale;
    const vista_face_filter filter = filter_for(o, mesh, at);
    for (uint32_t first = 0; first < mesh->face_count && mesh->faces[first].area >= least_area;
         first += VISTA_LANES) {
        vista_mask either_side;
        const vista_mask front =
            o->kernels->pick_faces(&filter, mesh->face_places + first, mesh->face_normals + first,
                                   VISTA_MIN(mesh->face_count - first, VISTA_LANES), &either_side);
        VISTA_EACH_BIT (lane, either_side) {
            const vista_face *face = &mesh->faces[first + lane];
            if (face->material >= world->material_count)
                continue;
            const vista_material *material = world->materials[face->material];
            if ((front >> lane & 1 || material->double_sided) &&
                material->alpha_mode == VISTA_ALPHA_OPAQUE)
                draw_face(o, at, face, material->double_sided);
        }
    }
}

/* A pass over the occluders, which hashes them and may draw them. */
typedef struct occluder_pass {
    const vista_culler *culler;
    vista_occlusion *occlusion;
    bool draws; /* this tile's */
    uint64_t hash;
} occluder_pass;

static void pass_tile_mesh(occluder_pass *pass, const vista_entry *entry)
{
    const vista_mesh_content *mesh = entry->content;
    if (mesh->hidden_hash || !mesh->face_count)
        return;
    pass->hash = vista_hash_mix(pass->hash, entry->key);
    if (!pass->draws)
        return;
    placement at = place_mesh(pass->occlusion, entry->node.mesh, entry->node.origin,
                              entry->node.rotation, (vista_vec3){1, 1, 1});
    at.distance = vista_box_distance(&entry->box, pass->occlusion->eye);
    draw_faces(pass->culler, pass->occlusion, mesh, &at);
}

/* A face is at most about as large as the square of its instance's radius. */
static bool is_large(const vista_occlusion *o, double radius, double distance)
{
    return radius >= MIN_RADIUS &&
           radius * radius * vista_occlusion_density(o, VISTA_MAX(distance, 0)) >= 4 * MIN_PIXELS;
}

static void draw_instance(const occluder_pass *pass, const vista_instance_tile *tile,
                          uint32_t cluster, unsigned lane, const vista_mesh_content *mesh,
                          double distance)
{
    const vista_instance instance = vista_instance_read(tile, cluster, lane);
    double rotation[4];
    vista_slot_rotation(&tile->slots[tile->clusters[cluster].first + lane], rotation);
    placement at = place_mesh(pass->occlusion, &mesh->blob.mesh, instance.position, rotation,
                              vista_vec3_widen(instance.scale));
    at.distance = VISTA_MAX(distance, 0);
    draw_faces(pass->culler, pass->occlusion, mesh, &at);
}

static void pass_cluster(occluder_pass *pass, const vista_instance_tile *tile,
                         const vista_display *display, uint32_t index)
{
    const vista_culler *c = pass->culler;
    const vista_occlusion *o = pass->occlusion;
    const vista_cluster *cluster = &tile->clusters[index];
    const vista_lod_chain *model = vista_model_at(c->step, tile->runs[cluster->run].model);
    const vista_vec3 eye = vista_sub(o->eye, tile->origin);
    VISTA_EACH_BIT (level, display->shown_levels) {
        const vista_entry *entry = model->entries[level].entry;
        const vista_mesh_content *mesh = entry->content;
        VISTA_EACH_BIT (lane, mesh->face_count ? display->shown[level] & ~display->fading : 0) {
            const size_t which = cluster->first + lane;
            const double radius = tile->spheres.radius[which];
            const double distance =
                vista_length(vista_sub(vista_sphere_center(&tile->spheres, which), eye));
            if (!is_large(o, radius, distance) ||
                radius <
                    1.01 * vista_smallest_radius(c->view, distance + o->occluders.frame.leeway))
                continue;
            pass->hash = vista_hash_mix(pass->hash + tile->first_slot + which, entry->key);
            if (pass->draws)
                draw_instance(pass, tile, index, (unsigned)lane, mesh, distance - radius);
        }
    }
}

static void pass_instances(occluder_pass *pass, const vista_visible_tile *visible)
{
    const vista_culler *c = pass->culler;
    const vista_instance_tile *tile = visible->entry->content;
    const vista_instance_view view = vista_instance_view_on(tile, visible->instance_memory);
    const vista_vec3 eye = vista_sub(pass->occlusion->eye, tile->origin);
    for (const vista_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        if (run->max_radius < MIN_RADIUS ||
            !vista_view_takes_class(c->view, vista_model_at(c->step, run->model)->cls))
            continue;
        for (uint32_t i = run->first_cluster; i < run->end_cluster; i++) {
            const double distance =
                vista_length(vista_sub(vista_sphere_center(&tile->cluster_spheres, i), eye));
            if (view.clusters[i].used_levels &&
                is_large(pass->occlusion, tile->max_radii[i], distance - tile->spreads[i]))
                pass_cluster(pass, tile, &view.displays[i], i);
        }
    }
}

static bool has_faces(const vista_culler *c, const vista_occlusion *o,
                      const vista_visible_tile *visible)
{
    const vista_layer *layer = visible->tile.layer;
    if (visible->weight != 1)
        return false;
    if (!visible->instance_memory)
        return layer->role == VISTA_ROLE_MESHES && vista_view_takes_layer(c->view, layer);
    return layer->role == VISTA_ROLE_OBJECTS && visible->tile.record->max_radius >= MIN_RADIUS &&
           is_large(o, visible->tile.record->max_radius,
                    vista_box_distance(&visible->entry->box, o->eye));
}

/* What is out of sight is hashed too, so that turning does not change the hash. */
static uint64_t pass_tiles(const vista_culler *c, vista_occlusion *o, bool draws)
{
    occluder_pass pass = {c, o, .hash = c->drawing->occluders_revision};
    VISTA_EACH (const vista_visible_tile, visible, c->tiles->visible_tiles) {
        if (!has_faces(c, o, visible))
            continue;
        pass.draws =
            draws && vista_frustum_touches(&c->view->camera->frustum, &visible->entry->box, NULL);
        if (visible->instance_memory)
            pass_instances(&pass, visible);
        else
            pass_tile_mesh(&pass, visible->entry);
    }
    return pass.hash;
}

uint64_t vista_hash_face_occluders(const vista_culler *c, vista_occlusion *o)
{
    return pass_tiles(c, o, false);
}

void vista_draw_face_occluders(const vista_culler *c, vista_occlusion *o)
{
    pass_tiles(c, o, true);
    for (size_t first = 0; first < c->drawing->occluders.count; first += 4) {
        vista_seen corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] = vista_see(&o->occluders.frame,
                                   vista_sub(c->drawing->occluders.items[first + i], o->eye));
        vista_occlusion_add_quad(o, corners, true);
    }
}
