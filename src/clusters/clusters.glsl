// Turns a view's clusters into indirect draws, as vistalod/clusters.h describes.
// A compute shader in GLSL 4.30. Put it after the #version line and slots.glsl.
//
// A work group takes a cluster at a time, and an invocation one of its instances. The passes are:
//   0. move each instance's latches and fade, once for all views of a viewer
//   1. count the instances of each batch
//   2. give each batch its place in `instances`
//   3. write them there
// Counting and writing run the same code, so that they cannot round differently.

layout(local_size_x = 64) in;
layout(location = 0) uniform uint pass;

const uint DECIDE = 0u, COUNT = 1u, PLACE = 2u, WRITE = 3u;
const uint SMALL = 7u, FAR = 8u, IMPOSTOR = 9u, SHADOW = 10u, THRESHOLDS = 11u;
const uint IMPOSTOR_LEVEL = 8u, NO_LEVEL = 9u, NONE = 0xffffffffu, FADE_TICKS = 4096u;
const uint RANGE_THINS = 1u, RANGE_APPEARS = 2u;
const uint VIEW_SHADOW = 1u, VIEW_CLEAR_LATCHES = 2u, VIEW_END_FADES = 4u;

struct vista_cluster_record {
    vec3 offset;
    float radius;
    uint cell_xy, cell_z_count, first_slot, model, hidden[2];
    float max_radius;
    uint mirrored;
};

struct vista_cluster_range {
    uint first, end;
    float weight;
    uint flags;
};

struct vista_cluster_model {
    vec3 center;
    float radius, thresholds[THRESHOLDS];
    uint by_radius, by_height, substitutes[NO_LEVEL], draws[NO_LEVEL], reserved;
};

// `cursor` counts a batch's instances, and then says where the next one goes. The first draw's
// `total` counts those of all batches.
struct vista_indirect_draw {
    uint index_count, instance_count, first_index, base_vertex, first_instance, part_count;
    uint cursor, total;
};

struct vista_drawn_instance {
    uint slot;
    float weight;
};

layout(std140, binding = 0) uniform vista_cluster_view {
    vec4 planes[6];
    vec3 viewer;
    float hysteresis;
    vec3 eye;
    float smallest;
    ivec3 origin_cell;
    float smallest_per_metre, half_height, thinning;
    uint flags, fade_ticks, range_count, draw_count, decided_count, in_view_count;
} view;

layout(std430, binding = 0) readonly buffer vista_slots { uvec2 slots[]; };
layout(std430, binding = 1) readonly buffer vista_records { vista_cluster_record records[]; };
layout(std430, binding = 2) readonly buffer vista_ranges { vista_cluster_range ranges[]; };
layout(std430, binding = 3) readonly buffer vista_models { vista_cluster_model models[]; };
layout(std430, binding = 4) buffer vista_states { uint states[]; };
layout(std430, binding = 5) buffer vista_draws { vista_indirect_draw draws[]; };
layout(std430, binding = 6) writeonly buffer vista_instances { vista_drawn_instance instances[]; };

bool has(uint bits, uint mask) { return (bits & mask) != 0u; }

// ---- What a viewer remembers of an instance, in one word ----

// It fades from `outgoing` to `shown` while they differ, and has done so for `age` ticks.
struct state {
    uint latches, shown, outgoing, age;
    bool casts;
};

state read_state(uint slot)
{
    uint word = states[slot];
    return state(word & 2047u, word >> 11 & 15u, word >> 15 & 15u, word >> 20, has(word, 1u << 19));
}

void write_state(uint slot, state s)
{
    states[slot] = s.latches | s.shown << 11 | s.outgoing << 15 | uint(s.casts) << 19 | s.age << 20;
}

// ---- Bounds, as a centre and a radius ----

vec4 cluster_sphere(vista_cluster_record cluster)
{
    ivec3 cell = ivec3(vista_halves(cluster.cell_xy), vista_halves(cluster.cell_z_count).x);
    return vec4(vec3((cell - view.origin_cell) << 16 >> 16) * 1024. + cluster.offset, cluster.radius);
}

vec4 instance_sphere(uint slot, uint model)
{
    uint at = 5u * slot;
    vista_slot s = vista_read_slot(uvec4(slots[at], slots[at + 1u]),
                                   uvec4(slots[at + 2u], slots[at + 3u]), slots[at + 4u],
                                   view.origin_cell);
    vec3 scale = abs(s.scale);
    return vec4(vista_slot_vertex(s, models[model].center),
                models[model].radius * max(scale.x, max(scale.y, scale.z)));
}

// ---- Deciding ----

// Latches that are `fresh` have no band.
uint move_latches(uint model, float away, float radius, uint latches, bool fresh)
{
    uint by_radius = models[model].by_radius, by_height = models[model].by_height, passed = 0u;
    for (uint i = 0u; i < THRESHOLDS; i++) {
        uint bit = 1u << i;
        float band = fresh ? 0. : has(latches, bit) ? -view.hysteresis : view.hysteresis;
        float limit = models[model].thresholds[i] * (has(by_radius, bit) ? radius : 1.) * (1. + band);
        if ((has(by_height, bit) ? view.half_height : away) > limit)
            passed |= bit;
    }
    return passed;
}

bool is_culled(uint latches) { return has(latches, 1u << SMALL | 1u << FAR); }

// Most clusters on show are culled whole, and their slots need not be read.
uint latches_of(vista_cluster_record cluster, uint slot, uint latches, bool fresh)
{
    vec4 sphere = cluster_sphere(cluster);
    uint of_all = move_latches(cluster.model, distance(sphere.xyz, view.viewer) - sphere.w,
                               cluster.max_radius, 0u, false);
    if (is_culled(of_all))
        return of_all;
    sphere = instance_sphere(slot, cluster.model);
    return move_latches(cluster.model, distance(sphere.xyz, view.viewer), sphere.w, latches, fresh);
}

