/* One ray, sweep or overlap on its way through the world. casts.c starts it, cast_tiles.c and
 * cast_models.c take it past what is in memory, and caster.c keeps what it meets. */
#ifndef VISTA_QUERY_CASTER_H
#define VISTA_QUERY_CASTER_H

#include "src/content/mesh_ray.h"
#include "src/query/filter.h"
#include "src/query/queries.h"

typedef struct vista_cast_filter {
    vista_tag_filter tags;
    uint64_t skip_id;
    vista_group skip_group;
} vista_cast_filter;

/* The host's hits, which may be of another version's size. */
typedef struct vista_hit_list {
    vista_hit *first;
    size_t stride, count, capacity;
} vista_hit_list;

static inline vista_hit *vista_hit_at(const vista_hit_list *list, size_t index)
{
    return (vista_hit *)((char *)list->first + index * list->stride);
}

/* What a contact would be with. */
typedef struct vista_target {
    vista_hit_kind kind;
    float error;
    bool exact;
    uint32_t model, material;    /* the material counts only with no `mesh` */
    const vista_mesh_blob *mesh; /* or NULL */
    uint64_t id;                 /* of an instance */
    vista_group group;
    /* Of ground whose weights are in memory; else NULL. */
    const vista_entry *weights;
    const vista_ground_palette *palette;
} vista_target;

typedef struct vista_caster {
    const vista_step *step;
    const vista_stack *stack;
    vista_probe probe;               /* its ray ends at the nearest hit so far */
    const vista_cast_filter *filter; /* or NULL */
    vista_hit_list *overlaps;        /* or NULL, if only the nearest hit is wanted */
    bool drawn;
    bool seeks_water; /* in place of buildings */

    vista_slabs slabs;
    vista_box bounds; /* of all its way */
    double doubt; /* the distance where it first comes to something whose finest is not in memory */
    vista_target target, hit;
    vista_contact contact; /* with `hit` */
} vista_caster;

void vista_caster_begin(vista_caster *c, const vista_step *step, const vista_probe *probe);
vista_hit vista_caster_outcome(const vista_caster *c);

/* A vista_contact_visitor: the probe has met `target`. */
double vista_caster_meet(void *caster, const vista_contact *contact);
/* With `target` set but for its mesh. */
void vista_cast_mesh(vista_caster *c, const vista_probe *probe, const vista_mesh_content *mesh,
                     const vista_transform *at);

/* Something that is not in memory at its finest lies within `margin` of the box. Returns whether
 * the probe comes there. */
bool vista_caster_doubt(vista_caster *c, const vista_box *box, double margin);

void vista_cast_ground(vista_caster *c);
void vista_cast_buildings(vista_caster *c);
void vista_cast_instances(vista_caster *c);
void vista_cast_groups(vista_caster *c);

vista_hit vista_ground_below(const vista_step *step, vista_vec3 point);
vista_hit vista_water_below(const vista_step *step, vista_vec3 point);

#endif
