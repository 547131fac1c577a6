// These need the library vistalod_bake, which is not in the packages since it needs GDAL.
using System;
using System.Threading;
using Vistalod.Layouts;

namespace Vistalod
{
    public partial class BakeOptions
    {
        /// <summary>A stage, and its share that is done. Like the next two, it is called on any thread.</summary>
        public Action<string, double> Progress;
        public Action<string> Warning;
        /// <summary>It is told of each file that the bake reads.</summary>
        public Action<string> Input;
    }

    /// <summary>docs/baking.md describes the inputs. Cancelling, or an exception in a callback, stops a bake
    /// and leaves its output as it was.</summary>
    public sealed unsafe class Baker
    {
        delegate void Reporter(void* user, byte* stage, double done);
        delegate byte Question(void* user);

        static readonly IntPtr progress = Callbacks.PointerTo<Reporter>(Report), shouldStop = Callbacks.PointerTo<Question>(ShouldStop),
            warning = Callbacks.PointerTo<Adapters.Item>(Warn), input = Callbacks.PointerTo<Adapters.Item>(NoteInput);

        readonly BakeOptions options;
        readonly CancellationToken cancellation;
        volatile bool hasFailed;

        Baker(BakeOptions options, CancellationToken cancellation) => (this.options, this.cancellation) = (options, cancellation);

        public static void Bake(BakeOptions options, CancellationToken cancellation = default) =>
            new Baker(options, cancellation).Run(isMerge: false);

        /// <summary>The same, where the inputs are all the shards of a bake.</summary>
        public static void Merge(BakeOptions options, CancellationToken cancellation = default) =>
            new Baker(options, cancellation).Run(isMerge: true);

        void Run(bool isMerge)
        {
            using Scratch scratch = Scratch.Begin();
            using var callbacks = new Callbacks();
            vista_bake_options given = options.ToNative();
            (given.progress, given.warning, given.input, given.should_stop) = (progress, warning, input, shouldStop);
            given.user = callbacks.Add(this);
            vista_error error;
            Status status = isMerge ? Native.vista_merge(&given, &error) : Native.vista_bake(&given, &error);
            callbacks.Rethrow();
            if (status == Status.Stopped) cancellation.ThrowIfCancellationRequested();
            Native.Check(status, &error);
        }

        static void Tell(void* user, Action<BakeOptions> tell)
        {
            Baker baker = Callbacks.Target<Baker>(user);
            try { tell(baker.options); }
            catch (Exception thrown)
            {
                Callbacks.Keep(user, thrown);
                baker.hasFailed = true;
            }
        }

        [MonoPInvokeCallback(typeof(Reporter))]
        static void Report(void* user, byte* stage, double done) => Tell(user, to => to.Progress?.Invoke(Texts.Read(stage), done));

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void Warn(void* user, void* text) => Tell(user, to => to.Warning?.Invoke(Texts.Read((byte*)text)));

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void NoteInput(void* user, void* path) => Tell(user, to => to.Input?.Invoke(Texts.Read((byte*)path)));

        [MonoPInvokeCallback(typeof(Question))]
        static byte ShouldStop(void* user)
        {
            Baker baker = Callbacks.Target<Baker>(user);
            return Native.Flag(baker.hasFailed || baker.cancellation.IsCancellationRequested);
        }
    }

    /// <summary>Triangles to simplify. include/vistalod/chain.h explains the fields. Each span but the indices
    /// has an element for every vertex, or is empty.</summary>
    public ref struct ChainInput
    {
        public ReadOnlySpan<uint> Indices;
        public ReadOnlySpan<Float3> Positions, Normals;
        /// <summary>As many bytes for each vertex. Where they differ at one position there is a seam.</summary>
        public ReadOnlySpan<byte> Attributes;
        public ReadOnlySpan<bool> Foliage, Locked;
        public int Levels, Threads;
        public float Ratio, MaxError;
    }

    /// <summary>A mesh's levels of detail, as bytes that can be stored.</summary>
    public static unsafe class Chain
    {
        public static byte[] Build(ChainInput input)
        {
            int count = input.Positions.Length;
            foreach (int length in stackalloc[] { input.Normals.Length, input.Foliage.Length, input.Locked.Length })
                Native.CheckLength(length, count, nameof(input), isOptional: true);
            fixed (void* indices = input.Indices, positions = input.Positions, normals = input.Normals,
                attributes = input.Attributes, foliage = input.Foliage, locked = input.Locked)
            {
                var given = new vista_chain_input
                {
                    size = (uint)sizeof(vista_chain_input), vertex_count = (uint)count, index_count = (uint)input.Indices.Length,
                    indices = (uint*)indices, positions = (float*)positions, normals = (float*)normals,
                    attributes = attributes, attribute_size = (uint)(input.Attributes.Length / Math.Max(count, 1)),
                    foliage = (byte*)foliage, locked = (byte*)locked, levels = (uint)input.Levels,
                    ratio = input.Ratio, max_error = input.MaxError, threads = checked((uint)input.Threads),
                };
                return Build(&given);
            }
        }

        static byte[] Build(vista_chain_input* input)
        {
            using Scratch scratch = Scratch.Begin();
            UIntPtr capacity = Native.vista_chain_bound(input), size;
            byte* room = Scratch.Room<byte>(checked((int)capacity));
            vista_error error;
            Native.Check(Native.vista_chain_build(input, room, capacity, &size, &error), &error);
            return Native.Span<byte>(room, (ulong)size).ToArray();
        }

        /// <summary>0 if the bytes are not a chain.</summary>
        public static int LevelCount(byte[] chain)
        {
            fixed (byte* bytes = chain) return (int)Native.vista_chain_level_count(bytes, (UIntPtr)chain.Length);
        }

        public static ChainLevel Level(byte[] chain, int index)
        {
            var level = new vista_chain_level { size = (uint)sizeof(vista_chain_level) };
            vista_error error;
            fixed (byte* bytes = chain)
            {
                Native.Check(Native.vista_chain_parse(bytes, (UIntPtr)chain.Length, (uint)index, &level, &error), &error);
                return new ChainLevel(&level);
            }
        }

        public static ulong Hash(byte[] chain)
        {
            fixed (byte* bytes = chain) return Native.vista_chain_hash(bytes, (UIntPtr)chain.Length);
        }
    }
}
