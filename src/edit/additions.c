#include "src/edit/additions.h"

#include "src/base/arena.h"

void vista_additions_free(vista_additions *additions, const vista_allocator *allocator)
{
    vista_maker_close(&additions->maker);
    VISTA_FREE_ARRAY(allocator, additions->meanings);
    VISTA_FREE_ARRAY(allocator, additions->maker.loads);
    vista_release(allocator, additions->tables);
}

vista_area vista_additions_square(vista_tile_key key)
{
    const double side = ldexp(1, key.level), inside = side - 0.5 / VISTA_LATTICE;
    return (vista_area){{key.x * side, key.z * side},
                        {key.x * side + inside, key.z * side + inside}};
}

static void classify(vista_name_class *cls, const vista_meaning *meaning)
{
    const double reach = vista_length(vista_vec3_widen(meaning->center)) + meaning->radius;
    cls->models |= vista_bit(meaning->model % 64);
    cls->radius = VISTA_MAX(cls->radius, meaning->radius);
    cls->reach = VISTA_MAX(cls->reach, (float)reach);
}

/* Those that it knows already are looked up again only with `all`. */
static bool look_up_names(vista_additions *a, const vista_step *step, const vista_journal *journal,
                          bool all)
{
    const size_t known = a->meanings.count, count = journal->names.count + 1;
    bool differs = false;
    if (!VISTA_RESERVE(step->allocator, a->meanings, count))
        return false;
    if (all)
        memset(a->classes, 0, sizeof a->classes);
    for (size_t name = all ? 0 : known; name < count; name++) {
        const vista_meaning meaning =
            vista_meaning_of(step, vista_journal_text(journal, (uint16_t)name));
        const vista_meaning *was = &a->meanings.items[name];
        differs |= name < known && vista_hash_bytes(0, &meaning, sizeof meaning) !=
                                       vista_hash_bytes(0, was, sizeof *was);
        a->meanings.items[name] = meaning;
        if (meaning.model != VISTA_NONE)
            classify(&a->classes[vista_class_of_name(journal->names.items[name - 1])], &meaning);
    }
    a->meanings.count = count;
    a->revision += differs;
    return true;
}

static size_t lay_out(void *block, uint32_t capacity, vista_page_content *page)
{
    vista_arena arena = {block, 0};
    *page = (vista_page_content){{.top_count = 1, capacity, capacity}};
    VISTA_CARVE(&arena, page->page.tiles, capacity);
    VISTA_CARVE(&arena, page->page.refs, capacity);
    VISTA_CARVE(&arena, page->handles, capacity);
    VISTA_CARVE(&arena, page->states, (size_t)capacity * VISTA_MAX_VIEWS);
    return arena.used;
}

/* The page is then blank. */
static bool grow_page(vista_additions *a, const vista_allocator *allocator, size_t cells)
{
    const uint32_t capacity = (uint32_t)(cells + cells / 4 + 16);
    vista_page_content page;
    void *tables = vista_allocate_zeroed(allocator, 1, lay_out(NULL, capacity, &page));
    if (!tables)
        return false;
    vista_release(allocator, a->tables);
    lay_out(a->tables = tables, capacity, &a->page);
    return true;
}

static vista_tile_record *tile_at(const vista_additions *a, uint32_t index)
{
    return (vista_tile_record *)&a->page.page.tiles[index];
}

static void set_box(vista_tile_record *tile, const vista_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        const double half = (box->max[axis] - box->min[axis]) / 2;
        tile->origin[axis] = box->min[axis] + half;
        tile->max[axis] = (float)(half * (1 + 1e-6) + 0.001);
        tile->min[axis] = -tile->max[axis];
    }
}

static void describe_leaf(const vista_additions *a, const vista_journal *journal,
                          const vista_cell_record *cell, vista_tile_record *tile)
{
    const vista_area *area = &cell->areas[VISTA_ADDITIONS];
    const vista_ground_shift shift =
        cell->followers ? vista_journal_shift(journal, *area) : (vista_ground_shift){0};
    double reach = 0;
    VISTA_EACH_BIT (bit, cell->models) {
        tile->model_mask |= a->classes[bit].models;
        tile->max_radius = VISTA_MAX(tile->max_radius, a->classes[bit].radius * cell->max_scale);
        reach = VISTA_MAX(reach, (double)a->classes[bit].reach * cell->max_scale);
    }
    const vista_box places = {{area->min[0], cell->lowest - shift.depth, area->min[1]},
                              {area->max[0], cell->highest + shift.rise, area->max[1]}};
    const vista_box box = vista_box_grown(places, reach + 0.1); /* its heights are floats */
    set_box(tile, &box);
    tile->blob_count = tile->model_mask != 0;
}

