/* The meshes of tiles in the predictive budget. They cannot be chosen one by one without holes, so
 * a viewer has one dial for all: how many times `pixelError` it accepts. It shows coarser tiles
 * that are in memory anyway, and moves a notch at a time, since tiles take a fade to follow. */
#include "src/budget/offers.h"
#include "src/select/observer.h"

enum { LAST_NOTCH = 8 };
static const double PER_NOTCH = 1.5;
/* A notch must be this much better or worse than the price, or it would be undone at once. */
static const double MARGIN = 2;

static double triangles_of(const vista_entry *mesh, vista_exposure exposure)
{
    return mesh->node.mesh->index_count / 3.0 * (exposure.views + exposure.shadow_views);
}

double vista_ground_triangles(const vista_plan_pass *pass, uint32_t viewer)
{
    double total = 0;
    VISTA_EACH (const vista_visible_tile, visible, pass->selection->viewers[viewer].visible_tiles)
        if (!visible->instance_memory)
            total += triangles_of(visible->entry,
                                  vista_exposure_of(pass->step, viewer, &visible->entry->box));
    return total;
}

/* Its cost is in triangles. Its benefit is what its error loses: a strip along its width on screen.
 */
static void weigh_tile(const vista_observer *o, vista_tile tile, double scale, vista_option *sum)
{
    const vista_box box = vista_tile_box(tile.record);
    const vista_tile_decision decision = vista_evaluate_tile(o, &tile);
    const vista_exposure exposure = vista_exposure_of(o->step, o->viewer, &box);
    const bool is_mesh = vista_tile_holds(tile, VISTA_BLOB_MESH);
    vista_tiles children;
    if (!decision.in_range || !(exposure.views + exposure.shadow_views))
        return;
    if (vista_tile_children(o->cache, &tile, &children) && children.count &&
        (!is_mesh || vista_refines_at(o, &tile, decision, scale))) {
        for (uint32_t i = 0; i < children.count; i++)
            weigh_tile(o, vista_sibling(children, i), scale, sum);
    } else if (is_mesh) {
        const double width = vista_grid_extent(tile.layer->grid, &box, (vista_vec3){1, 0, 0});
        const double per_metre =
            vista_pixels_per_metre(o->optics, VISTA_MAX(decision.distance, width / 4));
        sum->cost += (float)vista_tile_blob(tile, 0)->count *
                     (float)(exposure.views + exposure.shadow_views);
        sum->benefit -=
            (float)(exposure.views * tile.record->error * width * per_metre * per_metre / 4);
    }
}

static vista_option weigh(const vista_observer *o, int notch)
{
    vista_option sum = {0};
    for (uint32_t i = 0; i < o->stack->world.layer_count; i++) {
        vista_layer *layer = &o->stack->layers[i];
        const vista_tiles roots = vista_top_tiles(layer, vista_roots_peek(o->cache, layer));
        for (uint32_t root = 0;
             (layer->role == VISTA_ROLE_TERRAIN || layer->role == VISTA_ROLE_MESHES) &&
             root < roots.count;
             root++)
            weigh_tile(o, vista_sibling(roots, root), pow(PER_NOTCH, notch), &sum);
    }
    return sum;
}

void vista_plan_ground(const vista_plan_pass *pass, uint32_t viewer, double price, double room)
{
    vista_step *step = pass->step;
    vista_ground_dial *dial = &pass->planning->dials[viewer];
    dial->wait -= step->time.fade_step;
    if (dial->wait > 0 || (price == 0 && room >= 0 && dial->notch == 0))
        return;
    const vista_observer o = vista_observer_of(pass->selection, step, viewer);
    const double per_triangle = pass->costs.of[VISTA_WORK_TRIANGLES];
    const vista_option now = weigh(&o, dial->notch), coarser = weigh(&o, dial->notch + 1),
                       finer = weigh(&o, dial->notch - 1);
    const double saved = (now.cost - coarser.cost) * per_triangle,
                 added = (finer.cost - now.cost) * per_triangle;
    const int before = dial->notch;
    if (before > 0 && room >= 0 &&
        (price > 0 ? finer.benefit - now.benefit >= MARGIN * price * added : added <= room))
        dial->notch--;
    else if (before < LAST_NOTCH &&
             (room < 0 || MARGIN * (now.benefit - coarser.benefit) < price * saved))
        dial->notch++;
    dial->scale = dial->notch ? pow(PER_NOTCH, dial->notch) : 0;
    dial->wait = dial->notch != before ? 1 : 0.5f;
}
