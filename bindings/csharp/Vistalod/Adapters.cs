// The C side of Services.cs. Each Of makes the library's struct of callbacks for an object of the host's,
// in scratch memory.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using Vistalod.Layouts;
using static Vistalod.Callbacks;

namespace Vistalod
{
    internal static unsafe class Adapters
    {
        public delegate void Notice(void* user);
        public delegate void Item(void* user, void* item);
        delegate void* Poll(void* user);
        delegate void* Allocation(void* user, UIntPtr bytes);
        delegate void* Opening(void* user, byte* path, ulong* bytes);
        delegate byte Reading(void* user, void* file, ulong offset, void* data, UIntPtr bytes);
        delegate IntPtr Getting(void* user, void* connection, vista_download* download);
        delegate void Running(void* user, IntPtr task, void* context, uint count);
        delegate vista_zone Beginning(void* user, uint batch, byte* name);
        delegate Status Writing(void* user, void* events, UIntPtr size, vista_error* error);
        delegate double Clock(void* user);

        static readonly IntPtr dispose = PointerTo<Notice>(Dispose);

        [MonoPInvokeCallback(typeof(Notice))]
        static void Dispose(void* user)
        {
            try { Target<IDisposable>(user).Dispose(); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        // Memory

        static readonly IntPtr allocate = PointerTo<Allocation>(Allocate), release = PointerTo<Item>(Release);

        public static vista_allocator* Of(IAllocator allocator, Callbacks owner) => allocator == null ? null :
            Scratch.Copy(new vista_allocator
            {
                size = (uint)sizeof(vista_allocator), user = owner.Add(allocator), allocate = allocate, release = release,
            });

        [MonoPInvokeCallback(typeof(Allocation))]
        static void* Allocate(void* user, UIntPtr bytes)
        {
            try { return (void*)Target<IAllocator>(user).Allocate(checked((long)bytes)); }
            catch (Exception thrown) { Keep(user, thrown); return null; }
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void Release(void* user, void* block)
        {
            try { Target<IAllocator>(user).Release((IntPtr)block); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        // Files

        static readonly IntPtr open = PointerTo<Opening>(Open), read = PointerTo<Reading>(Read), close = PointerTo<Item>(Close);

        public static vista_file_access* Of(FileOpener files, Callbacks owner) => files == null ? null :
            Scratch.Copy(new vista_file_access
            {
                size = (uint)sizeof(vista_file_access), user = owner.Add(files), open = open, read = read, close = close,
            });

        [MonoPInvokeCallback(typeof(Opening))]
        static void* Open(void* user, byte* path, ulong* bytes)
        {
            try
            {
                Stream stream = Target<FileOpener>(user)(Texts.Read(path));
                if (stream == null) return null;
                *bytes = (ulong)stream.Length;
                return (void*)GCHandle.ToIntPtr(GCHandle.Alloc(stream));
            }
            catch (Exception thrown) { Keep(user, thrown); return null; }
        }

        [MonoPInvokeCallback(typeof(Reading))]
        static byte Read(void* user, void* file, ulong offset, void* data, UIntPtr bytes)
        {
            try
            {
                var stream = (Stream)GCHandle.FromIntPtr((IntPtr)file).Target;
                var rest = new Span<byte>(data, checked((int)bytes));
                stream.Position = (long)offset;
                for (int got; !rest.IsEmpty && (got = stream.Read(rest)) > 0;) rest = rest.Slice(got);
                return Native.Flag(rest.IsEmpty);
            }
            catch (Exception thrown) { Keep(user, thrown); return 0; }
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void Close(void* user, void* file)
        {
            try
            {
                GCHandle handle = GCHandle.FromIntPtr((IntPtr)file);
                var stream = (Stream)handle.Target;
                handle.Free();
                stream.Dispose();
            }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        // Downloads

        static readonly IntPtr connect = PointerTo<Poll>(Connect), get = PointerTo<Getting>(Get), disconnect = PointerTo<Item>(Disconnect);
        static readonly ConcurrentDictionary<Type, IntPtr> failures = new ConcurrentDictionary<Type, IntPtr>();

        public static vista_http_access* Of(Downloader downloads, Callbacks owner) => downloads == null ? null :
            Scratch.Copy(new vista_http_access
            {
                size = (uint)sizeof(vista_http_access), user = owner.Add(downloads), open = connect, get = get, close = disconnect,
            });

        [MonoPInvokeCallback(typeof(Poll))]
        static void* Connect(void* user) => user;

        [MonoPInvokeCallback(typeof(Item))]
        static void Disconnect(void* user, void* connection) { }

        // A network fails often, and the scene tries again by itself, so the exception is not kept.
        // Only its type is told, since its text may hold the URL's password.
        [MonoPInvokeCallback(typeof(Getting))]
        static IntPtr Get(void* user, void* connection, vista_download* download)
        {
            try { Target<Downloader>(user)(new Download(download)); return IntPtr.Zero; }
            catch (Exception thrown) { return failures.GetOrAdd(thrown.GetType(), type => Marshal.StringToHGlobalAnsi("the downloader threw " + type.Name)); }
        }

        // Blobs

        static readonly vista_source source = new vista_source
        {
            size = (uint)sizeof(vista_source), start = PointerTo<Item>(StartLoad), poll = PointerTo<Poll>(PollLoad),
            cancel = PointerTo<Item>(CancelLoad), wait = PointerTo<Notice>(WaitForLoads), close = dispose,
        };

        public static vista_source* Of(ISource given, Callbacks owner)
        {
            vista_source* made = Scratch.Copy(source);
            made->user = owner.Add(given ?? throw new ArgumentNullException(nameof(source)));
            return made;
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void StartLoad(void* user, void* load)
        {
            try { Target<ISource>(user).Start(new Load { p = (vista_load*)load }); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        [MonoPInvokeCallback(typeof(Poll))]
        static void* PollLoad(void* user)
        {
            try { return Target<ISource>(user).TryPoll(out Load load) ? load.p : null; }
            catch (Exception thrown) { Keep(user, thrown); return null; }
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void CancelLoad(void* user, void* load)
        {
            try { Target<ISource>(user).Cancel(new Load { p = (vista_load*)load }); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        [MonoPInvokeCallback(typeof(Notice))]
        static void WaitForLoads(void* user)
        {
            try { Target<ISource>(user).Wait(); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        // Threads

        static readonly IntPtr run = PointerTo<Running>(Run);

        public static vista_task_runner* Of(ITaskRunner runner, Callbacks owner) => runner == null ? null :
            Scratch.Copy(new vista_task_runner
            {
                size = (uint)sizeof(vista_task_runner), threads = (uint)runner.Threads, user = owner.Add(runner), run = run,
            });

        /// <summary>An exception here ends the process, since tasks may be lost or still running.</summary>
        [MonoPInvokeCallback(typeof(Running))]
        static void Run(void* user, IntPtr task, void* context, uint count) =>
            Target<ITaskRunner>(user).Run(new Tasks { task = task, context = context, Count = (int)count });

        static readonly vista_nav_worker worker = new vista_nav_worker
        {
            size = (uint)sizeof(vista_nav_worker), start = PointerTo<Item>(StartJob), poll = PointerTo<Poll>(PollJob),
            wait = PointerTo<Notice>(WaitForJobs), close = dispose,
        };

        public static vista_nav_worker* Of(INavWorker given, int maxJobs, Callbacks owner)
        {
            if (given == null) return null;
            vista_nav_worker* made = Scratch.Copy(worker);
            made->max_jobs = checked((uint)maxJobs);
            made->user = owner.Add(given);
            return made;
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void StartJob(void* user, void* job)
        {
            try { Target<INavWorker>(user).Start(new NavJob { p = (vista_nav_job*)job }); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        [MonoPInvokeCallback(typeof(Poll))]
        static void* PollJob(void* user)
        {
            try { return Target<INavWorker>(user).TryPoll(out NavJob job) ? job.p : null; }
            catch (Exception thrown) { Keep(user, thrown); return null; }
        }

        [MonoPInvokeCallback(typeof(Notice))]
        static void WaitForJobs(void* user)
        {
            try { Target<INavWorker>(user).Wait(); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        // Zones and traces

        static readonly IntPtr begin = PointerTo<Beginning>(Begin), end = PointerTo<Item>(End);
        static readonly IntPtr write = PointerTo<Writing>(Write), clock = PointerTo<Clock>(Seconds);

        public static vista_zone_sink Of(IZoneSink sink, Callbacks owner) =>
            new vista_zone_sink { size = (uint)sizeof(vista_zone_sink), user = owner.Add(sink), begin = begin, end = end };

        public static vista_trace_sink Of(Stream trace, Callbacks owner) =>
            new vista_trace_sink { size = (uint)sizeof(vista_trace_sink), user = owner.Add(trace), write = write, clock = clock };

        [MonoPInvokeCallback(typeof(Beginning))]
        static vista_zone Begin(void* user, uint batch, byte* name)
        {
            try
            {
                Target<IZoneSink>(user).Begin(Texts.Read(name));
                return new vista_zone { name = name, batch = batch };
            }
            catch (Exception thrown) { Keep(user, thrown); return default; }
        }

        [MonoPInvokeCallback(typeof(Item))]
        static void End(void* user, void* zone)
        {
            try { Target<IZoneSink>(user).End(Texts.Read(((vista_zone*)zone)->name)); }
            catch (Exception thrown) { Keep(user, thrown); }
        }

        [MonoPInvokeCallback(typeof(Writing))]
        static Status Write(void* user, void* events, UIntPtr size, vista_error* error)
        {
            try
            {
                Target<Stream>(user).Write(Native.Span<byte>(events, (ulong)size));
                return Status.Ok;
            }
            catch (Exception thrown) { Keep(user, thrown); return Native.Refuse(error, "the stream cannot be written"); }
        }

        [MonoPInvokeCallback(typeof(Clock))]
        static double Seconds(void* user) => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;
    }
}
