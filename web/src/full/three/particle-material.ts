import * as THREE from "three";

const VERTEX = `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
out vec2 texel;
flat out vec4 tint;
flat out float glow;

void main() {
  vista_corner corner = vista_particle_corner();
  vec4 mvPosition = modelViewMatrix * vec4(corner.center, 1.);
  mvPosition.xy += corner.offset * length(modelViewMatrix[0].xyz);
  texel = corner.uv;
  tint = corner.color;
  glow = corner.glow;
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
}`;

// Premultiplied, so that one blend function both covers and adds. Fog makes it fade away.
const FRAGMENT = `
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
uniform sampler2D map;
uniform bool textured;
in vec2 texel;
flat in vec4 tint;
flat in float glow;

void main() {
  #include <logdepthbuf_fragment>
  float disc = 1. - smoothstep(0., .5, distance(texel, vec2(.5)));
  gl_FragColor = tint * (textured ? texture(map, texel) : vec4(1., 1., 1., disc));
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor.a *= 1. - fogFactor;
  #endif
  gl_FragColor = vec4(gl_FragColor.rgb, 1. - glow) * gl_FragColor.a;
}`;

/** One serves every emitter, so that its program outlasts them. */
export class ParticleMaterial extends THREE.ShaderMaterial {
  /** @param glsl is the core's, which works out each particle. */
  constructor(glsl: string) {
    super({
      vertexShader: glsl + VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: THREE.UniformsUtils.clone(THREE.UniformsLib.fog),
      fog: true,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: THREE.DoubleSide,
    });
    this.bind(new Float32Array(), undefined);
  }

  /** Just before each emitter is drawn. */
  bind(uniforms: Float32Array, map: THREE.Texture | undefined): void {
    this.uniforms.vista_uniforms = { value: uniforms };
    this.uniforms.map = { value: map ?? null };
    this.uniforms.textured = { value: map !== undefined };
    this.uniformsNeedUpdate = true;
  }
}
