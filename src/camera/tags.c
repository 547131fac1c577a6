#include "src/camera/tags.h"

#include "src/base/hash.h"

bool vista_tags_read(const char *const *tags, uint32_t count, vista_tag_list *list)
{
    for (list->count = 0; list->count < count; list->count++) {
        if (!tags || !tags[list->count])
            return false;
        list->hashes[list->count] = vista_hash_string(tags[list->count]);
    }
    return true;
}

static bool has_tag(const vista_tag_list *list, const char *tag)
{
    const uint64_t hash = tag && list->count ? vista_hash_string(tag) : 0;
    for (uint32_t i = 0; tag && i < list->count; i++)
        if (list->hashes[i] == hash)
            return true;
    return false;
}

static bool matches(const vista_tag_list *list, const vista_tagged *thing)
{
    bool any = has_tag(list, thing->category) || has_tag(list, thing->name);
    for (uint32_t i = 0; !any && i < thing->tags.count; i++)
        any = has_tag(list, thing->tags.items[i]);
    return any;
}

bool vista_tags_admit(const vista_tag_list *only, const vista_tag_list *without,
                      const vista_tagged *thing)
{
    return (!only->count || matches(only, thing)) && !matches(without, thing);
}
