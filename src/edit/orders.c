#include "src/edit/edits.h"
#include "src/edit/things.h"

/* Strokes may add a vertex to a tile for each so many bytes of the cap, and so many at most. */
enum { CAP_BYTES_TO_A_VERTEX = 1024, MOST_NEW_VERTICES = 1 << 17 };

vista_order *vista_order_take(vista_orders *orders, const vista_allocator *allocator)
{
    if (orders->spare.count)
        return orders->spare.items[--orders->spare.count];
    vista_order *order = VISTA_RESERVE(allocator, orders->spare, orders->count + 1)
                             ? vista_allocate_zeroed(allocator, 1, sizeof *order)
                             : NULL;
    orders->count += order != NULL;
    return order;
}

void vista_order_give_back(vista_orders *orders, vista_order *order)
{
    vista_excerpt_end(&order->excerpt);
    orders->spare.items[orders->spare.count++] = order;
}

void vista_orders_free(vista_orders *orders, const vista_allocator *allocator)
{
    VISTA_EACH (vista_order *, order, orders->spare) {
        vista_excerpt_free(&(*order)->excerpt, allocator);
        vista_index_free(allocator, &(*order)->ids);
        VISTA_FREE_ARRAY(allocator, (*order)->meanings);
        VISTA_FREE_ARRAY(allocator, (*order)->may_lie_loose);
        vista_release(allocator, *order);
    }
    VISTA_FREE_ARRAY(allocator, orders->spare);
}

static unsigned topics_of(const vista_entry *entry)
{
    const unsigned strokes = 1U << VISTA_STROKES;
    if (!entry->is_tile || entry->blank)
        return 0;
    if (entry->source == VISTA_EDITS_SOURCE)
        return VISTA_ALL_TOPICS;
    if (vista_entry_is(entry, VISTA_NODE_INSTANCES))
        return VISTA_ALL_REMOVALS | strokes;
    if (!vista_entry_is(entry, VISTA_NODE_MESH))
        return 0;
    return vista_is_ground_mesh(entry) ? strokes : 1U << VISTA_MERGED_REMOVALS;
}

vista_edit_filter vista_filter_of(const vista_entry *entry, uint32_t after, uint32_t until)
{
    const vista_area area = entry->source == VISTA_EDITS_SOURCE
                                ? vista_additions_square(entry->node.tile)
                                : vista_area_of(&entry->box);
    return (vista_edit_filter){topics_of(entry), area, after, until};
}

/* With half of what is unseen, a viewer can halve its distance before the tile is loaded again. */
float vista_least_shown(const vista_edit_state *ground)
{
    const float slight = 1 / 16.0F;
    return VISTA_MAX(ground->tolerance, ground->unseen < slight ? 0 : ground->unseen / 2);
}

bool vista_stroke_changes(const vista_edit_record *stroke, const vista_entry *ground)
{
    const vista_area reach = vista_edit_area(stroke), tile = vista_area_of(&ground->box);
    const vista_edit_state *state = &vista_asset_of(ground)->edits;
    return vista_stroke_error(stroke) >= vista_least_shown(state) ||
           (vista_stroke_lowers(stroke) &&
            (state->borders || !vista_area_is_inside(&reach, &tile)));
}

bool vista_borders_of(const vista_worlds *worlds, const vista_entry *entry, vista_borders *borders)
{
    const uint64_t hash = vista_asset_of(entry)->edits.borders;
    const vista_area area = entry->is_node ? vista_area_of(&entry->box) : vista_area_everywhere();
    const vista_stack *const stacks[] = {worlds->shown, worlds->next};
    for (size_t i = 0; hash && i < VISTA_COUNT_OF(stacks); i++)
        if (vista_mount_at(stacks[i], entry->source) &&
            vista_borders_find(stacks[i], entry->source, area, borders) == hash)
            return true;
    borders->cut_count = 0;
    borders->own = vista_area_everywhere();
    borders->floor = INFINITY;
    return !hash;
}

