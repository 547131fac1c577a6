// What the LOD service takes, beyond what Types.cs has. docs/lod.md has its rules.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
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

        internal unsafe vista_passport ToNative()
        {
            if (Errors != null && Errors.Length != Ratios.Length) throw new ArgumentException("give one error for each ratio");
            var made = new vista_passport
            {
                size = (uint)sizeof(vista_passport),
                name = Scratch.Text(Name),
                level_count = (uint)Ratios.Length,
                triangles = (uint)Triangles,
                impostor = Native.Flag(Impostor),
                casts_no_shadow = Native.Flag(!CastsShadows),
                rule = Rule == null ? null : Scratch.Copy(Rule.ToNative()),
            };
            for (int i = 0; i < Math.Min(Ratios.Length, Lod.MaxLevels); i++)
            {
                made.ratios[i] = Ratios[i];
                made.errors[i] = Errors?[i] ?? 0;
            }
            return made;
        }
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

        internal static Rule Of(vista_rule rule) => new Rule
        {
            Scale = Given(rule.scale),
            PixelError = Given(rule.pixel_error),
            DrawDistance = Given(rule.draw_distance),
            MinScreenSize = Given(rule.min_screen_size),
            ImpostorDistance = Given(rule.impostor_distance),
            ShadowDistance = Given(rule.shadow_distance),
            MaxInstances = Given(rule.max_instances),
            MaxLevel = Given(rule.max_level),
            ScreenSizes = Given(rule.screen_sizes),
            Distances = Given(rule.distances),
            UpdateDistances = Given(rule.update_distances),
            UpdateIntervals = Given(rule.update_intervals),
        };

        static double? Given(double value) => value == -1 ? null : value;

        static unsafe double[] Given(vista_list list) =>
            list.count == 0 ? null : Native.Span<double>(list.values, list.count).ToArray();

        static unsafe vista_list ListOf(double[] values)
        {
            var list = new vista_list { count = (uint)(values?.Length ?? 0) };
            for (int i = 0; i < Math.Min(list.count, Lod.MaxLevels - 1); i++) list.values[i] = values[i];
            return list;
        }
    }

    /// <summary>Spans to fill, with an element for each group. Leave out those that you do not want.</summary>
    public ref struct StateSpans
    {
        /// <summary>-1 when culled.</summary>
        public Span<sbyte> Levels;
        public Span<bool> Impostors, Shadows, ShouldUpdate;
        public Span<int> UpdateEvery;
        public Span<float> Distances;
    }
}
