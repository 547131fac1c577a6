#include "src/world/describe.h"

static bool lies_below(const vista_mounted *a, const vista_mounted *b)
{
    return a->priority != b->priority ? a->priority < b->priority : a->sequence < b->sequence;
}

static uint32_t rank_of(const vista_stack *stack, const vista_mounted *mount)
{
    uint32_t rank = 0;
    for (uint32_t slot = 0; slot < stack->slot_count; slot++)
        rank += stack->mounts[slot] && lies_below(stack->mounts[slot], mount);
    return rank;
}

static vista_mount_state state_of(const vista_stack *stack, const vista_mounted *mount)
{
    const vista_manifest *m = &mount->manifest;
    const vista_vec3 offset = vista_placement_metres(&mount->placement);
    const vista_box *ground = vista_manifest_ground(m);
    vista_mount_state state = {sizeof state,
                               .name = mount->name ? mount->name : "",
                               .credits = m->strings + m->world->credits,
                               .content_hash = mount->content_hash,
                               .priority = mount->priority,
                               .rank = rank_of(stack, mount),
                               .id_mask = mount->placement.id_mask,
                               .bounds = vista_box_moved(m->world->bounds, offset),
                               .has_ground = ground != NULL};
    vista_vec3_store(state.offset, offset);
    if (ground)
        state.ground = vista_box_moved(*ground, offset);
    return state;
}

void vista_stack_describe_mounts(vista_stack *stack)
{
    for (uint32_t slot = 0; slot < stack->slot_count; slot++) {
        if (!stack->mounts[slot])
            continue;
        stack->states[slot] = state_of(stack, stack->mounts[slot]);
        stack->ranked[stack->states[slot].rank] = (uint8_t)slot;
    }
}

/* Each line of `text` ends in a line break. */
static bool has_line(const char *text, const char *line, size_t length)
{
    for (; *text; text = strchr(text, '\n') + 1)
        if (!strncmp(text, line, length) && text[length] == '\n')
            return true;
    return false;
}

void vista_stack_join_credits(const vista_stack *stack, char *text)
{
    char *end = text;
    *end = '\0';
    for (uint32_t slot = 0; slot < stack->slot_count; slot++) {
        const char *line = stack->mounts[slot] ? stack->states[slot].credits : "";
        for (size_t length; *line; line += length + (line[length] != '\0')) {
            length = strcspn(line, "\n");
            if (has_line(text, line, length))
                continue;
            memcpy(end, line, length);
            end += length;
            *end++ = '\n';
            *end = '\0';
        }
    }
    if (end > text)
        end[-1] = '\0';
}
