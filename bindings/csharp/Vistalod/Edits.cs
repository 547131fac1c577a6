using System;
using System.Collections.Generic;
using Vistalod.Layouts;

namespace Vistalod
{
    /// <summary>Changes a flat world while it runs. docs/edits.md shows it in use.</summary>
    public sealed unsafe class Edits
    {
        static readonly IntPtr collect = Callbacks.PointerTo<Adapters.Item>(Collect);

        readonly Scene scene;

        internal Edits(Scene scene) { this.scene = scene; }

        /// <summary>Places one of the world's models, and returns the instance's id.</summary>
        public ulong Add(InstanceDefinition definition)
        {
            using Scratch scratch = Scratch.Begin();
            vista_instance_def given = definition.ToNative();
            ulong id;
            vista_error error;
            Native.Check(Native.vista_edit_add(scene.Handle, &given, &id, &error), &error);
            return id;
        }

        /// <summary>Takes an instance that is in memory, or that was ever added or moved. Null keeps what it
        /// has.</summary>
        public void Move(ulong id, Double3 position, Float4? rotation = null, Float3? scale = null)
        {
            Float4 turn = rotation ?? default;
            Float3 size = scale ?? default;
            vista_error error;
            Native.Check(Native.vista_edit_move(scene.Handle, id, &position, rotation.HasValue ? &turn : null, scale.HasValue ? &size : null, &error), &error);
        }

        /// <summary>Takes a building too.</summary>
        public void Remove(ulong id)
        {
            vista_error error;
            Native.Check(Native.vista_edit_remove(scene.Handle, id, &error), &error);
        }

        /// <summary>Raises the middle of a disc, or lowers it, and less and less towards the rim.</summary>
        public void RaiseGround(Double3 center, double radius, double height)
        {
            vista_error error;
            Native.Check(Native.vista_edit_raise(scene.Handle, &center, radius, height, &error), &error);
        }

        public void CutHole(Double3 center, double radius)
        {
            vista_error error;
            Native.Check(Native.vista_edit_hole(scene.Handle, &center, radius, &error), &error);
        }

        public void FillHole(Double3 center, double radius)
        {
            vista_error error;
            Native.Check(Native.vista_edit_fill(scene.Handle, &center, radius, &error), &error);
        }

        /// <summary>Whether the last update had all edits so far.</summary>
        public bool AreShown => Native.vista_edits_are_shown(scene.Handle) != 0;

        /// <summary>Names all that has been edited and hidden so far. The beginning is 0.</summary>
        public ulong Moment => Native.vista_edits_moment(scene.Handle);

        /// <summary>The changes since a moment. They last until the next update, or the next such call.</summary>
        public ReadOnlySpan<byte> Take(ulong since = 0)
        {
            void* bytes;
            UIntPtr size;
            vista_error error;
            Native.Check(Native.vista_edits_take(scene.Handle, since, &bytes, &size, &error), &error);
            return Native.Span<byte>(bytes, (ulong)size);
        }

        /// <summary>Makes those changes, after the scene's own.</summary>
        public void Apply(ReadOnlySpan<byte> changes)
        {
            vista_error error;
            fixed (byte* bytes = changes)
                Native.Check(Native.vista_edits_apply(scene.Handle, bytes, (UIntPtr)changes.Length, &error), &error);
        }

        /// <summary>Puts them in place of all edits and all that is hidden. With an empty span there are
        /// none.</summary>
        public void Replace(ReadOnlySpan<byte> changes)
        {
            vista_error error;
            fixed (byte* bytes = changes)
                Native.Check(Native.vista_edits_replace(scene.Handle, bytes, (UIntPtr)changes.Length, &error), &error);
        }

        public void Save(string path)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_edits_save(scene.Handle, Scratch.Required(path, nameof(path)), &error), &error);
        }

        public void Load(string path)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_edits_load(scene.Handle, Scratch.Required(path, nameof(path)), &error), &error);
        }

        /// <summary>The edits, in a box or anywhere, that the world on show gives nothing to act on.</summary>
        public List<StaleEdit> Review(Box? within = null)
        {
            var found = new List<StaleEdit>();
            using var visit = new Callbacks();
            Box box = within ?? default;
            vista_error error;
            Native.Check(Native.vista_edits_review(scene.Handle, within.HasValue ? &box : null, collect, visit.Add(found), &error), &error);
            return found;
        }

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void Collect(void* user, void* edit) =>
            Callbacks.Target<List<StaleEdit>>(user).Add(new StaleEdit((vista_stale_edit*)edit));

        public EditStats Stats
        {
            get
            {
                var stats = new vista_edit_stats { size = (uint)sizeof(vista_edit_stats) };
                Native.vista_edits_read_stats(scene.Handle, &stats);
                return new EditStats { value = stats };
            }
        }
    }
}
