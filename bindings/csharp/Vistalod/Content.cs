// What a renderer uploads, beyond what Types.cs has. include/vistalod/content.h explains the fields.
// A result that is one pointer lets the library's lists of pointers be spans of it.
using System;

namespace Vistalod
{
    /// <summary>Where one instance stands, for a GPU buffer.</summary>
    public struct Slot
    {
        public Float3 Offset, Scale;
        /// <summary>32767 is 1.</summary>
        public short RotationX, RotationY, RotationZ, RotationW;
        public Cell Cell;
        public short Reserved;
    }

    public struct Part
    {
        public int FirstIndex, IndexCount;
        /// <summary>Among <see cref="World.Materials"/>; -1 on terrain.</summary>
        public int Material;
        public float TextureSpan;
    }

    /// <summary>One texture slot of a material.</summary>
    public struct Map
    {
        /// <summary>For <see cref="Scene.TryGetTexture"/>; -1 if the slot is empty.</summary>
        public int Texture;
        public int UvSet;
        /// <summary>OpenGL's numbers, as in glTF; 0 is any.</summary>
        public ushort WrapU, WrapV, MinFilter, MagFilter;
        public float Strength;
        /// <summary>u' = ToU · (u, v, 1), and likewise v'.</summary>
        public Float3 ToU, ToV;
    }

    public partial class Material
    {
        public Map BaseColorMap => Maps[(int)MapKind.BaseColor];
        public Map MetallicRoughnessMap => Maps[(int)MapKind.MetallicRoughness];
        public Map NormalMap => Maps[(int)MapKind.Normal];
        public Map OcclusionMap => Maps[(int)MapKind.Occlusion];
        public Map EmissiveMap => Maps[(int)MapKind.Emissive];
    }

    public unsafe partial struct Node
    {
        public const int ImpostorLevel = Constants.Impostor;

        /// <summary>Keeps a value of yours, such as a GPU handle, in <see cref="User"/>.</summary>
        public void SetUser(IntPtr user) => p->user = (void*)user;
    }

    public partial struct MeshData
    {
        /// <summary>In metres.</summary>
        public Float3 Position(int vertex)
        {
            ReadOnlySpan<ushort> at = Positions.Slice(4 * vertex, 3);
            return new Float3(Offset.X + Scale.X * at[0], Offset.Y + Scale.Y * at[1], Offset.Z + Scale.Z * at[2]);
        }
    }

    public unsafe partial struct TextureData
    {
        /// <summary>How many images <see cref="Data"/> holds end to end.</summary>
        public int MipCount => (int)Native.vista_texture_mip_count(Native.Need(p, "texture"));

        /// <summary>The bytes of one of them, counted from 0.</summary>
        public int MipSize(int mip) => (int)Native.vista_texture_mip_size(Native.Need(p, "texture"), (uint)mip);
    }
}
