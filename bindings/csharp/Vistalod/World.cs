// What a world holds, copied once when it is first asked for.
using Vistalod.Layouts;

namespace Vistalod
{
    public sealed class World
    {
        public ulong ContentHash, InstanceCount;
        public Box Bounds;
        /// <summary>Positions are Earth-centred.</summary>
        public bool Geodetic;
        /// <summary>One to a line. Show them with the world.</summary>
        public string Credits;
        public string[] Layers, Sets, Rasters;
        public Model[] Models;
        public Material[] Materials;

        internal static unsafe World Copy(vista_world* p)
        {
            if (p == null) return null;
            var world = new World
            {
                ContentHash = p->content_hash,
                InstanceCount = p->instance_count,
                Bounds = p->bounds,
                Geodetic = p->geodetic != 0,
                Credits = Texts.Read(p->credits),
                Layers = Texts.Read(p->layers, p->layer_count),
                Sets = Texts.Read(p->sets, p->set_count),
                Rasters = Texts.Read(p->rasters, p->raster_count),
                Models = new Model[p->model_count],
                Materials = new Material[p->material_count],
            };
            for (int i = 0; i < p->model_count; i++) world.Models[i] = new Model(p->models[i]);
            for (int i = 0; i < p->material_count; i++) world.Materials[i] = new Material(p->materials[i]);
            return world;
        }
    }

    public sealed class Model
    {
        public readonly string Name, Category;
        public readonly Box Bounds;
        public readonly int LevelCount;

        internal unsafe Model(vista_model* p)
        {
            Name = Texts.Read(p->name);
            Category = Texts.Read(p->category);
            Bounds = p->bounds;
            LevelCount = (int)p->level_count;
        }
    }

    public enum AlphaMode { Opaque, Mask, Blend }

    /// <summary>One texture slot of a material.</summary>
    public unsafe struct Map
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

    /// <summary>A glTF metallic-roughness material. Colours are linear.</summary>
    public sealed class Material
    {
        public readonly string Name, Extras;
        public readonly Float4 BaseColor;
        public readonly Float3 Emissive;
        public readonly float Metallic, Roughness, AlphaCutoff;
        public readonly AlphaMode AlphaMode;
        public readonly bool DoubleSided, Unlit;
        public readonly Map BaseColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap;

        internal unsafe Material(vista_material* p)
        {
            Name = Texts.Read(p->name);
            Extras = Texts.Read(p->extras);
            BaseColor = p->base_color;
            Emissive = p->emissive;
            Metallic = p->metallic;
            Roughness = p->roughness;
            AlphaCutoff = p->alpha_cutoff;
            AlphaMode = p->alpha_mode;
            DoubleSided = p->double_sided != 0;
            Unlit = p->unlit != 0;
            BaseColorMap = p->maps[0];
            MetallicRoughnessMap = p->maps[1];
            NormalMap = p->maps[2];
            OcclusionMap = p->maps[3];
            EmissiveMap = p->maps[4];
        }
    }
}
