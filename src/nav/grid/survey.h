/* From a world's geometry to one tile's floors, in two steps. Surveying copies the triangles that
 * bear on the tile and is quick; voxelizing needs nothing else, so any thread can do it. */
#ifndef VISTA_NAV_GRID_SURVEY_H
#define VISTA_NAV_GRID_SURVEY_H

#include "src/base/index.h"
#include "src/base/sort.h"
#include "src/journal/edit.h"
#include "src/nav/grid/world.h"

typedef enum vista_nav_matter {
    VISTA_NAV_OBJECT,   /* it may be stood on, or walked under */
    VISTA_NAV_BUILDING, /* it is solid below its roof */
    VISTA_NAV_PLANT,    /* only its foot is in the way, and none of it is a floor */
    VISTA_NAV_WATER,    /* neither it nor what lies under it is a floor */
    VISTA_NAV_GROUND    /* it has no steps, whatever the seams between its tiles. It is the last */
} vista_nav_matter;

enum { VISTA_NAV_TWO_SIDED = VISTA_NAV_MAX_MATERIALS };

/* As its mesh has it. */
typedef struct vista_nav_triangle {
    uint16_t corners[3][3];
    uint16_t material; /* with VISTA_NAV_TWO_SIDED */
} vista_nav_triangle;

/* Triangles in their place: a corner is at origin + x * axes[0] + y * axes[1] + z * axes[2]. */
typedef struct vista_nav_body {
    vista_vec3 origin, axes[3];
    uint32_t first, count;
    uint32_t matter;
    uint32_t top; /* triangles that lie above this y are left out */
    /* Of ground: how many of the survey's `grounds` are its own or lie below it. The rest cut it.
     */
    uint32_t rank;
    uint16_t extent[2]; /* of ground with strokes: the greatest x and z of its whole tile */
} vista_nav_body;

typedef struct vista_nav_survey {
    VISTA_ARRAY(vista_nav_body) bodies;
    VISTA_ARRAY(vista_nav_triangle) triangles;
    VISTA_ARRAY(vista_box) grounds; /* of the worlds that have ground here, the lowest first */
    vista_edit_list strokes;        /* the scenery's, if any reaches the tile */
} vista_nav_survey;

/* What there is to survey. */
typedef struct vista_nav_scenery {
    const vista_nav_world *worlds; /* the lowest first */
    uint32_t world_count;
    /* Whether a thing is left out, by the scene's id and set. NULL if none is. */
    bool (*hides)(const vista_nav_world *world, uint64_t id, uint32_t set);
    bool notes_materials; /* else all is bare */

    /* The edits near the tile, by rising serial, and what their names mean. */
    vista_edit_list things, strokes;
    const struct vista_meaning *meanings;
} vista_nav_scenery;

/* A zeroed one is ready. It serves until the worlds change. */
typedef struct vista_nav_surveyor {
    vista_nav_survey survey; /* the latest */
    vista_keys ids;          /* of the things that bear on its tile, the hidden ones too */
    bool is_altered;         /* something there is hidden or edited, or is of an add-on */
    /* The feet of the plants that it has met, which take long to pick out of their models. */
    vista_nav_survey feet;
    vista_index foot_of_model;
} vista_nav_surveyor;

vista_status vista_nav_take_survey(const vista_allocator *allocator,
                                   const vista_nav_scenery *scenery, const vista_nav_record *spec,
                                   vista_nav_place tile, vista_nav_surveyor *surveyor,
                                   vista_error *error);
/* Finds only `is_altered`, and if the scenery hides anything `ids`. It loads no terrain or models.
 */
vista_status vista_nav_find_alterations(const vista_allocator *allocator,
                                        const vista_nav_scenery *scenery,
                                        const vista_nav_record *spec, vista_nav_place tile,
                                        vista_nav_surveyor *surveyor, vista_error *error);
void vista_nav_surveyor_free(const vista_allocator *allocator, vista_nav_surveyor *surveyor);

/* A cell's floors follow from the geometry and the cell alone, in whatever order and for whichever
 * tile, which is why neighbours agree. False when memory runs out. */
bool vista_nav_voxelize(const vista_allocator *allocator, const vista_nav_record *spec,
                        vista_nav_place tile, const vista_nav_survey *survey, vista_nav_grid *grid);

#endif
