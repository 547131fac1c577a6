// What the race asks of each viewer, and what all are given alike.

/** Metres east, up and south of the origin. */
export type Point = [x: number, y: number, z: number];

export interface Pose {
  eye: Point;
  target: Point;
}

export const ORIGIN: [longitude: number, latitude: number] = [7.4225, 43.7385];
export const LENS = { width: 1920, height: 1080, fov: 60, near: 1, far: 50_000 };
/** Our default. */
export const PIXEL_ERROR = 2;

export interface Contender {
  canvas: HTMLCanvasElement;
  open(): Promise<void>;
  place(pose: Pose): void;
  /** A frame's work, less drawing. */
  update(): void;
  draw(): void;
  isLoaded(): boolean;
}
