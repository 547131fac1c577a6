// What makes a world look like a place: sky, haze, sunlight, the sea, and colour for bare ground.
import * as THREE from "three";
import type { Box } from "vistalod";
import type { MaterialHook } from "vistalod/three";
import { type Anchor, EARTH_RADIUS } from "./anchor.js";

const TO_SUN = new THREE.Vector3(0.72, 0.5, 0.48).normalize();
const HAZE = new THREE.Color(0.56, 0.68, 0.84);
const SHADOW_TEXELS = 2048;

/** What shaders need to know of a globe. They leave a flat world as it is. */
const globe = {
  isGlobe: { value: false },
  toEarth: { value: new THREE.Matrix4() },
  travel: { value: new THREE.Vector2() },
  /** The sine of the angle down to the horizon. */
  dip: { value: 0 },
  /** From 1 on the ground to 0 in space. */
  air: { value: 1 },
};

/** The level of a sea that has a floor, and so is seen through. Otherwise it lies far below. */
const clearSea = { value: -1e9 };
/** What all under deep water fades to, as it is shown. */
const DEEP_SEA = "vec3(.086, .322, .424)";

/** Of `far`, the density times the distance. three.js's own fog leaves the middle distance too clear. */
const HAZINESS = "1. - exp(-far * (.4 + far))";
THREE.ShaderChunk.fog_fragment = THREE.ShaderChunk.fog_fragment.replace(
  /float fogFactor = 1\.0 - exp.*/,
  `float far = fogDensity * vFogDepth, fogFactor = ${HAZINESS};`,
);

const glsl = (values: Iterable<number>) => `vec3(${[...values].join()})`;

const NOISE = `
float hash(vec2 p) { vec3 q = fract(p.xyx * .1031); q += dot(q, q.yzx + 33.33); return fract((q.x + q.y) * q.z); }
float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0., 1., p - i), e = vec2(0, 1);
  return mix(mix(hash(i), hash(i + e.yx), f.x), mix(hash(i + e), hash(i + 1.), f.x), f.y) - .5;
}`;

const SKY = `${NOISE}
const vec3 toSun = ${glsl(TO_SUN)}, haze = ${glsl(HAZE)};
vec3 clearSky(vec3 way) {
  float up = max(way.y, 0.), sunward = max(dot(way, toSun), 0.);
  vec3 color = mix(vec3(.09, .25, .64), haze, pow(1. - up, 6.));
  return color + vec3(1., .8, .55) * (.35 * pow(sunward, 24.) * smoothstep(0., .2, up) + 9. * pow(sunward, 4000.));
}`;

const OUTPUT = `
#include <colorspace_fragment>
`;

function makeSky(density: THREE.IUniform<number>): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    side: THREE.BackSide,
    depthWrite: false,
    uniforms: { ...globe, clearSea, density },
    vertexShader: `varying vec3 way;
      void main() { way = position; gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.)).xyww; }`,
    fragmentShader: `varying vec3 way; uniform float dip, air, clearSea, density; ${SKY}
      void main() {
        vec3 w = normalize(way);
        w.y = (w.y + dip) / (1. + dip);
        vec2 p = w.xz * 2. / (max(w.y, 0.) + .1);
        float cover = noise(p * .4) * .5 + noise(p) * .5 + noise(p * 2.3) * .3 + noise(p * 5.1) * .15 + noise(p * 11.) * .08;
        vec3 cloud = mix(vec3(1., .97, .93), vec3(.66, .7, .8), smoothstep(.15, .55, cover));
        float cloudy = .9 * smoothstep(.04, .3, cover) * smoothstep(.02, .2, w.y) * smoothstep(.8, .92, air);
        float glow = exp(-max(w.y, 0.) * 110. * dip / (1.001 - dip));
        gl_FragColor = vec4(mix(clearSky(w), cloud, cloudy) * mix(glow, 1., air), 1.);
        ${OUTPUT}
        // It stands in for the sea's floor, up to where the haze is whole.
        float above = cameraPosition.y - clearSea;
        if (above > 0. && above * density < -2.5 * w.y) gl_FragColor.rgb = ${DEEP_SEA};
      }`,
  });
  const sky = new THREE.Mesh(new THREE.BoxGeometry(), material);
  sky.frustumCulled = false;
  sky.renderOrder = 1;
  return sky;
}

