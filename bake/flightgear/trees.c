/* Each cell of a world-wide grid has one candidate tree, which depends on the cell alone. */
#include "bake/flightgear/trees.h"

#include "bake/flightgear/built_in.h"
#include "bake/geodetic/clip.h"
#include "bake/world/sets.h"
#include "pixels/image.h"

enum { KINDS = 3, RINGS = 8, SIDES = 7, PLACES_IN_CELL = 20, YAWS = 16, SCALES = 8 };

#define CELL 5.0 /* metres */

static uint32_t slot_of(vista_model_specs models, const char *tree)
{
    uint32_t slot;
    if (vista_model_spec_find(models, tree, &slot, NULL) == VISTA_OK)
        return slot;
    for (slot = 0; strcmp(vista_tree_kinds[slot], tree) != 0;)
        slot++;
    return (uint32_t)models.count + slot;
}

static double take(uint64_t *bits, unsigned choices)
{
    const uint64_t choice = *bits % choices;
    *bits /= choices;
    return (double)choice;
}

bool vista_trees_plant(vista_model_specs model_specs, const vista_land_cover *cover,
                       const vista_facet *facet, vista_placed_list *trees)
{
    enum { CHANCES = 1 << 20 };
    const uint64_t seed = vista_hash_string(VISTA_TREE_SET);
    const vista_rect extent = vista_facet_extent(facet);
    const double share = cover->per_hectare * CELL * CELL / 10000;
    for (int64_t z = (int64_t)floor(extent.min.z / CELL); (double)z * CELL < extent.max.z; z++) {
        const double chances = CHANCES * share * vista_plane_shrink((double)z * CELL);
        for (int64_t x = (int64_t)floor(extent.min.x / CELL); (double)x * CELL < extent.max.x;
             x++) {
            vista_placed tree = {.id = vista_derived_id(seed, x, z), .lists_id = true};
            uint64_t bits = vista_hash_mix(tree.id, 0);
            vista_point at;
            double height;
            if (take(&bits, CHANCES) >= chances)
                continue;
            /* Never on a tile's edge, where both sides would plant it. */
            at.x = ((double)x + (take(&bits, PLACES_IN_CELL) + 0.3) / PLACES_IN_CELL) * CELL;
            at.z = ((double)z + (take(&bits, PLACES_IN_CELL) + 0.3) / PLACES_IN_CELL) * CELL;
            if (!vista_facet_height(facet, at, &height))
                continue;
            const double yaw = take(&bits, YAWS) * 360 / YAWS;
            vista_placed_pose(&tree, yaw, 0.75 + take(&bits, SCALES) / (2 * SCALES));
            tree.place[0] = vista_to_lattice(at.x);
            tree.place[1] = vista_to_lattice(height);
            tree.place[2] = vista_to_lattice(at.z);
            tree.model = slot_of(model_specs, cover->tree);
            if (!VISTA_PUSH(NULL, *trees, tree))
                return false;
        }
    }
    return true;
}

/* An outline to turn about the trunk, which is its first stretch: radius and height in metres. */
static const struct shape {
    uint8_t leaves[3];
    float rings[RINGS][2];
} shapes[KINDS] = {{{44, 78, 44},
                    {{0.35F, -1},
                     {0.3F, 3},
                     {3.6F, 2.6F},
                     {1.5F, 7.5F},
                     {2.7F, 7.2F},
                     {0.9F, 12},
                     {1.7F, 11.7F},
                     {0, 17}}},
                   {{72, 108, 46},
                    {{0.4F, -1},
                     {0.3F, 4},
                     {3.2F, 4},
                     {4.9F, 6},
                     {5.1F, 8.3F},
                     {4, 10.6F},
                     {2.2F, 12.3F},
                     {0, 13}}},
                   {{86, 104, 54},
                    {{0.2F, -0.5F},
                     {0.2F, 0.2F},
                     {1.8F, 0.2F},
                     {2.5F, 1},
                     {2.5F, 1.9F},
                     {1.9F, 2.8F},
                     {1, 3.3F},
                     {0, 3.5F}}}};

static vista_vertex vertex_on(const struct shape *shape, int ring, int side, bool is_trunk)
{
    static const uint8_t bark[3] = {84, 64, 46};
    uint64_t bits = vista_hash_mix((uint64_t)ring, (uint64_t)(side % SIDES));
    const double angle = 2 * VISTA_PI * (side % SIDES + ring / 2.0) / SIDES;
    const double radius = shape->rings[ring][0] * (0.85 + 0.03 * take(&bits, 10));
    const double light = 0.6 + 0.07 * ring + 0.02 * take(&bits, 10);
    vista_vertex v = VISTA_PLAIN_VERTEX;
    const vista_vec3 out = {cos(angle), 0, -sin(angle)};
    vista_vec3_narrow(v.position,
                      (vista_vec3){out.x * radius, shape->rings[ring][1], out.z * radius});
    vista_vec3_narrow(v.normal,
                      vista_normalize((vista_vec3){out.x, is_trunk ? 0 : ring / 4.0, out.z}));
    for (int k = 0; k < 3; k++)
        v.color[k] = vista_srgb_decode(is_trunk ? bark[k] : shape->leaves[k]) * (float)light;
    return v;
}

static vista_status turn_shape(const void *subject, vista_geometry *geometry, vista_error *error)
{
    const struct shape *shape = subject;
    for (int i = 0; i < (RINGS - 1) * SIDES; i++) {
        const int ring = i / SIDES, side = i % SIDES;
        const vista_vertex strip[4] = {
            vertex_on(shape, ring, side, !ring), vertex_on(shape, ring, side + 1, !ring),
            vertex_on(shape, ring + 1, side, !ring), vertex_on(shape, ring + 1, side + 1, !ring)};
        VISTA_TRY(vista_geometry_add_triangle(geometry, strip, error));
        if (ring + 2 < RINGS)
            VISTA_TRY(vista_geometry_add_triangle(
                geometry, (const vista_vertex[]){strip[2], strip[1], strip[3]}, error));
    }
    return VISTA_OK;
}

vista_status vista_trees_settle(const vista_stage *stage, vista_error *error)
{
    const size_t listed = stage->description->models.count;
    uint32_t of_kind[KINDS] = {VISTA_NONE, VISTA_NONE, VISTA_NONE};
    vista_set set;
    VISTA_TRY(vista_set_add(stage->writer, stage->reporter, VISTA_TREE_SET, NULL, &set, error));
    VISTA_EACH (vista_placed, tree, *stage->placed) {
        tree->set = set.index;
        if (tree->model < listed)
            continue;
        const size_t kind = (tree->model - listed) % KINDS;
        if (of_kind[kind] == VISTA_NONE) {
            const vista_built_in model = {
                {.name = vista_tree_kinds[kind], .category = "vegetation"},
                turn_shape,
                &shapes[kind]};
            VISTA_TRY(vista_built_in_add(stage, model, &of_kind[kind], error));
        }
        tree->model = of_kind[kind];
    }
    return VISTA_OK;
}
