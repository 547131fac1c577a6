/* The records of edits, as saves and changes hold them. docs/formats.md describes both. */
#ifndef VISTA_JOURNAL_LAYOUT_H
#define VISTA_JOURNAL_LAYOUT_H

#include <vistalod/edit.h>

#define VISTA_CHANGES_MAGIC "VISTEDIT"
enum { VISTA_EDITS_VERSION = 2 };

enum {
    VISTA_EDIT_FOLLOWS = 1, /* an addition that goes up and down with the ground */
    VISTA_EDIT_MERGED = 2,  /* a removal of what may be part of a mesh: a proxy, or buildings */
    VISTA_EDIT_MOVES = 4,   /* a removal that the next edit adds again */
    VISTA_EDIT_CLASS = 8    /* from this bit on, an addition has the class of its model's name */
};

/* A stroke is an edit of the ground. Its total bounds how far it and the strokes before it have
 * moved any point in its reach, in its own direction. */
enum { VISTA_EDIT_RADIUS, VISTA_EDIT_HEIGHT, VISTA_EDIT_TOTAL };

/* An edit never changes. Names are numbered from 1, and 0 is none. */
typedef struct vista_edit_record {
    uint64_t id;
    double place[3];
    float size[3]; /* an addition's scale, or as above */
    int16_t rotation[4];
    uint32_t serial; /* the first edit's is 1 */
    uint16_t kind, flags, model, set;
} vista_edit_record;

/* The last time that an id, or else a set, was hidden or shown. Marks have serials of their own. */
typedef struct vista_mark_record {
    uint64_t id;
    uint32_t serial;
    uint16_t set, hidden;
} vista_mark_record;

typedef enum vista_edit_topic {
    VISTA_ADDITIONS,
    VISTA_REMOVALS,
    VISTA_MERGED_REMOVALS,
    VISTA_STROKES,
    VISTA_EDIT_TOPICS
} vista_edit_topic;

/* x and z, both ends included. */
typedef struct vista_area_record {
    double min[2], max[2];
} vista_area_record;

/* A square of a quadtree, and a summary of the edits whose places are in it. */
typedef struct vista_cell_record {
    vista_area_record areas[VISTA_EDIT_TOPICS]; /* that they reach */
    uint32_t counts[VISTA_EDIT_TOPICS];
    uint32_t first_child; /* of four; 0 for a leaf, which alone holds edits */
    uint32_t serial;      /* of the latest */

    /* Of the additions. */
    uint64_t models; /* a bit for the class of each */
    float lowest, highest, max_scale;
    uint32_t runs;      /* at most so many differ in model, set or winding */
    uint32_t followers; /* of the ground */
    uint32_t changed;   /* the serial of the last edit that changed what they show */

    /* Of the strokes: the greatest totals upward and downward, and radius of a hole or fill. */
    float rise, depth, hole;
    float slightest; /* the least of those of any stroke */
} vista_cell_record;

/* The edits, the marks and the names follow it. Each name ends in a NUL. */
typedef struct vista_changes_header {
    char magic[8];
    uint64_t hash; /* FNV-1a of all after it */
    uint32_t version, edit_count, mark_count, names_size;
} vista_changes_header;

#endif
