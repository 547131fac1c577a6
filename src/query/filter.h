/* The tags that a cast or a lease takes. */
#ifndef VISTA_QUERY_FILTER_H
#define VISTA_QUERY_FILTER_H

#include "src/step/step.h"

typedef struct vista_tag_filter {
    vista_tag_list only, without;
} vista_tag_filter;

/* Returns NULL, or what is wrong with the lists. */
static inline const char *vista_tag_filter_read(vista_strings only, vista_strings without,
                                                vista_tag_filter *filter)
{
    if (VISTA_MAX(only.count, without.count) > VISTA_MAX_VIEW_TAGS)
        return "the filter has more than VISTA_MAX_VIEW_TAGS tags in a list";
    return vista_tags_read(only.items, only.count, &filter->only) &&
                   vista_tags_read(without.items, without.count, &filter->without)
               ? NULL
               : "one of the filter's tags is NULL";
}

static inline bool vista_filter_takes_layer(const vista_tag_filter *filter,
                                            const vista_layer *layer)
{
    return vista_tags_admit(&filter->only, &filter->without, &(vista_tagged){layer->name});
}

/* Of a class with a model. A class is resolved only once a viewer has looked at it, and a server
 * has none. */
static inline bool vista_filter_takes_class(const vista_tag_filter *filter, const vista_lod *lod,
                                            const vista_class *cls)
{
    const vista_traits *traits = &cls->traits;
    return vista_tags_admit(
        &filter->only, &filter->without,
        &(vista_tagged){lod->models.items[traits->model].name,
                        traits->category ? traits->category : cls->resolved.category,
                        traits->tags});
}

#endif
