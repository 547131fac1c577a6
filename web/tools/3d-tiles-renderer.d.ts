// The part of 3d-tiles-renderer that bench/tiles uses. Only that benchmark installs it.
declare module "3d-tiles-renderer" {
  import type { Camera, Group, LoadingManager, Matrix4, WebGLRenderer } from "three";

  export const WGS84_ELLIPSOID: {
    getEastNorthUpFrame(latitude: number, longitude: number, height: number, to: Matrix4): Matrix4;
  };
  export class TilesRenderer {
    constructor(url: string);
    errorTarget: number;
    group: Group;
    manager: LoadingManager;
    stats: { queued: number; downloading: number; parsing: number };
    visibleTiles: Set<object>;
    setCamera(camera: Camera): void;
    setResolutionFromRenderer(camera: Camera, renderer: WebGLRenderer): void;
    update(): void;
  }
}
