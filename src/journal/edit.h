/* What one edit means: where it reaches, and what a stroke does to the ground. */
#ifndef VISTA_JOURNAL_EDIT_H
#define VISTA_JOURNAL_EDIT_H

#include "src/base/array.h"
#include "src/base/hash.h"
#include "src/base/vector.h"
#include "src/journal/layout.h"

/* A mesh can show a stroke out to this many of its radii. */
#define VISTA_STROKE_REACH 2.0

typedef vista_area_record vista_area;
typedef VISTA_ARRAY(vista_edit_record) vista_edit_list;

static inline vista_area vista_area_everywhere(void)
{
    return (vista_area){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

static inline vista_area vista_area_about(double x, double z, double reach)
{
    return (vista_area){{x - reach, z - reach}, {x + reach, z + reach}};
}

static inline vista_area vista_area_of(const vista_box *box)
{
    return (vista_area){{box->min[0], box->min[2]}, {box->max[0], box->max[2]}};
}

static inline vista_area vista_area_grown(vista_area a, double margin)
{
    return (vista_area){{a.min[0] - margin, a.min[1] - margin},
                        {a.max[0] + margin, a.max[1] + margin}};
}

static inline bool vista_areas_meet(const vista_area *a, const vista_area *b)
{
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[1] <= b->max[1] &&
           b->min[1] <= a->max[1];
}

/* Whether `inner` lies in `outer` and keeps off its border. */
static inline bool vista_area_is_inside(const vista_area *inner, const vista_area *outer)
{
    return inner->min[0] > outer->min[0] && inner->max[0] < outer->max[0] &&
           inner->min[1] > outer->min[1] && inner->max[1] < outer->max[1];
}

static inline vista_edit_topic vista_topic_of(const vista_edit_record *edit)
{
    if (edit->kind == VISTA_EDIT_REMOVE)
        return edit->flags & VISTA_EDIT_MERGED ? VISTA_MERGED_REMOVALS : VISTA_REMOVALS;
    return edit->kind == VISTA_EDIT_ADD ? VISTA_ADDITIONS : VISTA_STROKES;
}

static inline vista_area vista_edit_area(const vista_edit_record *edit)
{
    const double radii = edit->kind == VISTA_EDIT_ADD      ? 0
                         : edit->kind == VISTA_EDIT_REMOVE ? 1
                                                           : VISTA_STROKE_REACH;
    return vista_area_about(edit->place[0], edit->place[2], radii * edit->size[VISTA_EDIT_RADIUS]);
}

static inline bool vista_edit_is_mirrored(const vista_edit_record *added)
{
    return (added->size[0] < 0) ^ (added->size[1] < 0) ^ (added->size[2] < 0);
}

/* One of 64. It follows from the name, since numbers differ from one journal to the next. */
static inline unsigned vista_class_of_name(const char *name)
{
    return (unsigned)(vista_hash_string(name) % 64);
}

static inline bool vista_stroke_lowers(const vista_edit_record *stroke)
{
    return stroke->kind == VISTA_EDIT_RAISE && stroke->size[VISTA_EDIT_HEIGHT] < 0;
}

/* The error, in metres, of ground that leaves it out. */
static inline float vista_stroke_error(const vista_edit_record *stroke)
{
    return stroke->size[stroke->kind == VISTA_EDIT_RAISE ? VISTA_EDIT_TOTAL : VISTA_EDIT_RADIUS];
}

/* 1 - (distance / radius)^2: it is 1 in the middle and 0 on the rim, and negative outside. */
static inline double vista_stroke_nearness(const vista_edit_record *stroke, double x, double z)
{
    const double dx = x - stroke->place[0], dz = z - stroke->place[2];
    const double radius = stroke->size[VISTA_EDIT_RADIUS];
    return 1 - (dx * dx + dz * dz) / (radius * radius);
}

static inline double vista_stroke_lift(const vista_edit_record *stroke, double nearness)
{
    return stroke->size[VISTA_EDIT_HEIGHT] * nearness * nearness;
}

/* NULL, or what is wrong with it. */
const char *vista_edit_fault(const vista_edit_record *edit, size_t name_count);

/* By rising serial. False when memory runs out. */
bool vista_edits_sort(const vista_allocator *allocator, vista_edit_list *edits);

#endif
