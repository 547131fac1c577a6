/* The world description, as structs. docs/baking.md says what each key means. A number that was
 * not given and has no default is NaN. */
#ifndef VISTA_BAKE_DESCRIPTION_H
#define VISTA_BAKE_DESCRIPTION_H

#include "bake/description/emitter_spec.h"
#include "bake/description/ground_spec.h"
#include "bake/description/nav_spec.h"
#include "bake/earth/earth.h"
#include "bake/model/source/options.h"
#include "src/lod/limits.h"
#include "src/tiles/grid.h"

enum { VISTA_MAX_RASTERS = 8 }; /* besides the imagery */

typedef struct vista_raster_spec {
    const char *name;
    vista_texts sources;
} vista_raster_spec;

typedef enum vista_height_encoding {
    VISTA_HEIGHTS_UNSAID,
    VISTA_HEIGHTS_FIRST_BAND,
    VISTA_HEIGHTS_TERRAIN_RGB,
    VISTA_HEIGHTS_TERRARIUM
} vista_height_encoding;

typedef struct vista_terrain_spec {
    vista_texts sources, imagery, holes, keep_dry;
    VISTA_LIST(vista_raster_spec) rasters;
    const char *crs;
    unsigned height_unit; /* see vista_unit_of_key */
    vista_height_encoding height_encoding;
    double max_error, no_data, imagery_range[2];
    bool flood, coast;
    double spacing[2], height_range[2], height_scale, height_offset;
    vista_material_specs materials;
    double material_spacing;

    /* These follow from the whole description. The tiles of painted terrain get their weights and
     * far colour in a stage of their own, imagery included. */
    bool is_painted, has_weights, has_far_color;
} vista_terrain_spec;

typedef struct vista_model_spec {
    const char *name;
    vista_model_options options;
    vista_texts tags;
    double ratio;
} vista_model_spec;

typedef enum vista_column {
    VISTA_COLUMN_X,
    VISTA_COLUMN_Y,
    VISTA_COLUMN_Z,
    VISTA_COLUMN_LON,
    VISTA_COLUMN_LAT,
    VISTA_COLUMN_YAW,
    VISTA_COLUMN_SCALE,
    VISTA_COLUMN_MODEL,
    VISTA_COLUMN_ID,
    VISTA_COLUMN_HEIGHT,
    VISTA_COLUMN_STOREYS,
    VISTA_COLUMN_MIN_HEIGHT,
    VISTA_COLUMN_MIN_STOREY,
    VISTA_COLUMN_WKT,
    VISTA_COLUMN_WALL_COLOR, /* this and the rest are a building's looks */
    VISTA_COLUMN_ROOF_COLOR,
    VISTA_COLUMN_ROOF_SHAPE,
    VISTA_COLUMN_ROOF_HEIGHT,
    VISTA_COLUMN_ROOF_ANGLE,
    VISTA_COLUMN_ROOF_STOREYS,
    VISTA_COLUMN_ROOF_DIRECTION,
    VISTA_COLUMN_ROOF_ORIENTATION,
    VISTA_COLUMN_COUNT
} vista_column;

typedef enum vista_decimal {
    VISTA_DECIMAL_UNSAID,
    VISTA_DECIMAL_POINT,
    VISTA_DECIMAL_COMMA
} vista_decimal;

/* What point lists and footprints share: a file of rows. */
typedef struct vista_rows_spec {
    const char *name, *source, *layer, *crs, *encoding;
    const char *columns[VISTA_COLUMN_COUNT]; /* those that the user named */
    vista_texts keep;
    vista_decimal decimal;
    unsigned height_unit; /* see vista_unit_of_key */
    vista_datum datum;
    bool skip_bad_rows, exact_ids;
    vista_choice on_ground;
    bool needs_shapes; /* it lists footprints */
} vista_rows_spec;

typedef struct vista_model_choice {
    const char *value, *model;
} vista_model_choice;

typedef struct vista_points_spec {
    vista_rows_spec rows;
    const char *model;

    VISTA_LIST(vista_model_choice) choices;
} vista_points_spec;

typedef struct vista_buildings_spec {
    vista_rows_spec rows;
    double height[2], storey_height;
    const char *roof_shape;
    bool windows;
} vista_buildings_spec;

typedef struct vista_scene_spec {
    const char *name, *crs;
    vista_model_options options;
    double position[3], yaw;
    double lon, lat, heading; /* the first two are NaN unless they place it */
    vista_texts keep;
    bool is_tileset;
    const char *id; /* of a tileset */
    vista_datum datum;
} vista_scene_spec;

typedef struct vista_layer_spec {
    const char *name, *source;
    double range;
} vista_layer_spec;

typedef struct vista_land_cover_spec {
    const char *name; /* of a material, or with a star at its end of all that start so */
    const char *color, *tree;
    double per_hectare;
    const char *ground;
} vista_land_cover_spec;

typedef struct vista_flightgear_spec {
    vista_texts sources, models;
    VISTA_LIST(vista_land_cover_spec) materials;
} vista_flightgear_spec;

typedef struct vista_area_spec {
    double x[2], z[2], lon[2], lat[2];
} vista_area_spec;

typedef VISTA_LIST(vista_model_spec) vista_model_specs;
typedef VISTA_LIST(vista_scatter_spec) vista_scatter_specs;
typedef VISTA_LIST(vista_points_spec) vista_points_specs;
typedef VISTA_LIST(vista_buildings_spec) vista_buildings_specs;
typedef VISTA_LIST(vista_scene_spec) vista_scene_specs;
typedef VISTA_LIST(vista_layer_spec) vista_layer_specs;
typedef VISTA_LIST(vista_emitter_spec) vista_emitter_specs;

typedef enum vista_grid_word {
    VISTA_GRID_UNSAID,
    VISTA_GRID_SAID_PLANAR,
    VISTA_GRID_SAID_GEODETIC
} vista_grid_word;

typedef struct vista_description {
    const char *path; /* NULL if the inputs were given directly */
    const char *schema;
    vista_grid_word grid;
    vista_datum datum;             /* of the world's heights; never the default */
    vista_grid_kind grid_kind;     /* by `grid`; geodetic for FlightGear */
    vista_capped_key raised_limit; /* a key that `config` may not set as it does */
    vista_terrain_spec terrain;
    vista_flightgear_spec flightgear;
    vista_model_specs models;
    vista_scatter_specs scatter;
    vista_cover_specs cover;
    vista_earthwork_specs roads, water;
    vista_points_specs instances;
    vista_buildings_specs buildings;
    vista_scene_specs scenes;
    vista_layer_specs layers;
    vista_emitter_specs emitters;
    vista_nav_spec nav;
    vista_area_spec area;
    double origin[2], bucket_size;
    vista_texts credits, hidden_ids, hidden_sets;
    const cJSON *config;

    cJSON *json;
    vista_arena arena;
} vista_description;

extern const vista_key vista_description_key;

/* Reads one .json file, or builds a description from other files by their types. `folder` is as in
 * vista_bake_options. Free it whatever the outcome. */
vista_status vista_description_read(vista_description *description, const char *const *inputs,
                                    size_t input_count, const char *folder, vista_error *error);
void vista_description_free(vista_description *description);

/* The index of a model among `models`. */
vista_status vista_model_spec_find(vista_model_specs models, const char *name, uint32_t *index,
                                   vista_error *error);

/* One to a line, in the arena; NULL when memory runs out. */
const char *vista_description_lines(vista_description *description, vista_texts texts);

#endif
