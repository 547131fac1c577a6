// In the page: the tileset in 3d-tiles-renderer.
import { TilesRenderer, WGS84_ELLIPSOID } from "3d-tiles-renderer";
import { MathUtils, Matrix4 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Contender, ORIGIN, PIXEL_ERROR } from "./contender.js";
import { Stage } from "./stage.js";

export default class extends Stage implements Contender {
  #tiles: TilesRenderer | undefined;

  async open(): Promise<void> {
    await MeshoptDecoder.ready;
    const tiles = (this.#tiles = new TilesRenderer("/data/tileset/tileset.json"));
    const loader = new GLTFLoader(tiles.manager).setMeshoptDecoder(MeshoptDecoder);
    tiles.manager.addHandler(/\.glb$/, loader);
    tiles.errorTarget = PIXEL_ERROR;
    tiles.setCamera(this.camera);
    tiles.setResolutionFromRenderer(this.camera, this.renderer);
    const [longitude = 0, latitude = 0] = ORIGIN.map((degrees) => MathUtils.degToRad(degrees));
    const frame = WGS84_ELLIPSOID.getEastNorthUpFrame(latitude, longitude, 0, new Matrix4());
    tiles.group.applyMatrix4(frame.multiply(new Matrix4().makeRotationX(Math.PI / 2)).invert());
    this.scene.add(tiles.group).updateMatrixWorld();
  }

  update(): void {
    this.#tiles?.update();
  }

  isLoaded(): boolean {
    if (!this.#tiles?.visibleTiles.size) return false;
    const { queued, downloading, parsing } = this.#tiles.stats;
    return !(queued + downloading + parsing);
  }
}
