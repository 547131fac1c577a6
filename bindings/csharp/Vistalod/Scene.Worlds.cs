// The world, its add-ons, and places on it. docs/add-ons.md says how worlds lie over one another.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed unsafe partial class Scene
    {
        /// <summary>A copy, which is made anew when the world changes. Null if the scene has none.</summary>
        public World World
        {
            get
            {
                vista_world* shown = Native.vista_scene_world(Handle);
                return shown == null ? null : world ??= new World(shown);
            }
        }

        /// <summary>Moves to another world, or a newer version. Only what differs is loaded.</summary>
        public void Reload(string path)
        {
            using Scratch scratch = Scratch.Begin();
            world = null;
            vista_error error;
            Native.Check(Native.vista_scene_reload(Handle, Scratch.Required(path, nameof(path)), null, &error), &error);
        }

        /// <summary>The same from a source of yours, whose manifest is the blob that the content hash names, as it is
        /// stored. On success the source is the scene's to dispose of.</summary>
        public void SetWorld(ReadOnlySpan<byte> storedManifest, ISource source)
        {
            using Scratch scratch = Scratch.Begin();
            world = null;
            vista_source* given = Adapters.Of(source, callbacks);
            vista_error error;
            fixed (byte* bytes = storedManifest)
                Native.Check(Native.vista_scene_set_stored_world(Handle, bytes, (UIntPtr)storedManifest.Length, given, &error), &error);
        }

        /// <summary>Or from a manifest that is decoded.</summary>
        public void SetWorld(ReadOnlySpan<byte> manifest, ulong contentHash, ISource source, Config config = null)
        {
            vista_world_def given = Describe(manifest, contentHash, source, config);
            vista_error error;
            Native.Check(Native.vista_scene_set_world(Handle, &given, &error), &error);
        }

        /// <summary>Lays a world over the scene's own.</summary>
        public Mount Mount(string path, MountDefinition definition = default)
        {
            using Scratch scratch = Scratch.Begin();
            world = null;
            vista_mount_def place = definition.ToNative();
            Mount mount;
            vista_error error;
            Native.Check(Native.vista_scene_mount(Handle, Scratch.Required(path, nameof(path)), &place, &mount, &error), &error);
            return mount;
        }

        public Mount Mount(ReadOnlySpan<byte> storedManifest, ISource source, MountDefinition definition = default)
        {
            using Scratch scratch = Scratch.Begin();
            world = null;
            vista_mount_def place = definition.ToNative();
            vista_source* given = Adapters.Of(source, callbacks);
            var size = (UIntPtr)storedManifest.Length;
            Mount mount;
            vista_error error;
            fixed (byte* bytes = storedManifest)
                Native.Check(Native.vista_scene_mount_stored_world(Handle, bytes, size, given, &place, &mount, &error), &error);
            return mount;
        }

        public Mount Mount(ReadOnlySpan<byte> manifest, ulong contentHash, ISource source, MountDefinition definition = default)
        {
            using Scratch scratch = Scratch.Begin();
            vista_world_def given = Describe(manifest, contentHash, source, null);
            vista_mount_def place = definition.ToNative();
            Mount mount;
            vista_error error;
            Native.Check(Native.vista_scene_mount_world(Handle, &given, &place, &mount, &error), &error);
            return mount;
        }

        vista_world_def Describe(ReadOnlySpan<byte> manifest, ulong contentHash, ISource source, Config config)
        {
            world = null;
            return new vista_world_def
            {
                size = (uint)sizeof(vista_world_def),
                manifest = Scratch.CopyAll(manifest),
                manifest_size = (UIntPtr)manifest.Length,
                content_hash = contentHash,
                config = config?.Handle ?? IntPtr.Zero,
                source = Adapters.Of(source, callbacks),
            };
        }

        /// <summary>It leaves in a later frame that says <see cref="Frame.WorldChanged"/>.</summary>
        public void Unmount(Mount mount)
        {
            world = null;
            vista_error error;
            Native.Check(Native.vista_scene_unmount(Handle, mount, &error), &error);
        }

        /// <summary>False once it has left.</summary>
        public bool TryReadMount(Mount mount, out MountState state)
        {
            var found = new vista_mount_state { size = (uint)sizeof(vista_mount_state) };
            bool exists = Native.vista_mount_read(Handle, mount, &found) != 0;
            state = new MountState { value = found };
            return exists;
        }

        /// <summary>Lists them, the scene's own world first, and returns how many they are. The span needs room for
        /// <see cref="Constants.MaxMounts"/>.</summary>
        public int ListMounts(Span<Mount> mounts)
        {
            Native.CheckLength(mounts.Length, Constants.MaxMounts, nameof(mounts));
            fixed (Mount* first = mounts) return (int)Native.vista_scene_mounts(Handle, first);
        }

        public Mount MountOf(Node node) => Native.vista_node_mount(Handle, Native.Need(node.p, "node"));

        // Places, as longitude, latitude and height

        /// <summary>False if the world is not georeferenced, or the place is not on its side of the Earth.</summary>
        public bool TryFromLonLat(Double3 place, out Double3 position)
        {
            position = default;
            fixed (Double3* to = &position) return Native.vista_world_from_lonlat(Native.vista_scene_world(Handle), &place, to) != 0;
        }

        public bool TryToLonLat(Double3 position, out Double3 place)
        {
            place = default;
            fixed (Double3* to = &place) return Native.vista_world_to_lonlat(Native.vista_scene_world(Handle), &position, to) != 0;
        }

        /// <summary>Returns how many it converted. The others become NaN.</summary>
        public int FromLonLat(ReadOnlySpan<Double3> places, Span<Double3> positions)
        {
            Native.CheckLength(positions.Length, places.Length, nameof(positions));
            vista_world* shown = Native.vista_scene_world(Handle);
            fixed (void* given = places, to = positions)
                return (int)Native.vista_world_from_lonlat_many(shown, (double*)given, (UIntPtr)places.Length, (double*)to);
        }

        public int ToLonLat(ReadOnlySpan<Double3> positions, Span<Double3> places)
        {
            Native.CheckLength(places.Length, positions.Length, nameof(places));
            vista_world* shown = Native.vista_scene_world(Handle);
            fixed (void* given = positions, to = places)
                return (int)Native.vista_world_to_lonlat_many(shown, (double*)given, (UIntPtr)positions.Length, (double*)to);
        }

        /// <summary>What the heights of the world's places count from.</summary>
        public Heights Heights => Native.vista_world_heights(Native.vista_scene_world(Handle));

        /// <summary>False if the world's heights are unknown, or the place is far from all that it has.</summary>
        public bool TryConvertHeight(Double3 place, Heights from, Heights to, out double height)
        {
            height = 0;
            fixed (double* made = &height) return Native.vista_world_convert_height(Native.vista_scene_world(Handle), &place, from, to, made) != 0;
        }

        /// <summary>The quaternion that stands things upright there.</summary>
        public Double4 Upright(Double3 position)
        {
            Double4 rotation;
            Native.vista_world_frame(Native.vista_scene_world(Handle), &position, &rotation);
            return rotation;
        }
    }

    /// <summary>FlightGear's buckets.</summary>
    public static unsafe class Buckets
    {
        /// <summary>-1 if there is no such place.</summary>
        public static int IndexOf(double longitude, double latitude) => unchecked((int)Native.vista_bucket_index(longitude, latitude));

        /// <summary>West, south, east and north.</summary>
        public static bool TryGetArea(int index, out Double4 area)
        {
            area = default;
            fixed (Double4* to = &area) return Native.vista_bucket_area(unchecked((uint)index), to) != 0;
        }
    }
}
