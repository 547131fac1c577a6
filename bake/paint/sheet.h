/* One tile while it is painted. Leaves are painted by the rules, and every other tile from its
 * children, so that the ground looks the same from any distance. */
#ifndef VISTA_BAKE_PAINT_SHEET_H
#define VISTA_BAKE_PAINT_SHEET_H

#include "bake/paint/paint.h"
#include "src/ground/weights.h"

enum { VISTA_SHEET_SIDE = 256 }; /* the most texels on a side */

/* Texels in rows over a tile's square, which on a globe may be wider than it is high. The outermost
 * lie on its borders. */
typedef struct vista_texel_grid {
    vista_rect square;
    int size;
} vista_texel_grid;

static inline vista_point vista_texel_step(const vista_texel_grid *grid)
{
    return (vista_point){(grid->square.max.x - grid->square.min.x) / (grid->size - 1),
                         (grid->square.max.z - grid->square.min.z) / (grid->size - 1)};
}

/* In metres. */
static inline double vista_texel_width(const vista_texel_grid *grid)
{
    return vista_texel_step(grid).z;
}

static inline vista_point vista_texel_place(const vista_texel_grid *grid, double column, double row)
{
    return vista_rect_at(grid->square, column / (grid->size - 1), row / (grid->size - 1));
}

static inline vista_texel_window vista_window_of(const vista_texel_grid *grid)
{
    const vista_point step = vista_texel_step(grid);
    return (vista_texel_window){{grid->square.min.x, grid->square.min.z},
                                {1 / step.x, 1 / step.z},
                                (uint32_t)grid->size,
                                (uint32_t)grid->size};
}

static inline float vista_corner_share(const vista_texel_square *round, int corner)
{
    return (corner & 1 ? round->across : 1 - round->across) *
           (corner & 2 ? round->down : 1 - round->down);
}

/* What lies over the ground at a texel: linear colour times its share, and then that share. */
typedef struct vista_coat {
    float color[3], share;
} vista_coat;

/* What a tile hands to its parent, for each texel. */
typedef struct vista_daub {
    uint8_t weights[4]; /* as they are stored */
    uint8_t color[4];   /* sRGB: of its materials and trees */
    uint8_t works[4];   /* sRGB and share: of its roads and water */
} vista_daub;

/* ---- easel.c: between the plane, where a tile is painted, and its mesh ----------------------- */

enum { VISTA_EASEL_CELLS = 16 };

typedef struct vista_easel {
    const vista_bake_grid *grid;
    const vista_mesh *mesh; /* of a planar tile, only a leaf's */
    vista_rect square;
    bool is_wrapped; /* round a globe. Otherwise the mesh lies on the plane, from the corner */
    vista_tangent frame;
    double height;   /* halfway up the tile */
    vista_rect span; /* what its textures cover: the square, or the mesh's own x and z */
    vista_point places[VISTA_EASEL_CELLS + 1][VISTA_EASEL_CELLS + 1]; /* of those, on the plane */
} vista_easel;

void vista_easel_set(vista_easel *easel, const vista_bake_grid *grid, const vista_ground_tile *tile,
                     vista_rect square, const vista_mesh *mesh);
/* The first gives a vertex of the mesh from the square's corner, with its height as y. The second
 * takes such a point into the tile's frame. */
vista_vec3 vista_easel_vertex(const vista_easel *easel, size_t vertex);
vista_vec3 vista_easel_enter(const vista_easel *easel, vista_vec3 point);
/* From the plane into the coordinates of `span`. */
vista_point vista_easel_in_span(const vista_easel *easel, vista_point at);
/* A vista_texel_placer for the tile's stored textures. */
vista_point vista_easel_texel(const void *easel, double u, double v);

/* ---- splat.c: spreading things over the texels round them ----------------------------------- */

typedef struct vista_triangle {
    vista_point corners[3];
} vista_triangle;

vista_rect vista_triangle_bounds(const vista_triangle *triangle);
/* Cuts its longest edge. */
void vista_triangle_halve(const vista_triangle *triangle, vista_triangle halves[2]);

/* `area` is on the plane. */
void vista_splat_point(const vista_texel_grid *grid, vista_coat *coats, vista_point at, double area,
                       const float color[3]);
void vista_splat_triangle(const vista_texel_grid *grid, vista_coat *coats,
                          const vista_triangle *triangle, const float color[3]);

/* ---- canopy.c: the crowns of all trees, as seen from afar ------------------------------------ */

typedef struct vista_canopy {
    vista_texel_grid grid;
    const vista_bake_grid *world;
    vista_coat *coats; /* NULL if there are no trees. Release them with free */
} vista_canopy;

vista_status vista_canopy_make(const vista_stage *stage, vista_canopy *canopy, vista_error *error);
/* Lays it over a linear colour. */
void vista_canopy_shade(const vista_canopy *canopy, vista_point at, float color[3]);

/* ---- weights.c ------------------------------------------------------------------------------- */

