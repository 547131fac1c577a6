// In the page: the three.js application that two of the viewers share.
import * as THREE from "three";
import { LENS, type Pose } from "./contender.js";

export class Stage {
  readonly renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  readonly canvas = this.renderer.domElement;
  readonly camera = new THREE.PerspectiveCamera(
    LENS.fov,
    LENS.width / LENS.height,
    LENS.near,
    LENS.far,
  );
  readonly scene = new THREE.Scene();

  constructor() {
    const sun = new THREE.DirectionalLight(0xffffff, 2.2);
    sun.position.set(0.3, 0.8, 0.5);
    this.scene.add(sun, new THREE.AmbientLight(0xffffff, 1));
    this.scene.background = new THREE.Color(0.4, 0.55, 0.8);
    this.renderer.setSize(LENS.width, LENS.height);
  }

  place({ eye, target }: Pose): void {
    this.camera.position.set(...eye);
    this.camera.lookAt(...target);
    this.camera.updateMatrixWorld();
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
  }
}
