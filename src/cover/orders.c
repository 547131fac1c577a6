/* Copying what a cell is made from, on the scene's thread. Orders are used again, so that a scene
 * in a steady state allocates none. */
#include "src/cover/cover.h"

/* Metres. A structure that an edit adds clears no cover that is farther from its origin. */
static const double STRUCTURE_REACH = 64;

/* An order that is being filled. */
typedef struct clerk {
    const vista_allocator *allocator;
    const vista_stack *stack;
    const vista_cover_site *site;
    vista_cover_order *order;
} clerk;

void vista_cover_free(vista_cover *cover, const vista_allocator *allocator)
{
    VISTA_EACH (vista_cover_order *, each, cover->spare_orders) {
        vista_cover_order *order = *each;
        VISTA_FREE_ARRAY(allocator, order->triangles);
        VISTA_FREE_ARRAY(allocator, order->clearings);
        VISTA_FREE_ARRAY(allocator, order->texels);
        VISTA_FREE_ARRAY(allocator, order->mask);
        VISTA_FREE_ARRAY(allocator, order->bases);
        vista_excerpt_free(&order->additions, allocator);
        vista_release(allocator, order);
    }
    VISTA_FREE_ARRAY(allocator, cover->spare_orders);
    VISTA_FREE_ARRAY(allocator, cover->sites);
    vista_index_free(allocator, &cover->by_key);
}

static vista_cover_order *take_order(vista_cover *cover, const vista_allocator *allocator)
{
    if (cover->spare_orders.count)
        return cover->spare_orders.items[--cover->spare_orders.count];
    vista_cover_order *order = VISTA_RESERVE(allocator, cover->spare_orders, cover->order_count + 1)
                                   ? vista_allocate_zeroed(allocator, 1, sizeof *order)
                                   : NULL;
    cover->order_count += order != NULL;
    return order;
}

void vista_cover_end_load(vista_cover *cover, vista_job *job)
{
    vista_excerpt_end(&((vista_cover_order *)job->order)->additions);
    cover->spare_orders.items[cover->spare_orders.count++] = job->order;
}

static bool reaches_cell(const vista_cover_order *order, const float v[3])
{
    const float margin = order->rule.keep_clear;
    return VISTA_MAX(v[0], VISTA_MAX(v[1], v[2])) >= -margin &&
           VISTA_MIN(v[0], VISTA_MIN(v[1], v[2])) <= (float)order->side + margin;
}

/* A part with a material is a road or a lake's bed, which only that material's own cover grows on.
 */
static bool copy_part(const clerk *c, const vista_part *part)
{
    vista_cover_order *order = c->order;
    const vista_node *node = &c->site->plot.mesh->node;
    const vista_mesh *mesh = node->mesh;
    const vista_material *material =
        part->material == VISTA_NONE ? NULL : c->stack->world.materials[part->material];
    const bool is_own = material && material->shading == VISTA_SHADING_GROUND &&
                        material->shading_value == order->rule.layer;
    const size_t end = VISTA_MIN(part->first_index + part->index_count, mesh->surface_index_count);
    float zero[3];
    const vista_vec3 origin = vista_space_enter(&order->space, vista_vec3_load(node->origin));
    vista_vec3_narrow(zero,
                      vista_sub(vista_add(origin, vista_vec3_widen(mesh->offset)), order->corner));
    for (size_t at = part->first_index; at < end; at += 3) {
        vista_ground_triangle t = {.layer = is_own ? order->rule.layer : VISTA_NONE};
        for (size_t i = 0; i < 3; i++) {
            const uint16_t *p = mesh->positions + 4 * (size_t)vista_mesh_index(mesh, at + i);
            t.x[i] = zero[0] + mesh->scale[0] * (float)p[0];
            t.y[i] = zero[1] + mesh->scale[1] * (float)p[1];
            t.z[i] = zero[2] + mesh->scale[2] * (float)p[2];
        }
        if (!reaches_cell(order, t.z) || !reaches_cell(order, t.x))
            continue;
        const vista_clearing clearing = {{t.x[0], t.x[1], t.x[2]}, {t.z[0], t.z[1], t.z[2]}};
        if (!(material && !is_own ? VISTA_PUSH(c->allocator, order->clearings, clearing)
                                  : VISTA_PUSH(c->allocator, order->triangles, t)))
            return false;
    }
    return true;
}

static bool copy_clearings(const clerk *c, const vista_weights_blob *weights)
{
    vista_cover_order *order = c->order;
    const vista_tile_space *space = &order->space;
    const vista_vec3 zero = {space->corner[0] - order->corner.x, 0,
                             space->corner[1] - order->corner.z},
                     step = {space->size[0] / VISTA_CLEARING_STEPS, 0,
                             space->size[1] / VISTA_CLEARING_STEPS};
    for (uint32_t at = 0; at < weights->clearing_count; at++) {
        vista_clearing clearing;
        for (int i = 0; i < 3; i++) {
            clearing.x[i] = (float)(zero.x + step.x * weights->clearings[at].corners[i][0]);
            clearing.z[i] = (float)(zero.z + step.z * weights->clearings[at].corners[i][1]);
        }
        if (reaches_cell(order, clearing.x) && reaches_cell(order, clearing.z) &&
            !VISTA_PUSH(c->allocator, order->clearings, clearing))
            return false;
    }
    return true;
}