bool vista_order_begin(vista_order *order, const vista_step *step, const vista_journal *journal,
                       const vista_entry *entry, const vista_edit_filter *filter)
{
    const bool is_staged = step->worlds->next && entry->staged_at + 1 >= step->cache->round;
    const vista_world *world = &(is_staged ? step->worlds->next : step->worlds->shown)->world;
    const uint32_t count = vista_is_tile_of(entry, VISTA_ROLE_OBJECTS) ? world->model_count : 0;
    order->may_lie_loose.count = 0;
    if (!vista_excerpt_begin(&order->excerpt, journal, filter))
        return false;
    for (uint32_t i = 0; i < count && (order->excerpt.edits.count || order->excerpt.unread.count);
         i++)
        if (!VISTA_PUSH(step->allocator, order->may_lie_loose,
                        vista_lies_loose(world->models[i]->category, false)))
            return false;
    return true;
}

/* Prepares the job as if its entry were the order's. */
static vista_status prepare_plain(vista_job *job, vista_error *error)
{
    vista_order *order = job->order;
    vista_job plain = {.entry = &order->plain.entry, job->allocator, job->zones, .blob = job->blob};
    const vista_status status = plain.entry->prepare(&plain, error);
    job->blob = plain.blob;
    job->content = plain.content;
    job->mesh = plain.mesh;
    return status;
}

static float lowering_by(const vista_edit_list *strokes)
{
    float lowering = 0;
    VISTA_EACH (const vista_edit_record, stroke, *strokes)
        if (vista_stroke_lowers(stroke))
            lowering = VISTA_MAX(lowering, stroke->size[VISTA_EDIT_TOTAL]);
    return lowering;
}

static vista_status remesh(vista_job *job, vista_error *error)
{
    vista_order *order = job->order;
    vista_entry *plain = &order->plain.entry;
    const vista_remesh_order what = {vista_vec3_load(plain->node.origin),
                                     &order->excerpt.edits,
                                     order->excerpt.filter.tolerance,
                                     VISTA_MAX(order->lowering, lowering_by(&order->excerpt.edits)),
                                     &order->borders,
                                     order->max_vertices};
    vista_mesh_blob base;
    void *blob;
    VISTA_TRY(vista_parse_mesh(vista_job_bytes(job), &base, error));
    if (!what.strokes->count && order->borders.floor == INFINITY &&
        vista_lower_skirts(job->blob, plain->ref.size, what.lowering))
        return VISTA_OK;
    vista_mesh_mark_depths(&base);
    order->plain.edits.is_remeshed = true;
    if (!vista_remesh(job->allocator, &base.mesh, &what, &blob, &plain->ref))
        return VISTA_FAIL_MEMORY(error);
    vista_release(job->allocator, job->blob);
    job->blob = blob;
    job->bytes = vista_mesh_cost(plain);
    return VISTA_OK;
}

vista_status vista_prepare_edited_ground(vista_job *job, vista_error *error)
{
    vista_order *order = job->order;
    VISTA_TRY(vista_excerpt_finish(&order->excerpt, job->allocator, error));
    if (order->excerpt.edits.count || order->lowering > 0 || order->borders.floor < INFINITY)
        VISTA_TRY(remesh(job, error));
    return prepare_plain(job, error);
}

static bool is_cut_away(const vista_borders *borders, const vista_mesh *mesh,
                        const double origin[3], size_t at)
{
    double middle[2] = {0};
    for (size_t i = 0; i < 6; i++) {
        const size_t axis = i % 2 * 2;
        const uint16_t steps =
            mesh->positions[4 * (size_t)vista_mesh_index(mesh, at + i / 2) + axis];
        middle[i % 2] +=
            (origin[axis] + mesh->offset[axis] + (double)mesh->scale[axis] * steps) / 3;
    }
    const vista_area point = vista_area_about(middle[0], middle[1], 0);
    for (uint32_t i = 0; i < borders->cut_count; i++)
        if (vista_areas_meet(&borders->cuts[i], &point))
            return true;
    return false;
}

/* Water goes with the ground that a higher world has replaced. Its triangles shrink to points. */
static vista_status drain(vista_job *job, vista_error *error)
{
    const vista_order *order = job->order;
    vista_mesh_blob blob;
    VISTA_TRY(vista_parse_mesh(vista_job_bytes(job), &blob, error));
    const vista_mesh *mesh = &blob.mesh;
    for (size_t at = 0; at < mesh->index_count; at += 3)
        if (is_cut_away(&order->borders, mesh, order->plain.entry.node.origin, at))
            memset((uint8_t *)mesh->indices + at * mesh->index_size, 0,
                   3 * (size_t)mesh->index_size);
    return VISTA_OK;
}

