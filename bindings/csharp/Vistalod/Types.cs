// scripts/api writes this from include/vistalod.
#pragma warning disable 649 // the library writes these fields
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>The limits and other numbers of the C headers.</summary>
    public static class Constants
    {
        public const int MaxViews = 8;
        public const int MaxLevels = 8;
        public const int Impostor = 8;
        public const int MaxGroups = 16777216;
        public const int MaxTags = 64;
        public const int ForceNone = -1;
        public const int ForceOff = -2;
        public const int MaxViewTags = 16;
        public const int MaxOptions = 32;
        public const int MaxSettings = 16777216;
        public const int CellSize = 1024;
        public const int MaxOccluders = 65536;
        public const int RangeThins = 1;
        public const int RangeAppears = 2;
        public const int ThresholdSmall = 7;
        public const int ThresholdFar = 8;
        public const int ThresholdImpostor = 9;
        public const int ThresholdShadow = 10;
        public const int Thresholds = 11;
        public const int ClustersShadow = 1;
        public const int ClustersClearLatches = 2;
        public const int ClustersEndFades = 4;
        public const int ClusterPasses = 4;
        public const int MaxHidden = 268435456;
        public const int MaxLines = 4194304;
        public const int BatchUpdate = 0;
        public const int BatchLoad = 1;
        public const int MaxEdits = 268435456;
        public const int MaxEditNames = 65535;
        public const int MaxGroundMaterials = 32;
        public const int MaxLeases = 65536;
        public const int MaxLeaseLayers = 16;
        public const int MaxMounts = 31;
        public const int MaxRoutes = 1048576;
        public const int MaxNavBlocks = 65536;
        public const int MinNavSteps = 1024;
        public const int MaxRouteKinds = 64;
        public const int MaxRouteCosts = 1024;
        public const int MaxParticles = 4194304;
        public const int MaxParticleKeys = 8;
        public const int MaxBatches = 32;
        public const int ProfilerZones = 262144;
    }

    public enum Status
    {
        Ok = 0,
        Argument = 1,
        NotFound = 2,
        Duplicate = 3,
        Memory = 4,
        Io = 5,
        Format = 6,
        Limit = 7,
        Stopped = 8,
    }

    public enum Simd
    {
        Best = 0,
        Scalar = 1,
        Sse4 = 2,
        Avx2 = 3,
        Neon = 4,
        Wasm = 5,
    }

    public enum ValueKind
    {
        Null = 0,
        Bool = 1,
        Number = 2,
        String = 3,
        Numbers = 4,
        Strings = 5,
        Levels = 6,
        Object = 7,
    }

    public enum TextureFormat
    {
        Rgba8 = 0,
        Ktx2 = 1,
        Dds = 2,
        Bc1 = 3,
        Bc2 = 4,
        Bc3 = 5,
        Bc4 = 6,
        Bc5 = 7,
        Bc7 = 8,
        Etc2Rgb = 9,
        Etc2Rgba = 10,
        EacRg = 11,
    }

    public enum AlphaMode
    {
        Opaque = 0,
        Mask = 1,
        Blend = 2,
    }

    public enum MapKind
    {
        BaseColor = 0,
        MetallicRoughness = 1,
        Normal = 2,
        Occlusion = 3,
        Emissive = 4,
    }

    /// <summary>Shader code that does a material more justice: see docs/ground.md. Only an octahedral impostor needs its own, and those are listed only if impostors.octahedral is set.</summary>
    public enum Shading
    {
        Plain = 0,
        Ground = 1,
        Water = 2,
        Octahedral = 3,
    }

    public enum Reason
    {
        Undecided = 0,
        Unmanaged = 1,
        Off = 2,
        Distance = 3,
        Size = 4,
        Budget = 5,
        Forced = 6,
        Lod = 7,
    }

    public enum Tier
    {
        Full = 0,
        Eco = 1,
        Reserve = 2,
    }

    public enum ViewPlan
    {
        Withheld = 0,
        Refused = 1,
        Plan2d = 2,
        Plan3d = 3,
    }

    public enum NodeKind
    {
        Mesh = 0,
        Texture = 1,
        Instances = 2,
        Data = 3,
    }

    /// <summary>Why a node was requested, is kept or was dropped. vista_cause_text (paging.h) words each.</summary>
    public enum Cause
    {
        None = 0,
        CoarsestGround = 1,
        Lease = 2,
        Viewer = 3,
        Group = 4,
        Prefetch = 5,
        Reload = 6,
        StandIn = 7,
        Fading = 8,
        Cached = 9,
        ByteCap = 10,
        TileCache = 11,
        NodeCap = 12,
        Idle = 13,
        Replaced = 14,
        Uploading = 15,
        Edit = 16,
    }

    /// <summary>What a viewer shows goes through these in order, for each of its views.</summary>
    public enum CullStage
    {
        Size = 0,
        Tags = 1,
        Frustum = 2,
        Occlusion = 3,
    }

    public enum HitKind
    {
        Nothing = 0,
        Ground = 1,
        Instance = 2,
        Mesh = 3,
        Group = 4,
    }

    /// <summary>These numbers are part of the file format.</summary>
    public enum ColliderShape
    {
        Mesh = 0,
        Hull = 1,
        Capsule = 2,
        Box = 3,
        None = 4,
    }

    public enum LogLevel
    {
        Info = 0,
        Warning = 1,
        Error = 2,
    }

    /// <summary>Camera space is in metres from the eye: X right, Y up, and -Z ahead.</summary>
    public enum Space
    {
        World = 0,
        Camera = 1,
    }

    /// <summary>These numbers are part of the file formats.</summary>
    public enum EditKind
    {
        Add = 0,
        Remove = 1,
        Raise = 2,
        Hole = 3,
        Fill = 4,
        Hide = 5,
    }

    public enum LeasePhase
    {
        Loading = 0,
        Ready = 1,
        Failed = 2,
        Refused = 3,
        Expired = 4,
    }

    public enum MountPhase
    {
        Loading = 0,
        Shown = 1,
        Reloading = 2,
        Leaving = 3,
    }

    public enum RouteOutcome
    {
        Found = 0,
        NoRoute = 1,
        StartNotWalkable = 2,
        GoalNotWalkable = 3,
        TooFar = 4,
        Failed = 5,
    }

    public enum ParticleKind
    {
        Cpu = 0,
        Gpu = 1,
    }

    /// <summary>The fields of a CPU particle, which is ready to draw. A dead one has no width. Those of a GPU particle, as many, describe its birth, and only the shader need read them.</summary>
    public enum ParticleField
    {
        X = 0,
        Y = 1,
        Z = 2,
        Width = 3,
        Height = 4,
        Angle = 5,
        Glow = 6,
        Red = 7,
        Green = 8,
        Blue = 9,
        Opacity = 10,
    }

    /// <summary>What a height counts from. The sea's level is that of the EGM96 geoid, as in SRTM. A GPS receiver and 3D Tiles count from the WGS 84 ellipsoid, which lies up to 107 m from it.</summary>
    public enum Heights
    {
        Unknown = 0,
        Sea = 1,
        Ellipsoid = 2,
    }

    /// <summary>Stale once the group is removed. All zero is no group.</summary>
    public readonly struct Group : IEquatable<Group>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Group other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Group id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Group {slot}:{generation}";
        public static bool operator ==(Group a, Group b) => a.Equals(b);
        public static bool operator !=(Group a, Group b) => !a.Equals(b);
    }

    /// <summary>Stale once the setting is removed. All zero is no setting.</summary>
    public readonly struct Setting : IEquatable<Setting>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Setting other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Setting id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Setting {slot}:{generation}";
        public static bool operator ==(Setting a, Setting b) => a.Equals(b);
        public static bool operator !=(Setting a, Setting b) => !a.Equals(b);
    }

    /// <summary>A buffer of lines. All zero is none.</summary>
    public readonly struct Lines : IEquatable<Lines>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Lines other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Lines id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Lines {slot}:{generation}";
        public static bool operator ==(Lines a, Lines b) => a.Equals(b);
        public static bool operator !=(Lines a, Lines b) => !a.Equals(b);
    }

    /// <summary>All zero is no lease.</summary>
    public readonly struct Lease : IEquatable<Lease>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Lease other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Lease id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Lease {slot}:{generation}";
        public static bool operator ==(Lease a, Lease b) => a.Equals(b);
        public static bool operator !=(Lease a, Lease b) => !a.Equals(b);
    }

    /// <summary>All zero is none.</summary>
    public readonly struct Mount : IEquatable<Mount>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Mount other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Mount id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Mount {slot}:{generation}";
        public static bool operator ==(Mount a, Mount b) => a.Equals(b);
        public static bool operator !=(Mount a, Mount b) => !a.Equals(b);
    }

    /// <summary>All zero is no route.</summary>
    public readonly struct Route : IEquatable<Route>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Route other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Route id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Route {slot}:{generation}";
        public static bool operator ==(Route a, Route b) => a.Equals(b);
        public static bool operator !=(Route a, Route b) => !a.Equals(b);
    }

    /// <summary>All zero is no block.</summary>
    public readonly struct NavBlock : IEquatable<NavBlock>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(NavBlock other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is NavBlock id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"NavBlock {slot}:{generation}";
        public static bool operator ==(NavBlock a, NavBlock b) => a.Equals(b);
        public static bool operator !=(NavBlock a, NavBlock b) => !a.Equals(b);
    }

    /// <summary>Stale once the emitter is removed. All zero is no emitter.</summary>
    public readonly struct Emitter : IEquatable<Emitter>
    {
        readonly uint slot, generation;
        public bool IsNone => slot == 0 && generation == 0;
        public bool Equals(Emitter other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Emitter id && Equals(id);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
        public override string ToString() => $"Emitter {slot}:{generation}";
        public static bool operator ==(Emitter a, Emitter b) => a.Equals(b);
        public static bool operator !=(Emitter a, Emitter b) => !a.Equals(b);
    }

    /// <summary>Indexed triangles, counter-clockwise from the front. An attribute that the mesh lacks is NULL.</summary>
    public unsafe partial struct MeshData
    {
        internal vista_mesh* p;
        public int VertexCount => (int)p->vertex_count;
        /// <summary>x, y, z, unused. In metres: offset + scale * value</summary>
        public ReadOnlySpan<ushort> Positions => Native.Span<ushort>(p->positions, 4ul * (ulong)(p->vertex_count));
        public Float3 Offset => (Float3)p->offset;
        public Float3 Scale => (Float3)p->scale;
        /// <summary>x, y, z, depth; 127 is 1. `scale` does not apply to them. On ground, the depth rises from 0 on the edge of a part that has a material to 1 inside it.</summary>
        public ReadOnlySpan<sbyte> Normals => Native.Span<sbyte>(p->normals, 4ul * (ulong)(p->vertex_count));
        /// <summary>x, y, z, handedness</summary>
        public ReadOnlySpan<sbyte> Tangents => Native.Span<sbyte>(p->tangents, 4ul * (ulong)(p->vertex_count));
        /// <summary>u, v</summary>
        public ReadOnlySpan<Float2> Uvs => Native.Span<Float2>(p->uvs, (ulong)(p->vertex_count));
        /// <summary>u, v</summary>
        public ReadOnlySpan<Float2> SecondUvs => Native.Span<Float2>(p->uvs1, (ulong)(p->vertex_count));
        /// <summary>sRGB red, green, blue; linear alpha</summary>
        public ReadOnlySpan<byte> Colors => Native.Span<byte>(p->colors, 4ul * (ulong)(p->vertex_count));
        /// <summary>Where a tile's draped images lie: u = drape[0] + drape[1] * x and v = drape[2] + drape[3] * z, with x and z as they stand in `positions`.</summary>
        public Float4 Drape => (Float4)p->drape;
        public int IndexCount => (int)p->index_count;
        /// <summary>2 or 4 bytes</summary>
        public int IndexSize => (int)p->index_size;
        public ReadOnlySpan<ushort> Indices16 => Native.Span<ushort>(p->indices, (ulong)(p->index_size == 2 ? p->index_count : 0));
        public ReadOnlySpan<uint> Indices32 => Native.Span<uint>(p->indices, (ulong)(p->index_size == 4 ? p->index_count : 0));
        /// <summary>Indices past this count are skirts: walls that hang from a tile's border to close the gap to a neighbour of another level. Draw them; leave them out of collision.</summary>
        public int SurfaceIndexCount => (int)p->surface_index_count;
        public int PartCount => (int)p->part_count;
        /// <summary>in order, covering all the indices</summary>
        public ReadOnlySpan<Part> Parts => Native.Span<Part>(p->parts, (ulong)(p->part_count));
    }

    public unsafe partial struct TextureData
    {
        internal vista_texture* p;
        public int Width => (int)p->width;
        public int Height => (int)p->height;
        public TextureFormat Format => (TextureFormat)p->format;
        public bool Srgb => p->srgb != 0;
        public ReadOnlySpan<byte> Data => Native.Span<byte>(p->data, (ulong)(p->data_size));
        public long DataSize => (long)p->data_size;
    }

    /// <summary>A glTF metallic-roughness material. Colours are linear.</summary>
    public sealed unsafe partial class Material
    {
        public readonly string Name;
        /// <summary>JSON, or ""</summary>
        public readonly string Extras;
        public readonly Float4 BaseColor;
        public readonly Float3 Emissive;
        public readonly float Metallic;
        public readonly float Roughness;
        public readonly AlphaMode AlphaMode;
        public readonly float AlphaCutoff;
        public readonly bool DoubleSided;
        public readonly bool Unlit;
        /// <summary>indexed by vista_map_kind</summary>
        public readonly Map[] Maps;
        public readonly Shading Shading;
        /// <summary>of ground, its layer; of an impostor, the views along its side</summary>
        public readonly int ShadingValue;
        internal Material(vista_material* p)
        {
            Name = Texts.Read(p->name);
            Extras = Texts.Read(p->extras);
            BaseColor = (Float4)p->base_color;
            Emissive = (Float3)p->emissive;
            Metallic = (float)p->metallic;
            Roughness = (float)p->roughness;
            AlphaMode = (AlphaMode)p->alpha_mode;
            AlphaCutoff = (float)p->alpha_cutoff;
            DoubleSided = p->double_sided != 0;
            Unlit = p->unlit != 0;
            Maps = Native.Span<Map>(p->maps, (ulong)(Native.VISTA_MAP_COUNT)).ToArray();
            Shading = (Shading)p->shading;
            ShadingValue = (int)p->shading_value;
        }
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct GroupDefinition
    {
        /// <summary>optional and unique; or set `numbered` and name it by `number`</summary>
        public string Name;
        public ulong? Number;
        public IntPtr User;
        /// <summary>The centre of its bounding sphere; for a model of the world, where the model's origin is.</summary>
        public Double3 Position;
        /// <summary>before `scale`. For a model of the world, 0 is the model's own</summary>
        public float Radius;
        /// <summary>quaternion x, y, z, w; 0: none</summary>
        public Float4 Rotation;
        /// <summary>all 0: 1</summary>
        public Float3 Scale;
        /// <summary>how many instances it stands for; 0: 1</summary>
        public int Count;
        public string Category;
        public string Kind;
        public string[] Tags;
        /// <summary>A passport's name. A model of the world is also paged, and listed in the draw lists.</summary>
        public string Model;
        /// <summary>these two in place of a model; 0: 1</summary>
        public int LevelCount;
        public bool Impostor;
        internal vista_group_def ToNative()
        {
            var made = new vista_group_def { size = (uint)sizeof(vista_group_def) };
            made.name = Scratch.Text(Name);
            made.number = Number ?? default;
            made.numbered = Native.Flag(Number.HasValue);
            made.user = (void*)User;
            made.position = Position;
            made.radius = Radius;
            made.rotation = Rotation;
            made.scale = Scale;
            made.count = checked((uint)Count);
            made.category = Scratch.Text(Category);
            made.kind = Scratch.Text(Kind);
            made.tag_count = (uint)(Tags?.Length ?? 0);
            made.tags = Scratch.Texts(Tags);
            made.model = Scratch.Text(Model);
            made.level_count = checked((uint)LevelCount);
            made.impostor = Native.Flag(Impostor);
            return made;
        }
    }

    /// <summary>An object as of its last decision, for the first viewer.</summary>
    public unsafe partial struct GroupState
    {
        internal vista_state value;
        /// <summary>NULL if it has none; lasts as long as the scene</summary>
        public string Category => Texts.Read(value.category);
        public float Distance => (float)value.distance;
        /// <summary>the chosen one, even when culled</summary>
        public int Level => (int)value.level;
        public bool Visible => value.visible != 0;
        public bool Shadows => value.shadows != 0;
        public bool Impostor => value.impostor != 0;
        public int UpdateEvery => (int)value.update_every;
        public Reason Reason => (Reason)value.reason;
        /// <summary>these three as the group was added; `name` lasts as long as it does</summary>
        public string Name => Texts.Read(value.name);
        public ulong Number => (ulong)value.number;
        public IntPtr User => (IntPtr)value.user;
    }

    /// <summary>What the last update changed, each list in the groups' order of addition.</summary>
    public unsafe partial struct LodEvents
    {
        internal vista_events* p;
        /// <summary>also to or from an impostor</summary>
        public ReadOnlySpan<Group> LevelChanged => Native.Span<Group>(p->level_changed, (ulong)(p->level_changed_count));
        /// <summary>also on a first decision</summary>
        public ReadOnlySpan<Group> Shown => Native.Span<Group>(p->shown, (ulong)(p->shown_count));
        public ReadOnlySpan<Group> Hidden => Native.Span<Group>(p->hidden, (ulong)(p->hidden_count));
        public bool ProfileChanged => p->profile_changed != 0;
        public bool ScaleChanged => p->scale_changed != 0;
    }

    public unsafe partial struct Threshold
    {
        internal vista_threshold* p;
        /// <summary>"level 1", "too small", "too far", "impostor", "shadow", "update 1", ...</summary>
        public string Name => Texts.Read(p->name);
        /// <summary>a distance from the viewer, unless `by_height`</summary>
        public double Metres => (double)p->metres;
        public bool Passed => p->passed != 0;
        /// <summary>the rule key that it comes from</summary>
        public string Key => Texts.Read(p->key);
        /// <summary>it is compared with the height of an orthographic view</summary>
        public bool ByHeight => p->by_height != 0;
        /// <summary>`passed` would be the opposite but for the hysteresis</summary>
        public bool Held => p->held != 0;
    }

    public unsafe partial struct RuleValue
    {
        internal vista_rule_value* p;
        public string Key => Texts.Read(p->key);
        public string Value => Texts.Read(p->value);
        /// <summary>a link of the chain: "built-in high", "categories.vegetation", ...</summary>
        public string SetBy => Texts.Read(p->set_by);
    }

    public unsafe partial struct Explanation
    {
        internal vista_explanation* p;
        public GroupState State => new GroupState { value = *Native.Need(p->state, "State") };
        public string Metric => Texts.Read(p->metric);
        public double Radius => (double)p->radius;
        /// <summary>the chain's, times the budget's, times the view distance</summary>
        public double Scale => (double)p->scale;
        public ReadOnlySpan<Threshold> Thresholds => Native.Span<Threshold>(p->thresholds, (ulong)(p->threshold_count));
        public ReadOnlySpan<RuleValue> Values => Native.Span<RuleValue>(p->values, (ulong)(p->value_count));
        /// <summary>all of it, for people</summary>
        public string Text => Texts.Read(p->text);
    }

    public unsafe partial struct FrameBudget
    {
        internal vista_budget* p;
        public bool Enabled => p->enabled != 0;
        public double Scale => (double)p->scale;
        public double TargetMs => (double)p->target_ms;
        /// <summary>of the last full window</summary>
        public double AverageMs => (double)p->average_ms;
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct ViewRequest
    {
        /// <summary>the host's facts</summary>
        public bool Attested;
        /// <summary>the host's facts</summary>
        public bool HasRights;
        public bool Is2d;
        public Tier Tier;
        public int LevelCount;
        internal vista_view_request ToNative()
        {
            var made = new vista_view_request { size = (uint)sizeof(vista_view_request) };
            made.attested = Native.Flag(Attested);
            made.has_rights = Native.Flag(HasRights);
            made.is_2d = Native.Flag(Is2d);
            made.tier = Tier;
            made.level_count = checked((uint)LevelCount);
            return made;
        }
    }

    /// <summary>Counts of instances, groups and baked ones together, for the first viewer.</summary>
    public unsafe partial struct LodStats
    {
        internal vista_lod_stats value;
        public ulong Objects => (ulong)value.objects;
        public ulong Visible => (ulong)value.visible;
        public ulong Culled => (ulong)value.culled;
        public ulong Impostors => (ulong)value.impostors;
        public ulong ShadowCasters => (ulong)value.shadow_casters;
        /// <summary>of the visible that are not impostors</summary>
        public ulong Levels(int index) => (ulong)value.levels[Native.Index(index, 8)];
        /// <summary>estimated from the passports</summary>
        public ulong Triangles => (ulong)value.triangles;
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public sealed unsafe partial class SceneOptions
    {
        /// <summary>every choice gives the same decisions</summary>
        public Simd Simd;
        /// <summary>A node is neither drawn nor unloaded until vista_node_confirm says that it is uploaded.</summary>
        public bool ConfirmUploads;
        /// <summary>no threads: each update finishes the loads of the one before</summary>
        public bool Synchronous;
        /// <summary>if VISTALOD_TRACE names a file, record a trace there</summary>
        public bool AllowTraceVariable;
        /// <summary>0: one for each core but the first, at least 1 and at most 4</summary>
        public int LoaderThreads;
        /// <summary>a file that keeps what is downloaded; NULL: none</summary>
        public string CachePath;
        /// <summary>its cap; 0: 1 GiB</summary>
        public ulong CacheBytes;
        /// <summary>a reply has failed if 4 KiB of it take longer; 0: 10</summary>
        public double StallSeconds;
        internal vista_scene_options ToNative()
        {
            var made = new vista_scene_options { size = (uint)sizeof(vista_scene_options) };
            made.simd = Simd;
            made.confirm_uploads = Native.Flag(ConfirmUploads);
            made.synchronous = Native.Flag(Synchronous);
            made.allow_trace_variable = Native.Flag(AllowTraceVariable);
            made.loader_threads = checked((uint)LoaderThreads);
            made.cache_path = Scratch.Text(CachePath);
            made.cache_bytes = CacheBytes;
            made.stall_seconds = StallSeconds;
            return made;
        }
    }

    /// <summary>A camera. Levels are chosen for a viewer, and each view draws its viewer's choice: give split-screen players a viewer each, and let stereo eyes, mirrors and shadow views share one. A viewer takes its position, field of view and viewport from the first view that names it and is not a shadow view. What is left at zero or null takes its default.</summary>
    public unsafe partial struct View
    {
        /// <summary>below VISTA_MAX_VIEWS</summary>
        public int Viewer;
        public Double3 Position;
        /// <summary>of any length; 0: along -Z</summary>
        public Float3 Forward;
        /// <summary>0: +Y</summary>
        public Float3 Up;
        /// <summary>vertical; 0: the configuration's</summary>
        public float Fov;
        /// <summary>width over height; 0: 16/9</summary>
        public float Aspect;
        /// <summary>pixels; 0: the configuration's</summary>
        public float ViewportHeight;
        /// <summary>above 0: an orthographic view this many metres high</summary>
        public float OrthoHeight;
        /// <summary>may be negative in an orthographic view, to take in casters</summary>
        public float NearDistance;
        /// <summary>0: no far plane</summary>
        public float FarDistance;
        /// <summary>of an off-centre frustum, right and up, in half widths and heights</summary>
        public Float2 Shift;
        /// <summary>lists what casts a shadow, rather than what is visible</summary>
        public bool Shadow;
        /// <summary>An object whose bounding sphere is fewer pixels across than this is left out.</summary>
        public float MinPixels;
        public string[] OnlyTags;
        public string[] WithoutTags;
        /// <summary>its baked instances are culled on the GPU (clusters.h)</summary>
        public bool Clusters;
        internal vista_view ToNative()
        {
            var made = new vista_view { size = (uint)sizeof(vista_view) };
            made.viewer = checked((uint)Viewer);
            made.position = Position;
            made.forward = Forward;
            made.up = Up;
            made.fov = Fov;
            made.aspect = Aspect;
            made.viewport_height = ViewportHeight;
            made.ortho_height = OrthoHeight;
            made.near_distance = NearDistance;
            made.far_distance = FarDistance;
            made.shift = Shift;
            made.shadow = Native.Flag(Shadow);
            made.min_pixels = MinPixels;
            made.only_tag_count = (uint)(OnlyTags?.Length ?? 0);
            made.only_tags = Scratch.Texts(OnlyTags);
            made.without_tag_count = (uint)(WithoutTags?.Length ?? 0);
            made.without_tags = Scratch.Texts(WithoutTags);
            made.clusters = Native.Flag(Clusters);
            return made;
        }
    }

    /// <summary>One blob in memory. It lasts from the update that lists it as loaded to the end of the frame that lists it as unloaded.</summary>
    public unsafe partial struct Node
    {
        internal vista_node* p;
        /// <summary>yours, for a GPU handle; starts NULL</summary>
        public IntPtr User => (IntPtr)p->user;
        /// <summary>Small, and unique among the nodes in memory: an index for a table of your own.</summary>
        public int Index => (int)p->index;
        public NodeKind Kind => (NodeKind)p->kind;
        /// <summary>of a mesh, else NULL</summary>
        public MeshData Mesh => new MeshData { p = Native.Need(p->mesh, "Mesh") };
        public bool HasMesh => p->mesh != null;
        /// <summary>of a texture, else NULL</summary>
        public TextureData Texture => new TextureData { p = Native.Need(p->texture, "Texture") };
        public bool HasTexture => p->texture != null;
        /// <summary>of data, else NULL</summary>
        public ReadOnlySpan<byte> Data => Native.Span<byte>(p->data, (ulong)(p->data_size));
        public long DataSize => (long)p->data_size;
        /// <summary>"terrain", "trees", "objects", ...; or "models" or "textures"</summary>
        public string Layer => Texts.Read(p->layer);
        /// <summary>in a layer of tiles</summary>
        public TileKey Tile => (TileKey)p->tile;
        /// <summary>That tile's mesh is turned by the quaternion x, y, z, w and then moved to the origin. Only on a globe is it turned at all.</summary>
        public Double3 Origin => (Double3)p->origin;
        /// <summary>That tile's mesh is turned by the quaternion x, y, z, w and then moved to the origin. Only on a globe is it turned at all.</summary>
        public Double4 Rotation => (Double4)p->rotation;
        /// <summary>which model or texture, or which raster of a tile; else -1</summary>
        public int Source => (int)p->source;
        /// <summary>the model's level or the texture's size, 0 being the finest</summary>
        public int Level => (int)p->level;
        /// <summary>the blob's name</summary>
        public ulong Hash => (ulong)p->hash;
        /// <summary>what it counts against paging.maxBytes</summary>
        public ulong Bytes => (ulong)p->bytes;
        public Cause RequestedBy => (Cause)p->requested_by;
        public Cause KeptBecause => (Cause)p->kept_because;
        public Cause DroppedBecause => (Cause)p->dropped_because;
    }

    /// <summary>Slots that changed; draw.h says what they are.</summary>
    public unsafe partial struct SlotRange
    {
        internal vista_slot_range* p;
        public int First => (int)p->first;
        public ReadOnlySpan<Slot> Slots => Native.Span<Slot>(p->slots, (ulong)(p->count));
    }

    /// <summary>What one update asks of the host. Handle `loaded` before `unloaded`.</summary>
    public unsafe partial struct Frame
    {
        internal vista_frame* p;
        public int LoadedCount => (int)p->loaded_count;
        public int UnloadedCount => (int)p->unloaded_count;
        public int SlotRangeCount => (int)p->slot_range_count;
        public int FailureCount => (int)p->failure_count;
        public ReadOnlySpan<Node> Loaded => Native.Span<Node>(p->loaded, (ulong)(p->loaded_count));
        public ReadOnlySpan<Node> Unloaded => Native.Span<Node>(p->unloaded, (ulong)(p->unloaded_count));
        public ReadOnlySpan<SlotRange> SlotRanges => Native.Span<SlotRange>(p->slot_ranges, (ulong)(p->slot_range_count));
        /// <summary>once for each blob that has failed five times in a row</summary>
        public string[] Failures => Texts.Read(p->failures, (ulong)(p->failure_count));
        /// <summary>every slot in use is below this; it never falls</summary>
        public int SlotCapacity => (int)p->slot_capacity;
        /// <summary>a reload took effect: read vista_scene_world again</summary>
        public bool WorldChanged => p->world_changed != 0;
    }

    /// <summary>A frame's milliseconds, as a sum over all views. A tile counts as a batch. What is left at zero or null takes its default.</summary>
    public unsafe partial struct CostModel
    {
        public double Base;
        public double PerBatch;
        public double PerInstance;
        public double PerTriangle;
        /// <summary>that the bounding spheres of objects cover</summary>
        public double PerPixel;
        internal vista_cost_model ToNative()
        {
            var made = new vista_cost_model { size = (uint)sizeof(vista_cost_model) };
            made.@base = Base;
            made.per_batch = PerBatch;
            made.per_instance = PerInstance;
            made.per_triangle = PerTriangle;
            made.per_pixel = PerPixel;
            return made;
        }
    }

    public unsafe partial struct CostModel
    {
        internal static CostModel Of(vista_cost_model* p) => new CostModel { Base = (double)p->@base, PerBatch = (double)p->per_batch, PerInstance = (double)p->per_instance, PerTriangle = (double)p->per_triangle, PerPixel = (double)p->per_pixel };
    }

    /// <summary>The plan of the last update.</summary>
    public unsafe partial struct Plan
    {
        internal vista_plan* p;
        public CostModel Model => CostModel.Of(Native.Need(p->model, "Model"));
        /// <summary>milliseconds, or triangles</summary>
        public double Predicted => (double)p->predicted;
        /// <summary>the benefit that one more of those would buy; 0 if nothing was given up</summary>
        public double Price => (double)p->price;
        /// <summary>false: even the cheapest choices are over the target</summary>
        public bool Fits => p->fits != 0;
        /// <summary>Clusters and groups, and those that this update put below what their rules allow. Between the decisions of an `interval`, groups keep what they have and are not counted again.</summary>
        public int Items => (int)p->items;
        /// <summary>Clusters and groups, and those that this update put below what their rules allow. Between the decisions of an `interval`, groups keep what they have and are not counted again.</summary>
        public int ReducedItems => (int)p->reduced_items;
        /// <summary>times `pixelError`, for the first viewer</summary>
        public double GroundErrorScale => (double)p->ground_error_scale;
    }

    /// <summary>One tile's mesh: terrain, a proxy, buildings or part of a scan.</summary>
    public unsafe partial struct TileDraw
    {
        internal vista_tile_draw* p;
        public Node Node => new Node { p = Native.Need(p->node, "Node") };
        /// <summary>of the tile's origin, from the list's; the node has its rotation</summary>
        public Float3 Position => (Float3)p->position;
        public float Weight => (float)p->weight;
        /// <summary>it is terrain</summary>
        public bool Ground => p->ground != 0;
        /// <summary>The mesh's parts, less the triangles of whatever is hidden.</summary>
        public int PartCount => (int)p->part_count;
        public ReadOnlySpan<Part> Parts => Native.Span<Part>(p->parts, (ulong)(p->part_count));
        /// <summary>Textures draped over it; each one's `source` says which of the world's rasters it is.</summary>
        public int RasterCount => (int)p->raster_count;
        public ReadOnlySpan<Node> Rasters => Native.Span<Node>(p->rasters, (ulong)(p->raster_count));
    }

    /// <summary>Instances of one level of one model. Draw each part of the mesh once, instanced.</summary>
    public unsafe partial struct Batch
    {
        internal vista_batch* p;
        /// <summary>its `source` and `level` are the model and the level</summary>
        public Node Node => new Node { p = Native.Need(p->node, "Node") };
        /// <summary>the front faces are clockwise</summary>
        public bool Mirrored => p->mirrored != 0;
        public int Count => (int)p->count;
        public ReadOnlySpan<int> Slots => Native.Span<int>(p->slots, (ulong)(p->count));
        /// <summary>one for each slot, or NULL when all are solid</summary>
        public ReadOnlySpan<float> Weights => Native.Span<float>(p->weights, (ulong)(p->count));
        /// <summary>Small, and the same from frame to frame for this model, level, winding and solidity: an index for a table of buffers of your own, one table to a view.</summary>
        public int Key => (int)p->key;
        /// <summary>false: the last update listed this key with the same slots and weights</summary>
        public bool Changed => p->changed != 0;
    }

    public unsafe partial struct DrawList
    {
        internal vista_draw_list* p;
        /// <summary>a corner of a cell near the camera; render relative to it</summary>
        public Double3 Origin => (Double3)p->origin;
        public Cell OriginCell => (Cell)p->origin_cell;
        public int TileCount => (int)p->tile_count;
        public int BatchCount => (int)p->batch_count;
        public ReadOnlySpan<TileDraw> Tiles => Native.Span<TileDraw>(p->tiles, (ulong)(p->tile_count));
        public ReadOnlySpan<Batch> Batches => Native.Span<Batch>(p->batches, (ulong)(p->batch_count));
        /// <summary>both halves of a fade count</summary>
        public ulong TriangleCount => (ulong)p->triangle_count;
        /// <summary>both halves of a fade count</summary>
        public ulong InstanceCount => (ulong)p->instance_count;
        /// <summary>something in view is coarser than wanted, or has yet to arrive</summary>
        public bool Coarse => p->coarse != 0;
        /// <summary>By stage.</summary>
        public int TilesRemoved(int index) => (int)p->tiles_removed[Native.Index(index, 8)];
        public ulong InstancesRemoved(int index) => (ulong)p->instances_removed[Native.Index(index, 8)];
        /// <summary>The tiles that occlusion removed, for tools that check or show it. Do not draw them.</summary>
        public ReadOnlySpan<TileDraw> OccludedTiles => Native.Span<TileDraw>(p->occluded_tiles, (ulong)(p->tiles_removed[Native.VISTA_CULL_OCCLUSION]));
    }

    /// <summary>Up to 64 neighbouring instances of one model and winding, in consecutive slots.</summary>
    public unsafe partial struct ClusterRecord
    {
        internal vista_cluster_record value;
        /// <summary>of a sphere that holds them; placed as a slot is</summary>
        public Float3 Offset => (Float3)value.offset;
        /// <summary>of a sphere that holds them; placed as a slot is</summary>
        public float Radius => (float)value.radius;
        public Cell Cell => (Cell)value.cell;
        public ushort Count => (ushort)value.count;
        public int FirstSlot => (int)value.first_slot;
        public int Model => (int)value.model;
        /// <summary>a bit for each instance</summary>
        public int Hidden(int index) => (int)value.hidden[Native.Index(index, 2)];
        /// <summary>of one instance</summary>
        public float MaxRadius => (float)value.max_radius;
        public int Mirrored => (int)value.mirrored;
    }

    public unsafe partial struct ClusterChange
    {
        internal vista_cluster_change* p;
        public int First => (int)p->first;
        public ReadOnlySpan<ClusterRecord> Records => Native.Span<ClusterRecord>(p->records, (ulong)(p->count));
    }

    /// <summary>Keep one GPU buffer of records for all views, and copy in the changes of every update.</summary>
    public unsafe partial struct ClusterFrame
    {
        internal vista_cluster_frame* p;
        /// <summary>every record in use is below this; it never falls</summary>
        public int Capacity => (int)p->capacity;
        public int ChangeCount => (int)p->change_count;
        public ReadOnlySpan<ClusterChange> Changes => Native.Span<ClusterChange>(p->changes, (ulong)(p->change_count));
    }

    /// <summary>The clusters of one tile that is on show.</summary>
    public unsafe partial struct ClusterRange
    {
        internal vista_cluster_range value;
        public int First => (int)value.first;
        /// <summary>how many clusters this range and those before it have</summary>
        public int End => (int)value.end;
        /// <summary>of the tile's fade</summary>
        public float Weight => (float)value.weight;
        public int Flags => (int)value.flags;
    }

    /// <summary>How a model's instances are decided, and what is drawn for each level.</summary>
    public unsafe partial struct ClusterModel
    {
        internal vista_cluster_model value;
        public Float3 Center => (Float3)value.center;
        public float Radius => (float)value.radius;
        /// <summary>distances; 1e30 where it has none</summary>
        public float Thresholds(int index) => (float)value.thresholds[Native.Index(index, 11)];
        /// <summary>a bit for each threshold that is multiplied by the instance's radius</summary>
        public int ByRadius => (int)value.by_radius;
        /// <summary>and for each that is compared with the viewer's `half_height`</summary>
        public int ByHeight => (int)value.by_height;
        /// <summary>For each level that may be chosen, the nearest that is in memory, or -1.</summary>
        public int Substitutes(int index) => (int)value.substitutes[Native.Index(index, 9)];
        /// <summary>For each level, the `first_draw` of its batch, or -1. If the model has mirrored clusters, their batch is the next.</summary>
        public int Draws(int index) => (int)value.draws[Native.Index(index, 9)];
    }

    /// <summary>The shader's uniform block. Positions are relative to the draw list's origin.</summary>
    public unsafe partial struct ClusterView
    {
        internal vista_cluster_view* p;
        /// <summary>six of a, b, c, d, facing inward</summary>
        public float Planes(int index) => (float)p->planes[Native.Index(index, 24)];
        /// <summary>levels are chosen from here</summary>
        public Float3 Viewer => (Float3)p->viewer;
        /// <summary>levels are chosen from here</summary>
        public float Hysteresis => (float)p->hysteresis;
        /// <summary>the view's `min_pixels`, as a radius at the eye</summary>
        public Float3 Eye => (Float3)p->eye;
        /// <summary>the view's `min_pixels`, as a radius at the eye</summary>
        public float Smallest => (float)p->smallest;
        /// <summary>the draw list's</summary>
        public int OriginCell(int index) => (int)p->origin_cell[Native.Index(index, 3)];
        /// <summary>how that radius grows with distance</summary>
        public float SmallestPerMetre => (float)p->smallest_per_metre;
        /// <summary>of an orthographic viewer; the rough range</summary>
        public float HalfHeight => (float)p->half_height;
        /// <summary>of an orthographic viewer; the rough range</summary>
        public float Thinning => (float)p->thinning;
        public int Flags => (int)p->flags;
        /// <summary>since the update before; a fade takes 4096</summary>
        public int FadeTicks => (int)p->fade_ticks;
        public int RangeCount => (int)p->range_count;
        public int DrawCount => (int)p->draw_count;
        /// <summary>Of clusters, from the first range on. A viewer's first list decides all that are on show, and its others none; the ranges that may be in view come first.</summary>
        public int DecidedCount => (int)p->decided_count;
        /// <summary>Of clusters, from the first range on. A viewer's first list decides all that are on show, and its others none; the ranges that may be in view come first.</summary>
        public int InViewCount => (int)p->in_view_count;
    }

    /// <summary>One part of one batch. It begins as the indexed indirect command of OpenGL, Vulkan and Direct3D; the shader fills in `instance_count` and `first_instance`.</summary>
    public unsafe partial struct IndirectDraw
    {
        internal vista_indirect_draw value;
        public int IndexCount => (int)value.index_count;
        public int InstanceCount => (int)value.instance_count;
        public int FirstIndex => (int)value.first_index;
        public int BaseVertex => (int)value.base_vertex;
        public int FirstInstance => (int)value.first_instance;
        /// <summary>in a batch's first draw, else 0</summary>
        public int PartCount => (int)value.part_count;
        public int Scratch(int index) => (int)value.scratch[Native.Index(index, 2)];
    }

    /// <summary>One level of one model. Part i of its mesh is draw `first_draw` + i.</summary>
    public unsafe partial struct ClusterBatch
    {
        internal vista_cluster_batch* p;
        public Node Node => new Node { p = Native.Need(p->node, "Node") };
        public bool Mirrored => p->mirrored != 0;
        public int FirstDraw => (int)p->first_draw;
    }

    /// <summary>After every update, run each pass of each list, in the order of the views.</summary>
    public unsafe partial struct ClusterList
    {
        internal vista_cluster_list* p;
        public ClusterView View => new ClusterView { p = Native.Need(p->view, "View") };
        public ReadOnlySpan<ClusterRange> Ranges => Native.Span<ClusterRange>(p->ranges, (ulong)(p->view->range_count));
        /// <summary>by the world's numbers</summary>
        public ReadOnlySpan<ClusterModel> Models => Native.Span<ClusterModel>(p->models, (ulong)(p->model_count));
        public ReadOnlySpan<IndirectDraw> Draws => Native.Span<IndirectDraw>(p->draws, (ulong)(p->view->draw_count));
        public ReadOnlySpan<ClusterBatch> Batches => Native.Span<ClusterBatch>(p->batches, (ulong)(p->batch_count));
        public int ModelCount => (int)p->model_count;
        public int BatchCount => (int)p->batch_count;
        /// <summary>whose buffer of states to bind</summary>
        public int Viewer => (int)p->viewer;
        /// <summary>for each pass; it may be 0</summary>
        public int WorkGroups(int index) => (int)p->work_groups[Native.Index(index, 4)];
        /// <summary>the shader writes no more, counting both halves of a fade</summary>
        public ulong MaxInstances => (ulong)p->max_instances;
        /// <summary>a level that the viewer may need has yet to arrive</summary>
        public bool Coarse => p->coarse != 0;
    }

    public unsafe partial struct Hit
    {
        internal vista_hit value;
        public HitKind Kind => (HitKind)value.kind;
        public Double3 Position => (Double3)value.position;
        public Float3 Normal => (Float3)value.normal;
        /// <summary>along a ray</summary>
        public double Distance => (double)value.distance;
        /// <summary>of the instance or building, else 0</summary>
        public ulong Id => (ulong)value.id;
        /// <summary>How far the surface that was hit may lie from the source data, in metres.</summary>
        public float Error => (float)value.error;
        /// <summary>No further load could change this answer, be it a hit or a miss.</summary>
        public bool Exact => value.exact != 0;
        /// <summary>NULL, or why the query was refused, such as a ray that is not finite. It lasts for ever.</summary>
        public string Refusal => Texts.Read(value.refusal);
        /// <summary>indices into the world's, or -1</summary>
        public int Material => (int)value.material;
        /// <summary>indices into the world's, or -1</summary>
        public int Model => (int)value.model;
        /// <summary>all zero unless it is one</summary>
        public Group Group => (Group)value.group;
        /// <summary>how far a sweep starts inside, along the normal</summary>
        public float Depth => (float)value.depth;
    }

    /// <summary>What a ray, a sweep or an overlap meets. Tags are as for a view (scene.h). What is left at zero or null takes its default.</summary>
    public unsafe partial struct Filter
    {
        public string[] OnlyTags;
        public string[] WithoutTags;
        /// <summary>an instance or building to pass through, or 0</summary>
        public ulong SkipId;
        /// <summary>and a group, such as the one that is asking</summary>
        public Group SkipGroup;
        internal vista_filter ToNative()
        {
            var made = new vista_filter { size = (uint)sizeof(vista_filter) };
            made.only_tag_count = (uint)(OnlyTags?.Length ?? 0);
            made.only_tags = Scratch.Texts(OnlyTags);
            made.without_tag_count = (uint)(WithoutTags?.Length ?? 0);
            made.without_tags = Scratch.Texts(WithoutTags);
            made.skip_id = SkipId;
            made.skip_group = SkipGroup;
            return made;
        }
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct Ray
    {
        /// <summary>of any length</summary>
        public Double3 Origin;
        /// <summary>of any length</summary>
        public Double3 Direction;
        /// <summary>0: no limit</summary>
        public double MaxDistance;
        public bool GroundOnly;
        /// <summary>NULL: it meets everything</summary>
        public Filter? Filter;
        /// <summary>For picking: in place of colliders, it meets each model's finest level that is in memory and whose data you have not released.</summary>
        public bool Drawn;
        internal vista_ray ToNative()
        {
            var made = new vista_ray { size = (uint)sizeof(vista_ray) };
            made.origin = Origin;
            made.direction = Direction;
            made.max_distance = MaxDistance;
            made.ground_only = Native.Flag(GroundOnly);
            if (Filter.HasValue) made.filter = Scratch.Copy(Filter.Value.ToNative());
            made.drawn = Native.Flag(Drawn);
            return made;
        }
    }

    public unsafe partial struct InstanceData
    {
        internal vista_instance value;
        /// <summary>indices into the world's</summary>
        public int Model => (int)value.model;
        /// <summary>indices into the world's</summary>
        public int Set => (int)value.set;
        public ulong Id => (ulong)value.id;
        public Double3 Position => (Double3)value.position;
        public Float4 Rotation => (Float4)value.rotation;
        public Float3 Scale => (Float3)value.scale;
        /// <summary>in the draw lists, for as long as it stays in memory</summary>
        public int Slot => (int)value.slot;
    }

    public unsafe partial struct Instance
    {
        internal vista_instance* p;
        /// <summary>indices into the world's</summary>
        public int Model => (int)p->model;
        /// <summary>indices into the world's</summary>
        public int Set => (int)p->set;
        public ulong Id => (ulong)p->id;
        public Double3 Position => (Double3)p->position;
        public Float4 Rotation => (Float4)p->rotation;
        public Float3 Scale => (Float3)p->scale;
        /// <summary>in the draw lists, for as long as it stays in memory</summary>
        public int Slot => (int)p->slot;
    }

    /// <summary>A capsule that moves in a straight line: all that is within `radius` of the segment from `origin - half_axis` to `origin + half_axis`. With no `half_axis` it is a sphere. What is left at zero or null takes its default.</summary>
    public unsafe partial struct Sweep
    {
        /// <summary>of any length</summary>
        public Double3 Origin;
        /// <summary>of any length</summary>
        public Double3 Direction;
        /// <summary>0: no limit</summary>
        public double MaxDistance;
        public double Radius;
        public Double3 HalfAxis;
        /// <summary>NULL: it meets everything</summary>
        public Filter? Filter;
        internal vista_sweep ToNative()
        {
            var made = new vista_sweep { size = (uint)sizeof(vista_sweep) };
            made.origin = Origin;
            made.direction = Direction;
            made.max_distance = MaxDistance;
            made.radius = Radius;
            made.half_axis = HalfAxis;
            if (Filter.HasValue) made.filter = Scratch.Copy(Filter.Value.ToNative());
            return made;
        }
    }

    /// <summary>What is solid of a model, in the model's own space.</summary>
    public unsafe partial struct Collider
    {
        internal vista_collider value;
        public ColliderShape Shape => (ColliderShape)value.shape;
        /// <summary>how far it may lie from the model's surface, in metres</summary>
        public float Error => (float)value.error;
        /// <summary>The ends of a capsule's segment, or the lowest and highest corners of a box.</summary>
        public Float3 Low => (Float3)value.low;
        /// <summary>The ends of a capsule's segment, or the lowest and highest corners of a box.</summary>
        public Float3 High => (Float3)value.high;
        /// <summary>of a capsule. It grows by the larger of an instance's scales in x and z</summary>
        public float Radius => (float)value.radius;
        /// <summary>of a capsule</summary>
        public int Material => (int)value.material;
        /// <summary>x, y, z</summary>
        public ReadOnlySpan<Float3> Vertices => Native.Span<Float3>(value.vertices, (ulong)(value.vertex_count));
        public ReadOnlySpan<uint> Indices => Native.Span<uint>(value.indices, (ulong)(value.index_count));
        /// <summary>their materials</summary>
        public ReadOnlySpan<Part> Parts => Native.Span<Part>(value.parts, (ulong)(value.part_count));
    }

    /// <summary>This layout never changes.</summary>
    public unsafe partial struct LineVertex
    {
        internal vista_line_vertex value;
        public Float3 Position => (Float3)value.position;
        public byte Color(int index) => (byte)value.color[Native.Index(index, 4)];
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct InstanceDefinition
    {
        /// <summary>one of the world's, by name</summary>
        public string Model;
        /// <summary>x and z within 1e9 m, y within 1e6 m. It is rounded to 1/1024 m</summary>
        public Double3 Position;
        /// <summary>quaternion x, y, z, w; 0: none</summary>
        public Float4 Rotation;
        /// <summary>0: 1</summary>
        public Float3 Scale;
        /// <summary>0: a new one</summary>
        public ulong Id;
        /// <summary>one of the world's; NULL: none, and its `set` reads -1</summary>
        public string Set;
        internal vista_instance_def ToNative()
        {
            var made = new vista_instance_def { size = (uint)sizeof(vista_instance_def) };
            made.model = Scratch.Text(Model);
            made.position = Position;
            made.rotation = Rotation;
            made.scale = Scale;
            made.id = Id;
            made.set = Scratch.Text(Set);
            return made;
        }
    }

    public sealed unsafe partial class StaleEdit
    {
        public readonly EditKind Kind;
        /// <summary>or 0</summary>
        public readonly ulong Id;
        /// <summary>0 for what is hidden</summary>
        public readonly Double3 Position;
        /// <summary>one line, which lasts for the call</summary>
        public readonly string Reason;
        internal StaleEdit(vista_stale_edit* p)
        {
            Kind = (EditKind)p->kind;
            Id = (ulong)p->id;
            Position = (Double3)p->position;
            Reason = Texts.Read(p->reason);
        }
    }

    public unsafe partial struct EditStats
    {
        internal vista_edit_stats value;
        /// <summary>a move is one of each of the first two</summary>
        public int Additions => (int)value.additions;
        /// <summary>a move is one of each of the first two</summary>
        public int Removals => (int)value.removals;
        /// <summary>a move is one of each of the first two</summary>
        public int Strokes => (int)value.strokes;
        public int Unsaved => (int)value.unsaved;
        /// <summary>of the edits and their index, in memory and outside paging.maxBytes</summary>
        public ulong Bytes => (ulong)value.bytes;
    }

    /// <summary>One world's ground materials, as share/vistalod/ground.glsl takes them. Each is a layer.</summary>
    public unsafe partial struct GroundPalette
    {
        internal vista_ground_palette* p;
        public int LayerCount => (int)p->layer_count;
        /// <summary>among the world's: that of layer 0. The others follow it</summary>
        public int FirstMaterial => (int)p->first_material;
        /// <summary>Among the world's textures. Each is a square for every layer, one below another, so its mips can be uploaded as those of an array. `surfaces` has a normal's x and y, and roughness.</summary>
        public int Albedos => (int)p->albedos;
        /// <summary>Among the world's textures. Each is a square for every layer, one below another, so its mips can be uploaded as those of an array. `surfaces` has a normal's x and y, and roughness.</summary>
        public int Surfaces => (int)p->surfaces;
        /// <summary>among the world's rasters; or -1</summary>
        public int Weights => (int)p->weights;
        /// <summary>for each layer: its mean red, green and blue, and repeats a metre</summary>
        public ReadOnlySpan<Float4> Uniforms => Native.Span<Float4>(p->uniforms, (ulong)(p->layer_count));
        /// <summary>a tile's side is this times 2^level</summary>
        public double BucketSize => (double)p->bucket_size;
    }

    /// <summary>How a position in a tile's mesh, in metres, gives the `place` and `in_tile` that the shader code takes. On a planar world the first only adds the tile's origin, and the second changes nothing.</summary>
    public unsafe partial struct GroundFrame
    {
        internal vista_ground_frame value;
        /// <summary>a matrix, column by column</summary>
        public float Place(int index) => (float)value.place[Native.Index(index, 16)];
        /// <summary>x and z are multiplied by the first two, and the last two are added</summary>
        public Float4 InTile => (Float4)value.in_tile;
    }

    public unsafe partial struct Water
    {
        internal vista_water value;
        /// <summary>the height of its surface, which on a planar world is its y</summary>
        public double Level => (double)value.level;
        /// <summary>from there down to the ground, in metres</summary>
        public double Depth => (double)value.depth;
        /// <summary>of its surface, among the world's</summary>
        public int Material => (int)value.material;
        /// <summary>no further load could change this answer, be it water or none</summary>
        public bool Exact => value.exact != 0;
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct LeaseDefinition
    {
        public Double3 Center;
        /// <summary>seen from above: heights do not matter</summary>
        public double Radius;
        /// <summary>of its terrain, in metres; 0: the finest there is</summary>
        public double MaxError;
        /// <summary>from the next update; 0: until released</summary>
        public double Seconds;
        /// <summary>when not all fit the byte cap, the higher are served first</summary>
        public int Priority;
        /// <summary>The layers to hold. With none named: all, but data layers that have no range, and the images that are draped on the terrain too.</summary>
        public string[] Layers;
        /// <summary>As a view's: it holds only what has one of `only_tags`, if there are any, and none of `without_tags`. The ground, buildings and data have their layer's name as their tag.</summary>
        public string[] OnlyTags;
        /// <summary>As a view's: it holds only what has one of `only_tags`, if there are any, and none of `without_tags`. The ground, buildings and data have their layer's name as their tag.</summary>
        public string[] WithoutTags;
        internal vista_lease_def ToNative()
        {
            var made = new vista_lease_def { size = (uint)sizeof(vista_lease_def) };
            made.center = Center;
            made.radius = Radius;
            made.max_error = MaxError;
            made.seconds = Seconds;
            made.priority = Priority;
            made.layer_count = (uint)(Layers?.Length ?? 0);
            made.layers = Scratch.Texts(Layers);
            made.only_tag_count = (uint)(OnlyTags?.Length ?? 0);
            made.only_tags = Scratch.Texts(OnlyTags);
            made.without_tag_count = (uint)(WithoutTags?.Length ?? 0);
            made.without_tags = Scratch.Texts(WithoutTags);
            return made;
        }
    }

    /// <summary>A lease after the last update. Handle what left before what entered.</summary>
    public unsafe partial struct LeaseState
    {
        internal vista_lease_state* p;
        public LeasePhase Phase => (LeasePhase)p->phase;
        /// <summary>from 0 to 1, and 1 only when it is ready or has expired</summary>
        public float Progress => (float)p->progress;
        /// <summary>why it failed or was refused, else ""</summary>
        public string Reason => Texts.Read(p->reason);
        public ReadOnlySpan<Node> Nodes => Native.Span<Node>(p->nodes, (ulong)(p->node_count));
        public ReadOnlySpan<Node> EnteredNodes => Native.Span<Node>(p->entered_nodes, (ulong)(p->entered_node_count));
        public ReadOnlySpan<Node> LeftNodes => Native.Span<Node>(p->left_nodes, (ulong)(p->left_node_count));
        public ReadOnlySpan<Instance> Entered => Native.Span<Instance>(p->entered, (ulong)(p->entered_count));
        /// <summary>ids</summary>
        public ReadOnlySpan<ulong> Left => Native.Span<ulong>(p->left, (ulong)(p->left_count));
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct MountDefinition
    {
        /// <summary>Higher lies on top, and of equals the later. The scene's own world has 0.</summary>
        public int Priority;
        public Double3? Offset;
        /// <summary>Optional, and unique in the scene. Its ids then follow from the name, wherever it is put. Without one they follow from the offset; at an offset of 0 they are the world's own.</summary>
        public string Name;
        /// <summary>as the scene gives them</summary>
        public ulong[] HiddenIds;
        public string[] HiddenSets;
        /// <summary>Optional: the mount that this takes the place of, and whose id it keeps. That reloads or moves an add-on in one update.</summary>
        public Mount Replaces;
        internal vista_mount_def ToNative()
        {
            var made = new vista_mount_def { size = (uint)sizeof(vista_mount_def) };
            made.priority = Priority;
            made.offset = Offset ?? default;
            made.has_offset = Native.Flag(Offset.HasValue);
            made.name = Scratch.Text(Name);
            made.hidden_id_count = (uint)(HiddenIds?.Length ?? 0);
            made.hidden_ids = Scratch.CopyAll<ulong>(HiddenIds);
            made.hidden_set_count = (uint)(HiddenSets?.Length ?? 0);
            made.hidden_sets = Scratch.Texts(HiddenSets);
            made.replaces = Replaces;
            return made;
        }
    }

    /// <summary>Part of one of the lists of vista_world.</summary>
    public unsafe partial struct IndexRange
    {
        internal vista_index_range value;
        public int First => (int)value.first;
        public int Count => (int)value.count;
    }

    /// <summary>Of the mount as it is on show; or while it is loading, as it will be.</summary>
    public unsafe partial struct MountState
    {
        internal vista_mount_state value;
        public MountPhase Phase => (MountPhase)value.phase;
        /// <summary>some blob of it keeps failing to load</summary>
        public bool Failing => value.failing != 0;
        /// <summary>or ""</summary>
        public string Name => Texts.Read(value.name);
        /// <summary>like the name, it lasts until the next update, mount or unmount</summary>
        public string Credits => Texts.Read(value.credits);
        public ulong ContentHash => (ulong)value.content_hash;
        public int Priority => (int)value.priority;
        /// <summary>how many worlds lie below it</summary>
        public int Rank => (int)value.rank;
        public Double3 Offset => (Double3)value.offset;
        /// <summary>the scene's id of a thing is its id in this world, XOR this</summary>
        public ulong IdMask => (ulong)value.id_mask;
        /// <summary>these are in the scene's coordinates</summary>
        public Box Bounds => (Box)value.bounds;
        public bool HasGround => value.has_ground != 0;
        public Box Ground => (Box)value.ground;
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Layers => new IndexRange { value = value.layers };
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Models => new IndexRange { value = value.models };
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Materials => new IndexRange { value = value.materials };
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Textures => new IndexRange { value = value.textures };
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Sets => new IndexRange { value = value.sets };
        /// <summary>They may change in any frame that says `world_changed`.</summary>
        public IndexRange Rasters => new IndexRange { value = value.rasters };
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct NavOptions
    {
        /// <summary>of the agent; 0: 0.4 and 1.8</summary>
        public double Radius;
        /// <summary>of the agent; 0: 0.4 and 1.8</summary>
        public double Height;
        /// <summary>the highest that it can climb, below its height; 0: 0.4</summary>
        public double Step;
        /// <summary>the steepest that it can walk, at most 80; 0: 40</summary>
        public double Slope;
        /// <summary>from 0.05 to 16. Cells may be up to 2% smaller; 0: 0.5</summary>
        public double CellSize;
        /// <summary>with `has_sea`, no floor at or below it is walkable</summary>
        public double? SeaLevel;
        /// <summary>generate the grid even if the world has the layer</summary>
        public bool IgnoreLayer;
        /// <summary>The grid is kept ready this far round each viewer, up to 8 tiles; 0: only for routes.</summary>
        public double Range;
        /// <summary>An update's share of search, for all routes together. A step looks at about one cell. At least VISTA_MIN_NAV_STEPS; 0: 8,192.</summary>
        public int StepsPerUpdate;
        /// <summary>that one search may cross before it gives up; 0: 65,536</summary>
        public int MaxTiles;
        /// <summary>of tiles that are kept for later routes; 0: 64 MiB</summary>
        public ulong MaxBytes;
        internal vista_nav_options ToNative()
        {
            var made = new vista_nav_options { size = (uint)sizeof(vista_nav_options) };
            made.radius = Radius;
            made.height = Height;
            made.step = Step;
            made.slope = Slope;
            made.cell_size = CellSize;
            made.sea_level = SeaLevel ?? default;
            made.has_sea = Native.Flag(SeaLevel.HasValue);
            made.ignore_layer = Native.Flag(IgnoreLayer);
            made.range = Range;
            made.steps_per_update = checked((uint)StepsPerUpdate);
            made.max_tiles = checked((uint)MaxTiles);
            made.max_bytes = MaxBytes;
            return made;
        }
    }

    public unsafe partial struct RouteResult
    {
        internal vista_route_result* p;
        /// <summary>stale by now</summary>
        public Route Route => (Route)p->route;
        public RouteOutcome Outcome => (RouteOutcome)p->outcome;
        /// <summary>"" if it was found</summary>
        public string Reason => Texts.Read(p->reason);
        /// <summary>along the points</summary>
        public double Length => (double)p->length;
        /// <summary>x, y, z of each: the corners, and enough more to follow the ground</summary>
        public ReadOnlySpan<Double3> Points => Native.Span<Double3>(p->points, (ulong)(p->point_count));
        /// <summary>of the agent's grid; 0 if that is not known</summary>
        public double CellSize => (double)p->cell_size;
        /// <summary>whether that is one of the world's layers</summary>
        public bool IsBaked => p->is_baked != 0;
    }

    /// <summary>This layout never changes. What is left at zero or null takes its default.</summary>
    public unsafe partial struct RouteCost
    {
        /// <summary>its name in any of the worlds; one that none has changes nothing</summary>
        public string Material;
        /// <summary>of a metre on it, from 0.1 to 50; or INFINITY to keep off it</summary>
        public double Cost;
        internal vista_route_cost ToNative()
        {
            var made = new vista_route_cost();
            made.material = Scratch.Text(Material);
            made.cost = Cost;
            return made;
        }
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct RouteDefinition
    {
        /// <summary>Each y chooses among floors, and must be within the agent's height of one. NaN is the lowest.</summary>
        public Double3 From;
        /// <summary>Each y chooses among floors, and must be within the agent's height of one. NaN is the lowest.</summary>
        public Double3 To;
        /// <summary>How far either end may move to find a floor, up to 30 cells; 0: to a cell beside it.</summary>
        public double Reach;
        /// <summary>Higher goes first, and takes the steps and the place of a lower one that is under way.</summary>
        public int Priority;
        public RouteCost[] Costs;
        /// <summary>As in vista_nav_options; 0: as the navigation's own agent.</summary>
        public double Radius;
        /// <summary>As in vista_nav_options; 0: as the navigation's own agent.</summary>
        public double Height;
        /// <summary>As in vista_nav_options; 0: as the navigation's own agent.</summary>
        public double Step;
        /// <summary>As in vista_nav_options; 0: as the navigation's own agent.</summary>
        public double Slope;
        internal vista_route_def ToNative()
        {
            var made = new vista_route_def { size = (uint)sizeof(vista_route_def) };
            made.from = From;
            made.to = To;
            made.reach = Reach;
            made.priority = Priority;
            made.cost_count = (uint)(Costs?.Length ?? 0);
            made.costs = Scratch.Room<vista_route_cost>((int)made.cost_count);
            for (int i = 0; i < made.cost_count; i++) made.costs[i] = Costs[i].ToNative();
            made.radius = Radius;
            made.height = Height;
            made.step = Step;
            made.slope = Slope;
            return made;
        }
    }

    public unsafe partial struct NavStats
    {
        internal vista_nav_stats value;
        /// <summary>not yet delivered</summary>
        public int Routes => (int)value.routes;
        /// <summary>of search, in the last update</summary>
        public int Steps => (int)value.steps;
        /// <summary>with the worker</summary>
        public int Jobs => (int)value.jobs;
        /// <summary>of the tiles in memory</summary>
        public ulong Bytes => (ulong)value.bytes;
        /// <summary>since the start: cells from the layer, and by jobs</summary>
        public ulong TilesRead => (ulong)value.tiles_read;
        /// <summary>since the start: cells from the layer, and by jobs</summary>
        public ulong TilesMade => (ulong)value.tiles_made;
        /// <summary>of its own agent's grid; 0 until the first route or tile</summary>
        public double CellSize => (double)value.cell_size;
        /// <summary>of its own agent's grid; 0 until the first route or tile</summary>
        public double TileSize => (double)value.tile_size;
        public bool IsBaked => value.is_baked != 0;
    }

    public unsafe partial struct PagingStats
    {
        internal vista_paging_stats value;
        /// <summary>resident, in flight and awaiting release: what the cap bounds</summary>
        public ulong Bytes => (ulong)value.bytes;
        /// <summary>what full detail would take, prefetch aside</summary>
        public ulong WantedBytes => (ulong)value.wanted_bytes;
        /// <summary>in memory</summary>
        public ulong Instances => (ulong)value.instances;
        public int Nodes => (int)value.nodes;
        public int InFlight => (int)value.in_flight;
        /// <summary>wanted, and not yet requested</summary>
        public int Queued => (int)value.queued;
        /// <summary>wanted, and reported as failed; they are still being tried</summary>
        public int GivenUp => (int)value.given_up;
        /// <summary>by the selection</summary>
        public int TilesVisited => (int)value.tiles_visited;
        /// <summary>there is less detail because of paging.maxBytes</summary>
        public bool BudgetLimited => value.budget_limited != 0;
        /// <summary>or because an allocation failed</summary>
        public bool OutOfMemory => value.out_of_memory != 0;
        /// <summary>Since the scene was made. `loads` and `evictions` count nodes.</summary>
        public ulong Loads => (ulong)value.loads;
        /// <summary>Since the scene was made. `loads` and `evictions` count nodes.</summary>
        public ulong Evictions => (ulong)value.evictions;
        /// <summary>Since the scene was made. `loads` and `evictions` count nodes.</summary>
        public ulong FailedLoads => (ulong)value.failed_loads;
        /// <summary>Since the scene was made. `loads` and `evictions` count nodes.</summary>
        public ulong CancelledLoads => (ulong)value.cancelled_loads;
        /// <summary>the share of newly wanted blobs that were in memory already</summary>
        public double HitRate => (double)value.hit_rate;
        /// <summary>from request to arrival, on the updates' clock</summary>
        public double MeanLatency => (double)value.mean_latency;
        /// <summary>from request to arrival, on the updates' clock</summary>
        public double MaxLatency => (double)value.max_latency;
        /// <summary>as of the last update: wanted blobs whose latest try failed</summary>
        public int Retrying => (int)value.retrying;
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public unsafe partial struct ParticlesOptions
    {
        /// <summary>How many particles the world's emitters may hold at once; 0: 2^20.</summary>
        public int MaxWorldParticles;
        internal vista_particles_options ToNative()
        {
            var made = new vista_particles_options { size = (uint)sizeof(vista_particles_options) };
            made.max_world_particles = checked((uint)MaxWorldParticles);
            return made;
        }
    }

    /// <summary>A point on the curves of a particle's life, which are straight between keys. Its fields have no defaults. This layout is part of the file format and never changes. What is left at zero or null takes its default.</summary>
    public unsafe partial struct ParticleKey
    {
        /// <summary>the share of the life, from 0 to 1; rising from key to key</summary>
        public float At;
        /// <summary>of the width and the height</summary>
        public Float2 Scale;
        public float Angle;
        /// <summary>0: it covers what is behind it; 1: it only adds its light</summary>
        public float Glow;
        /// <summary>linear red, green and blue, and opacity</summary>
        public Float4 Color;
        internal vista_particle_key ToNative()
        {
            var made = new vista_particle_key();
            made.at = At;
            made.scale = Scale;
            made.angle = Angle;
            made.glow = Glow;
            made.color = Color;
            return made;
        }
    }

    /// <summary>A jitter, from 0 to 1, is the most that chance takes off its value, as a share of it. What is left at zero or null takes its default.</summary>
    public unsafe partial struct EmitterDefinition
    {
        public ParticleKind Kind;
        public int Seed;
        /// <summary>all `count` at once, rather than a stream</summary>
        public bool Burst;
        public bool Disabled;
        /// <summary>the most that are alive; 0: as many as the rate needs, or 100</summary>
        public int Count;
        /// <summary>births a second; 0: as many as the count allows</summary>
        public float Rate;
        /// <summary>it begins as if it had run for this many seconds</summary>
        public double HeadStart;
        /// <summary>These three are in the emitter's own space.</summary>
        public Double3 Position;
        /// <summary>the sides of the box, about `position`, that particles start in</summary>
        public Float3 Box;
        /// <summary>of any length; 0: +Y</summary>
        public Float3 Direction;
        /// <summary>the angle that particles may stray from the direction, up to 180</summary>
        public float Spread;
        public float Speed;
        public float SpeedJitter;
        /// <summary>in the world's space; they add up</summary>
        public Float3 Acceleration;
        /// <summary>in the world's space; they add up</summary>
        public Float3 Gravity;
        /// <summary>0: 1 m</summary>
        public float ParticleSize;
        /// <summary>0: 1 m</summary>
        public float SizeJitter;
        /// <summary>0: 1 s</summary>
        public float Lifetime;
        /// <summary>0: 1 s</summary>
        public float LifetimeJitter;
        /// <summary>the most, either way: at birth, and in each second</summary>
        public float AngleJitter;
        /// <summary>the most, either way: at birth, and in each second</summary>
        public float Spin;
        /// <summary>none: white, and fading out</summary>
        public ParticleKey[] Keys;
        /// <summary>NULL: "props"</summary>
        public string Category;
        public string[] Tags;
        internal vista_emitter_def ToNative()
        {
            var made = new vista_emitter_def { size = (uint)sizeof(vista_emitter_def) };
            made.kind = Kind;
            made.seed = checked((uint)Seed);
            made.burst = Native.Flag(Burst);
            made.disabled = Native.Flag(Disabled);
            made.count = checked((uint)Count);
            made.rate = Rate;
            made.head_start = HeadStart;
            made.position = Position;
            made.box = Box;
            made.direction = Direction;
            made.spread = Spread;
            made.speed = Speed;
            made.speed_jitter = SpeedJitter;
            made.acceleration = Acceleration;
            made.gravity = Gravity;
            made.particle_size = ParticleSize;
            made.size_jitter = SizeJitter;
            made.lifetime = Lifetime;
            made.lifetime_jitter = LifetimeJitter;
            made.angle_jitter = AngleJitter;
            made.spin = Spin;
            made.key_count = (uint)(Keys?.Length ?? 0);
            made.keys = Scratch.Room<vista_particle_key>((int)made.key_count);
            for (int i = 0; i < made.key_count; i++) made.keys[i] = Keys[i].ToNative();
            made.category = Scratch.Text(Category);
            made.tag_count = (uint)(Tags?.Length ?? 0);
            made.tags = Scratch.Texts(Tags);
            return made;
        }
    }

    public unsafe partial struct EmitterState
    {
        internal vista_emitter_state value;
        /// <summary>its own: read, explain or force it, but do not move or remove it</summary>
        public Group Group => (Group)value.group;
        /// <summary>no particle is alive, and none is to come</summary>
        public bool Finished => value.finished != 0;
        /// <summary>they hold its particles</summary>
        public Box Bounds => (Box)value.bounds;
    }

    /// <summary>One emitter. Keep a GPU buffer for it for as long as each update lists it.</summary>
    public unsafe partial struct ParticleDraw
    {
        internal vista_particle_draw* p;
        public Emitter Emitter => (Emitter)p->emitter;
        public ParticleKind Kind => (ParticleKind)p->kind;
        /// <summary>a bit for each view that sees it</summary>
        public int Views => (int)p->views;
        /// <summary>draw this many instances of a quad</summary>
        public int Count => (int)p->count;
        /// <summary>positions are relative to this</summary>
        public Double3 Origin => (Double3)p->origin;
        /// <summary>Field f of particle i is floats[f * field_step + i * particle_step].</summary>
        public ReadOnlySpan<float> Floats => Native.Span<float>(p->floats, (ulong)(p->float_count));
        public int FloatCount => (int)p->float_count;
        public int FieldStep => (int)p->field_step;
        public int ParticleStep => (int)p->particle_step;
        /// <summary>What to copy to your buffer: pairs of a first float and a count.</summary>
        public ReadOnlySpan<int> Changes => Native.Span<int>(p->changes, 2ul * (ulong)(p->change_count));
        public int ChangeCount => (int)p->change_count;
        /// <summary>for the shader's array vista_uniforms</summary>
        public ReadOnlySpan<Float4> Uniforms => Native.Span<Float4>(p->uniforms, (ulong)(p->uniform_count));
        /// <summary>of vec4</summary>
        public int UniformCount => (int)p->uniform_count;
        /// <summary>or NULL</summary>
        public TextureData Texture => new TextureData { p = Native.Need(p->texture, "Texture") };
        public bool HasTexture => p->texture != null;
        /// <summary>the same for equal textures</summary>
        public ulong TextureHash => (ulong)p->texture_hash;
    }

    public unsafe partial struct ParticleFrame
    {
        internal vista_particle_frame* p;
        public int DrawCount => (int)p->draw_count;
        public int FailureCount => (int)p->failure_count;
        /// <summary>the farthest from the first viewer first</summary>
        public ReadOnlySpan<ParticleDraw> Draws => Native.Span<ParticleDraw>(p->draws, (ulong)(p->draw_count));
        /// <summary>one for each tile of emitters that was refused</summary>
        public string[] Failures => Texts.Read(p->failures, (ulong)(p->failure_count));
        /// <summary>drawn or not</summary>
        public int EmitterCount => (int)p->emitter_count;
        /// <summary>of the world's, not drawn for want of max_world_particles or memory</summary>
        public int StarvedCount => (int)p->starved_count;
        public ulong DrawnParticles => (ulong)p->drawn_particles;
        public ulong SteppedParticles => (ulong)p->stepped_particles;
    }

    public sealed unsafe partial class TimedZone
    {
        public readonly string Batch;
        public readonly string Name;
        /// <summary>0, or a number for each thread</summary>
        public readonly int Track;
        public readonly double Start;
        public readonly double End;
        internal TimedZone(vista_timed_zone* p)
        {
            Batch = Texts.Read(p->batch);
            Name = Texts.Read(p->name);
            Track = (int)p->track;
            Start = (double)p->start;
            End = (double)p->end;
        }
    }

    public sealed unsafe partial class Model
    {
        public readonly string Name;
        public readonly string Category;
        /// <summary>in its own space</summary>
        public readonly Box Bounds;
        public readonly Double3 Center;
        public readonly double Radius;
        public readonly int LevelCount;
        /// <summary>by level</summary>
        public readonly int[] Triangles;
        /// <summary>by level, in metres</summary>
        public readonly float[] Errors;
        public readonly bool HasImpostor;
        public readonly bool CastsShadows;
        internal Model(vista_model* p)
        {
            Name = Texts.Read(p->name);
            Category = Texts.Read(p->category);
            Bounds = (Box)p->bounds;
            Center = (Double3)p->center;
            Radius = (double)p->radius;
            LevelCount = (int)p->level_count;
            Triangles = Native.Span<int>(p->triangles, (ulong)(p->level_count)).ToArray();
            Errors = Native.Span<float>(p->errors, (ulong)(p->level_count)).ToArray();
            HasImpostor = p->has_impostor != 0;
            CastsShadows = p->casts_shadows != 0;
        }
    }

    public sealed unsafe partial class World
    {
        public readonly int FormatVersion;
        public readonly ulong ContentHash;
        public readonly Box Bounds;
        public readonly double BucketSize;
        public readonly bool Georeferenced;
        /// <summary>of x = z = 0; on a globe, of the middle of `area`</summary>
        public readonly double Longitude;
        /// <summary>of x = z = 0; on a globe, of the middle of `area`</summary>
        public readonly double Latitude;
        /// <summary>A globe: positions are Earth-centred, with +X through longitude 0 and +Z to the north.</summary>
        public readonly bool Geodetic;
        /// <summary>of its land: west, south, east (which may pass 180) and north</summary>
        public readonly Double4 Area;
        /// <summary>of its ground: see vista_world_heights</summary>
        public readonly double Lowest;
        /// <summary>of its ground: see vista_world_heights</summary>
        public readonly double Highest;
        /// <summary>one to a line; show them with the world</summary>
        public readonly string Credits;
        /// <summary>JSON that the world was baked with, or ""</summary>
        public readonly string Config;
        public readonly ulong TileCount;
        public readonly ulong InstanceCount;
        /// <summary>of the finest tiles, skirts aside</summary>
        public readonly ulong TerrainTriangles;
        public readonly int TextureCount;
        public readonly string[] Layers;
        public readonly Model[] Models;
        public readonly Material[] Materials;
        /// <summary>each source of instances or buildings is a named set</summary>
        public readonly string[] Sets;
        /// <summary>images draped on the terrain; "imagery" is its colour</summary>
        public readonly string[] Rasters;
        internal World(vista_world* p)
        {
            FormatVersion = (int)p->format_version;
            ContentHash = (ulong)p->content_hash;
            Bounds = (Box)p->bounds;
            BucketSize = (double)p->bucket_size;
            Georeferenced = p->georeferenced != 0;
            Longitude = (double)p->longitude;
            Latitude = (double)p->latitude;
            Geodetic = p->geodetic != 0;
            Area = (Double4)p->area;
            Lowest = (double)p->lowest;
            Highest = (double)p->highest;
            Credits = Texts.Read(p->credits);
            Config = Texts.Read(p->config);
            TileCount = (ulong)p->tile_count;
            InstanceCount = (ulong)p->instance_count;
            TerrainTriangles = (ulong)p->terrain_triangles;
            TextureCount = (int)p->texture_count;
            Layers = Texts.Read(p->layers, (ulong)(p->layer_count));
            Models = Native.Copy(p->models, (ulong)(p->model_count), each => new Model((vista_model*)each));
            Materials = Native.Copy(p->materials, (ulong)(p->material_count), each => new Material((vista_material*)each));
            Sets = Texts.Read(p->sets, (ulong)(p->set_count));
            Rasters = Texts.Read(p->rasters, (ulong)(p->raster_count));
        }
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public sealed unsafe partial class BakeOptions
    {
        /// <summary>one description (.json), or the files themselves</summary>
        public string[] Inputs;
        public string Output;
        /// <summary>0: one for each core. The world's bytes do not depend on it</summary>
        public int Threads;
        /// <summary>not 0: take nothing over from the world at `output`</summary>
        public int Afresh;
        /// <summary>not 0: as if every list had "skipBadRows"</summary>
        public int SkipBadRows;
        /// <summary>Shard K of N, from 1: `output` gets that share of the terrain, for vista_merge. 0 and 0 bake a whole world.</summary>
        public int Shard;
        /// <summary>Shard K of N, from 1: `output` gets that share of the terrain, for vista_merge. 0 and 0 bake a whole world.</summary>
        public int ShardCount;
        /// <summary>where a description's relative paths start; NULL: beside it</summary>
        public string Folder;
        internal vista_bake_options ToNative()
        {
            var made = new vista_bake_options { size = (uint)sizeof(vista_bake_options) };
            made.input_count = (uint)(Inputs?.Length ?? 0);
            made.inputs = Scratch.Texts(Inputs);
            made.output = Scratch.Text(Output);
            made.threads = checked((uint)Threads);
            made.afresh = checked((uint)Afresh);
            made.skip_bad_rows = checked((uint)SkipBadRows);
            made.shard = checked((uint)Shard);
            made.shard_count = checked((uint)ShardCount);
            made.folder = Scratch.Text(Folder);
            return made;
        }
    }

    /// <summary>This layout never changes.</summary>
    public unsafe partial struct ChainVertex
    {
        internal vista_chain_vertex value;
        /// <summary>the normal is zero if the input has none</summary>
        public Float3 Position => (Float3)value.position;
        /// <summary>the normal is zero if the input has none</summary>
        public Float3 Normal => (Float3)value.normal;
        /// <summary>the input's vertex to take everything else from</summary>
        public int Source => (int)value.source;
    }

    public sealed unsafe partial class ChainLevel
    {
        /// <summary>The greatest distance found from the input's surface to this one, or back. It never falls from level to level.</summary>
        public readonly float Error;
        /// <summary>of the level in the chain</summary>
        public readonly long Offset;
        /// <summary>of the level in the chain</summary>
        public readonly long Bytes;
        public readonly ChainVertex[] Vertices;
        public readonly uint[] Indices;
        internal ChainLevel(vista_chain_level* p)
        {
            Error = (float)p->error;
            Offset = (long)p->offset;
            Bytes = (long)p->bytes;
            Vertices = Native.Span<ChainVertex>(p->vertices, (ulong)(p->vertex_count)).ToArray();
            Indices = Native.Span<uint>(p->indices, (ulong)(p->index_count)).ToArray();
        }
    }
}
