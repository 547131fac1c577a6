// scripts/api writes this from include/vistalod. Every type is blittable, so no call copies or allocates.
#pragma warning disable 169, 649 // the library reads and writes these fields
using System;
using System.Runtime.InteropServices;
using Vistalod.Layouts;

namespace Vistalod.Layouts
{
    internal unsafe struct vista_error
    {
        public Status status;
        public fixed byte message[1024];
        public fixed uint reserved[7];
    }
    internal unsafe struct vista_allocator
    {
        public uint size;
        public void* user;
        public IntPtr allocate;
        public IntPtr release;
    }
    internal unsafe struct vista_value
    {
        public uint size;
        public ValueKind kind;
        public double number;
        public byte* @string;
        public uint count;
        public double* numbers;
        public byte** strings;
    }
    internal unsafe struct vista_mesh
    {
        public uint vertex_count;
        public ushort* positions;
        public Float3 offset;
        public Float3 scale;
        public sbyte* normals;
        public sbyte* tangents;
        public float* uvs;
        public float* uvs1;
        public byte* colors;
        public Float4 drape;
        public uint index_count;
        public uint index_size;
        public void* indices;
        public uint surface_index_count;
        public uint part_count;
        public Part* parts;
    }
    internal unsafe struct vista_texture
    {
        public uint width;
        public uint height;
        public TextureFormat format;
        public byte srgb;
        public byte* data;
        public UIntPtr data_size;
    }
    internal unsafe struct vista_material
    {
        public byte* name;
        public byte* extras;
        public Float4 base_color;
        public Float3 emissive;
        public float metallic;
        public float roughness;
        public AlphaMode alpha_mode;
        public float alpha_cutoff;
        public byte double_sided;
        public byte unlit;
        public Map* maps;
        public Shading shading;
        public uint shading_value;
    }
    internal unsafe struct vista_list
    {
        public uint count;
        public fixed double values[7];
    }
    internal unsafe struct vista_rule
    {
        public uint size;
        public double scale;
        public double pixel_error;
        public double draw_distance;
        public double min_screen_size;
        public double impostor_distance;
        public double shadow_distance;
        public double max_instances;
        public double max_level;
        public vista_list screen_sizes;
        public vista_list distances;
        public vista_list update_distances;
        public vista_list update_intervals;
    }
    internal unsafe struct vista_passport
    {
        public uint size;
        public byte* name;
        public uint level_count;
        public fixed float ratios[8];
        public fixed float errors[8];
        public uint triangles;
        public byte impostor;
        public byte casts_no_shadow;
        public vista_rule* rule;
    }
    internal unsafe struct vista_group_def
    {
        public uint size;
        public byte* name;
        public byte numbered;
        public ulong number;
        public void* user;
        public Double3 position;
        public float radius;
        public Float4 rotation;
        public Float3 scale;
        public uint count;
        public byte* category;
        public byte* kind;
        public byte** tags;
        public uint tag_count;
        public byte* model;
        public uint level_count;
        public byte impostor;
    }
    internal unsafe struct vista_group_arrays
    {
        public uint size;
        public uint count;
        public double* positions;
        public float* radii;
        public ulong* numbers;
        public void** users;
    }
    internal unsafe struct vista_state
    {
        public uint size;
        public byte* category;
        public float distance;
        public uint level;
        public byte visible;
        public byte shadows;
        public byte impostor;
        public uint update_every;
        public Reason reason;
        public byte* name;
        public ulong number;
        public void* user;
    }
    internal unsafe struct vista_state_arrays
    {
        public uint size;
        public sbyte* levels;
        public byte* impostors;
        public byte* shadows;
        public byte* should_update;
        public uint* update_every;
        public float* distances;
    }
    internal unsafe struct vista_events
    {
        public uint level_changed_count;
        public uint shown_count;
        public uint hidden_count;
        public Group* level_changed;
        public Group* shown;
        public Group* hidden;
        public byte profile_changed;
        public byte scale_changed;
    }
    internal unsafe struct vista_threshold
    {
        public byte* name;
        public double metres;
        public byte passed;
        public byte* key;
        public byte by_height;
        public byte held;
    }
    internal unsafe struct vista_rule_value
    {
        public byte* key;
        public byte* value;
        public byte* set_by;
    }
    internal unsafe struct vista_explanation
    {
        public vista_state* state;
        public byte* metric;
        public double radius;
        public double scale;
        public uint threshold_count;
        public uint value_count;
        public vista_threshold** thresholds;
        public vista_rule_value** values;
        public byte* text;
    }
    internal unsafe struct vista_budget
    {
        public byte enabled;
        public double scale;
        public double target_ms;
        public double average_ms;
    }
    internal unsafe struct vista_view_request
    {
        public uint size;
        public byte attested;
        public byte has_rights;
        public byte is_2d;
        public Tier tier;
        public uint level_count;
    }
    internal unsafe struct vista_lod_stats
    {
        public uint size;
        public ulong objects;
        public ulong visible;
        public ulong culled;
        public ulong impostors;
        public ulong shadow_casters;
        public fixed ulong levels[8];
        public ulong triangles;
    }
    internal unsafe struct vista_file_access
    {
        public uint size;
        public void* user;
        public IntPtr open;
        public IntPtr read;
        public IntPtr close;
    }
    internal unsafe struct vista_scene_options
    {
        public uint size;
        public vista_allocator* allocator;
        public IntPtr config;
        public Simd simd;
        public byte confirm_uploads;
        public byte synchronous;
        public byte allow_trace_variable;
        public uint loader_threads;
        public byte* cache_path;
        public ulong cache_bytes;
        public double stall_seconds;
        public vista_file_access* files;
        public vista_http_access* http;
    }
    internal unsafe struct vista_view
    {
        public uint size;
        public uint viewer;
        public Double3 position;
        public Float3 forward;
        public Float3 up;
        public float fov;
        public float aspect;
        public float viewport_height;
        public float ortho_height;
        public float near_distance;
        public float far_distance;
        public Float2 shift;
        public byte shadow;
        public float min_pixels;
        public uint only_tag_count;
        public uint without_tag_count;
        public byte** only_tags;
        public byte** without_tags;
        public byte clusters;
    }
    internal unsafe struct vista_task_runner
    {
        public uint size;
        public uint threads;
        public void* user;
        public IntPtr run;
        public IntPtr close;
    }
    internal unsafe struct vista_node
    {
        public void* user;
        public uint index;
        public NodeKind kind;
        public vista_mesh* mesh;
        public vista_texture* texture;
        public void* data;
        public UIntPtr data_size;
        public byte* layer;
        public TileKey tile;
        public Double3 origin;
        public Double4 rotation;
        public uint source;
        public uint level;
        public ulong hash;
        public ulong bytes;
        public Cause requested_by;
        public Cause kept_because;
        public Cause dropped_because;
    }
    internal unsafe struct vista_slot_range
    {
        public uint first;
        public uint count;
        public Slot* slots;
    }
    internal unsafe struct vista_frame
    {
        public uint loaded_count;
        public uint unloaded_count;
        public uint slot_range_count;
        public uint failure_count;
        public vista_node** loaded;
        public vista_node** unloaded;
        public vista_slot_range** slot_ranges;
        public byte** failures;
        public uint slot_capacity;
        public byte world_changed;
    }
    internal unsafe struct vista_cost_model
    {
        public uint size;
        public double @base;
        public double per_batch;
        public double per_instance;
        public double per_triangle;
        public double per_pixel;
    }
    internal unsafe struct vista_plan
    {
        public vista_cost_model* model;
        public double predicted;
        public double price;
        public byte fits;
        public uint items;
        public uint reduced_items;
        public double ground_error_scale;
    }
    internal unsafe struct vista_tile_draw
    {
        public vista_node* node;
        public Float3 position;
        public float weight;
        public byte ground;
        public uint part_count;
        public Part* parts;
        public uint raster_count;
        public vista_node** rasters;
    }
    internal unsafe struct vista_batch
    {
        public vista_node* node;
        public byte mirrored;
        public uint count;
        public uint* slots;
        public float* weights;
        public uint key;
        public byte changed;
    }
    internal unsafe struct vista_draw_list
    {
        public Double3 origin;
        public Cell origin_cell;
        public uint tile_count;
        public uint batch_count;
        public vista_tile_draw** tiles;
        public vista_batch** batches;
        public ulong triangle_count;
        public ulong instance_count;
        public byte coarse;
        public fixed uint tiles_removed[8];
        public fixed ulong instances_removed[8];
        public vista_tile_draw** occluded_tiles;
    }
    internal unsafe struct vista_cluster_record
    {
        public Float3 offset;
        public float radius;
        public Cell cell;
        public ushort count;
        public uint first_slot;
        public uint model;
        public fixed uint hidden[2];
        public float max_radius;
        public uint mirrored;
    }
    internal unsafe struct vista_cluster_change
    {
        public uint first;
        public uint count;
        public vista_cluster_record* records;
    }
    internal unsafe struct vista_cluster_frame
    {
        public uint capacity;
        public uint change_count;
        public vista_cluster_change** changes;
    }
    internal unsafe struct vista_cluster_range
    {
        public uint first;
        public uint end;
        public float weight;
        public uint flags;
    }
    internal unsafe struct vista_cluster_model
    {
        public Float3 center;
        public float radius;
        public fixed float thresholds[11];
        public uint by_radius;
        public uint by_height;
        public fixed uint substitutes[9];
        public fixed uint draws[9];
        public uint reserved;
    }
    internal unsafe struct vista_cluster_view
    {
        public fixed float planes[24];
        public Float3 viewer;
        public float hysteresis;
        public Float3 eye;
        public float smallest;
        public fixed int origin_cell[3];
        public float smallest_per_metre;
        public float half_height;
        public float thinning;
        public uint flags;
        public uint fade_ticks;
        public uint range_count;
        public uint draw_count;
        public uint decided_count;
        public uint in_view_count;
    }
    internal unsafe struct vista_indirect_draw
    {
        public uint index_count;
        public uint instance_count;
        public uint first_index;
        public int base_vertex;
        public uint first_instance;
        public uint part_count;
        public fixed uint scratch[2];
    }
    internal unsafe struct vista_drawn_instance
    {
        public uint slot;
        public float weight;
    }
    internal unsafe struct vista_cluster_batch
    {
        public vista_node* node;
        public byte mirrored;
        public uint first_draw;
    }
    internal unsafe struct vista_cluster_list
    {
        public vista_cluster_view* view;
        public vista_cluster_range* ranges;
        public vista_cluster_model* models;
        public vista_indirect_draw* draws;
        public vista_cluster_batch** batches;
        public uint model_count;
        public uint batch_count;
        public uint viewer;
        public fixed uint work_groups[4];
        public ulong max_instances;
        public byte coarse;
    }
    internal unsafe struct vista_hit
    {
        public uint size;
        public HitKind kind;
        public Double3 position;
        public Float3 normal;
        public double distance;
        public ulong id;
        public float error;
        public byte exact;
        public byte* refusal;
        public uint material;
        public uint model;
        public Group group;
        public float depth;
    }
    internal unsafe struct vista_filter
    {
        public uint size;
        public uint only_tag_count;
        public uint without_tag_count;
        public byte** only_tags;
        public byte** without_tags;
        public ulong skip_id;
        public Group skip_group;
    }
    internal unsafe struct vista_ray
    {
        public uint size;
        public Double3 origin;
        public Double3 direction;
        public double max_distance;
        public byte ground_only;
        public vista_filter* filter;
        public byte drawn;
    }
    internal unsafe struct vista_instance
    {
        public uint size;
        public uint model;
        public uint set;
        public ulong id;
        public Double3 position;
        public Float4 rotation;
        public Float3 scale;
        public uint slot;
    }
    internal unsafe struct vista_sweep
    {
        public uint size;
        public Double3 origin;
        public Double3 direction;
        public double max_distance;
        public double radius;
        public Double3 half_axis;
        public vista_filter* filter;
    }
    internal unsafe struct vista_hit_arrays
    {
        public uint size;
        public byte* kinds;
        public double* positions;
        public double* heights;
        public float* normals;
        public double* distances;
        public ulong* ids;
        public float* errors;
        public byte* exact;
        public uint* materials;
        public uint* models;
        public Group* groups;
        public float* depths;
    }
    internal unsafe struct vista_cast_arrays
    {
        public uint size;
        public uint count;
        public double* origins;
        public double* directions;
        public double* max_distances;
    }
    internal unsafe struct vista_collider
    {
        public uint size;
        public ColliderShape shape;
        public float error;
        public Float3 low;
        public Float3 high;
        public float radius;
        public uint material;
        public uint vertex_count;
        public uint index_count;
        public uint part_count;
        public float* vertices;
        public uint* indices;
        public Part* parts;
    }
    internal unsafe struct vista_line_vertex
    {
        public Float3 position;
        public fixed byte color[4];
    }
    internal unsafe struct vista_zone
    {
        public byte* name;
        public double start;
        public uint batch;
        public fixed uint reserved[3];
    }
    internal unsafe struct vista_zone_sink
    {
        public uint size;
        public void* user;
        public IntPtr begin;
        public IntPtr end;
    }
    internal unsafe struct vista_instance_def
    {
        public uint size;
        public byte* model;
        public Double3 position;
        public Float4 rotation;
        public Float3 scale;
        public ulong id;
        public byte* set;
    }
    internal unsafe struct vista_stale_edit
    {
        public EditKind kind;
        public ulong id;
        public Double3 position;
        public byte* reason;
    }
    internal unsafe struct vista_edit_stats
    {
        public uint size;
        public uint additions;
        public uint removals;
        public uint strokes;
        public uint unsaved;
        public ulong bytes;
    }
    internal unsafe struct vista_ground_palette
    {
        public uint layer_count;
        public uint first_material;
        public uint albedos;
        public uint surfaces;
        public uint weights;
        public float* uniforms;
        public double bucket_size;
    }
    internal unsafe struct vista_ground_frame
    {
        public uint size;
        public fixed float place[16];
        public Float4 in_tile;
    }
    internal unsafe struct vista_water
    {
        public uint size;
        public double level;
        public double depth;
        public uint material;
        public byte exact;
    }
    internal unsafe struct vista_lease_def
    {
        public uint size;
        public Double3 center;
        public double radius;
        public double max_error;
        public double seconds;
        public int priority;
        public byte** layers;
        public uint layer_count;
        public byte** only_tags;
        public byte** without_tags;
        public uint only_tag_count;
        public uint without_tag_count;
    }
    internal unsafe struct vista_lease_state
    {
        public LeasePhase phase;
        public float progress;
        public byte* reason;
        public uint node_count;
        public uint entered_node_count;
        public uint left_node_count;
        public vista_node** nodes;
        public vista_node** entered_nodes;
        public vista_node** left_nodes;
        public uint entered_count;
        public uint left_count;
        public vista_instance** entered;
        public ulong* left;
    }
    internal unsafe struct vista_load
    {
        public void* user;
        public ulong hash;
        public uint size;
        public uint priority;
    }
    internal unsafe struct vista_source
    {
        public uint size;
        public void* user;
        public IntPtr start;
        public IntPtr poll;
        public IntPtr cancel;
        public IntPtr wait;
        public IntPtr close;
        public IntPtr hold;
        public uint bytes_per_reference;
    }
    internal unsafe struct vista_world_def
    {
        public uint size;
        public void* manifest;
        public UIntPtr manifest_size;
        public ulong content_hash;
        public IntPtr config;
        public vista_source* source;
    }
    internal unsafe struct vista_mount_def
    {
        public uint size;
        public int priority;
        public byte has_offset;
        public Double3 offset;
        public byte* name;
        public uint hidden_id_count;
        public uint hidden_set_count;
        public ulong* hidden_ids;
        public byte** hidden_sets;
        public Mount replaces;
    }
    internal unsafe struct vista_index_range
    {
        public uint first;
        public uint count;
    }
    internal unsafe struct vista_mount_state
    {
        public uint size;
        public MountPhase phase;
        public byte failing;
        public byte* name;
        public byte* credits;
        public ulong content_hash;
        public int priority;
        public uint rank;
        public Double3 offset;
        public ulong id_mask;
        public Box bounds;
        public byte has_ground;
        public Box ground;
        public vista_index_range layers;
        public vista_index_range models;
        public vista_index_range materials;
        public vista_index_range textures;
        public vista_index_range sets;
        public vista_index_range rasters;
    }
    internal unsafe struct vista_nav_options
    {
        public uint size;
        public double radius;
        public double height;
        public double step;
        public double slope;
        public double cell_size;
        public double sea_level;
        public byte has_sea;
        public byte ignore_layer;
        public double range;
        public uint steps_per_update;
        public uint max_tiles;
        public ulong max_bytes;
    }
    internal unsafe struct vista_route_result
    {
        public Route route;
        public RouteOutcome outcome;
        public byte* reason;
        public double length;
        public uint point_count;
        public double* points;
        public double cell_size;
        public byte is_baked;
    }
    internal unsafe struct vista_route_cost
    {
        public byte* material;
        public double cost;
    }
    internal unsafe struct vista_route_def
    {
        public uint size;
        public Double3 from;
        public Double3 to;
        public double reach;
        public IntPtr done;
        public void* user;
        public int priority;
        public uint cost_count;
        public vista_route_cost* costs;
        public double radius;
        public double height;
        public double step;
        public double slope;
    }
    internal unsafe struct vista_nav_job
    {
        public void* user;
    }
    internal unsafe struct vista_nav_worker
    {
        public uint size;
        public uint max_jobs;
        public void* user;
        public IntPtr start;
        public IntPtr poll;
        public IntPtr wait;
        public IntPtr close;
    }
    internal unsafe struct vista_nav_stats
    {
        public uint size;
        public uint routes;
        public uint steps;
        public uint jobs;
        public ulong bytes;
        public ulong tiles_read;
        public ulong tiles_made;
        public double cell_size;
        public double tile_size;
        public byte is_baked;
    }
    internal unsafe struct vista_paging_stats
    {
        public uint size;
        public ulong bytes;
        public ulong wanted_bytes;
        public ulong instances;
        public uint nodes;
        public uint in_flight;
        public uint queued;
        public uint given_up;
        public uint tiles_visited;
        public byte budget_limited;
        public byte out_of_memory;
        public ulong loads;
        public ulong evictions;
        public ulong failed_loads;
        public ulong cancelled_loads;
        public double hit_rate;
        public double mean_latency;
        public double max_latency;
        public uint retrying;
    }
    internal unsafe struct vista_particles_options
    {
        public uint size;
        public uint max_world_particles;
    }
    internal unsafe struct vista_particle_key
    {
        public float at;
        public Float2 scale;
        public float angle;
        public float glow;
        public Float4 color;
        public fixed uint reserved[3];
    }
    internal unsafe struct vista_emitter_def
    {
        public uint size;
        public ParticleKind kind;
        public uint seed;
        public byte burst;
        public byte disabled;
        public uint count;
        public float rate;
        public double head_start;
        public Double3 position;
        public Float3 box;
        public Float3 direction;
        public float spread;
        public float speed;
        public float speed_jitter;
        public Float3 acceleration;
        public Float3 gravity;
        public float particle_size;
        public float size_jitter;
        public float lifetime;
        public float lifetime_jitter;
        public float angle_jitter;
        public float spin;
        public vista_particle_key* keys;
        public uint key_count;
        public vista_texture* texture;
        public byte* category;
        public byte** tags;
        public uint tag_count;
    }
    internal unsafe struct vista_emitter_state
    {
        public uint size;
        public Group group;
        public byte finished;
        public Box bounds;
    }
    internal unsafe struct vista_particle_draw
    {
        public Emitter emitter;
        public ParticleKind kind;
        public uint views;
        public uint count;
        public Double3 origin;
        public float* floats;
        public uint float_count;
        public uint field_step;
        public uint particle_step;
        public uint* changes;
        public uint change_count;
        public float* uniforms;
        public uint uniform_count;
        public vista_texture* texture;
        public ulong texture_hash;
    }
    internal unsafe struct vista_particle_frame
    {
        public uint draw_count;
        public uint failure_count;
        public vista_particle_draw** draws;
        public byte** failures;
        public uint emitter_count;
        public uint starved_count;
        public ulong drawn_particles;
        public ulong stepped_particles;
    }
    internal unsafe struct vista_timed_zone
    {
        public byte* batch;
        public byte* name;
        public uint track;
        public double start;
        public double end;
    }
    internal unsafe struct vista_trace_sink
    {
        public uint size;
        public void* user;
        public IntPtr write;
        public IntPtr clock;
        public IntPtr close;
    }
    internal unsafe struct vista_layer_def
    {
        public uint size;
        public byte* name;
        public double range;
        public uint tile_count;
        public TileKey* keys;
        public void** data;
        public UIntPtr* sizes;
    }
    internal unsafe struct vista_download
    {
        public byte* url;
        public byte* range;
        public byte fresh;
        public uint status;
        public double retry_after;
    }
    internal unsafe struct vista_http_access
    {
        public uint size;
        public void* user;
        public IntPtr open;
        public IntPtr get;
        public IntPtr close;
        public IntPtr is_cancelled;
    }
    internal unsafe struct vista_model
    {
        public byte* name;
        public byte* category;
        public Box bounds;
        public Double3 center;
        public double radius;
        public uint level_count;
        public uint* triangles;
        public float* errors;
        public byte has_impostor;
        public byte casts_shadows;
    }
    internal unsafe struct vista_world
    {
        public uint format_version;
        public ulong content_hash;
        public Box bounds;
        public double bucket_size;
        public byte georeferenced;
        public double longitude;
        public double latitude;
        public byte geodetic;
        public Double4 area;
        public double lowest;
        public double highest;
        public byte* credits;
        public byte* config;
        public ulong tile_count;
        public ulong instance_count;
        public ulong terrain_triangles;
        public uint layer_count;
        public uint model_count;
        public uint material_count;
        public uint texture_count;
        public uint set_count;
        public uint raster_count;
        public byte** layers;
        public vista_model** models;
        public vista_material** materials;
        public byte** sets;
        public byte** rasters;
    }
    internal unsafe struct vista_bake_options
    {
        public uint size;
        public byte** inputs;
        public uint input_count;
        public byte* output;
        public uint threads;
        public uint afresh;
        public uint skip_bad_rows;
        public IntPtr progress;
        public IntPtr warning;
        public void* user;
        public uint shard;
        public uint shard_count;
        public IntPtr input;
        public IntPtr should_stop;
        public byte* folder;
    }
    internal unsafe struct vista_chain_input
    {
        public uint size;
        public uint vertex_count;
        public uint index_count;
        public uint* indices;
        public float* positions;
        public float* normals;
        public void* attributes;
        public uint attribute_size;
        public uint stride;
        public byte* foliage;
        public byte* locked;
        public uint levels;
        public float ratio;
        public float max_error;
        public uint threads;
    }
    internal unsafe struct vista_chain_vertex
    {
        public Float3 position;
        public Float3 normal;
        public uint source;
    }
    internal unsafe struct vista_chain_level
    {
        public uint size;
        public uint vertex_count;
        public uint index_count;
        public float error;
        public UIntPtr offset;
        public UIntPtr bytes;
        public vista_chain_vertex* vertices;
        public uint* indices;
    }
}

