// Teaches any of three.js's mesh materials to place instances, fade and tint.
import { type Material, Vector4 } from "three";
import { ROW_TEXELS, type SlotTable } from "./slots.js";

/** Where a draw's tint comes from: its slots, its vertices, or nowhere. */
export type Placement = "INSTANCES" | "FEATURES" | "PLAIN";

/** The text of src/view/slots.glsl, which the build fills in. */
declare const SLOTS_GLSL: string;

const VARYINGS = /* glsl */ `flat varying float vistaFade;
flat varying vec4 vistaWash;
`;

// A slot is two and a half texels. A mirrored batch's object is mirrored too, so that three.js
// turns its faces; `vistaFlip` undoes that.
const VERTEX = /* glsl */ `attribute float vistaWeight;
uniform vec4 vistaLevelColor;
#ifdef VISTA_INSTANCES
attribute uint vistaSlot;
uniform highp usampler2D vistaSlots;
uniform vec3 vistaOriginCell;
uvec4 vistaTexel(uint i) { return texelFetch(vistaSlots, ivec2(i % ${String(ROW_TEXELS)}u, i / ${String(ROW_TEXELS)}u), 0); }
#elif defined(VISTA_FEATURES)
attribute float vistaTint;
#endif
void main() {
uint tint = 0u;
#ifdef VISTA_INSTANCES
uint at = vistaSlot * 5u / 2u;
uvec4 a = vistaTexel(at), b = vistaTexel(at + 1u), c = vistaTexel(at + 2u);
if ((vistaSlot & 1u) == 1u) { a = uvec4(a.zw, b.xy); b = uvec4(b.zw, c.xy); c.xy = c.zw; }
vista_slot vistaInstance = vista_read_slot(a, b, c.xy, ivec3(vistaOriginCell));
vec3 vistaFlip = vec3(vistaInstance.scale.x * vistaInstance.scale.y * vistaInstance.scale.z < 0. ? -1. : 1., 1., 1.);
tint = c.y >> 16;
#elif defined(VISTA_FEATURES)
tint = uint(vistaTint);
#endif
vistaFade = vistaWeight;
vistaWash = tint == 0u ? vistaLevelColor : vec4(pow(vec3(uvec3(tint >> 10, tint >> 5, tint) & 31u) / 31., vec3(2.2)), .85);
`;

const NORMAL = /* glsl */ `
#ifdef VISTA_INSTANCES
objectNormal = vistaFlip * vista_slot_normal(vistaInstance, objectNormal);
#ifdef USE_TANGENT
objectTangent = vistaFlip * vista_rotate(vistaInstance.rotation, objectTangent * vistaInstance.scale);
#endif
#endif
`;

const POSITION = /* glsl */ `#ifdef VISTA_INSTANCES
transformed = vistaFlip * vista_slot_vertex(vistaInstance, transformed);
#endif
`;

const FADE = /* glsl */ `void main() {
if (vista_fade_hides(vistaFade, vista_dither(gl_FragCoord.xy))) discard;
`;

// Mips that the scene did not make thin out cut-out leaves, so the smaller ones are made more opaque.
const SURFACE = /* glsl */ `diffuseColor.rgb = mix(diffuseColor.rgb, vistaWash.rgb, vistaWash.a);
#if defined(VISTA_PLAIN_MIPS) && defined(USE_ALPHATEST)
diffuseColor.a *= 1. + .25 * clamp(log2(length(fwidth(vMapUv) * vec2(textureSize(map, 0)))), 0., 4.);
#endif
`;

const MAIN = "void main() {";

/** Keeps whatever the material did to its shaders before. */
export function adapt(
  material: Material,
  placement: Placement,
  slots: SlotTable,
  levelColor = new Vector4(0, 0, 0, 0),
): void {
  const before = material.onBeforeCompile.bind(material);
  const key = material.customProgramCacheKey() + placement;
  const start = `#define VISTA_${placement}\n${SLOTS_GLSL}${VARYINGS}`;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    Object.assign(shader.uniforms, slots.uniforms, { vistaLevelColor: { value: levelColor } });
    shader.vertexShader = shader.vertexShader
      .replace(MAIN, start + VERTEX)
      .replace("#include <beginnormal_vertex>", `$&${NORMAL}`)
      .replace("#include <project_vertex>", `${POSITION}$&`);
    shader.fragmentShader = shader.fragmentShader
      .replace(MAIN, start + FADE)
      .replace("#include <alphatest_fragment>", `${SURFACE}$&`);
  };
}
