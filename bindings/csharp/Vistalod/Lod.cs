using System;
using System.Text;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Decides level, visibility, shadow and update rate for your own objects, during
    /// <see cref="Scene.Update"/>.</summary>
    public sealed unsafe class Lod
    {
        public const int MaxLevels = Constants.MaxLevels;

        static readonly Texts.Printer printStats = Native.vista_lod_stats_lines;

        readonly Scene scene;
        readonly IntPtr handle;

        internal Lod(Scene scene)
        {
            this.scene = scene;
            handle = Native.vista_scene_lod(scene.Handle);
        }

        IntPtr Handle => scene.Part(handle);

        public void AddModel(Passport passport)
        {
            using Scratch scratch = Scratch.Begin();
            vista_passport given = passport.ToNative();
            vista_error error;
            Native.Check(Native.vista_lod_add_model(Handle, &given, &error), &error);
        }

        /// <summary>The rule in force for a category, which may be null, and tags.</summary>
        public Rule RuleOf(string category, params string[] tags)
        {
            using Scratch scratch = Scratch.Begin();
            var rule = new vista_rule { size = (uint)sizeof(vista_rule) };
            var count = (uint)(tags?.Length ?? 0);
            vista_error error;
            Native.Check(Native.vista_lod_rule(Handle, Scratch.Text(category), Scratch.Texts(tags), count, &rule, &error), &error);
            return Rule.Of(rule);
        }

        // Groups

        public Group AddGroup(GroupDefinition definition)
        {
            using Scratch scratch = Scratch.Begin();
            vista_group_def given = definition.ToNative();
            Group group;
            vista_error error;
            Native.Check(Native.vista_group_add(Handle, &given, &group, &error), &error);
            return group;
        }

        /// <summary>Adds a group at each position, and writes their ids. They are alike but for these spans.</summary>
        public void AddGroups(GroupDefinition shared, ReadOnlySpan<Double3> positions, Span<Group> groups,
            ReadOnlySpan<float> radii = default, ReadOnlySpan<ulong> numbers = default, ReadOnlySpan<IntPtr> users = default)
        {
            Native.CheckLength(groups.Length, positions.Length, nameof(groups));
            Native.CheckLength(radii.Length, positions.Length, nameof(radii), isOptional: true);
            Native.CheckLength(numbers.Length, positions.Length, nameof(numbers), isOptional: true);
            Native.CheckLength(users.Length, positions.Length, nameof(users), isOptional: true);
            using Scratch scratch = Scratch.Begin();
            vista_group_def given = shared.ToNative();
            vista_error error;
            fixed (void* p = positions, r = radii, n = numbers, u = users, ids = groups)
            {
                var arrays = new vista_group_arrays
                {
                    size = (uint)sizeof(vista_group_arrays), count = (uint)positions.Length,
                    positions = (double*)p, radii = (float*)r, numbers = (ulong*)n, users = (void**)u,
                };
                Native.Check(Native.vista_groups_add(Handle, &given, &arrays, (Group*)ids, &error), &error);
            }
        }

        public void MoveGroup(Group group, Double3 position)
        {
            vista_error error;
            Native.Check(Native.vista_group_move(Handle, group, &position, &error), &error);
        }

        /// <summary>Moves all of them, or on an error none.</summary>
        public void MoveGroups(ReadOnlySpan<Group> groups, ReadOnlySpan<Double3> positions)
        {
            Native.CheckLength(positions.Length, groups.Length, nameof(positions));
            vista_error error;
            fixed (void* ids = groups, places = positions)
                Native.Check(Native.vista_groups_move(Handle, (Group*)ids, (double*)places, (UIntPtr)groups.Length, &error), &error);
        }

        public void MoveGroups(Group[] groups, Double3[] positions, int count) =>
            MoveGroups(groups.AsSpan(0, count), positions.AsSpan(0, count));

        /// <summary>Null keeps what it has.</summary>
        public void PoseGroup(Group group, Float4? rotation, Float3? scale)
        {
            Float4 turn = rotation ?? default;
            Float3 size = scale ?? default;
            vista_error error;
            Native.Check(Native.vista_group_pose(Handle, group, rotation.HasValue ? &turn : null, scale.HasValue ? &size : null, &error), &error);
        }

        public void RemoveGroup(Group group)
        {
            vista_error error;
            Native.Check(Native.vista_group_remove(Handle, group, &error), &error);
        }

        public void RemoveGroups(ReadOnlySpan<Group> groups)
        {
            vista_error error;
            fixed (Group* ids = groups)
                Native.Check(Native.vista_groups_remove(Handle, ids, (UIntPtr)groups.Length, &error), &error);
        }

        /// <summary>Fixes the group's level, or with null gives it back to its rule.</summary>
        public void ForceLevel(Group group, int? level)
        {
            if (level < 0) throw new ArgumentOutOfRangeException(nameof(level));
            Force(group, level ?? Constants.ForceNone);
        }

        /// <summary>Switches LOD off for the group, until <see cref="ForceLevel"/>.</summary>
        public void SwitchOff(Group group) => Force(group, Constants.ForceOff);

        void Force(Group group, int level)
        {
            vista_error error;
            Native.Check(Native.vista_group_force(Handle, group, level, &error), &error);
        }

        /// <summary>None if there is no such group.</summary>
        public Group Find(string name)
        {
            using Scratch scratch = Scratch.Begin();
            return Native.vista_group_named(Handle, Scratch.Required(name, nameof(name)));
        }

        public Group Find(ulong number) => Native.vista_group_numbered(Handle, number);

        // Decisions

        public LodEvents Events => new LodEvents { p = Native.vista_lod_events(Handle) };

        public GroupState State(Group group)
        {
            var state = new vista_state { size = (uint)sizeof(vista_state) };
            vista_error error;
            Native.Check(Native.vista_group_state(Handle, group, &state, &error), &error);
            return new GroupState { value = state };
        }

        /// <summary>-1 when culled.</summary>
        public int LevelOf(Group group) => Native.vista_group_level(Handle, group);
        public bool IsVisible(Group group) => Native.vista_group_is_visible(Handle, group) != 0;
        public bool CastsShadow(Group group) => Native.vista_group_casts_shadow(Handle, group) != 0;
        public int UpdateEvery(Group group) => (int)Native.vista_group_update_every(Handle, group);

        /// <summary>True after one update in every <see cref="UpdateEvery"/>.</summary>
        public bool ShouldUpdate(Group group) => Native.vista_group_should_update(Handle, group) != 0;

        public void ReadGroups(ReadOnlySpan<Group> groups, StateSpans states)
        {
            ReadOnlySpan<int> lengths = stackalloc[]
            {
                states.Levels.Length, states.Impostors.Length, states.Shadows.Length, states.ShouldUpdate.Length,
                states.UpdateEvery.Length, states.Distances.Length,
            };
            foreach (int length in lengths) Native.CheckLength(length, groups.Length, nameof(states), isOptional: true);
            vista_error error;
            fixed (void* ids = groups, levels = states.Levels, impostors = states.Impostors, shadows = states.Shadows,
                due = states.ShouldUpdate, every = states.UpdateEvery, distances = states.Distances)
            {
                var arrays = new vista_state_arrays
                {
                    size = (uint)sizeof(vista_state_arrays), levels = (sbyte*)levels, impostors = (byte*)impostors,
                    shadows = (byte*)shadows, should_update = (byte*)due, update_every = (uint*)every, distances = (float*)distances,
                };
                Native.Check(Native.vista_groups_read(Handle, (Group*)ids, (UIntPtr)groups.Length, &arrays, &error), &error);
            }
        }

        /// <summary>One decision for an imagined object.</summary>
        public GroupState Evaluate(string category, double distance, double radius, int levelCount = 1)
        {
            using Scratch scratch = Scratch.Begin();
            var state = new vista_state { size = (uint)sizeof(vista_state) };
            vista_error error;
            Native.Check(Native.vista_lod_evaluate(Handle, Scratch.Text(category), distance, radius, (uint)levelCount, &state, &error), &error);
            return new GroupState { value = state };
        }

        /// <summary>Why the group is as it is. It lasts until the next explanation or update.</summary>
        public Explanation Examine(Group group)
        {
            vista_error error;
            vista_explanation* why = Native.vista_group_explain(Handle, group, &error);
            return why != null ? new Explanation { p = why } : throw Native.Failure(&error);
        }

        /// <summary>The same, for people.</summary>
        public string Explain(Group group) => Examine(group).Text;

        // Controls

        /// <summary>The profile in force.</summary>
        public string Profile => Texts.Read(Native.vista_lod_profile(Handle));

        /// <summary>The player's choice, or null to withdraw it.</summary>
        public void SetProfile(string profile)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_lod_set_profile(Handle, Scratch.Text(profile), &error), &error);
        }

        /// <summary>For hosts that set no view.</summary>
        public void SetViewer(Double3 position)
        {
            vista_error error;
            Native.Check(Native.vista_lod_set_viewer(Handle, &position, &error), &error);
        }

        public void SetFov(double degrees)
        {
            vista_error error;
            Native.Check(Native.vista_lod_set_fov(Handle, degrees, &error), &error);
        }

        /// <summary>While there is any, update rates follow the distance from the nearest.</summary>
        public void SetPointsOfInterest(ReadOnlySpan<Double3> positions)
        {
            vista_error error;
            fixed (Double3* points = positions)
                Native.Check(Native.vista_lod_set_points_of_interest(Handle, (double*)points, (UIntPtr)positions.Length, &error), &error);
        }

        public void SetViewDistance(double factor)
        {
            vista_error error;
            Native.Check(Native.vista_lod_set_view_distance(Handle, factor, &error), &error);
        }

        public void SetTier(Tier tier)
        {
            vista_error error;
            Native.Check(Native.vista_lod_set_tier(Handle, tier, &error), &error);
        }

        public void SetDebug(bool debug) => Native.vista_lod_set_debug(Handle, Native.Flag(debug));

        /// <summary>Adds a decision at the next update, whatever <c>interval</c> says.</summary>
        public void Refresh() => Native.vista_lod_refresh(Handle);

        /// <summary>Gives the frame budget one frame's time.</summary>
        public void ReportFrame(double milliseconds)
        {
            vista_error error;
            Native.Check(Native.vista_lod_report_frame(Handle, milliseconds, &error), &error);
        }

        public FrameBudget Budget => new FrameBudget { p = Native.vista_lod_budget(Handle) };

        /// <summary>What the frame budget multiplies every threshold by.</summary>
        public double BudgetScale => Budget.Scale;

        // Stats

        public LodStats Stats
        {
            get
            {
                var stats = new vista_lod_stats { size = (uint)sizeof(vista_lod_stats) };
                Native.vista_lod_read_stats(Handle, &stats);
                return new LodStats { value = stats };
            }
        }

        public string StatsText(string language = "en")
        {
            using Scratch scratch = Scratch.Begin();
            return Encoding.UTF8.GetString(Texts.Print(printStats, Handle, language));
        }

        /// <summary>Such as "lod.scale".</summary>
        public bool TryGetVariable(string name, out Value value)
        {
            using Scratch scratch = Scratch.Begin();
            var found = new vista_value { size = (uint)sizeof(vista_value) };
            bool exists = Native.vista_lod_variable(Handle, Scratch.Required(name, nameof(name)), &found) != 0;
            value = Value.Of(&found);
            return exists;
        }

        public static string NameOf(Reason reason) => Texts.Read(Native.vista_reason_name(reason));

        /// <summary>Level 0, 1 or 2, or the last of a shorter chain.</summary>
        public static int TierLevel(Tier tier, int levelCount) => (int)Native.vista_tier_level(tier, (uint)levelCount);

        /// <summary>How to show one object, and the level of a 3D plan.</summary>
        public static ViewPlan PlanView(ViewRequest request, out int level)
        {
            vista_view_request given = request.ToNative();
            uint chosen = 0;
            ViewPlan plan = Native.vista_plan_view(&given, &chosen);
            level = (int)chosen;
            return plan;
        }
    }
}
