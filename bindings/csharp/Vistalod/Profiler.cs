using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Records zones, yours and those of the scenes that use it. Any thread may call it, but for
    /// disposing. Every batch starts off. A scene's are "update" and "load".</summary>
    public sealed unsafe class Profiler : IDisposable
    {
        static readonly IntPtr collect = Callbacks.PointerTo<Adapters.Item>(Collect);

        readonly Dictionary<string, IntPtr> names = new Dictionary<string, IntPtr>(); // which the library points to
        readonly Callbacks callbacks = new Callbacks();
        readonly IntPtr handle;
        int holders = 1; // its owner, and the scenes that use it
        bool isDisposed;

        public Profiler(IAllocator allocator = null)
        {
            using Scratch scratch = Scratch.Begin();
            handle = Native.Made(Native.vista_profiler_create_with(Adapters.Of(allocator, callbacks)));
        }

        internal IntPtr Handle => isDisposed ? throw new ObjectDisposedException(nameof(Profiler)) : handle;

        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            Release();
        }

        internal Profiler Retain()
        {
            Interlocked.Increment(ref holders);
            return this;
        }

        internal void Release()
        {
            if (Interlocked.Decrement(ref holders) > 0) return;
            Native.vista_profiler_destroy(handle);
            foreach (IntPtr name in names.Values) Marshal.FreeCoTaskMem(name);
            callbacks.Dispose();
        }

        byte* Keep(string name)
        {
            lock (names)
            {
                if (!names.TryGetValue(name, out IntPtr kept)) names.Add(name, kept = Marshal.StringToCoTaskMemUTF8(name));
                return (byte*)kept;
            }
        }

        uint BatchOf(string name) => Native.vista_profiler_batch(Handle, Keep(name));

        public void Switch(string batch, bool on) => Native.vista_profiler_switch(Handle, BatchOf(batch), Native.Flag(on));

        /// <summary>Times a <c>using</c> block.</summary>
        public Zone Zone(string name, string batch = "game") =>
            new Zone { profiler = this, value = Native.vista_zone_begin(Handle, BatchOf(batch), Keep(name)) };

        internal void End(vista_zone zone)
        {
            if (!isDisposed) Native.vista_zone_end(handle, &zone);
        }

        /// <summary>Seconds since it was made.</summary>
        public double Now => Native.vista_profiler_now(Handle);

        /// <summary>A zone that was timed elsewhere, such as on the GPU.</summary>
        public void Add(string name, double start, double end, string batch = "game") =>
            Native.vista_profiler_add(Handle, BatchOf(batch), Keep(name), start, end);

        /// <summary>Those that ended after a time, the latest first.</summary>
        public List<TimedZone> Zones(double since = double.NegativeInfinity)
        {
            var found = new List<TimedZone>();
            using var visit = new Callbacks();
            Native.vista_profiler_visit(Handle, since, collect, visit.Add(found));
            return found;
        }

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void Collect(void* user, void* zone) =>
            Callbacks.Target<List<TimedZone>>(user).Add(new TimedZone((vista_timed_zone*)zone));

        /// <summary>As Chrome's trace JSON, which Perfetto opens too.</summary>
        public void Save(string path)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_profiler_save(Handle, Scratch.Required(path, nameof(path)), &error), &error);
        }
    }

    /// <summary>Dispose of it on the thread that began it.</summary>
    public struct Zone : IDisposable
    {
        internal Profiler profiler;
        internal vista_zone value;

        public void Dispose() => profiler?.End(value);
    }
}
