// What a host can do for the library. Adapters.cs passes the library's calls on to these. An exception
// that one throws is thrown again by the scene's next Update or Wait.
using System;
using System.IO;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Replaces malloc and free, on any thread. Blocks must be aligned to 16 bytes.</summary>
    public interface IAllocator
    {
        /// <summary>Zero when there is no memory.</summary>
        IntPtr Allocate(long bytes);
        void Release(IntPtr block);
    }

    /// <summary>Opens a world file of yours, once for each loader thread. The stream must be able to
    /// seek. Null if there is no such file.</summary>
    public delegate Stream FileOpener(string path);

    /// <summary>Makes one GET, follows redirects, and waits for the reply. Loader threads call it.</summary>
    public delegate void Downloader(Download download);

    /// <summary>A request, which lasts for one call of a <see cref="Downloader"/>.</summary>
    public readonly unsafe ref struct Download
    {
        readonly vista_download* p;
        internal Download(vista_download* p) => this.p = p;

        public string Url => Texts.Read(p->url);
        /// <summary>The value of a Range header, or null. With one, accept no compression.</summary>
        public string Range => Texts.Read(p->range);
        /// <summary>Send "Cache-Control: no-cache".</summary>
        public bool Fresh => p->fresh != 0;

        public void SetReply(int status, double retryAfterSeconds = 0)
        {
            p->status = (uint)status;
            p->retry_after = retryAfterSeconds;
        }

        /// <summary>Takes the next bytes of the body. While you wait, call it with none every second. False means give up.</summary>
        public bool Receive(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes) return Native.vista_download_receive(p, first, (UIntPtr)bytes.Length) != 0;
        }
    }

    /// <summary>Where blobs come from. The scene calls it on its own thread, and all but
    /// <see cref="Wait"/> and Dispose must return at once. After Dispose, touch no load.</summary>
    public interface ISource : IDisposable
    {
        void Start(Load load);
        /// <summary>Hands back a load that has finished, failed or been cancelled.</summary>
        bool TryPoll(out Load load);
        /// <summary>It is no longer wanted: hand it back untouched if it has not begun.</summary>
        void Cancel(Load load);
        /// <summary>Returns once every load could be handed back.</summary>
        void Wait();
    }

    /// <summary>A request for one blob. Any one thread may work on it, until it is handed back.</summary>
    public unsafe struct Load
    {
        internal vista_load* p;

        public ulong Hash => p->hash;
        /// <summary>Decoded, in bytes.</summary>
        public int Size => (int)p->size;
        /// <summary>Lower is more urgent.</summary>
        public uint Priority => p->priority;

        /// <summary>Room for the decoded blob. Fill it, then finish.</summary>
        public Span<byte> Buffer()
        {
            int size = Size;
            return new Span<byte>((void*)Native.Made((IntPtr)Native.vista_load_buffer(p)), size);
        }

        public void Finish() => Native.vista_load_finish(Native.Need(p, "load"));

        /// <summary>Finishes or fails it, from the blob as it is stored.</summary>
        public void Decode(ReadOnlySpan<byte> stored)
        {
            fixed (byte* bytes = stored) Native.vista_load_decode(Native.Need(p, "load"), bytes, (UIntPtr)stored.Length);
        }

        public void Fail(string message)
        {
            using Scratch scratch = Scratch.Begin();
            Native.vista_load_fail(Native.Need(p, "load"), Scratch.Text(message ?? ""));
        }
    }

    /// <summary>Your own threads for culling.</summary>
    public interface ITaskRunner
    {
        /// <summary>How many it works on, the caller's included.</summary>
        int Threads { get; }
        /// <summary>Runs each task once, on any threads, and returns when all have run.</summary>
        void Run(Tasks tasks);
    }

    public unsafe struct Tasks
    {
        internal IntPtr task;
        internal void* context;

        public int Count { get; internal set; }

        public void Run(int index) =>
            ((delegate* unmanaged[Cdecl]<void*, uint, void>)task)(context, (uint)Native.Index(index, Count));
    }

    /// <summary>Your own threads for making the tiles of navigation. It is called as a source is.</summary>
    public interface INavWorker : IDisposable
    {
        void Start(NavJob job);
        /// <summary>Hands back a job that has run.</summary>
        bool TryPoll(out NavJob job);
        void Wait();
    }

    public unsafe struct NavJob
    {
        internal vista_nav_job* p;

        /// <summary>Takes some milliseconds, on any thread.</summary>
        public void Run() => Native.vista_nav_job_run(Native.Need(p, "job"));
    }

    /// <summary>Takes a scene's profiling zones, on its own thread and those that load and cull.</summary>
    public interface IZoneSink
    {
        void Begin(string name);
        void End(string name);
    }

    public delegate void LogCallback(string subsystem, LogLevel level, string text);

    /// <summary>The result lasts for the call, which may not update the scene, dispose of it or stop
    /// navigation.</summary>
    public delegate void RouteCallback(RouteResult result);

    public partial class SceneOptions
    {
        /// <summary>JSON, with the keys of docs/configuration.md.</summary>
        public string Config;
        /// <summary>A JSON file that lies under <see cref="Config"/>.</summary>
        public string ConfigFile;
        /// <summary>Each "KEY=VALUE". They lie over <see cref="Config"/>.</summary>
        public string[] Settings;
        /// <summary>Each is JSON.</summary>
        public string[] Mods;
        public IAllocator Allocator;
        /// <summary>With this, every path that is not a URL names a world file of yours.</summary>
        public FileOpener Files;
        /// <summary>With this, URLs open.</summary>
        public Downloader Downloads;

        internal unsafe vista_scene_options ToNative(Callbacks callbacks)
        {
            vista_scene_options made = ToNative();
            made.allocator = Adapters.Of(Allocator, callbacks);
            made.files = Adapters.Of(Files, callbacks);
            made.http = Adapters.Of(Downloads, callbacks);
            return made;
        }
    }
}
