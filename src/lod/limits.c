#include "src/lod/limits.h"

#include "src/lod/config.h"

static bool raises_limit(const vista_assignment *assignment)
{
    const vista_key *key = assignment->place.key;
    const double number = assignment->value.number;
    return key && key->flags & VISTA_HOST_LIMIT &&
           (number > key->initial || (number == 0 && key->flags & VISTA_ZERO_IS_ENDLESS));
}

static bool is_host_only(const vista_assignment *assignment)
{
    return assignment->place.key && assignment->place.key->flags & VISTA_HOST_ONLY;
}

void vista_cap_limits(vista_config *of_world)
{
    VISTA_EACH (vista_assignment, each, of_world->assignments)
        if (raises_limit(each))
            each->value.number = each->place.key->initial;
        else if (is_host_only(each))
            each->place = (vista_place){VISTA_SECTION_GLOBAL};
}

vista_capped_key vista_raised_limit(const vista_config *of_world)
{
    VISTA_EACH (const vista_assignment, each, of_world->assignments)
        if (raises_limit(each) || is_host_only(each))
            return (vista_capped_key){each->place.key->group, each->place.key->name,
                                      is_host_only(each)};
    return (vista_capped_key){0};
}
