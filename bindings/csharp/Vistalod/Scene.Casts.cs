// The ground, rays and sweeps, as the world is in memory. Several threads may ask between updates.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Spans to fill, each with one field of a hit for every query. Leave out those that you do not
    /// want. A query that meets nothing has NaN as its position, height and distance.</summary>
    public ref struct HitSpans
    {
        /// <summary>Each is a <see cref="HitKind"/>.</summary>
        public Span<byte> Kinds;
        public Span<Double3> Positions;
        public Span<double> Heights, Distances;
        public Span<Float3> Normals;
        public Span<ulong> Ids;
        public Span<float> Errors, Depths;
        public Span<bool> Exact;
        public Span<int> Materials, Models;
        public Span<Group> Groups;
    }

    public sealed unsafe partial class Scene
    {
        enum Query { GroundAt, GroundUnder, Ray, Sweep }

        static vista_hit NoHit => new vista_hit { size = (uint)sizeof(vista_hit) };

        static Hit Checked(in vista_hit hit) =>
            hit.refusal == null ? new Hit { value = hit } : throw new VistaException(Status.Argument, Texts.Read(hit.refusal));

        /// <summary>From the finest terrain in memory. Take a lease for an exact answer.</summary>
        public Hit GroundAt(double x, double z)
        {
            vista_hit hit = NoHit;
            Native.vista_ground_at(Handle, x, z, &hit);
            return Checked(hit);
        }

        /// <summary>The lake or river at a place. Its depth is 0 if there is none.</summary>
        public Water WaterAt(double x, double z)
        {
            vista_water water = new vista_water { size = (uint)sizeof(vista_water) };
            Native.vista_water_at(Handle, x, z, &water);
            return new Water { value = water };
        }

        /// <summary>The same below or above a position. It works on a globe too.</summary>
        public Water WaterUnder(Double3 position)
        {
            vista_water water = new vista_water { size = (uint)sizeof(vista_water) };
            Native.vista_water_under(Handle, &position, &water);
            return new Water { value = water };
        }

        /// <summary>The ground below or above a position. It works on a globe too.</summary>
        public Hit GroundUnder(Double3 position)
        {
            vista_hit hit = NoHit;
            Native.vista_ground_under(Handle, &position, &hit);
            return Checked(hit);
        }

        /// <summary>A <paramref name="maxDistance"/> of 0 is no limit.</summary>
        public Hit RayCast(Double3 origin, Double3 direction, double maxDistance = 0, bool groundOnly = false) =>
            RayCast(new Ray { Origin = origin, Direction = direction, MaxDistance = maxDistance, GroundOnly = groundOnly });

        public Hit RayCast(Ray ray)
        {
            using Scratch scratch = Scratch.Begin();
            vista_ray given = ray.ToNative();
            vista_hit hit = NoHit;
            Native.vista_ray_cast(Handle, &given, &hit);
            return Checked(hit);
        }

        /// <summary>The first thing in the way of a sphere or a capsule.</summary>
        public Hit SweepCast(Sweep sweep)
        {
            using Scratch scratch = Scratch.Begin();
            vista_sweep given = sweep.ToNative();
            vista_hit hit = NoHit;
            Native.vista_sweep_cast(Handle, &given, &hit);
            return Checked(hit);
        }

        /// <summary>Writes all that the shape overlaps where it stands, the deepest first, and returns how
        /// many.</summary>
        public int Overlap(Sweep shape, Span<Hit> hits)
        {
            using Scratch scratch = Scratch.Begin();
            vista_sweep given = shape.ToNative();
            fixed (Hit* first = Prepare(hits, 1))
            {
                var count = (int)Native.vista_overlap(Handle, &given, &first->value, (UIntPtr)hits.Length);
                Checked(first->value);
                return count;
            }
        }

        /// <summary>Writes a hit for each, and returns how many met something. One that makes no sense has a <see
        /// cref="Hit.Refusal"/>.</summary>
        public int RayCast(ReadOnlySpan<Ray> rays, Span<Hit> hits)
        {
            using Scratch scratch = Scratch.Begin();
            vista_ray* given = Scratch.Room<vista_ray>(rays.Length);
            for (int i = 0; i < rays.Length; i++) given[i] = rays[i].ToNative();
            fixed (Hit* first = Prepare(hits, rays.Length))
                return (int)Native.vista_rays_cast(Handle, given, (UIntPtr)rays.Length, (vista_hit*)first);
        }

        public int SweepCast(ReadOnlySpan<Sweep> sweeps, Span<Hit> hits)
        {
            using Scratch scratch = Scratch.Begin();
            vista_sweep* given = Scratch.Room<vista_sweep>(sweeps.Length);
            for (int i = 0; i < sweeps.Length; i++) given[i] = sweeps[i].ToNative();
            fixed (Hit* first = Prepare(hits, sweeps.Length))
                return (int)Native.vista_sweeps_cast(Handle, given, (UIntPtr)sweeps.Length, (vista_hit*)first);
        }

        static Span<Hit> Prepare(Span<Hit> hits, int count)
        {
            Native.CheckLength(hits.Length, count, nameof(hits));
            if (!hits.IsEmpty) hits[0].value = NoHit;
            return hits;
        }

        // Many at once

        public void GroundAt(ReadOnlySpan<Double2> points, HitSpans hits)
        {
            fixed (void* first = points) AskMany(Query.GroundAt, first, points.Length, null, hits);
        }

        public void GroundUnder(ReadOnlySpan<Double3> positions, HitSpans hits)
        {
            fixed (void* first = positions) AskMany(Query.GroundUnder, first, positions.Length, null, hits);
        }

        /// <summary>Rays that are alike but for these spans. One that is empty is the shared ray's.</summary>
        public void RayCast(Ray shared, ReadOnlySpan<Double3> origins, ReadOnlySpan<Double3> directions, HitSpans hits,
            ReadOnlySpan<double> maxDistances = default)
        {
            using Scratch scratch = Scratch.Begin();
            CastMany(Query.Ray, Scratch.Copy(shared.ToNative()), origins, directions, maxDistances, hits);
        }

        public void SweepCast(Sweep shared, ReadOnlySpan<Double3> origins, ReadOnlySpan<Double3> directions, HitSpans hits,
            ReadOnlySpan<double> maxDistances = default)
        {
            using Scratch scratch = Scratch.Begin();
            CastMany(Query.Sweep, Scratch.Copy(shared.ToNative()), origins, directions, maxDistances, hits);
        }

        void CastMany(Query query, void* shared, ReadOnlySpan<Double3> origins, ReadOnlySpan<Double3> directions,
            ReadOnlySpan<double> maxDistances, HitSpans hits)
        {
            int count = Math.Max(origins.Length, Math.Max(directions.Length, maxDistances.Length));
            Native.CheckLength(origins.Length, count, nameof(origins), isOptional: true);
            Native.CheckLength(directions.Length, count, nameof(directions), isOptional: true);
            Native.CheckLength(maxDistances.Length, count, nameof(maxDistances), isOptional: true);
            fixed (void* starts = origins, ways = directions, limits = maxDistances)
            {
                var paths = new vista_cast_arrays
                {
                    size = (uint)sizeof(vista_cast_arrays), count = (uint)count,
                    origins = (double*)starts, directions = (double*)ways, max_distances = (double*)limits,
                };
                AskMany(query, shared, count, &paths, hits);
            }
        }

        void AskMany(Query query, void* given, int count, vista_cast_arrays* paths, HitSpans hits)
        {
            ReadOnlySpan<int> lengths = stackalloc[]
            {
                hits.Kinds.Length, hits.Positions.Length, hits.Heights.Length, hits.Normals.Length,
                hits.Distances.Length, hits.Ids.Length, hits.Errors.Length, hits.Exact.Length,
                hits.Materials.Length, hits.Models.Length, hits.Groups.Length, hits.Depths.Length,
            };
            foreach (int length in lengths) Native.CheckLength(length, count, nameof(hits), isOptional: true);
            vista_error error;
            fixed (void* kinds = hits.Kinds, positions = hits.Positions, heights = hits.Heights, normals = hits.Normals,
                distances = hits.Distances, ids = hits.Ids, errors = hits.Errors, exact = hits.Exact,
                materials = hits.Materials, models = hits.Models, groups = hits.Groups, depths = hits.Depths)
            {
                var to = new vista_hit_arrays
                {
                    size = (uint)sizeof(vista_hit_arrays), kinds = (byte*)kinds, positions = (double*)positions,
                    heights = (double*)heights, normals = (float*)normals, distances = (double*)distances,
                    ids = (ulong*)ids, errors = (float*)errors, exact = (byte*)exact, materials = (uint*)materials,
                    models = (uint*)models, groups = (Group*)groups, depths = (float*)depths,
                };
                Native.Check(query switch
                {
                    Query.GroundAt => Native.vista_ground_at_many(Handle, (double*)given, (UIntPtr)count, &to, &error),
                    Query.GroundUnder => Native.vista_ground_under_many(Handle, (double*)given, (UIntPtr)count, &to, &error),
                    Query.Ray => Native.vista_ray_cast_many(Handle, (vista_ray*)given, paths, &to, &error),
                    _ => Native.vista_sweep_cast_many(Handle, (vista_sweep*)given, paths, &to, &error),
                }, &error);
            }
        }

        /// <summary>What is solid of one of the world's models, if that is in memory.</summary>
        public bool TryGetCollider(int model, out Collider collider)
        {
            var found = new vista_collider { size = (uint)sizeof(vista_collider) };
            bool exists = Native.vista_collider_read(Handle, unchecked((uint)model), &found) != 0;
            collider = new Collider { value = found };
            return exists;
        }
    }
}
