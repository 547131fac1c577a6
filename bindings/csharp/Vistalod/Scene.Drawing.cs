// Views, nodes and draw lists. docs/integrating.md shows how a renderer uses them.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Sets one of 8 views for the coming updates.</summary>
        public void SetView(int index, View view)
        {
            using Scratch scratch = Scratch.Begin();
            vista_view given = view.ToNative();
            vista_error error;
            Native.Check(Native.vista_view_set(Handle, (uint)index, &given, &error), &error);
        }

        public void RemoveView(int index)
        {
            vista_error error;
            Native.Check(Native.vista_view_set(Handle, (uint)index, null, &error), &error);
        }

        /// <summary>From 0 to 1, and 1 exactly when all has arrived that is wanted and fits.</summary>
        public float Progress(int view = 0) => Native.vista_view_progress(Handle, (uint)view);

        public DrawList Draws(int view = 0) => new DrawList { p = Native.vista_scene_draws(Handle, (uint)view) };

        /// <summary>Writes 16 floats for each instance: a column-major matrix from model space to the list's
        /// origin.</summary>
        public void Matrices(DrawList list, Batch batch, Span<float> matrices)
        {
            Native.CheckLength(matrices.Length, checked(16 * batch.Count), nameof(matrices));
            fixed (float* first = matrices) Native.vista_batch_matrices(Handle, Native.Need(list.p, "list"), batch.p, first);
        }

        /// <summary>The slot that batches list a group by; -1 if its model is not the world's.</summary>
        public int DrawSlot(Group group) => unchecked((int)Native.vista_group_draw_slot(Handle, group));

        /// <summary>The node to bind for one of the world's textures, if one is in memory.</summary>
        public bool TryGetTexture(int texture, out Node node)
        {
            node = new Node { p = Native.vista_scene_texture(Handle, unchecked((uint)texture)) };
            return node.p != null;
        }

        /// <summary>The ground materials of the world that a node is of, if it has any.</summary>
        public bool TryGetPalette(Node node, out GroundPalette palette)
        {
            palette = new GroundPalette { p = Native.vista_node_palette(Handle, Native.Need(node.p, "node")) };
            return palette.p != null;
        }

        /// <summary>How positions in a tile's mesh give the places that the ground's shader code takes.</summary>
        public GroundFrame GroundFrameOf(Node node)
        {
            vista_ground_frame frame = new vista_ground_frame { size = (uint)sizeof(vista_ground_frame) };
            Native.vista_node_ground_frame(Handle, Native.Need(node.p, "node"), &frame);
            return new GroundFrame { value = frame };
        }

        /// <summary>Replaces your own occluders: four corners for each flat, convex quad.</summary>
        public void SetOccluders(ReadOnlySpan<Double3> corners)
        {
            if (corners.Length % 4 != 0) throw new ArgumentException("give four for each", nameof(corners));
            vista_error error;
            fixed (Double3* first = corners)
                Native.Check(Native.vista_scene_set_occluders(Handle, (double*)first, (UIntPtr)(corners.Length / 4), &error), &error);
        }

        /// <summary>The depth buffer that the view was culled with, in rows from the bottom; or nothing.</summary>
        public ReadOnlySpan<float> Depth(int view, out int width, out int height)
        {
            uint columns = 0, rows = 0;
            float* metres = Native.vista_view_depth(Handle, (uint)view, &columns, &rows);
            (width, height) = ((int)columns, (int)rows);
            return Native.Span<float>(metres, columns * rows);
        }

        /// <summary>For a renderer that culls on the GPU: the records that changed.</summary>
        public ClusterFrame ClusterFrame => new ClusterFrame { p = Native.vista_scene_cluster_frame(Handle) };

        /// <summary>False if the view's baked instances are in its draw list.</summary>
        public bool TryGetClusters(int view, out ClusterList list)
        {
            list = new ClusterList { p = Native.vista_scene_clusters(Handle, (uint)view) };
            return list.p != null;
        }

        // Nodes

        /// <summary>Those in memory, for a foreach.</summary>
        public NodeWalk Nodes => new NodeWalk { scene = this };

        /// <summary>With <see cref="SceneOptions.ConfirmUploads"/>: the node can now be drawn.</summary>
        public void Confirm(Node node) => Native.vista_node_confirm(Handle, Native.Need(node.p, "node"));

        /// <summary>Frees the scene's copy of what you uploaded. False for terrain, which it reads.</summary>
        public bool ReleaseData(Node node) => Native.vista_node_release_data(Handle, Native.Need(node.p, "node")) != 0;

        public PagingStats Stats
        {
            get
            {
                var stats = new vista_paging_stats { size = (uint)sizeof(vista_paging_stats) };
                Native.vista_paging_read_stats(Handle, &stats);
                return new PagingStats { value = stats };
            }
        }

        /// <summary>The share of the bytes of one of the world's layers, "models" or "textures".</summary>
        public ulong LayerBytes(string layer)
        {
            using Scratch scratch = Scratch.Begin();
            return Native.vista_paging_layer_bytes(Handle, Scratch.Text(layer));
        }

        /// <summary>Tries the failed blobs again at once.</summary>
        public void ResetFailures() => Native.vista_paging_reset_failures(Handle);

        public static string TextOf(Cause cause) => Texts.Read(Native.vista_cause_text(cause));
    }

    public unsafe struct NodeWalk
    {
        internal Scene scene;

        public Node Current { get; private set; }
        public NodeWalk GetEnumerator() => this;

        public bool MoveNext()
        {
            Current = new Node { p = Native.vista_node_next(scene.Handle, Current.p) };
            return Current.p != null;
        }
    }
}
