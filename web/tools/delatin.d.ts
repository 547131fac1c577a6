// The part of delatin that bench/load uses. It ships no types.
declare module "delatin" {
  export default class Delatin {
    constructor(heights: ArrayLike<number>, width: number, height: number);
    coords: number[];
    triangles: number[];
    run(maxError: number): void;
  }
}
