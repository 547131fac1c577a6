using System;
using System.Collections.Generic;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>The one object that a game talks to, from one thread at a time. Each frame, set the
    /// views, update, upload what arrived, free what left, and draw. Its results are windows on its
    /// memory, and last until the next update.</summary>
    public sealed unsafe partial class Scene : IDisposable
    {
        delegate void ConfigVisitor(void* user, byte** path, uint depth, vista_value* value);

        static readonly IntPtr visitConfig = Callbacks.PointerTo<ConfigVisitor>(VisitConfig);

        internal readonly Callbacks callbacks = new Callbacks();
        internal readonly List<IDisposable> parts = new List<IDisposable>(); // to dispose of before it
        IntPtr handle;
        World world;
        Frame lastFrame;
        bool isInCall; // one that may call back

        /// <summary>A scene with no world: a LOD service for groups.</summary>
        public Scene(SceneOptions options = null) : this(null, options ?? new SceneOptions()) { }

        Scene(string path, SceneOptions options)
        {
            using Scratch scratch = Scratch.Begin();
            using Config config = Config.Of(options);
            vista_scene_options given = options.ToNative(callbacks);
            given.config = config.Handle;
            vista_error error;
            handle = path == null ? Native.vista_scene_create(&given, &error) : Native.vista_scene_open(Scratch.Text(path), &given, &error);
            if (handle == IntPtr.Zero)
            {
                callbacks.Dispose();
                callbacks.Rethrow();
                throw Native.Failure(&error);
            }
            Warnings = config.Warnings;
            Lod = new Lod(this);
            Edits = new Edits(this);
            Planner = new Planner(this);
        }

        /// <summary>Streams a world file or a bundle's folder; or a URL, if the library was built for those.</summary>
        public static Scene Open(string path, SceneOptions options = null) =>
            new Scene(path ?? throw new ArgumentNullException(nameof(path)), options ?? new SceneOptions());

        /// <summary>Of the native library.</summary>
        public static string Version => Texts.Read(Native.vista_version());

        /// <summary>SQLite has one allocator for the whole process. Call this before anything uses it.</summary>
        public static void SetSqliteAllocator(IAllocator allocator)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_sqlite_set_allocator(Adapters.Of(allocator, new Callbacks()), &error), &error);
        }

        /// <summary>The kernels in use, such as "avx2".</summary>
        public string Simd => Texts.Read(Native.vista_scene_simd(Handle));

        public Lod Lod { get; }
        public Edits Edits { get; }

        /// <summary>The scene's own, which each update solves while the budget is predictive.</summary>
        public Planner Planner { get; }

        internal IntPtr Handle => Native.Open(handle, nameof(Scene));

        /// <summary>The handle of something that ends with the scene.</summary>
        internal IntPtr Part(IntPtr part) => Native.Open(handle == IntPtr.Zero ? handle : part, nameof(Scene));

        internal void RefuseInCallback()
        {
            if (isInCall) throw new InvalidOperationException("a callback of the scene may not do this");
        }

        /// <summary>There is no finalizer, which could free memory under a span.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            RefuseInCallback();
            while (parts.Count > 0) parts[parts.Count - 1].Dispose();
            IntPtr closing = handle;
            handle = IntPtr.Zero;
            Native.vista_scene_destroy(closing);
            ReleaseZoneSinks();
            callbacks.Dispose();
        }

        // Updates

        /// <summary>Advances to a time on any clock: takes in loads, decides, and builds the draw lists.</summary>
        public Frame Update(double seconds)
        {
            IntPtr scene = Enter();
            lastFrame = new Frame { p = Native.vista_scene_update(scene, seconds) };
            if (lastFrame.WorldChanged) world = null;
            Leave();
            return lastFrame;
        }

        /// <summary>What the last update returned, or would have if a callback had not thrown.</summary>
        public Frame LastFrame
        {
            get
            {
                Native.Open(handle, nameof(Scene));
                return lastFrame.p != null ? lastFrame : throw new InvalidOperationException("the scene has had no update");
            }
        }

        /// <summary>Blocks until the loads in flight are done.</summary>
        public void Wait()
        {
            Native.vista_scene_wait(Enter());
            Leave();
        }

        internal IntPtr Enter()
        {
            IntPtr scene = Handle;
            RefuseInCallback();
            isInCall = true;
            return scene;
        }

        internal void Leave()
        {
            isInCall = false;
            callbacks.Rethrow();
        }

        /// <summary>Culls on that many threads of its own; 0 is one for each core.</summary>
        public void UseThreads(int threads = 0)
        {
            vista_error error;
            Native.Check(Native.vista_scene_use_threads(Handle, checked((uint)threads), &error), &error);
        }

        /// <summary>Or on yours. Null goes back to one thread.</summary>
        public void SetTaskRunner(ITaskRunner runner)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_scene_set_task_runner(Handle, Adapters.Of(runner, callbacks), &error), &error);
        }

        // Configuration

        /// <summary>Of the last configuration: the keys that its mods may not set.</summary>
        public string[] Warnings { get; private set; }

        /// <summary>Replaces all that was configured before. Each string is JSON.</summary>
        public void Configure(string json, params string[] mods)
        {
            using Config config = Config.Of(new SceneOptions { Config = json, Mods = mods });
            ConfigureWith(config);
        }

        public void ConfigureWith(Config config)
        {
            vista_error error;
            Native.Check(Native.vista_scene_configure(Handle, config.Handle, &error), &error);
            Warnings = config.Warnings;
        }

        /// <summary>Sets one key by its dotted path, such as "ranges.detailed".</summary>
        public void Set(string key, Value value)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_scene_set(Handle, Scratch.Required(key, nameof(key)), value.ToNative(), &error), &error);
        }

        public void Set(string key, string value) => Set(key, (Value)value);

        /// <summary>The value in force. False for an unknown key, and a rule's key that is inherited.</summary>
        public bool TryGet(string key, out Value value)
        {
            using Scratch scratch = Scratch.Begin();
            var found = new vista_value { size = (uint)sizeof(vista_value) };
            bool exists = Native.vista_scene_get(Handle, Scratch.Required(key, nameof(key)), &found) != 0;
            value = Value.Of(&found);
            return exists;
        }

        /// <summary>Every key in force, by its dotted path.</summary>
        public Dictionary<string, Value> ReadConfig()
        {
            var all = new Dictionary<string, Value>();
            using var visit = new Callbacks();
            Native.vista_scene_visit_config(Handle, visitConfig, visit.Add(all));
            return all;
        }

        [MonoPInvokeCallback(typeof(ConfigVisitor))]
        static void VisitConfig(void* user, byte** path, uint depth, vista_value* value) =>
            Callbacks.Target<Dictionary<string, Value>>(user)[string.Join(".", Texts.Read(path, depth))] = Value.Of(value);

        // The predictive budget

        /// <summary>Null goes back to calibrating one from frame times.</summary>
        public void SetCostModel(CostModel? model)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_scene_set_cost_model(Handle, model.HasValue ? Scratch.Copy(model.Value.ToNative()) : null, &error), &error);
        }

        /// <summary>Of the last update. False unless the budget is predictive.</summary>
        public bool TryGetPlan(out Plan plan)
        {
            plan = new Plan { p = Native.vista_scene_plan(Handle) };
            return plan.p != null;
        }
    }
}
