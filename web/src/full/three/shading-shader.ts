// Splices the shader code that all hosts share into any of three.js's mesh materials.
import type { IUniform, Material } from "three";

/** The texts of the .glsl files of these names, which the build fills in. */
declare const WEIGHTS_GLSL: string, GROUND_GLSL: string, WATER_GLSL: string, IMPOSTOR_GLSL: string;

/** What goes before `main` in each stage, and what follows or replaces some of three.js's chunks. */
export interface Splice {
  name: string;
  varyings: string;
  vertexHead: string;
  fragmentHead: string;
  after: Record<string, string>;
  instead: Record<string, string>;
}

// The steps between pixels come from the position in view, which is small where the camera is.
const IN_TILE = /* glsl */ `varying vec3 vistaOwn, vistaSeen;
uniform mat4 vistaToPattern;
uniform vec4 vistaToWeights;
`;

const PLACE_IN_TILE = /* glsl */ `
vistaOwn = position;
vistaSeen = mvPosition.xyz;
`;

export const GROUND: Splice = {
  name: "GROUND",
  varyings: `${IN_TILE}varying vec4 vistaFacing;\n`,
  vertexHead: "attribute float vistaDepth;\n",
  fragmentHead: `${WEIGHTS_GLSL}${GROUND_GLSL}uniform mat3 normalMatrix;uniform int vistaLayer;\n`,
  after: {
    project_vertex: `${PLACE_IN_TILE}vistaFacing = vec4(normal, vistaDepth);\n`,
    roughnessmap_fragment: "roughnessFactor = vistaLook.roughness;\n",
  },
  instead: {
    map_fragment: /* glsl */ `
#ifdef USE_MAP
vec3 vistaFar = texture(map, vMapUv).rgb;
#else
vec3 vistaFar = diffuse;
#endif
vista_ground_look vistaLook = vista_shade_ground(vista_ground_point(
  (vistaToPattern * vec4(vistaOwn, 1.)).xyz, dFdx(vistaSeen) * normalMatrix, dFdy(vistaSeen) * normalMatrix,
  normalize(vistaFacing.xyz), vistaOwn.xz * vistaToWeights.xy + vistaToWeights.zw, vistaFar, vistaLayer, diffuse, vistaFacing.w));
diffuseColor.rgb = vistaLook.color;
`,
    normal_fragment_maps: "normal = normalize(normalMatrix * vistaLook.normal);\n",
  },
};

export const WATER: Splice = {
  name: "WATER",
  varyings: IN_TILE,
  vertexHead: "",
  fragmentHead: `${WEIGHTS_GLSL}${WATER_GLSL}uniform mat3 normalMatrix;uniform vec3 vistaSky;uniform float vistaSeconds;\n`,
  after: {
    project_vertex: PLACE_IN_TILE,
    color_fragment: /* glsl */ `
float vistaGrain = sqrt(length(dFdx(vistaSeen)) * length(dFdy(vistaSeen)));
vec3 vistaRipple = normalize(normalMatrix * vista_water_normal((vistaToPattern * vec4(vistaOwn, 1.)).xyz, vistaGrain, vistaSeconds));
`,
    opaque_fragment: /* glsl */ `
gl_FragColor = vista_water_color(gl_FragColor.rgb, gl_FragColor.a, vistaSky, vista_water_mirror(vistaRipple, normalize(-vistaSeen)));
`,
  },
  instead: { normal_fragment_maps: "normal = vistaRipple;\n" },
};

export const IMPOSTOR: Splice = {
  name: "IMPOSTOR",
  varyings: /* glsl */ `varying vec3 vistaSpoke;
flat varying vec3 vistaToward, vistaMirror;
flat varying vec4 vistaTurn;
`,
  vertexHead: `${IMPOSTOR_GLSL}uniform bool vistaIsCaster;\n`,
  fragmentHead: `${IMPOSTOR_GLSL}uniform mat3 normalMatrix;uniform sampler2D vistaColors, vistaNormals;uniform float vistaViews;\n`,
  after: {
    begin_vertex: /* glsl */ `
vec4 vistaCenter = modelViewMatrix * vec4(vistaFlip * vista_slot_vertex(vistaInstance, position - vec3(uv, 0.)), 1.);
vec3 vistaWay = vistaFlip * ((projectionMatrix[3][3] == 1. ? vec3(0., 0., 1.) : -vistaCenter.xyz) * mat3(modelViewMatrix));
vistaTurn = vistaInstance.rotation;
vistaMirror = vistaFlip;
vistaToward = vista_rotate(vec4(-vistaTurn.xyz, vistaTurn.w), vistaWay) / vistaInstance.scale;
vistaSpoke = vista_impostor_spoke(uv, vistaToward);
transformed = vista_impostor_vertex(position, uv, vistaToward, vistaIsCaster);
`,
  },
  instead: {
    map_fragment: /* glsl */ `
vista_impostor_look vistaLook = vista_shade_impostor(
  vistaColors, vistaNormals, vista_impostor_choose(vistaToward, vistaViews), vistaSpoke, length(dFdx(vistaSpoke)));
diffuseColor = vistaLook.color;
`,
    normal_fragment_maps: /* glsl */ `
normal = normalize(normalMatrix * (vistaMirror * vista_rotate(vistaTurn, vistaLook.normal)));
`,
  },
};

/** Keeps whatever the material did to its shaders before. They may test for VISTA_ and the name. */
export function splice(material: Material, how: Splice, uniforms: Record<string, IUniform>): void {
  const before = material.onBeforeCompile.bind(material);
  const key = material.customProgramCacheKey() + how.name;
  const edit = (source: string, head: string) =>
    source
      .replace("void main()", `\n#define VISTA_${how.name}\n${head}\n${how.varyings}\n$&`)
      .replace(/#include <(\w+)>/g, (line, chunk: string) =>
        [how.instead[chunk] ?? line, how.after[chunk] ?? ""].join("\n"),
      );
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = edit(shader.vertexShader, how.vertexHead);
    shader.fragmentShader = edit(shader.fragmentShader, how.fragmentHead);
  };
  material.needsUpdate = true;
}
