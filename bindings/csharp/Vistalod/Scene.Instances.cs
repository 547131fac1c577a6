// Finding and hiding instances, and holding parts of the world in memory. See docs/paging.md.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed unsafe partial class Scene
    {
        struct Room
        {
            public InstanceData* Next, End;
        }

        static readonly IntPtr collectInstance = Callbacks.PointerTo<Adapters.Item>(CollectInstance);

        /// <summary>Returns how many instances in memory reach that near, and writes as many as fit.</summary>
        public int InstancesWithin(Double3 center, double radius, Span<InstanceData> instances)
        {
            fixed (InstanceData* first = instances)
            {
                var room = new Room { Next = first, End = first + instances.Length };
                return (int)Native.vista_instances_within(Handle, &center, radius, collectInstance, &room);
            }
        }

        [MonoPInvokeCallback(typeof(Adapters.Item))]
        static void CollectInstance(void* user, void* instance)
        {
            var room = (Room*)user;
            if (room->Next < room->End) *room->Next++ = *(InstanceData*)instance;
        }

        /// <summary>One that is in memory, even if it is hidden.</summary>
        public bool TryFindInstance(ulong id, out InstanceData instance)
        {
            var found = new vista_instance { size = (uint)sizeof(vista_instance) };
            bool exists = Native.vista_instance_find(Handle, id, &found) != 0;
            instance = new InstanceData { value = found };
            return exists;
        }

        /// <summary>As <see cref="Lod.Examine"/>, for an instance that is in memory.</summary>
        public Explanation ExamineInstance(ulong id)
        {
            vista_error error;
            vista_explanation* why = Native.vista_instance_explain(Handle, id, &error);
            return why != null ? new Explanation { p = why } : throw Native.Failure(&error);
        }

        /// <summary>An instance or building stays hidden through paging and reloads.</summary>
        public void Hide(ulong id, bool hidden = true) => Hide(new ReadOnlySpan<ulong>(&id, 1), hidden);

        public void Hide(ReadOnlySpan<ulong> ids, bool hidden = true)
        {
            vista_error error;
            fixed (ulong* first = ids)
                Native.Check(Native.vista_scene_hide_ids(Handle, first, (UIntPtr)ids.Length, Native.Flag(hidden), &error), &error);
        }

        public void HideSet(string set, bool hidden = true)
        {
            using Scratch scratch = Scratch.Begin();
            vista_error error;
            Native.Check(Native.vista_scene_hide_set(Handle, Scratch.Required(set, nameof(set)), Native.Flag(hidden), &error), &error);
        }

        public bool HidesSet(string set)
        {
            using Scratch scratch = Scratch.Begin();
            return Native.vista_scene_hides_set(Handle, Scratch.Required(set, nameof(set))) != 0;
        }

        /// <summary>Returns how many ids are hidden, and writes them, rising, if they all fit.</summary>
        public int HiddenIds(Span<ulong> ids)
        {
            fixed (ulong* first = ids) return (int)Native.vista_scene_hidden_ids(Handle, first, (UIntPtr)ids.Length);
        }

        // Leases

        /// <summary>Holds an area in memory with no camera, for physics or a teleport.</summary>
        public Lease TakeLease(Double3 center, double radius, double maxError = 0) =>
            TakeLease(new LeaseDefinition { Center = center, Radius = radius, MaxError = maxError });

        public Lease TakeLease(LeaseDefinition definition)
        {
            using Scratch scratch = Scratch.Begin();
            vista_lease_def given = definition.ToNative();
            Lease lease;
            vista_error error;
            Native.Check(Native.vista_lease_take(Handle, &given, &lease, &error), &error);
            return lease;
        }

        public void MoveLease(Lease lease, Double3 center)
        {
            vista_error error;
            Native.Check(Native.vista_lease_move(Handle, lease, &center, &error), &error);
        }

        public void ReleaseLease(Lease lease)
        {
            vista_error error;
            Native.Check(Native.vista_lease_release(Handle, lease, &error), &error);
        }

        public LeaseState ReadLease(Lease lease)
        {
            var state = new LeaseState { p = Native.vista_lease_read(Handle, lease) };
            return state.p != null ? state : throw new VistaException(Status.NotFound, "the lease has ended");
        }
    }
}