/* It leads past children that are empty, and past an only child that is no leaf. */
static void describe_parent(const vista_additions *a, uint32_t first, vista_tile_record *tile)
{
    vista_box box = vista_box_empty();
    for (uint32_t index = first; index < first + 4; index++) {
        const vista_tile_record *child = tile_at(a, index);
        const vista_box own = vista_tile_box(child);
        if (!child->model_mask)
            continue;
        tile->first_child = tile->model_mask ? tile->first_child : index;
        tile->child_count = (uint16_t)(index + 1 - tile->first_child);
        tile->model_mask |= child->model_mask;
        tile->max_radius = VISTA_MAX(tile->max_radius, child->max_radius);
        vista_box_join(&box, &own);
    }
    if (tile->child_count == 1 && !tile_at(a, tile->first_child)->blob_count)
        *tile = *tile_at(a, tile->first_child);
    else if (tile->child_count)
        set_box(tile, &box);
}

/* The tile that it had is of no more use. */
static void set_ref(vista_additions *a, vista_cache *cache, uint32_t index, vista_blob_ref ref)
{
    vista_blob_ref *own = (vista_blob_ref *)&a->page.page.refs[index];
    vista_entry *old = vista_handle_entry(a->page.handles[index]);
    if (old && own->hash != ref.hash && vista_entry_is_resident(old))
        vista_cache_evict(cache, old, VISTA_CAUSE_REPLACED);
    a->page.handles[index] = (vista_handle){0};
    *own = ref;
}

static void describe(vista_additions *a, vista_cache *cache, const vista_journal *journal,
                     uint32_t index, uint32_t serial)
{
    const vista_edit_cell *cell = &journal->cells.items[index];
    const vista_cell_record *record = &cell->record;
    if (serial && record->changed <= serial)
        return;
    vista_tile_record tile = {.level = cell->level,
                              (int32_t)floor(ldexp(cell->corner[0], -cell->level)),
                              (int32_t)floor(ldexp(cell->corner[1], -cell->level)),
                              .first_blob = index};
    for (uint32_t i = 0; !vista_cell_is_one_tile(cell) && i < 4; i++)
        describe(a, cache, journal, record->first_child + i, serial);
    if (!vista_cell_is_one_tile(cell))
        describe_parent(a, record->first_child, &tile);
    else if (record->counts[VISTA_ADDITIONS])
        describe_leaf(a, journal, record, &tile);
    *tile_at(a, index) = tile;
    set_ref(a, cache, index,
            tile.blob_count
                ? vista_additions_ref(vista_hash_mix(a->revision, (uint64_t)record->changed << 32),
                                      record->counts[VISTA_ADDITIONS], record->runs)
                : (vista_blob_ref){0});
}

static void join_stack(vista_additions *a, vista_stack *stack)
{
    const uint32_t index = stack->world.layer_count;
    if (index && stack->layers[index - 1].record == &a->record) {
        a->layer = &stack->layers[index - 1];
        return;
    }
    a->record = (vista_layer_record){.role = VISTA_ROLE_OBJECTS};
    a->numbering.mount = VISTA_EDITS_SOURCE;
    a->roots = (vista_entry){.state = VISTA_ENTRY_READY, .content = &a->page};
    a->layer = &stack->layers[stack->world.layer_count++];
    *a->layer = (vista_layer){"edits",
                              vista_hash_string("added"),
                              &a->record,
                              VISTA_ROLE_OBJECTS,
                              stack->grid,
                              &a->numbering,
                              .roots = vista_handle_of(&a->roots)};
    ((const char **)stack->world.layers)[index] = a->layer->name;
}

bool vista_additions_update(vista_additions *a, vista_step *step, const vista_journal *journal,
                            uint32_t serial)
{
    const vista_cell_record *root = journal->cells.count ? &journal->cells.items[0].record : NULL;
    if (!look_up_names(a, step, journal, serial == 0))
        return false;
    if (!a->tables && !(root && root->counts[VISTA_ADDITIONS]))
        return true;
    const bool grows = journal->cells.count > a->page.page.tile_count;
    if (grows && !grow_page(a, step->allocator, journal->cells.count))
        return false;
    join_stack(a, step->worlds->shown);
    vista_maker_install(&a->maker, step->cache);
    if (!serial) /* a cell that is split later may have children that never change */
        memset(tile_at(a, 0), 0, a->page.page.tile_count * sizeof(vista_tile_record));
    if (root)
        describe(a, step->cache, journal, 0, grows ? 0 : serial);
    /* Its tiles take over from others, so they must be decided and shown at once. */
    a->layer->snaps = grows || !serial || (root && root->changed > serial);
    step->lod->refresh |= a->layer->snaps;
    return true;
}