vista_status vista_prepare_edited_things(vista_job *job, vista_error *error)
{
    vista_order *order = job->order;
    const vista_entry *plain = &order->plain.entry;
    const bool are_added = plain->source == VISTA_EDITS_SOURCE;
    VISTA_TRY(vista_excerpt_finish(&order->excerpt, job->allocator, error));
    if (are_added)
        VISTA_TRY(vista_additions_write(order, job->allocator, job->blob, error));
    if (order->plain.edits.borders && order->borders.cut_count)
        VISTA_TRY(drain(job, error));
    VISTA_TRY(prepare_plain(job, error));
    return are_added || vista_things_edit(order, job->allocator, plain, job->content)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

/* A coarse tile leaves small strokes out, but its neighbours may show them. */
static float lowering_at_border(const vista_journal *journal, const vista_entry *entry)
{
    const vista_area tile = vista_area_of(&entry->box);
    float lowering = 0;
    if (vista_asset_of(entry)->edits.borders)
        return vista_journal_shift(journal, tile).depth;
    for (int side = 0; side < 4; side++) {
        vista_area edge = tile;
        edge.min[side % 2] = edge.max[side % 2] = side < 2 ? tile.min[side] : tile.max[side % 2];
        lowering = VISTA_MAX(lowering, vista_journal_shift(journal, edge).depth);
    }
    return lowering;
}

static bool fill_order(vista_edits *edits, const vista_entry *entry,
                       const vista_edit_filter *filter, vista_order *order)
{
    const vista_meanings *meanings = &edits->additions.meanings;
    order->plain = *vista_asset_of(entry);
    order->max_vertices = (uint32_t)VISTA_MIN(
        edits->step->cache->limits.max_bytes / CAP_BYTES_TO_A_VERTEX, MOST_NEW_VERTICES);
    vista_borders_of(edits->step->worlds, entry, &order->borders);
    if (entry->source == VISTA_EDITS_SOURCE) {
        vista_maker *maker = &edits->additions.maker;
        if (!VISTA_RESERVE(edits->step->allocator, maker->loads, maker->loads.count + 1) ||
            !VISTA_RESERVE(edits->step->allocator, order->meanings, meanings->count))
            return false;
        order->meanings.count = meanings->count;
        memcpy(order->meanings.items, meanings->items, meanings->count * sizeof *meanings->items);
    }
    return vista_order_begin(order, edits->step, &edits->journal, entry, filter);
}

static uint32_t serial_for(const vista_edits *edits, const vista_entry *entry)
{
    if (!vista_is_ground_mesh(entry))
        return edits->applied;
    return vista_asset_of(entry)->edits.is_successor ? edits->ground.staged : edits->ground.shown;
}

bool vista_edits_begin_load(vista_edits *edits, vista_job *job)
{
    const vista_entry *entry = job->entry;
    vista_edit_state *state = &vista_asset_of(entry)->edits;
    vista_edit_filter filter = vista_filter_of(entry, 0, serial_for(edits, entry));
    const bool is_ground = vista_is_ground_mesh(entry);
    filter.tolerance = is_ground ? vista_least_shown(state) : 0;
    const float lowering = filter.tolerance > 0 ? lowering_at_border(&edits->journal, entry) : 0;
    state->omitted =
        filter.tolerance > state->tolerance ? vista_journal_omitted(&edits->journal, &filter) : 0;
    state->serial = filter.until;
    state->is_stale = false;
    state->is_edited =
        lowering > 0 || state->omitted > 0 || vista_journal_may_pass(&edits->journal, &filter);
    job->bytes = is_ground ? vista_mesh_cost(entry) : 0;
    if (!state->is_edited && !(state->borders && vista_entry_is(entry, VISTA_NODE_MESH)) &&
        entry->source != VISTA_EDITS_SOURCE)
        return true;
    vista_order *order = job->order = vista_order_take(&edits->orders, edits->step->allocator);
    job->prepare = is_ground ? vista_prepare_edited_ground : vista_prepare_edited_things;
    if (order)
        order->lowering = lowering;
    return order && fill_order(edits, entry, &filter, order);
}

void vista_edits_end_load(vista_edits *edits, vista_job *job)
{
    vista_order_give_back(&edits->orders, job->order);
}
