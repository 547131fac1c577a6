// What a host does for the library: memory, files, blobs, threads, zones and traces.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Vistalod;
using static Program;

static class Hosting
{
    sealed class Heap : IAllocator
    {
        public int Blocks;

        public IntPtr Allocate(long bytes) { Interlocked.Increment(ref Blocks); return Marshal.AllocHGlobal((IntPtr)bytes); }
        public void Release(IntPtr block) { Interlocked.Decrement(ref Blocks); Marshal.FreeHGlobal(block); }
    }

    /// <summary>Does each piece of work on the thread pool.</summary>
    class Pool<T> : IDisposable
    {
        readonly ConcurrentQueue<T> done = new ConcurrentQueue<T>();
        readonly List<Task> tasks = new List<Task>();
        readonly Action<T> work;
        public bool IsClosed;

        public Pool(Action<T> work) { this.work = work; }
        public void Start(T item) => tasks.Add(Task.Run(() => { work(item); done.Enqueue(item); }));
        public bool TryPoll(out T item) => done.TryDequeue(out item);
        public void Wait() => Task.WaitAll(tasks.ToArray());
        public void Dispose() { Wait(); IsClosed = true; }
    }

    sealed class Source : Pool<Load>, ISource
    {
        public Source(Action<Load> work) : base(work) { }
        public void Cancel(Load load) { }
    }

    sealed class Worker : Pool<NavJob>, INavWorker
    {
        public Worker() : base(job => job.Run()) { }
    }

    sealed class Helper : ITaskRunner, IZoneSink
    {
        public readonly ConcurrentBag<string> Zones = new ConcurrentBag<string>();
        public int Runs;

        public int Threads => 2;
        public void Run(Tasks tasks) { Runs++; Parallel.For(0, tasks.Count, tasks.Run); }
        public void Begin(string name) { }
        public void End(string name) => Zones.Add(name);
    }

    static bool HitsTheHut(Scene scene, double x = 0) =>
        Features.Hold(scene).RayCast(new Double3(x, 103, 0), new Double3(0, 0, -1)).Kind == HitKind.Instance;

    public static void TestHamlet(string path)
    {
        MemoryAndFiles(path);
        Downloads();
        Sources(path);
        Helpers(path);
    }

    static void MemoryAndFiles(string path)
    {
        var heap = new Heap();
        byte[] world = File.ReadAllBytes(path);
        var options = new SceneOptions { Allocator = heap, Files = name => name == "pak:/world" ? new MemoryStream(world) : null };
        using (Scene scene = Scene.Open("pak:/world", options))
            Check(HitsTheHut(scene) && heap.Blocks > 20);
        Throws<VistaException>(() => Scene.Open("pak:/other", options));
        Check(heap.Blocks == 0);
        Throws<TimeoutException>(() => Scene.Open("pak:/world", new SceneOptions { Files = _ => throw new TimeoutException() }));
        Throws<VistaException>(() => Scene.SetSqliteAllocator(heap)); // it is too late for that
    }

    static void Serve(Download download)
    {
        byte[] whole = File.ReadAllBytes("site" + new Uri(download.Url).AbsolutePath);
        int[] ends = download.Range?[6..].Split('-').Select(int.Parse).ToArray();
        download.SetReply(ends == null ? 200 : 206);
        download.Receive(ends == null ? whole : whole[ends[0]..Math.Min(ends[1] + 1, whole.Length)]);
    }

    static void Downloads()
    {
        var options = new SceneOptions { Downloads = Serve };
        using (Scene scene = Scene.Open("https://pak.invalid/", options))
            Check(HitsTheHut(scene));
        Throws<VistaException>(() => Scene.Open("https://pak.invalid/other/", options));
    }

    static void Sources(string path)
    {
        using var reader = new Reader(path);
        Dictionary<ulong, byte[]> stored = reader.Hashes().ToDictionary(hash => hash, hash => reader.Blob(hash).ToArray());
        Dictionary<ulong, byte[]> decoded = reader.Hashes().ToDictionary(hash => hash, hash => reader.Decode(hash).ToArray());
        ulong root = reader.ContentHash;
        Source Stored() => new Source(load => load.Decode(stored[load.Hash]));
        Source Decoded() => new Source(load => { decoded[load.Hash].CopyTo(load.Buffer()); load.Finish(); });
        Check(reader.Properties(8).Contains("Bo"));

        Source source = Stored();
        using (Scene first = new Scene(), second = new Scene(), broken = new Scene())
        {
            first.SetWorld(stored[root], source);
            first.Mount(decoded[root], root, Decoded(), new MountDefinition { Offset = new Double3(1300, 0, 0) });
            second.SetWorld(decoded[root], root, Decoded());
            second.Mount(stored[root], Stored(), new MountDefinition { Offset = new Double3(1300, 0, 0) });
            Check(HitsTheHut(first) && HitsTheHut(first, 1300) && HitsTheHut(second) && HitsTheHut(second, 1300));

            broken.SetWorld(stored[root], new Source(load => load.Fail("the disc is out")));
            broken.TakeLease(default, 9);
            for (int tick = 0; broken.Update(tick).Failures.Length == 0; tick++) broken.Wait();
            Check(broken.LastFrame.Failures[0].Contains("the disc is out"));
            broken.ResetFailures();
        }
        Check(source.IsClosed);
    }

    static void Helpers(string path)
    {
        var (helper, worker, trace) = (new Helper(), new Worker(), new MemoryStream());
        using (Scene scene = Scene.Open(path))
        {
            scene.BeginTrace(trace);
            scene.UseThreads(2);
            scene.SetTaskRunner(helper);
            scene.SetZoneSink(helper);
            scene.SetView(1, new View { Position = new Double3(0, 103, 9) });
            var navigation = new Navigation(Features.Hold(scene));
            navigation.SetWorker(worker);
            Check(Features.LengthOfARoute(scene, navigation) > 40 && helper.Runs > 0 && helper.Zones.Contains("update"));
            Check(Encoding.ASCII.GetString(trace.ToArray(), 16, 8) == "VISTRACE");
            trace.Close();
            Throws<ObjectDisposedException>(() => scene.Update(0));
            Check(!scene.IsTracing);
        }
        Check(worker.IsClosed);
    }
}