namespace Vistalod
{
    internal static unsafe partial class Native
    {
        public const int VISTA_OK = 0;
        public const int VISTA_ERROR_ARGUMENT = 1;
        public const int VISTA_ERROR_NOT_FOUND = 2;
        public const int VISTA_ERROR_DUPLICATE = 3;
        public const int VISTA_ERROR_MEMORY = 4;
        public const int VISTA_ERROR_IO = 5;
        public const int VISTA_ERROR_FORMAT = 6;
        public const int VISTA_ERROR_LIMIT = 7;
        public const int VISTA_ERROR_STOPPED = 8;
        public const int VISTA_SIMD_BEST = 0;
        public const int VISTA_SIMD_SCALAR = 1;
        public const int VISTA_SIMD_SSE4 = 2;
        public const int VISTA_SIMD_AVX2 = 3;
        public const int VISTA_SIMD_NEON = 4;
        public const int VISTA_SIMD_WASM = 5;
        public const int VISTA_MAX_VIEWS = 8;
        public const int VISTA_MAX_LEVELS = 8;
        public const int VISTA_VALUE_NULL = 0;
        public const int VISTA_VALUE_BOOL = 1;
        public const int VISTA_VALUE_NUMBER = 2;
        public const int VISTA_VALUE_STRING = 3;
        public const int VISTA_VALUE_NUMBERS = 4;
        public const int VISTA_VALUE_STRINGS = 5;
        public const int VISTA_VALUE_LEVELS = 6;
        public const int VISTA_VALUE_OBJECT = 7;
        public const int VISTA_IMPOSTOR = 8;
        public const int VISTA_TEXTURE_RGBA8 = 0;
        public const int VISTA_TEXTURE_KTX2 = 1;
        public const int VISTA_TEXTURE_DDS = 2;
        public const int VISTA_TEXTURE_BC1 = 3;
        public const int VISTA_TEXTURE_BC2 = 4;
        public const int VISTA_TEXTURE_BC3 = 5;
        public const int VISTA_TEXTURE_BC4 = 6;
        public const int VISTA_TEXTURE_BC5 = 7;
        public const int VISTA_TEXTURE_BC7 = 8;
        public const int VISTA_TEXTURE_ETC2_RGB = 9;
        public const int VISTA_TEXTURE_ETC2_RGBA = 10;
        public const int VISTA_TEXTURE_EAC_RG = 11;
        public const int VISTA_ALPHA_OPAQUE = 0;
        public const int VISTA_ALPHA_MASK = 1;
        public const int VISTA_ALPHA_BLEND = 2;
        public const int VISTA_MAP_BASE_COLOR = 0;
        public const int VISTA_MAP_METALLIC_ROUGHNESS = 1;
        public const int VISTA_MAP_NORMAL = 2;
        public const int VISTA_MAP_OCCLUSION = 3;
        public const int VISTA_MAP_EMISSIVE = 4;
        public const int VISTA_MAP_COUNT = 5;
        public const int VISTA_SHADING_PLAIN = 0;
        public const int VISTA_SHADING_GROUND = 1;
        public const int VISTA_SHADING_WATER = 2;
        public const int VISTA_SHADING_OCTAHEDRAL = 3;
        public const int VISTA_MAX_GROUPS = 16777216;
        public const int VISTA_MAX_TAGS = 64;
        public const int VISTA_FORCE_NONE = -1;
        public const int VISTA_FORCE_OFF = -2;
        public const int VISTA_REASON_UNDECIDED = 0;
        public const int VISTA_REASON_UNMANAGED = 1;
        public const int VISTA_REASON_OFF = 2;
        public const int VISTA_REASON_DISTANCE = 3;
        public const int VISTA_REASON_SIZE = 4;
        public const int VISTA_REASON_BUDGET = 5;
        public const int VISTA_REASON_FORCED = 6;
        public const int VISTA_REASON_LOD = 7;
        public const int VISTA_TIER_FULL = 0;
        public const int VISTA_TIER_ECO = 1;
        public const int VISTA_TIER_RESERVE = 2;
        public const int VISTA_PLAN_WITHHELD = 0;
        public const int VISTA_PLAN_REFUSED = 1;
        public const int VISTA_PLAN_2D = 2;
        public const int VISTA_PLAN_3D = 3;
        public const int VISTA_MAX_VIEW_TAGS = 16;
        public const int VISTA_NODE_MESH = 0;
        public const int VISTA_NODE_TEXTURE = 1;
        public const int VISTA_NODE_INSTANCES = 2;
        public const int VISTA_NODE_DATA = 3;
        public const int VISTA_CAUSE_NONE = 0;
        public const int VISTA_CAUSE_COARSEST_GROUND = 1;
        public const int VISTA_CAUSE_LEASE = 2;
        public const int VISTA_CAUSE_VIEWER = 3;
        public const int VISTA_CAUSE_GROUP = 4;
        public const int VISTA_CAUSE_PREFETCH = 5;
        public const int VISTA_CAUSE_RELOAD = 6;
        public const int VISTA_CAUSE_STAND_IN = 7;
        public const int VISTA_CAUSE_FADING = 8;
        public const int VISTA_CAUSE_CACHED = 9;
        public const int VISTA_CAUSE_BYTE_CAP = 10;
        public const int VISTA_CAUSE_TILE_CACHE = 11;
        public const int VISTA_CAUSE_NODE_CAP = 12;
        public const int VISTA_CAUSE_IDLE = 13;
        public const int VISTA_CAUSE_REPLACED = 14;
        public const int VISTA_CAUSE_UPLOADING = 15;
        public const int VISTA_CAUSE_EDIT = 16;
        public const int VISTA_MAX_OPTIONS = 32;
        public const int VISTA_MAX_SETTINGS = 16777216;
        public const int VISTA_CELL_SIZE = 1024;
        public const int VISTA_CULL_SIZE = 0;
        public const int VISTA_CULL_TAGS = 1;
        public const int VISTA_CULL_FRUSTUM = 2;
        public const int VISTA_CULL_OCCLUSION = 3;
        public const int VISTA_CULL_STAGES = 8;
        public const int VISTA_MAX_OCCLUDERS = 65536;
        public const int VISTA_RANGE_THINS = 1;
        public const int VISTA_RANGE_APPEARS = 2;
        public const int VISTA_THRESHOLD_SMALL = 7;
        public const int VISTA_THRESHOLD_FAR = 8;
        public const int VISTA_THRESHOLD_IMPOSTOR = 9;
        public const int VISTA_THRESHOLD_SHADOW = 10;
        public const int VISTA_THRESHOLDS = 11;
        public const int VISTA_CLUSTERS_SHADOW = 1;
        public const int VISTA_CLUSTERS_CLEAR_LATCHES = 2;
        public const int VISTA_CLUSTERS_END_FADES = 4;
        public const int VISTA_CLUSTER_PASSES = 4;
        public const int VISTA_HIT_NOTHING = 0;
        public const int VISTA_HIT_GROUND = 1;
        public const int VISTA_HIT_INSTANCE = 2;
        public const int VISTA_HIT_MESH = 3;
        public const int VISTA_HIT_GROUP = 4;
        public const int VISTA_MAX_HIDDEN = 268435456;
        public const int VISTA_COLLIDER_MESH = 0;
        public const int VISTA_COLLIDER_HULL = 1;
        public const int VISTA_COLLIDER_CAPSULE = 2;
        public const int VISTA_COLLIDER_BOX = 3;
        public const int VISTA_COLLIDER_NONE = 4;
        public const int VISTA_LOG_INFO = 0;
        public const int VISTA_LOG_WARNING = 1;
        public const int VISTA_LOG_ERROR = 2;
        public const int VISTA_MAX_LINES = 4194304;
        public const int VISTA_SPACE_WORLD = 0;
        public const int VISTA_SPACE_CAMERA = 1;
        public const int VISTA_BATCH_UPDATE = 0;
        public const int VISTA_BATCH_LOAD = 1;
        public const int VISTA_MAX_EDITS = 268435456;
        public const int VISTA_MAX_EDIT_NAMES = 65535;
        public const int VISTA_EDIT_ADD = 0;
        public const int VISTA_EDIT_REMOVE = 1;
        public const int VISTA_EDIT_RAISE = 2;
        public const int VISTA_EDIT_HOLE = 3;
        public const int VISTA_EDIT_FILL = 4;
        public const int VISTA_EDIT_HIDE = 5;
        public const int VISTA_MAX_GROUND_MATERIALS = 32;
        public const int VISTA_MAX_LEASES = 65536;
        public const int VISTA_MAX_LEASE_LAYERS = 16;
        public const int VISTA_LEASE_LOADING = 0;
        public const int VISTA_LEASE_READY = 1;
        public const int VISTA_LEASE_FAILED = 2;
        public const int VISTA_LEASE_REFUSED = 3;
        public const int VISTA_LEASE_EXPIRED = 4;
        public const int VISTA_MAX_MOUNTS = 31;
        public const int VISTA_MOUNT_LOADING = 0;
        public const int VISTA_MOUNT_SHOWN = 1;
        public const int VISTA_MOUNT_RELOADING = 2;
        public const int VISTA_MOUNT_LEAVING = 3;
        public const int VISTA_MAX_ROUTES = 1048576;
        public const int VISTA_MAX_NAV_BLOCKS = 65536;
        public const int VISTA_MIN_NAV_STEPS = 1024;
        public const int VISTA_MAX_ROUTE_KINDS = 64;
        public const int VISTA_MAX_ROUTE_COSTS = 1024;
        public const int VISTA_ROUTE_FOUND = 0;
        public const int VISTA_ROUTE_NO_ROUTE = 1;
        public const int VISTA_ROUTE_START_NOT_WALKABLE = 2;
        public const int VISTA_ROUTE_GOAL_NOT_WALKABLE = 3;
        public const int VISTA_ROUTE_TOO_FAR = 4;
        public const int VISTA_ROUTE_FAILED = 5;
        public const int VISTA_MAX_PARTICLES = 4194304;
        public const int VISTA_MAX_PARTICLE_KEYS = 8;
        public const int VISTA_PARTICLES_CPU = 0;
        public const int VISTA_PARTICLES_GPU = 1;
        public const int VISTA_PARTICLE_X = 0;
        public const int VISTA_PARTICLE_Y = 1;
        public const int VISTA_PARTICLE_Z = 2;
        public const int VISTA_PARTICLE_WIDTH = 3;
        public const int VISTA_PARTICLE_HEIGHT = 4;
        public const int VISTA_PARTICLE_ANGLE = 5;
        public const int VISTA_PARTICLE_GLOW = 6;
        public const int VISTA_PARTICLE_RED = 7;
        public const int VISTA_PARTICLE_GREEN = 8;
        public const int VISTA_PARTICLE_BLUE = 9;
        public const int VISTA_PARTICLE_OPACITY = 10;
        public const int VISTA_PARTICLE_FIELDS = 11;
        public const int VISTA_MAX_BATCHES = 32;
        public const int VISTA_PROFILER_ZONES = 262144;
        public const int VISTA_HEIGHTS_UNKNOWN = 0;
        public const int VISTA_HEIGHTS_SEA = 1;
        public const int VISTA_HEIGHTS_ELLIPSOID = 2;
        [DllImport("vistalod")] public static extern byte* vista_version();
        [DllImport("vistalod")] public static extern IntPtr vista_config_create(vista_allocator* allocator);
        [DllImport("vistalod")] public static extern void vista_config_destroy(IntPtr config);
        [DllImport("vistalod")] public static extern Status vista_config_set(IntPtr config, byte* key, vista_value* value, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_config_add_mod(IntPtr config, IntPtr mod, vista_error* error);
        [DllImport("vistalod")] public static extern byte* vista_config_warning(IntPtr config, uint index);
        [DllImport("vistalod")] public static extern uint vista_texture_mip_count(vista_texture* texture);
        [DllImport("vistalod")] public static extern UIntPtr vista_texture_mip_size(vista_texture* texture, uint mip);
        [DllImport("vistalod")] public static extern Status vista_lod_add_model(IntPtr lod, vista_passport* passport, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_rule(IntPtr lod, byte* category, byte** tags, uint tag_count, vista_rule* rule, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_group_add(IntPtr lod, vista_group_def* def, Group* group, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_group_move(IntPtr lod, Group group, Double3* position, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_group_pose(IntPtr lod, Group group, Float4* rotation, Float3* scale, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_group_remove(IntPtr lod, Group group, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_group_force(IntPtr lod, Group group, int level, vista_error* error);
        [DllImport("vistalod")] public static extern Group vista_group_named(IntPtr lod, byte* name);
        [DllImport("vistalod")] public static extern Group vista_group_numbered(IntPtr lod, ulong number);
        [DllImport("vistalod")] public static extern Status vista_groups_add(IntPtr lod, vista_group_def* shared, vista_group_arrays* arrays, Group* groups, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_groups_move(IntPtr lod, Group* groups, double* positions, UIntPtr count, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_groups_remove(IntPtr lod, Group* groups, UIntPtr count, vista_error* error);
        [DllImport("vistalod")] public static extern byte* vista_reason_name(Reason reason);
        [DllImport("vistalod")] public static extern Status vista_group_state(IntPtr lod, Group group, vista_state* state, vista_error* error);
        [DllImport("vistalod")] public static extern int vista_group_level(IntPtr lod, Group group);
        [DllImport("vistalod")] public static extern byte vista_group_is_visible(IntPtr lod, Group group);
        [DllImport("vistalod")] public static extern byte vista_group_casts_shadow(IntPtr lod, Group group);
        [DllImport("vistalod")] public static extern uint vista_group_update_every(IntPtr lod, Group group);
        [DllImport("vistalod")] public static extern byte vista_group_should_update(IntPtr lod, Group group);
        [DllImport("vistalod")] public static extern Status vista_groups_read(IntPtr lod, Group* groups, UIntPtr count, vista_state_arrays* arrays, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_evaluate(IntPtr lod, byte* category, double distance, double radius, uint level_count, vista_state* state, vista_error* error);
        [DllImport("vistalod")] public static extern vista_events* vista_lod_events(IntPtr lod);
        [DllImport("vistalod")] public static extern vista_explanation* vista_group_explain(IntPtr lod, Group group, vista_error* error);
        [DllImport("vistalod")] public static extern byte* vista_lod_profile(IntPtr lod);
        [DllImport("vistalod")] public static extern Status vista_lod_set_profile(IntPtr lod, byte* profile, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_set_viewer(IntPtr lod, Double3* position, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_set_fov(IntPtr lod, double fov, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_set_points_of_interest(IntPtr lod, double* positions, UIntPtr count, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lod_set_view_distance(IntPtr lod, double factor, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_lod_set_debug(IntPtr lod, byte debug);
        [DllImport("vistalod")] public static extern void vista_lod_refresh(IntPtr lod);
        [DllImport("vistalod")] public static extern Status vista_lod_report_frame(IntPtr lod, double milliseconds, vista_error* error);
        [DllImport("vistalod")] public static extern vista_budget* vista_lod_budget(IntPtr lod);
        [DllImport("vistalod")] public static extern uint vista_tier_level(Tier tier, uint level_count);
        [DllImport("vistalod")] public static extern Status vista_lod_set_tier(IntPtr lod, Tier tier, vista_error* error);
        [DllImport("vistalod")] public static extern ViewPlan vista_plan_view(vista_view_request* request, uint* level);
        [DllImport("vistalod")] public static extern void vista_lod_read_stats(IntPtr lod, vista_lod_stats* stats);
        [DllImport("vistalod")] public static extern UIntPtr vista_lod_stats_lines(IntPtr lod, byte* language, byte* text, UIntPtr size);
        [DllImport("vistalod")] public static extern byte vista_lod_variable(IntPtr lod, byte* name, vista_value* value);
        [DllImport("vistalod")] public static extern IntPtr vista_scene_create(vista_scene_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_scene_destroy(IntPtr scene);
        [DllImport("vistalod")] public static extern byte* vista_scene_simd(IntPtr scene);
        [DllImport("vistalod")] public static extern IntPtr vista_scene_lod(IntPtr scene);
        [DllImport("vistalod")] public static extern Status vista_scene_configure(IntPtr scene, IntPtr config, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_set(IntPtr scene, byte* key, vista_value* value, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_scene_get(IntPtr scene, byte* key, vista_value* value);
        [DllImport("vistalod")] public static extern void vista_scene_visit_config(IntPtr scene, IntPtr visit, void* user);
        [DllImport("vistalod")] public static extern Status vista_view_set(IntPtr scene, uint index, vista_view* view, vista_error* error);
        [DllImport("vistalod")] public static extern float vista_view_progress(IntPtr scene, uint index);
        [DllImport("vistalod")] public static extern Status vista_scene_set_task_runner(IntPtr scene, vista_task_runner* runner, vista_error* error);
        [DllImport("vistalod")] public static extern vista_frame* vista_scene_update(IntPtr scene, double time);
        [DllImport("vistalod")] public static extern void vista_scene_wait(IntPtr scene);
        [DllImport("vistalod")] public static extern IntPtr vista_planner_create(vista_allocator* allocator);
        [DllImport("vistalod")] public static extern void vista_planner_destroy(IntPtr planner);
        [DllImport("vistalod")] public static extern Status vista_setting_add(IntPtr planner, float* costs, float* benefits, uint count, Setting* setting, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_setting_change(IntPtr planner, Setting setting, float* costs, float* benefits, uint count, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_setting_remove(IntPtr planner, Setting setting, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_planner_solve(IntPtr planner, double budget, vista_error* error);
        [DllImport("vistalod")] public static extern int vista_setting_choice(IntPtr planner, Setting setting);
        [DllImport("vistalod")] public static extern IntPtr vista_scene_planner(IntPtr scene);
        [DllImport("vistalod")] public static extern Status vista_scene_set_cost_model(IntPtr scene, vista_cost_model* model, vista_error* error);
        [DllImport("vistalod")] public static extern vista_plan* vista_scene_plan(IntPtr scene);
        [DllImport("vistalod")] public static extern vista_draw_list* vista_scene_draws(IntPtr scene, uint index);
        [DllImport("vistalod")] public static extern void vista_batch_matrices(IntPtr scene, vista_draw_list* list, vista_batch* batch, float* matrices);
        [DllImport("vistalod")] public static extern uint vista_group_draw_slot(IntPtr scene, Group group);
        [DllImport("vistalod")] public static extern vista_node* vista_scene_texture(IntPtr scene, uint texture);
        [DllImport("vistalod")] public static extern Status vista_scene_set_occluders(IntPtr scene, double* corners, UIntPtr count, vista_error* error);
        [DllImport("vistalod")] public static extern float* vista_view_depth(IntPtr scene, uint index, uint* width, uint* height);
        [DllImport("vistalod")] public static extern vista_cluster_frame* vista_scene_cluster_frame(IntPtr scene);
        [DllImport("vistalod")] public static extern vista_cluster_list* vista_scene_clusters(IntPtr scene, uint index);
        [DllImport("vistalod")] public static extern byte vista_ground_under(IntPtr scene, Double3* position, vista_hit* hit);
        [DllImport("vistalod")] public static extern byte vista_ground_at(IntPtr scene, double x, double z, vista_hit* hit);
        [DllImport("vistalod")] public static extern byte vista_ray_cast(IntPtr scene, vista_ray* ray, vista_hit* hit);
        [DllImport("vistalod")] public static extern UIntPtr vista_instances_within(IntPtr scene, Double3* center, double radius, IntPtr visit, void* user);
        [DllImport("vistalod")] public static extern byte vista_instance_find(IntPtr scene, ulong id, vista_instance* instance);
        [DllImport("vistalod")] public static extern vista_explanation* vista_instance_explain(IntPtr scene, ulong id, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_hide_ids(IntPtr scene, ulong* ids, UIntPtr count, byte hidden, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_hide_set(IntPtr scene, byte* set, byte hidden, vista_error* error);
        [DllImport("vistalod")] public static extern UIntPtr vista_scene_hidden_ids(IntPtr scene, ulong* ids, UIntPtr capacity);
        [DllImport("vistalod")] public static extern byte vista_scene_hides_set(IntPtr scene, byte* set);
        [DllImport("vistalod")] public static extern byte vista_sweep_cast(IntPtr scene, vista_sweep* sweep, vista_hit* hit);
        [DllImport("vistalod")] public static extern UIntPtr vista_overlap(IntPtr scene, vista_sweep* shape, vista_hit* hits, UIntPtr capacity);
        [DllImport("vistalod")] public static extern UIntPtr vista_rays_cast(IntPtr scene, vista_ray* rays, UIntPtr count, vista_hit* hits);
        [DllImport("vistalod")] public static extern UIntPtr vista_sweeps_cast(IntPtr scene, vista_sweep* sweeps, UIntPtr count, vista_hit* hits);
        [DllImport("vistalod")] public static extern Status vista_ground_at_many(IntPtr scene, double* points, UIntPtr count, vista_hit_arrays* hits, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_ground_under_many(IntPtr scene, double* positions, UIntPtr count, vista_hit_arrays* hits, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_ray_cast_many(IntPtr scene, vista_ray* shared, vista_cast_arrays* arrays, vista_hit_arrays* hits, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_sweep_cast_many(IntPtr scene, vista_sweep* shared, vista_cast_arrays* arrays, vista_hit_arrays* hits, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_collider_read(IntPtr scene, uint model, vista_collider* collider);
        [DllImport("vistalod")] public static extern void vista_log_set_callback(IntPtr scene, IntPtr callback, void* user);
        [DllImport("vistalod")] public static extern void vista_log(IntPtr scene, byte* subsystem, LogLevel level, byte* text);
        [DllImport("vistalod")] public static extern UIntPtr vista_overlay_text(IntPtr scene, byte* language, byte* text, UIntPtr size);
        [DllImport("vistalod")] public static extern Status vista_lines_create(IntPtr scene, Space space, Lines* lines, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_clear(IntPtr scene, Lines lines, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_destroy(IntPtr scene, Lines lines, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_add(IntPtr scene, Lines lines, Double3* from, Double3* to, uint from_color, uint to_color, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_add_tiles(IntPtr scene, Lines lines, uint index, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_add_frustum(IntPtr scene, Lines lines, uint index, double length, uint color, vista_error* error);
        [DllImport("vistalod")] public static extern uint vista_level_color(int level);
        [DllImport("vistalod")] public static extern UIntPtr vista_lines_read(IntPtr scene, vista_view* camera, Double3* origin, vista_line_vertex* vertices, UIntPtr capacity);
        [DllImport("vistalod")] public static extern void vista_scene_set_zone_sink(IntPtr scene, vista_zone_sink* sink);
        [DllImport("vistalod")] public static extern Status vista_edit_add(IntPtr scene, vista_instance_def* def, ulong* id, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edit_move(IntPtr scene, ulong id, Double3* position, Float4* rotation, Float3* scale, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edit_remove(IntPtr scene, ulong id, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edit_raise(IntPtr scene, Double3* center, double radius, double height, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edit_hole(IntPtr scene, Double3* center, double radius, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edit_fill(IntPtr scene, Double3* center, double radius, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_edits_are_shown(IntPtr scene);
        [DllImport("vistalod")] public static extern ulong vista_edits_moment(IntPtr scene);
        [DllImport("vistalod")] public static extern Status vista_edits_take(IntPtr scene, ulong since, void** bytes, UIntPtr* size, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edits_apply(IntPtr scene, void* bytes, UIntPtr size, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edits_replace(IntPtr scene, void* bytes, UIntPtr size, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edits_review(IntPtr scene, Box* within, IntPtr visit, void* user, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_edits_read_stats(IntPtr scene, vista_edit_stats* stats);
        [DllImport("vistalod")] public static extern vista_ground_palette* vista_node_palette(IntPtr scene, vista_node* node);
        [DllImport("vistalod")] public static extern byte vista_node_ground_frame(IntPtr scene, vista_node* node, vista_ground_frame* frame);
        [DllImport("vistalod")] public static extern byte vista_water_at(IntPtr scene, double x, double z, vista_water* water);
        [DllImport("vistalod")] public static extern byte vista_water_under(IntPtr scene, Double3* position, vista_water* water);
        [DllImport("vistalod")] public static extern Status vista_lease_take(IntPtr scene, vista_lease_def* def, Lease* lease, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lease_move(IntPtr scene, Lease lease, Double3* center, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lease_release(IntPtr scene, Lease lease, vista_error* error);
        [DllImport("vistalod")] public static extern vista_lease_state* vista_lease_read(IntPtr scene, Lease lease);
        [DllImport("vistalod")] public static extern void* vista_load_buffer(vista_load* load);
        [DllImport("vistalod")] public static extern void vista_load_finish(vista_load* load);
        [DllImport("vistalod")] public static extern void vista_load_fail(vista_load* load, byte* message);
        [DllImport("vistalod")] public static extern Status vista_scene_set_world(IntPtr scene, vista_world_def* def, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_mount_world(IntPtr scene, vista_world_def* world, vista_mount_def* def, Mount* mount, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_unmount(IntPtr scene, Mount mount, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_mount_read(IntPtr scene, Mount mount, vista_mount_state* state);
        [DllImport("vistalod")] public static extern uint vista_scene_mounts(IntPtr scene, Mount* mounts);
        [DllImport("vistalod")] public static extern Mount vista_node_mount(IntPtr scene, vista_node* node);
        [DllImport("vistalod")] public static extern Status vista_nav_start(IntPtr scene, vista_nav_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_nav_stop(IntPtr scene);
        [DllImport("vistalod")] public static extern Status vista_route_request(IntPtr scene, vista_route_def* def, Route* route, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_route_cancel(IntPtr scene, Route route, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_nav_block_box(IntPtr scene, Box* box, NavBlock* block, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_nav_unblock(IntPtr scene, NavBlock block, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_nav_job_run(vista_nav_job* job);
        [DllImport("vistalod")] public static extern Status vista_nav_set_worker(IntPtr scene, vista_nav_worker* worker, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_nav_start_threaded(IntPtr scene, vista_nav_options* options, uint threads, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_nav_wait(IntPtr scene);
        [DllImport("vistalod")] public static extern void vista_nav_read_stats(IntPtr scene, vista_nav_stats* stats);
        [DllImport("vistalod")] public static extern Status vista_lines_add_route(IntPtr scene, Lines lines, double* points, uint point_count, uint color, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_lines_add_nav(IntPtr scene, Lines lines, Double3* center, double radius, uint color, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_node_confirm(IntPtr scene, vista_node* node);
        [DllImport("vistalod")] public static extern byte vista_node_release_data(IntPtr scene, vista_node* node);
        [DllImport("vistalod")] public static extern vista_node* vista_node_next(IntPtr scene, vista_node* previous);
        [DllImport("vistalod")] public static extern byte* vista_cause_text(Cause cause);
        [DllImport("vistalod")] public static extern void vista_paging_reset_failures(IntPtr scene);
        [DllImport("vistalod")] public static extern void vista_paging_read_stats(IntPtr scene, vista_paging_stats* stats);
        [DllImport("vistalod")] public static extern ulong vista_paging_layer_bytes(IntPtr scene, byte* layer);
        [DllImport("vistalod")] public static extern IntPtr vista_particles_create(IntPtr scene, vista_particles_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_particles_destroy(IntPtr particles);
        [DllImport("vistalod")] public static extern void vista_particles_set_paused(IntPtr particles, byte paused);
        [DllImport("vistalod")] public static extern Status vista_emitter_add(IntPtr particles, vista_emitter_def* def, Emitter* emitter, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_remove(IntPtr particles, Emitter emitter, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_enable(IntPtr particles, Emitter emitter, byte enabled, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_set_speed(IntPtr particles, Emitter emitter, float speed, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_set_gravity(IntPtr particles, Emitter emitter, Float3* gravity, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_set_time_scale(IntPtr particles, Emitter emitter, float scale, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_set_matrix(IntPtr particles, Emitter emitter, double* matrix, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_follow(IntPtr particles, Emitter emitter, Group group, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_emitter_read(IntPtr particles, Emitter emitter, vista_emitter_state* state, vista_error* error);
        [DllImport("vistalod")] public static extern vista_particle_frame* vista_particles_update(IntPtr particles);
        [DllImport("vistalod")] public static extern byte* vista_particle_glsl();
        [DllImport("vistalod")] public static extern IntPtr vista_profiler_create();
        [DllImport("vistalod")] public static extern IntPtr vista_profiler_create_with(vista_allocator* allocator);
        [DllImport("vistalod")] public static extern void vista_profiler_destroy(IntPtr profiler);
        [DllImport("vistalod")] public static extern vista_zone_sink* vista_profiler_sink(IntPtr profiler);
        [DllImport("vistalod")] public static extern uint vista_profiler_batch(IntPtr profiler, byte* name);
        [DllImport("vistalod")] public static extern void vista_profiler_switch(IntPtr profiler, uint batch, byte on);
        [DllImport("vistalod")] public static extern vista_zone vista_zone_begin(IntPtr profiler, uint batch, byte* name);
        [DllImport("vistalod")] public static extern void vista_zone_end(IntPtr profiler, vista_zone* zone);
        [DllImport("vistalod")] public static extern double vista_profiler_now(IntPtr profiler);
        [DllImport("vistalod")] public static extern void vista_profiler_add(IntPtr profiler, uint batch, byte* name, double start, double end);
        [DllImport("vistalod")] public static extern void vista_profiler_visit(IntPtr profiler, double since, IntPtr visit, void* user);
        [DllImport("vistalod")] public static extern Status vista_profiler_save(IntPtr profiler, byte* path, vista_error* error);
        [DllImport("vistalod")] public static extern ulong vista_id_in_set(byte* set, byte* own_id);
        [DllImport("vistalod")] public static extern Status vista_properties_read(byte* path, ulong id, byte** json, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_properties_free(byte* json);
        [DllImport("vistalod")] public static extern Status vista_trace_begin_with(IntPtr scene, vista_trace_sink* sink, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_trace_is_recording(IntPtr scene);
        [DllImport("vistalod")] public static extern Status vista_trace_end(IntPtr scene, vista_error* error);
        [DllImport("vistalod")] public static extern IntPtr vista_scene_open(byte* path, vista_scene_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_reload(IntPtr scene, byte* path, vista_scene_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_mount(IntPtr scene, byte* path, vista_mount_def* def, Mount* mount, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_use_threads(IntPtr scene, uint threads, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_trace_begin(IntPtr scene, byte* path, ulong max_bytes, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edits_save(IntPtr scene, byte* path, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_edits_load(IntPtr scene, byte* path, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_world_put_layer(byte* path, vista_layer_def* def, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_sqlite_set_allocator(vista_allocator* allocator, vista_error* error);
        [DllImport("vistalod")] public static extern byte vista_download_receive(vista_download* download, void* bytes, UIntPtr count);
        [DllImport("vistalod")] public static extern Status vista_scene_set_stored_world(IntPtr scene, void* manifest, UIntPtr size, vista_source* source, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_scene_mount_stored_world(IntPtr scene, void* manifest, UIntPtr size, vista_source* source, vista_mount_def* def, Mount* mount, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_load_decode(vista_load* load, void* stored, UIntPtr size);
        [DllImport("vistalod")] public static extern IntPtr vista_reader_open(byte* path, vista_error* error);
        [DllImport("vistalod")] public static extern IntPtr vista_reader_open_with(byte* path, vista_scene_options* options, vista_error* error);
        [DllImport("vistalod")] public static extern void vista_reader_close(IntPtr reader);
        [DllImport("vistalod")] public static extern ulong vista_reader_content_hash(IntPtr reader);
        [DllImport("vistalod")] public static extern Status vista_reader_blob(IntPtr reader, ulong hash, void** stored, UIntPtr* size, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_reader_decode(IntPtr reader, ulong hash, void** decoded, UIntPtr* size, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_reader_hashes(IntPtr reader, ulong** hashes, UIntPtr* count, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_reader_properties(IntPtr reader, ulong id, byte** json, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_config_read_json(IntPtr config, byte* text, UIntPtr size, byte* name, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_config_read_file(IntPtr config, byte* path, vista_error* error);
        [DllImport("vistalod")] public static extern Status vista_config_read_setting(IntPtr config, byte* setting, vista_error* error);
        [DllImport("vistalod")] public static extern vista_world* vista_scene_world(IntPtr scene);
        [DllImport("vistalod")] public static extern byte vista_world_from_lonlat(vista_world* world, Double3* place, Double3* position);
        [DllImport("vistalod")] public static extern byte vista_world_to_lonlat(vista_world* world, Double3* position, Double3* place);
        [DllImport("vistalod")] public static extern UIntPtr vista_world_from_lonlat_many(vista_world* world, double* places, UIntPtr count, double* positions);
        [DllImport("vistalod")] public static extern UIntPtr vista_world_to_lonlat_many(vista_world* world, double* positions, UIntPtr count, double* places);
        [DllImport("vistalod")] public static extern Heights vista_world_heights(vista_world* world);
        [DllImport("vistalod")] public static extern byte vista_world_convert_height(vista_world* world, Double3* place, Heights from, Heights to, double* height);
        [DllImport("vistalod")] public static extern void vista_world_frame(vista_world* world, Double3* position, Double4* rotation);
        [DllImport("vistalod")] public static extern uint vista_bucket_index(double longitude, double latitude);
        [DllImport("vistalod")] public static extern byte vista_bucket_area(uint index, Double4* area);
        [DllImport("vistalod_bake")] public static extern Status vista_bake(vista_bake_options* options, vista_error* error);
        [DllImport("vistalod_bake")] public static extern Status vista_merge(vista_bake_options* options, vista_error* error);
        [DllImport("vistalod_bake")] public static extern UIntPtr vista_chain_bound(vista_chain_input* input);
        [DllImport("vistalod_bake")] public static extern Status vista_chain_build(vista_chain_input* input, void* buffer, UIntPtr capacity, UIntPtr* size, vista_error* error);
        [DllImport("vistalod_bake")] public static extern uint vista_chain_level_count(void* chain, UIntPtr size);
        [DllImport("vistalod_bake")] public static extern Status vista_chain_parse(void* chain, UIntPtr size, uint index, vista_chain_level* level, vista_error* error);
        [DllImport("vistalod_bake")] public static extern ulong vista_chain_hash(void* chain, UIntPtr size);
    }
}