/** Rings that widen outwards, so that depth stays exact near the camera. */
function seaGeometry(): THREE.BufferGeometry {
  const geometry = new THREE.RingGeometry(0, 1, 32, 24).rotateX(-Math.PI / 2);
  const positions = geometry.getAttribute("position");
  for (let i = 0, point = new THREE.Vector3(); i < positions.count; i++) {
    point.fromBufferAttribute(positions, i);
    positions.setXYZ(i, ...point.setLength(1e6 ** point.length() - 1).toArray());
  }
  return geometry;
}

function makeSea(density: THREE.IUniform<number>): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    polygonOffset: true, // so that it wins against a flat sea in the elevation data
    polygonOffsetUnits: -4,
    transparent: true,
    uniforms: { density, clearSea },
    vertexShader: `varying vec3 fromEye;
      void main() {
        vec4 seen = modelViewMatrix * vec4(position, 1.);
        fromEye = seen.xyz * mat3(viewMatrix);
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: `varying vec3 fromEye; uniform float density, clearSea; ${SKY}
      vec2 ripple(vec2 p) { return vec2(noise(p), noise(p + 17.)) / (1. + 6. * length(fwidth(p))); }
      void main() {
        vec2 p = mat2(.8, .6, -.6, .8) * (cameraPosition.xz + fromEye.xz) * vec2(1., .45);
        vec2 slope = .16 * ripple(p * .5) + .1 * ripple(p * .09) + .04 * ripple(p * .011);
        vec3 way = normalize(fromEye), normal = normalize(vec3(slope.x, 1., slope.y));
        float glance = .03 + .7 * pow(1. - abs(dot(way, normal)), 5.), far = density * length(fromEye);
        float hazy = ${HAZINESS};
        vec3 color = mix(vec3(.008, .085, .15), clearSky(normalize(reflect(way, normal) + vec3(0, .1, 0))), glance);
        gl_FragColor = vec4(mix(color, haze, hazy), 1.);
        ${OUTPUT}
        // Over deep water, the blend comes to that same colour.
        vec3 added = gl_FragColor.rgb - ${DEEP_SEA}, least = added / (1. - ${DEEP_SEA});
        float opacity = clearSea > -1e8 ? clamp(max(least.r, max(least.g, least.b)), max(.15, hazy), 1.) : 1.;
        gl_FragColor = vec4(${DEEP_SEA} + added / opacity, opacity);
      }`,
  });
  const sea = new THREE.Mesh(seaGeometry(), material);
  sea.frustumCulled = false;
  sea.renderOrder = -1; // before smoke and the like
  return sea;
}

// `place` is east, the height and south.
const PLACE = `
  place = (modelMatrix * vec4(position, 1.)).xyz;
  upward = vec3(0, 1, 0);
  if (isGlobe) {
    vec3 earth = (toEarth * vec4(place, 1.)).xyz;
    upward = normalize(earth) * mat3(toEarth);
    place = vec3(place.xz + travel, length(earth) * (1. - 1. / length(earth / vec3(6378137., 6378137., 6356752.)))).xzy;
  }`;

const BARE_GROUND = `
  float flatness = dot(normalize(vNormal) * mat3(viewMatrix), upward);
  float patches = (noise(place.xz / 700.) + .5 * noise(place.xz / 130.)) / (1. + length(fwidth(place.xz)) / 300.);
  float height = (place.y + 250. * patches) / 2600.;
  vec3 ground = mix(vec3(.14, .2, .05), vec3(.06, .12, .035), smoothstep(-.2, .3, patches));
  ground = mix(ground, vec3(.2, .18, .09), smoothstep(.5, .8, height));
  ground = mix(ground, vec3(.21, .19, .17), max(1. - smoothstep(.72, .84, flatness), smoothstep(.8, .95, height)));
  diffuseColor.rgb = mix(ground, vec3(.75, .78, .82), smoothstep(.96, 1.04, height) * smoothstep(.7, .82, flatness));`;

const GRAIN = `
  #ifndef VISTA_GROUND
  vec2 grain = place.xz / 9.;
  diffuseColor.rgb *= 1. + (.3 * noise(grain) + .2 * noise(grain * 5.)) / (1. + 4. * length(fwidth(grain)));
  #endif