// Thresholds rise, so the count of those passed is the level.
uint level_to_show(uint model, uint latches)
{
    uint level = has(latches, 1u << IMPOSTOR) ? IMPOSTOR_LEVEL : uint(bitCount(latches & 127u));
    return is_culled(latches) ? NO_LEVEL : min(models[model].substitutes[level], NO_LEVEL);
}

void age_fade(inout state s, uint age)
{
    s.outgoing = age < FADE_TICKS ? s.outgoing : s.shown;
    s.age = s.outgoing == s.shown ? 0u : age;
}

// Only two levels can show, so a third takes the place of the fainter. The stronger keeps its
// weight, and a fade that is undone runs back from where it was.
void fade_to(inout state s, uint level)
{
    if (level == s.shown)
        return;
    bool turns = s.outgoing != s.shown && (s.age >= FADE_TICKS / 2u || level == s.outgoing);
    s.outgoing = turns ? s.shown : s.outgoing;
    s.shown = level;
    age_fade(s, turns ? FADE_TICKS - s.age : s.age);
}

void decide(vista_cluster_range range, vista_cluster_record cluster, uint lane)
{
    uint slot = cluster.first_slot + lane;
    bool appears = has(range.flags, RANGE_APPEARS);
    bool hidden = has(lane < 32u ? cluster.hidden[0] : cluster.hidden[1], 1u << (lane & 31u));
    state s = read_state(slot);
    s.latches = latches_of(cluster, slot, s.latches, appears || has(view.flags, VIEW_CLEAR_LATCHES));
    age_fade(s, s.age + view.fade_ticks);
    fade_to(s, hidden ? NO_LEVEL : level_to_show(cluster.model, s.latches));
    if (appears || hidden || has(view.flags, VIEW_END_FADES))
        age_fade(s, FADE_TICKS);
    // What is fading away takes its shadow with it.
    s.casts = s.shown == NO_LEVEL ? s.casts : !has(s.latches, 1u << SHADOW);
    write_state(slot, s);
}

// ---- Culling ----

bool is_in_frustum(vec4 sphere)
{
    bool inside = true;
    for (int i = 0; i < 6; i++)
        inside = inside && dot(view.planes[i], vec4(sphere.xyz, 1.)) >= -sphere.w;
    return inside;
}

bool is_large_enough(vec4 sphere)
{
    return sphere.w >= view.smallest + view.smallest_per_metre * distance(sphere.xyz, view.eye);
}

void list(vista_cluster_record cluster, uint slot, uint level, float weight)
{
    uint draw = level < NO_LEVEL && weight != 0. ? models[cluster.model].draws[level] : NONE;
    if (draw == NONE)
        return;
    draw += cluster.mirrored * draws[draw].part_count;
    uint at = atomicAdd(draws[draw].cursor, 1u);
    if (pass == WRITE)
        instances[at] = vista_drawn_instance(slot, weight);
}

void cull(vista_cluster_range range, vista_cluster_record cluster, uint lane)
{
    if (!is_in_frustum(cluster_sphere(cluster)))
        return;
    uint slot = cluster.first_slot + lane;
    state s = read_state(slot);
    if ((s.shown == NO_LEVEL && s.outgoing == NO_LEVEL) || (has(view.flags, VIEW_SHADOW) && !s.casts))
        return;
    vec4 sphere = instance_sphere(slot, cluster.model);
    if (!is_in_frustum(sphere) || !is_large_enough(sphere))
        return;
    float weight = range.weight;
    if (has(range.flags, RANGE_THINS) && view.thinning > 0.)
        weight *= clamp(2. - distance(sphere.xyz, view.viewer) / view.thinning, 0., 1.);
    float progress = s.outgoing == s.shown ? 1. : float(s.age) / float(FADE_TICKS);
    list(cluster, slot, s.shown, weight * progress);
    list(cluster, slot, s.outgoing, weight * (progress - 1.));
}

// Nothing happens unless `draw` is the first of its batch.
void place(uint draw)
{
    uint parts = draws[draw].part_count, count = draws[draw].cursor;
    if (parts == 0u)
        return;
    uint first = atomicAdd(draws[0].total, count);
    draws[draw].cursor = first;
    for (uint part = draw; part < draw + parts; part++) {
        draws[part].instance_count = count;
        draws[part].first_instance = first;
    }
}

// ---- The passes ----

// The range that holds the `index`th of the list's clusters.
uint find_range(uint index)
{
    uint low = 0u, high = view.range_count - 1u;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (ranges[middle].end > index)
            high = middle;
        else
            low = middle + 1u;
    }
    return low;
}

void visit(uint index, uint lane)
{
    uint at = find_range(index);
    vista_cluster_range range = ranges[at];
    vista_cluster_record cluster = records[range.first + index - (at > 0u ? ranges[at - 1u].end : 0u)];
    if (lane >= cluster.cell_z_count >> 16)
        return;
    if (pass == DECIDE)
        decide(range, cluster, lane);
    else
        cull(range, cluster, lane);
}

void main()
{
    uint lane = gl_LocalInvocationID.x;
    if (pass == PLACE) {
        for (uint draw = lane; draw < view.draw_count; draw += gl_WorkGroupSize.x)
            place(draw);
        return;
    }
    uint count = pass == DECIDE ? view.decided_count : view.in_view_count;
    for (uint index = gl_WorkGroupID.x; index < count; index += gl_NumWorkGroups.x)
        visit(index, lane);
}
