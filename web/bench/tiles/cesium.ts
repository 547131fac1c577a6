// In the page: the tileset in CesiumJS, with no globe or sky.
import * as C from "cesium";
import { type Contender, LENS, ORIGIN, PIXEL_ERROR, type Point, type Pose } from "./contender.js";

const FRAME = C.Transforms.eastNorthUpToFixedFrame(C.Cartesian3.fromDegrees(...ORIGIN));
const local = ([x, y, z]: Point) => new C.Cartesian3(x, -z, y);
const turned = (way: C.Cartesian3) =>
  C.Cartesian3.normalize(C.Matrix4.multiplyByPointAsVector(FRAME, way, way), way);

export default class implements Contender {
  readonly canvas: HTMLCanvasElement;
  readonly #widget: C.CesiumWidget;
  #tileset: C.Cesium3DTileset | undefined;

  constructor() {
    const box = document.body.appendChild(document.createElement("div"));
    this.#widget = new C.CesiumWidget(box, {
      ...{ baseLayer: false, globe: false, skyBox: false, skyAtmosphere: false },
      ...{ msaaSamples: 1, useDefaultRenderLoop: false, scene3DOnly: true },
      contextOptions: { webgl: { preserveDrawingBuffer: true } },
    });
    this.canvas = this.#widget.canvas;
    this.canvas.style.cssText = `width:${String(LENS.width)}px;height:${String(LENS.height)}px`;
    this.#widget.resize();
    const { scene } = this.#widget;
    const rise = Math.tan((LENS.fov * Math.PI) / 360);
    const fov = 2 * Math.atan((rise * LENS.width) / LENS.height); // across its longer side
    Object.assign(scene.camera.frustum, { fov, near: LENS.near, far: LENS.far });
    scene.light = new C.DirectionalLight({ direction: turned(local([-0.3, -0.8, -0.5])) });
  }

  async open(): Promise<void> {
    // The last two would let it show more error than the others, far away and off the middle.
    this.#tileset = await C.Cesium3DTileset.fromUrl("/data/tileset/tileset.json", {
      maximumScreenSpaceError: PIXEL_ERROR,
      dynamicScreenSpaceError: false,
      foveatedScreenSpaceError: false,
    });
    this.#widget.scene.primitives.add(this.#tileset);
  }

  place({ eye, target }: Pose): void {
    const from = local(eye);
    const direction = turned(C.Cartesian3.subtract(local(target), from, new C.Cartesian3()));
    const right = C.Cartesian3.cross(direction, turned(local([0, 1, 0])), new C.Cartesian3());
    const up = C.Cartesian3.normalize(C.Cartesian3.cross(right, direction, right), right);
    const destination = C.Matrix4.multiplyByPoint(FRAME, from, from);
    this.#widget.scene.camera.setView({ destination, orientation: { direction, up } });
  }

  /** One call does both, so this leaves out the step that carries out each draw command. */
  update(): void {
    const { context } = this.#widget.scene;
    context.draw = () => undefined;
    this.#widget.render();
    delete context.draw;
  }

  draw(): void {
    this.#widget.render();
  }

  isLoaded(): boolean {
    return !!this.#tileset?.tilesLoaded && this.#tileset.statistics.selected > 0;
  }
}