static bool copy_texels(const clerk *c, const vista_weights_blob *weights)
{
    vista_cover_order *o = c->order;
    const size_t side = weights->texture.width;
    const vista_texel_window whole = vista_tile_window(&o->space, (uint32_t)side);
    const size_t first = vista_texels_round(&whole, o->corner.x, o->corner.z).indices[0],
                 last = vista_texels_round(&whole, o->corner.x + o->side, o->corner.z + o->side)
                            .indices[3];
    const size_t top = first / side, columns = last % side - first % side + 1,
                 rows = last / side - top + 1;
    const bool has_mask = o->rule.mask < weights->mask_count;
    o->window = (vista_texel_window){{whole.corner[0] + (double)(first % side) / whole.per_metre[0],
                                      whole.corner[1] + (double)top / whole.per_metre[1]},
                                     {whole.per_metre[0], whole.per_metre[1]},
                                     (uint32_t)columns,
                                     (uint32_t)rows};
    if (!VISTA_RESERVE(c->allocator, o->texels, 4 * columns * rows) ||
        !VISTA_RESERVE(c->allocator, o->mask, columns * rows))
        return false;
    o->mask.count = has_mask ? columns * rows : 0;
    for (size_t row = 0; row < rows; row++) {
        const size_t from = first + row * side;
        memcpy(o->texels.items + 4 * row * columns, weights->texture.data + 4 * from, 4 * columns);
        if (has_mask)
            memcpy(o->mask.items + row * columns,
                   weights->masks + o->rule.mask * side * side + from, columns);
    }
    return true;
}

vista_edit_filter vista_site_filter(const vista_cover_site *site, uint32_t after, uint32_t until)
{
    const vista_cover_plot *plot = &site->plot;
    vista_box box = vista_box_empty();
    for (int i = 0; i < 8; i++) {
        const vista_vec3 corner = {plot->x + (i & 1 ? plot->side : 0), plot->heights[i >> 2],
                                   plot->z + (i & 2 ? plot->side : 0)};
        vista_box_include(&box, vista_space_leave(&plot->space, corner), 0);
    }
    return (vista_edit_filter){1U << VISTA_ADDITIONS | 1U << VISTA_REMOVALS,
                               vista_area_grown(vista_area_of(&box), STRUCTURE_REACH), after,
                               until};
}

static bool copy_additions(const clerk *c, const vista_edits *edits)
{
    const vista_edit_filter filter = vista_site_filter(c->site, 0, c->site->edited);
    c->order->bases.count = 0;
    for (size_t name = 0; c->site->edited && name < edits->additions.meanings.count; name++) {
        const uint32_t index = edits->additions.meanings.items[name].model;
        const vista_model *model = index == VISTA_NONE ? NULL : c->stack->world.models[index];
        const vista_box box =
            model && !vista_lies_loose(model->category, false) ? model->bounds : (vista_box){0};
        const vista_base base = {{(float)box.min[0], (float)box.min[2]},
                                 {(float)box.max[0], (float)box.max[2]}};
        if (!VISTA_PUSH(c->allocator, c->order->bases, base))
            return false;
    }
    return vista_excerpt_begin(&c->order->additions, &edits->journal, &filter);
}

static bool fill_order(const clerk *c, const vista_edits *edits)
{
    const vista_cover_site *site = c->site;
    const vista_model *model = c->stack->world.models[site->plot.model];
    const vista_mesh *mesh = site->plot.mesh->node.mesh;
    vista_cover_order *order = c->order;
    order->rule = *site->plot.rule;
    order->grid = site->plot.layer->grid;
    order->space = site->plot.space;
    order->corner = (vista_vec3){site->plot.x, 0, site->plot.z};
    order->offset = vista_placement_metres(&site->plot.layer->numbering->placement);
    order->side = site->plot.side;
    order->reach = (float)(vista_length(vista_vec3_load(model->center)) + model->radius) *
                   site->plot.rule->scale[1];
    order->triangles.count = order->clearings.count = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        if (!copy_part(c, &mesh->parts[i]))
            return false;
    return copy_clearings(c, site->plot.weights->content) &&
           copy_texels(c, site->plot.weights->content) && copy_additions(c, edits);
}

bool vista_cover_begin_load(vista_cover *cover, const vista_step *step, vista_job *job)
{
    const uint32_t site = vista_index_find(&cover->by_key, vista_asset_of(job->entry)->link);
    vista_maker *maker = &cover->edits->additions.maker;
    job->order = site == VISTA_NONE ? NULL : take_order(cover, step->allocator);
    return job->order && VISTA_RESERVE(step->allocator, maker->loads, maker->loads.count + 1) &&
           fill_order(&(clerk){step->allocator, step->worlds->shown, &cover->sites.items[site],
                               job->order},
                      cover->edits);
}
