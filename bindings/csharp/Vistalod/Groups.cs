// What the LOD service takes and gives. docs/lod.md has its rules.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Stale once the group is removed. The default is no group.</summary>
    public struct Group : IEquatable<Group>
    {
#pragma warning disable 649
        readonly uint slot, generation;
#pragma warning restore 649

        public bool Equals(Group other) => slot == other.slot && generation == other.generation;
        public override bool Equals(object other) => other is Group && Equals((Group)other);
        public override int GetHashCode() => (int)(slot ^ generation << 24);
    }

    /// <summary>What is left at zero or null takes its default.</summary>
    public struct GroupDefinition
    {
        /// <summary>Optional, and unique.</summary>
        public string Name;
        public Double3 Position;
        public float Radius;
        public Float4 Rotation;
        public Float3 Scale;
        /// <summary>How many instances it stands for.</summary>
        public int Count;
        public string Category, Kind;
        public string[] Tags;
        /// <summary>A passport's name, or a model of the world, which is then paged and drawn.</summary>
        public string Model;
        /// <summary>With <see cref="Impostor"/>, in place of a model.</summary>
        public int LevelCount;
        public bool Impostor;
    }

    /// <summary>Describes a model of your own.</summary>
    public sealed class Passport
    {
        public string Name;
        /// <summary>For each of up to 8 levels, its share of the triangles.</summary>
        public float[] Ratios = { 1 };
        /// <summary>For each level, in metres; null if not measured.</summary>
        public float[] Errors;
        public int Triangles;
        public bool Impostor, CastsShadows = true;
        public Rule Rule;
    }

    /// <summary>The rule keys of docs/configuration.md. Null inherits.</summary>
    public sealed class Rule
    {
        public double? Scale, PixelError, DrawDistance, MinScreenSize, ImpostorDistance,
            ShadowDistance, MaxInstances, MaxLevel;
        public double[] ScreenSizes, Distances, UpdateDistances, UpdateIntervals;

        internal unsafe vista_rule ToNative() => new vista_rule
        {
            size = (uint)sizeof(vista_rule),
            scale = Scale ?? -1,
            pixel_error = PixelError ?? -1,
            draw_distance = DrawDistance ?? -1,
            min_screen_size = MinScreenSize ?? -1,
            impostor_distance = ImpostorDistance ?? -1,
            shadow_distance = ShadowDistance ?? -1,
            max_instances = MaxInstances ?? -1,
            max_level = MaxLevel ?? -1,
            screen_sizes = ListOf(ScreenSizes),
            distances = ListOf(Distances),
            update_distances = ListOf(UpdateDistances),
            update_intervals = ListOf(UpdateIntervals),
        };

        static unsafe vista_list ListOf(double[] values)
        {
            var list = new vista_list { count = (uint)(values?.Length ?? 0) };
            for (int i = 0; i < Math.Min(list.count, Lod.MaxLevels - 1); i++) list.values[i] = values[i];
            return list;
        }
    }

    public enum Reason { Undecided, Unmanaged, Off, Distance, Size, Budget, Forced, Lod }

    /// <summary>A group as of its last decision.</summary>
    public unsafe struct GroupState
    {
        internal vista_state state;

        /// <summary>Null if it has none. Reading it allocates, and needs the scene.</summary>
        public string Category => Texts.Read(state.category);
        public float Distance => state.distance;
        /// <summary>The chosen one, even when culled.</summary>
        public int Level => (int)state.level;
        public bool Visible => state.visible != 0;
        public bool Shadows => state.shadows != 0;
        public bool Impostor => state.impostor != 0;
        public int UpdateEvery => (int)state.update_every;
        public Reason Reason => state.reason;
    }

    /// <summary>What the last update changed. It lasts until the next.</summary>
    public unsafe struct LodEvents
    {
        internal vista_events* p;

        /// <summary>Also to or from an impostor.</summary>
        public ReadOnlySpan<Group> LevelChanged => Native.Span<Group>(p->level_changed, p->level_changed_count);
        /// <summary>Also on a first decision.</summary>
        public ReadOnlySpan<Group> Shown => Native.Span<Group>(p->shown, p->shown_count);
        public ReadOnlySpan<Group> Hidden => Native.Span<Group>(p->hidden, p->hidden_count);
        public bool ProfileChanged => p->profile_changed != 0;
        public bool ScaleChanged => p->scale_changed != 0;
    }
}
