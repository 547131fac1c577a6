#include "src/world/collider.h"

/* A box's corners and a capsule's ends may stick out of the model's sphere. */
static void measure(vista_model_collider *c, const vista_model_record *model)
{
    const vista_collider_record *r = &c->record;
    c->reach = c->sideways = r->shape == VISTA_COLLIDER_NONE ? 0 : 1;
    if (r->shape != VISTA_COLLIDER_CAPSULE && r->shape != VISTA_COLLIDER_BOX)
        return;
    vista_box box = vista_box_empty();
    vista_box_include(&box, vista_vec3_widen(r->low), 0);
    vista_box_include(&box, vista_vec3_widen(r->high), 0);
    const vista_vec3 center = vista_vec3_widen(model->center);
    const double radius = VISTA_MAX(model->radius, 1e-9),
                 reach = (vista_box_farthest(&box, center) + r->radius) / radius;
    box.min[1] = box.max[1] = center.y;
    const double sideways = (vista_box_farthest(&box, center) + r->radius) / radius;
    c->reach = (float)VISTA_MIN(reach, 1e6);
    c->sideways = (float)VISTA_MIN(sideways, 1e6);
}

vista_model_collider vista_model_collider_of(const vista_manifest *manifest, uint32_t model,
                                             const vista_numbering *numbering)
{
    vista_model_collider c = {vista_manifest_collider(manifest, model)};
    c.record.material = vista_renumber(c.record.material, numbering->first.materials);
    const vista_model_record *own = &manifest->models[model];
    c.is_lent = !manifest->colliders;
    c.lent_level = (uint8_t)vista_solid_level(own->errors, own->level_count, own->radius);
    measure(&c, own);
    return c;
}

bool vista_collider_show(const vista_model_collider *collider, vista_collider *shown)
{
    const vista_collider_record *r = &collider->record;
    const vista_collider_content *triangles = vista_collider_triangles(collider);
    vista_collider ours = {sizeof ours, r->shape, r->error, .radius = r->radius,
                           .material = r->material};
    memcpy(ours.low, r->low, sizeof ours.low);
    memcpy(ours.high, r->high, sizeof ours.high);
    if (triangles) {
        const vista_mesh *mesh = &triangles->mesh.blob.mesh;
        ours.vertex_count = mesh->vertex_count;
        ours.index_count = mesh->index_count;
        ours.part_count = mesh->part_count;
        ours.vertices = triangles->vertices;
        ours.indices = triangles->indices;
        ours.parts = mesh->parts;
    }
    return (triangles || !r->mesh.size) && vista_write_sized(shown, &ours, sizeof ours);
}
