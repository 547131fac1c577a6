/* Quality tiers, and the gates that a view passes before its tier counts. */
#include <vistalod/lod.h>

#include "src/base/memory.h"
#include "src/base/vector.h"

uint32_t vista_tier_level(vista_tier tier, uint32_t level_count)
{
    uint32_t wanted = VISTA_MIN((uint32_t)tier, VISTA_TIER_RESERVE);
    return level_count ? VISTA_MIN(wanted, level_count - 1) : 0;
}

vista_view_plan vista_plan_view(const vista_view_request *request, uint32_t *level)
{
    vista_view_request asked;
    vista_read_sized(&asked, sizeof asked, request);
    if (!asked.attested)
        return VISTA_PLAN_WITHHELD;
    if (!asked.has_rights)
        return VISTA_PLAN_REFUSED;
    uint32_t chosen = vista_tier_level(asked.tier, asked.level_count);
    if (asked.is_2d || (asked.tier != VISTA_TIER_FULL && chosen == 0))
        return VISTA_PLAN_2D;
    if (level)
        *level = chosen;
    return VISTA_PLAN_3D;
}
