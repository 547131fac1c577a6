using System;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Chooses one option for each setting, for the most benefit within a cost.
    /// docs/budget.md explains it.</summary>
    public sealed unsafe class Planner : IDisposable
    {
        readonly Callbacks callbacks = new Callbacks();
        readonly Scene scene; // null if it is one of your own
        IntPtr handle;

        public Planner(IAllocator allocator = null)
        {
            using Scratch scratch = Scratch.Begin();
            handle = Native.Made(Native.vista_planner_create(Adapters.Of(allocator, callbacks)));
        }

        internal Planner(Scene scene)
        {
            this.scene = scene;
            handle = Native.vista_scene_planner(scene.Handle);
        }

        IntPtr Handle => scene?.Part(handle) ?? Native.Open(handle, nameof(Planner));

        /// <summary>A scene's own ends with the scene.</summary>
        public void Dispose()
        {
            if (scene != null || handle == IntPtr.Zero) return;
            Native.vista_planner_destroy(handle);
            handle = IntPtr.Zero;
            callbacks.Dispose();
        }

        /// <summary>A cost and a benefit for each option, in any order.</summary>
        public Setting Add(ReadOnlySpan<float> costs, ReadOnlySpan<float> benefits)
        {
            Native.CheckLength(benefits.Length, costs.Length, nameof(benefits));
            Setting setting;
            vista_error error;
            fixed (float* c = costs, b = benefits)
                Native.Check(Native.vista_setting_add(Handle, c, b, (uint)costs.Length, &setting, &error), &error);
            return setting;
        }

        public void Change(Setting setting, ReadOnlySpan<float> costs, ReadOnlySpan<float> benefits)
        {
            Native.CheckLength(benefits.Length, costs.Length, nameof(benefits));
            vista_error error;
            fixed (float* c = costs, b = benefits)
                Native.Check(Native.vista_setting_change(Handle, setting, c, b, (uint)costs.Length, &error), &error);
        }

        public void Remove(Setting setting)
        {
            vista_error error;
            Native.Check(Native.vista_setting_remove(Handle, setting, &error), &error);
        }

        /// <summary>Returns whether it fits. If even the cheapest options cost more, it chooses those.</summary>
        public bool Solve(double budget)
        {
            vista_error error;
            Status status = Native.vista_planner_solve(Handle, budget, &error);
            if (status != Status.Limit) Native.Check(status, &error);
            return status == Status.Ok;
        }

        /// <summary>The index of the chosen option; -1 once the setting is removed.</summary>
        public int ChoiceOf(Setting setting) => Native.vista_setting_choice(Handle, setting);
    }
}