`;

const UNDER_SEA = `
  gl_FragColor.rgb = mix(${DEEP_SEA}, gl_FragColor.rgb, exp(min(place.y - clearSea, 0.) * vec3(.6, .17, .15)));
`;

/** A sheen would make grass and leaves greyer than the ground that they stand on. */
function dulled(standard: THREE.MeshStandardMaterial): THREE.Material {
  if (standard.roughness < 0.8 || standard.metalness > 0) return standard;
  standard.customProgramCacheKey = () => "dulled";
  standard.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <aomap_fragment>",
      "$&\nreflectedLight.directSpecular = vec3(0);\nreflectedLight.indirectSpecular = vec3(0);",
    );
  };
  return standard;
}

/** Matt ground, with a grain, and with colours by height and slope if it has none of its own. */
export const dressGround: MaterialHook = (standard, { layer, draped, source }) => {
  if (layer !== "terrain") return dulled(standard);
  const material = new THREE.MeshLambertMaterial({ flatShading: standard.flatShading });
  const color = draped || source || standard.flatShading ? GRAIN : BARE_GROUND + GRAIN;
  if (source) material.color.copy(standard.color);
  material.customProgramCacheKey = () => color;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, globe, { clearSea });
    shader.vertexShader =
      `varying vec3 place, upward; uniform bool isGlobe; uniform mat4 toEarth; uniform vec2 travel;
      ${shader.vertexShader}`.replace("#include <fog_vertex>", `$&${PLACE}`);
    shader.fragmentShader =
      `varying vec3 place, upward; uniform float clearSea;${NOISE}\n${shader.fragmentShader}`
        .replace("#include <color_fragment>", `$&${color}`)
        .replace("#include <fog_fragment>", `$&${UNDER_SEA}`);
  };
  return material;
};

export class Scenery extends THREE.Scene {
  readonly sun = new THREE.DirectionalLight(0xfff0d8, 4);
  readonly sea: THREE.Mesh;
  readonly #haze = new THREE.FogExp2(HAZE);
  readonly #density = { value: 0 };

  constructor({ min, max }: Box, anchor: Anchor) {
    super();
    globe.isGlobe.value = anchor.isGlobe;
    globe.toEarth.value = anchor.toWorld;
    globe.travel.value = anchor.travel;
    this.fog = this.#haze;
    this.sea = makeSea(this.#density);
    // Elevation data has its sea at 0, often with no floor. Ground that is all near 0 is a plain.
    this.sea.visible = !anchor.isGlobe && min[1] < 0.4 && max[1] - min[1] > 60;
    this.sea.position.y = min[1] < -30 ? 0 : 0.4;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.add(
      makeSky(this.#density),
      this.sea,
      this.sun,
      this.sun.target,
      new THREE.HemisphereLight(0xc4d8ff, 0x8c8468, 2.3),
    );
  }

  /** The haze closes in by `range`, and the shadows cover what is near. */
  follow(camera: THREE.Camera, altitude: number, range: number): void {
    const height = globe.isGlobe.value ? Math.max(camera.position.y, 0) : 0;
    globe.dip.value = Math.sqrt(1 - (EARTH_RADIUS / (EARTH_RADIUS + height)) ** 2);
    globe.air.value = Math.exp(-height / 20000);
    this.#density.value = this.#haze.density = (0.2 + 1.5 * globe.air.value) / range;
    clearSea.value = this.sea.visible && this.sea.position.y === 0 ? 0 : -1e9;
    this.sea.position.setX(camera.position.x).setZ(camera.position.z);
    const reach = 2 ** Math.ceil(Math.log2(THREE.MathUtils.clamp(5 * altitude, 200, 4000)));
    const texel = (2 * reach) / SHADOW_TEXELS;
    const { shadow, target } = this.sun;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 8 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = texel;
    // The map moves by whole texels, or the edges of shadows would crawl.
    const turn = new THREE.Matrix4().lookAt(TO_SUN, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP);
    camera
      .getWorldDirection(target.position)
      .setY(0)
      .multiplyScalar(0.8 * reach)
      .add(camera.position);
    target.position.y -= altitude;
    target.position
      .applyMatrix4(turn.clone().transpose())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyMatrix4(turn);
    this.sun.position.copy(target.position).addScaledVector(TO_SUN, 5 * reach);
  }
}
