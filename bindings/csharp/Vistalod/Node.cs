// What a renderer uploads. include/vistalod/content.h explains the fields.
using System;
using Vistalod.Layouts;

namespace Vistalod
{
    public enum NodeKind { Mesh, Texture, Instances, Data }

    public struct TileKey
    {
        public int Level, X, Z;
    }

    /// <summary>It lasts from the update that loads it to the end of the frame that unloads it.</summary>
    public unsafe struct Node
    {
        public const int ImpostorLevel = Lod.MaxLevels;

        internal vista_node* p;

        /// <summary>Small, and unique among the nodes in memory: an index for a table of your own.</summary>
        public int Index => (int)p->index;
        public NodeKind Kind => p->kind;
        public MeshData Mesh => new MeshData { p = Of(NodeKind.Mesh)->mesh };
        public TextureData Texture => new TextureData { p = Of(NodeKind.Texture)->texture };
        public ReadOnlySpan<byte> Data => Native.Span<byte>(p->data, (ulong)p->data_size);
        public string Layer => Texts.Read(p->layer);
        public TileKey Tile => p->tile;
        public Double3 Origin => p->origin;
        /// <summary>Only on a globe is a tile turned.</summary>
        public Double4 Rotation => p->rotation;
        /// <summary>Which model, texture or raster; else -1.</summary>
        public int Source => unchecked((int)p->source);
        public int Level => (int)p->level;
        public ulong Bytes => p->bytes;

        vista_node* Of(NodeKind kind)
        {
            if (Kind != kind) throw new InvalidOperationException($"the node is of the kind {Kind}");
            return p;
        }
    }

    public struct Part
    {
        public int FirstIndex, IndexCount;
        /// <summary>Among <see cref="World.Materials"/>; -1 on terrain.</summary>
        public int Material;
        public float TextureSpan;
    }

    /// <summary>Triangles, counter-clockwise from the front. An attribute that it lacks is empty.</summary>
    public unsafe struct MeshData
    {
        internal vista_mesh* p;

        public int VertexCount => (int)p->vertex_count;
        /// <summary>x, y, z and one unused. In metres: offset + scale * value.</summary>
        public ReadOnlySpan<ushort> Positions => Native.Span<ushort>(p->positions, 4ul * p->vertex_count);
        public Float3 Offset => p->offset;
        public Float3 Scale => p->scale;
        /// <summary>x, y, z and one unused; 127 is 1.</summary>
        public ReadOnlySpan<sbyte> Normals => Native.Span<sbyte>(p->normals, 4ul * p->vertex_count);
        public ReadOnlySpan<sbyte> Tangents => Native.Span<sbyte>(p->tangents, 4ul * p->vertex_count);
        public ReadOnlySpan<float> Uvs => Native.Span<float>(p->uvs, 2ul * p->vertex_count);
        public ReadOnlySpan<float> SecondUvs => Native.Span<float>(p->uvs1, 2ul * p->vertex_count);
        public ReadOnlySpan<byte> Colors => Native.Span<byte>(p->colors, 4ul * p->vertex_count);
        /// <summary>For draped images: u = X + Y * x and v = Z + W * z, of <see cref="Positions"/>.</summary>
        public Float4 Drape => p->drape;
        /// <summary>This or <see cref="Indices32"/> is empty.</summary>
        public ReadOnlySpan<ushort> Indices16 => Native.Span<ushort>(p->indices, p->index_size == 2 ? p->index_count : 0);
        public ReadOnlySpan<uint> Indices32 => Native.Span<uint>(p->indices, p->index_size == 4 ? p->index_count : 0);
        /// <summary>Indices past it are skirts: draw them, but leave them out of collision.</summary>
        public int SurfaceIndexCount => (int)p->surface_index_count;
        public ReadOnlySpan<Part> Parts => Native.Span<Part>(p->parts, p->part_count);

        /// <summary>In metres.</summary>
        public Float3 Position(int vertex)
        {
            ReadOnlySpan<ushort> at = Positions.Slice(4 * vertex, 3);
            return new Float3(Offset.X + Scale.X * at[0], Offset.Y + Scale.Y * at[1], Offset.Z + Scale.Z * at[2]);
        }
    }

    public enum TextureFormat { Rgba8, Ktx2, Dds, Bc1, Bc2, Bc3, Bc4, Bc5, Bc7, Etc2Rgb, Etc2Rgba, EacRg }

    public unsafe struct TextureData
    {
        internal vista_texture* p;

        public int Width => (int)p->width;
        public int Height => (int)p->height;
        public TextureFormat Format => p->format;
        public bool Srgb => p->srgb != 0;
        public int MipCount => (int)Native.vista_texture_mip_count(p);
        /// <summary>The bytes of one mip, counted from 0.</summary>
        public int MipSize(int mip) => (int)Native.vista_texture_mip_size(p, (uint)mip);
        /// <summary>The mips end to end, in rows from the top; or a whole KTX2 or DDS file.</summary>
        public ReadOnlySpan<byte> Data => Native.Span<byte>(p->data, (ulong)p->data_size);
    }
}
