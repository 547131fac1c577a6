// Draws ground materials, water and octahedral impostors, as docs/ground.md describes.
import * as THREE from "three";
import type { SceneNode } from "../../node.js";
import type { Draw } from "../../three/draw.js";
import type { Shape } from "../../three/geometry.js";
import { adapt } from "../../three/shader.js";
import type { Stage, StageShading } from "../../three/stage.js";
import type { VistaWorld } from "../../three/world.js";
import type { MaterialInfo } from "../../world.js";
import type { FullCore } from "../core.js";
import type { Ground, Palette } from "../ground.js";
import { GROUND, IMPOSTOR, splice, type Splice, WATER } from "./shading-shader.js";
import { arrayOf } from "./strips.js";

const [GROUND_SHADING, WATER_SHADING, OCTAHEDRAL_SHADING] = [1, 2, 3];
const NO_LAYER = 255;
const MAX_LAYERS = 32;

type Uniforms = Record<string, THREE.IUniform>;

/** Without one, a world is drawn whole but plain. It keeps any material that a hook has given. */
export class Shading implements StageShading {
  /** What lakes and rivers mirror. */
  readonly sky = new THREE.Color(0.36, 0.5, 0.74);
  readonly #seconds = { value: 0 };
  readonly #stage: Stage;
  readonly #ground: Ground;
  readonly #uniforms = new WeakMap<THREE.Material, Uniforms>();
  readonly #casters = new WeakMap<THREE.Material, THREE.Material>();

  /** Make it before the world's first update. `core` is the one that the world was opened with. */
  constructor(
    private readonly world: VistaWorld,
    core: FullCore,
  ) {
    this.#ground = core.ground;
    this.#stage = world.stage;
    world.stage.shading = this;
    world.scene.set("impostors.octahedral", true);
  }

  /** Ripples move with it. */
  set seconds(now: number) {
    this.#seconds.value = now % 3600;
  }

  /** Splices the code in the first time, and after that only sets the values. */
  #shade(material: THREE.Material, how: Splice, values: Record<string, unknown>): THREE.Material {
    let uniforms = this.#uniforms.get(material);
    if (!uniforms) {
      uniforms = { vistaSeconds: this.#seconds };
      for (const name of Object.keys(values)) uniforms[name] = { value: null };
      this.#uniforms.set(material, uniforms);
      splice(material, how, uniforms);
    }
    for (const [name, value] of Object.entries(values))
      (uniforms[name] as THREE.IUniform).value = value;
    return material;
  }

  #texture(index: number | undefined): THREE.Texture | null {
    return index === undefined ? null : this.#stage.textures.get(this.world.scene.texture(index));
  }

  #frameValues(node: SceneNode): Record<string, unknown> {
    const { place, inTile } = this.#ground.frame(node);
    return { vistaToPattern: place, vistaToWeights: inTile };
  }

  #groundValues(node: SceneNode, palette: Palette, weights: THREE.Texture | null) {
    const [albedos, surfaces] = [this.#texture(palette.albedos), this.#texture(palette.surfaces)];
    if (!albedos || !surfaces) return undefined;
    const layers = new Float32Array(4 * MAX_LAYERS);
    layers.set(palette.uniforms);
    const texels = (weights?.image as { width: number } | undefined)?.width;
    return {
      vista_albedos: arrayOf(albedos),
      vista_surfaces: arrayOf(surfaces),
      vista_layers: layers,
      vista_weights_map: weights,
      vista_weights_spacing: texels
        ? (palette.bucketSize * 2 ** node.tile.level) / (texels - 1)
        : 0,
      ...this.#frameValues(node),
    };
  }

  #shadeImpostor(material: THREE.Material, source: MaterialInfo, isCaster: boolean): void {
    this.#shade(material, IMPOSTOR, {
      vistaColors: this.#texture(source.maps.baseColor?.texture),
      vistaNormals: this.#texture(source.maps.normal?.texture),
      vistaViews: source.shadingValue,
      vistaIsCaster: isCaster,
    });
  }

  #impostor(draw: Draw, material: THREE.Material, source: MaterialInfo): THREE.Material {
    this.#shadeImpostor(material, source, false);
    if (!draw.castShadow) return material;
    let caster = this.#casters.get(material);
    if (!caster) {
      const made = (caster = new THREE.MeshDepthMaterial());
      adapt(made, "INSTANCES", this.#stage.slots);
      this.#casters.set(material, made);
      material.shadowSide = THREE.DoubleSide;
      material.addEventListener("dispose", () => {
        made.dispose();
      });
    }
    this.#shadeImpostor(caster, source, true);
    draw.customDepthMaterial = caster;
    return material;
  }

  /** @internal */
  material(
    draw: Draw,
    node: SceneNode,
    shape: Shape,
    index: number | undefined,
    rasters: SceneNode[] = [],
  ): THREE.Material | undefined {
    const source = index === undefined ? undefined : this.world.scene.world?.materials[index];
    const { materials } = this.#stage;
    if (source?.shading === OCTAHEDRAL_SHADING)
      return this.#impostor(draw, materials.get(node, shape, index), source);
    if (draw.castShadow) return undefined;
    if (source?.shading === WATER_SHADING)
      return this.#shade(materials.get(node, shape, index, undefined, node), WATER, {
        ...this.#frameValues(node),
        vistaSky: this.sky,
      });
    if (source ? source.shading !== GROUND_SHADING : rasters.length < 2) return undefined;
    return this.#groundMaterial(draw, node, shape, index, rasters);
  }

  #groundMaterial(
    draw: Draw,
    node: SceneNode,
    shape: Shape,
    index: number | undefined,
    rasters: SceneNode[],
  ): THREE.Material | undefined {
    const { world } = this.world.scene;
    const palette = this.#ground.palette(node);
    const weights = this.#stage.textures.get(
      rasters.find(({ source }) => source === palette?.weights),
    );
    const imagery = rasters.find(({ source = -1 }) => world?.rasters[source] === "imagery");
    const values = palette && this.#groundValues(node, palette, weights);
    const { normal } = shape.attributes;
    if (
      !values ||
      !(normal instanceof THREE.InterleavedBufferAttribute) ||
      (index === undefined && !(weights && imagery))
    )
      return undefined;
    if (!draw.geometry.hasAttribute("vistaDepth"))
      draw.geometry.setAttribute(
        "vistaDepth",
        new THREE.InterleavedBufferAttribute(normal.data, 1, 3, true),
      );
    const layer = index === undefined ? NO_LAYER : world?.materials[index]?.shadingValue;
    return this.#shade(this.#stage.materials.get(node, shape, index, imagery, node), GROUND, {
      ...values,
      vistaLayer: layer,
    });
  }
}