/* The shares of the layers at a texel. A zeroed one is empty. */
typedef struct vista_layer_mix {
    float shares[VISTA_MAX_GROUND_MATERIALS + 1]; /* the last is that of no material */
    uint64_t present;                             /* a bit for each that has any */
} vista_layer_mix;

void vista_mix_add_texel(vista_layer_mix *mix, const uint8_t weights[4], float share);
/* Keeps the two greatest, and leaves the mix empty. */
void vista_mix_to_texel(vista_layer_mix *mix, uint8_t weights[4]);

/* What one thread paints with. */
typedef struct vista_brush {
    const vista_stage *stage;
    const vista_painting *painting;
    vista_texel_grid grid;
    vista_easel easel;
    vista_cell_grid_cache cache;
    vista_coat coats[VISTA_SHEET_SIDE * VISTA_SHEET_SIDE];
    vista_cell texels[VISTA_SHEET_SIDE * VISTA_SHEET_SIDE];
    VISTA_ARRAY(uint8_t) masks;
} vista_brush;

void vista_weigh_leaf(vista_brush *brush, vista_daub *daubs);
/* From 0 to 1, over a texel. `channel` is as in vista_material_spec. */
float vista_brush_mask(vista_brush *brush, uint32_t index, unsigned channel, vista_point at);

/* ---- clearings.c: where no cover grows ------------------------------------------------------- */

typedef VISTA_ARRAY(vista_clearing_record) vista_clearing_list;

typedef struct vista_built_ground {
    VISTA_ARRAY(vista_triangle) triangles; /* under buildings and structures */
    vista_keys by_leaf; /* sorted: a tile of the ground, over a triangle near it */
    double margin;      /* the most that any cover keeps clear */
} vista_built_ground;

/* These are false when memory runs out. */
bool vista_built_ground_make(const vista_stage *stage, vista_built_ground *built);
bool vista_list_clearings(const vista_built_ground *built, uint32_t leaf, const vista_easel *easel,
                          vista_clearing_list *list);
bool vista_add_clearing(vista_clearing_list *list, const vista_easel *easel, double margin,
                        const vista_triangle *triangle);

/* ---- water.c: the surface of the water over a tile ------------------------------------------- */

typedef struct vista_water_vertex {
    float position[3]; /* from the corner of the tile's square */
    uint8_t color[4];
} vista_water_vertex;

/* A zeroed one is empty. */
typedef struct vista_water_mesh {
    VISTA_ARRAY(vista_water_vertex) vertices;
    VISTA_ARRAY(uint32_t) indices;
} vista_water_mesh;

static inline vista_triangle vista_water_triangle(const vista_water_mesh *water, size_t at,
                                                  vista_point corner)
{
    vista_triangle triangle;
    for (size_t i = 0; i < 3; i++) {
        const float *p = water->vertices.items[water->indices.items[at + i]].position;
        triangle.corners[i] = (vista_point){corner.x + p[0], corner.z + p[2]};
    }
    return triangle;
}

/* These are false when memory runs out. The first covers the triangles of a leaf that lie under
 * water. The second adds a child's mesh, whose corner is at `shift`. */
bool vista_water_of_leaf(const vista_earthworks *works, const vista_easel *easel,
                         vista_water_mesh *water);
bool vista_water_join(vista_water_mesh *water, const vista_water_mesh *child, vista_point shift);
bool vista_water_simplify(vista_water_mesh *water, const vista_easel *easel, float error);

/* Also sets the box of `draft`, which has its origin. */
vista_status vista_water_pack(const vista_water_mesh *water, const vista_easel *easel,
                              const vista_manifest_draft *manifest, uint32_t material,
                              vista_tile_draft *draft, vista_packed *packed, vista_error *error);
void vista_water_free(vista_water_mesh *water);

/* Lists the water's material. False when memory runs out. */
bool vista_list_water_material(vista_manifest_draft *manifest, uint32_t *material);

/* ---- sheet.c --------------------------------------------------------------------------------- */

typedef struct vista_sheet {
    vista_texel_grid grid;
    vista_daub *daubs;
} vista_sheet;

void vista_paint_leaf(vista_brush *brush, const vista_canopy *canopy, const vista_water_mesh *water,
                      vista_daub *daubs);
void vista_gather_children(const vista_sheet *sheet, const vista_sheet *children, size_t count);
/* Resamples a tile that is wrapped, to where its stored texels lie. */
void vista_drape_daubs(const vista_brush *brush, vista_daub *daubs, vista_daub *draped);

/* A leaf's far colour is without the roads and water, which it has as triangles. Only a leaf has
 * `clearings`, and masks. */
vista_status vista_pack_far_color(vista_brush *brush, const vista_daub *daubs, bool with_works,
                                  vista_packed *packed, vista_error *error);
vista_status vista_pack_weights(vista_brush *brush, const vista_daub *daubs, float tile_error,
                                const vista_clearing_list *clearings, vista_packed *packed,
                                vista_error *error);

#endif
