using System;
using System.Collections.Generic;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Reads the blobs and properties of a world file or a bundle, on one thread at a time. A span
    /// lasts until its next call.</summary>
    public sealed unsafe class Reader : IDisposable
    {
        readonly Callbacks callbacks = new Callbacks();
        IntPtr handle;

        public Reader(string path, SceneOptions options = null)
        {
            using Scratch scratch = Scratch.Begin();
            byte* name = Scratch.Required(path, nameof(path));
            vista_scene_options given = (options ?? new SceneOptions()).ToNative(callbacks);
            vista_error error;
            handle = Native.vista_reader_open_with(name, &given, &error);
            if (handle != IntPtr.Zero) return;
            callbacks.Dispose();
            callbacks.Rethrow();
            throw Native.Failure(&error);
        }

        IntPtr Handle => Native.Open(handle, nameof(Reader));

        public void Dispose()
        {
            if (handle != IntPtr.Zero) Native.vista_reader_close(handle);
            handle = IntPtr.Zero;
            callbacks.Dispose();
        }

        /// <summary>It names the manifest.</summary>
        public ulong ContentHash => Native.vista_reader_content_hash(Handle);

        /// <summary>The name of every blob, the manifest's first.</summary>
        public ulong[] Hashes()
        {
            ulong* hashes;
            UIntPtr count;
            vista_error error;
            Native.Check(Native.vista_reader_hashes(Handle, &hashes, &count, &error), &error);
            return Native.Span<ulong>(hashes, (ulong)count).ToArray();
        }

        /// <summary>As it is stored.</summary>
        public ReadOnlySpan<byte> Blob(ulong hash)
        {
            void* bytes;
            UIntPtr size;
            vista_error error;
            Native.Check(Native.vista_reader_blob(Handle, hash, &bytes, &size, &error), &error);
            return Native.Span<byte>(bytes, (ulong)size);
        }

        public ReadOnlySpan<byte> Decode(ulong hash)
        {
            void* bytes;
            UIntPtr size;
            vista_error error;
            Native.Check(Native.vista_reader_decode(Handle, hash, &bytes, &size, &error), &error);
            return Native.Span<byte>(bytes, (ulong)size);
        }

        /// <summary>The columns and extras that were kept of an instance or a building, as a JSON object.</summary>
        public string Properties(ulong id)
        {
            byte* json;
            vista_error error;
            Native.Check(Native.vista_reader_properties(Handle, id, &json, &error), &error);
            return Texts.Read(json);
        }
    }

    public static unsafe class WorldFile
    {
        /// <summary>As <see cref="Reader.Properties"/>, for one id.</summary>
        public static string ReadProperties(string path, ulong id)
        {
            using Scratch scratch = Scratch.Begin();
            byte* json;
            vista_error error;
            Native.Check(Native.vista_properties_read(Scratch.Required(path, nameof(path)), id, &json, &error), &error);
            try { return Texts.Read(json); }
            finally { Native.vista_properties_free(json); }
        }

        /// <summary>The id of the row that had <paramref name="ownId"/> in its id column.</summary>
        public static ulong IdInSet(string set, string ownId)
        {
            using Scratch scratch = Scratch.Begin();
            return Native.vista_id_in_set(Scratch.Required(set, nameof(set)), Scratch.Required(ownId, nameof(ownId)));
        }

        /// <summary>Adds a layer of your own, or replaces the one of that name. No tiles remove it.</summary>
        public static void PutLayer(string path, string name, IReadOnlyDictionary<TileKey, byte[]> tiles, double range = 0)
        {
            using Scratch scratch = Scratch.Begin();
            int count = tiles.Count;
            var layer = new vista_layer_def
            {
                size = (uint)sizeof(vista_layer_def), name = Scratch.Text(name), range = range,
                keys = Scratch.Room<TileKey>(count), data = (void**)Scratch.Room<IntPtr>(count), sizes = Scratch.Room<UIntPtr>(count),
            };
            foreach (KeyValuePair<TileKey, byte[]> tile in tiles)
            {
                int at = Native.Index((int)layer.tile_count++, count);
                layer.keys[at] = tile.Key;
                layer.data[at] = Scratch.CopyAll<byte>(tile.Value);
                layer.sizes[at] = (UIntPtr)tile.Value.Length;
            }
            vista_error error;
            Native.Check(Native.vista_world_put_layer(Scratch.Required(path, nameof(path)), &layer, &error), &error);
        }
    }
}
