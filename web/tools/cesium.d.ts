// The part of CesiumJS that bench/tiles uses. Only that benchmark installs it.
declare module "cesium" {
  export class Cartesian3 {
    constructor(x?: number, y?: number, z?: number);
    x: number;
    static fromDegrees(longitude: number, latitude: number): Cartesian3;
    static normalize(a: Cartesian3, to: Cartesian3): Cartesian3;
    static subtract(a: Cartesian3, b: Cartesian3, to: Cartesian3): Cartesian3;
    static cross(a: Cartesian3, b: Cartesian3, to: Cartesian3): Cartesian3;
  }
  type Matrix = ArrayLike<number>;
  export const Matrix4: Record<
    "multiplyByPoint" | "multiplyByPointAsVector",
    (matrix: Matrix, a: Cartesian3, to: Cartesian3) => Cartesian3
  >;
  export const Transforms: { eastNorthUpToFixedFrame(origin: Cartesian3): Matrix };
  export const DirectionalLight: new (options: { direction: Cartesian3 }) => object;
  export class Cesium3DTileset {
    static fromUrl(url: string, options: object): Promise<Cesium3DTileset>;
    tilesLoaded: boolean;
    statistics: { selected: number };
  }
  export class CesiumWidget {
    constructor(container: Element, options: object);
    canvas: HTMLCanvasElement;
    scene: {
      camera: { frustum: object; setView(view: object): void };
      context: { draw?: () => void };
      light: object;
      primitives: { add(tileset: Cesium3DTileset): void };
    };
    resize(): void;
    render(): void;
  }
}
