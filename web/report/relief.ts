import type { Relief } from "./data.js";

/** The ground in grey, lit from the north-west, as the address of a picture. */
export function shade(relief: Relief): string {
  const { columns, rows, heights, area } = relief;
  const stepToSlope = relief.rise / 0xffff / (2 * ((area[2] - area[0]) / columns));
  const at = (x: number, z: number): number => {
    const start =
      4 * (Math.min(Math.max(z, 0), rows - 1) * columns + Math.min(Math.max(x, 0), columns - 1));
    return parseInt(heights.slice(start, start + 4), 16);
  };
  const image = new ImageData(columns, rows);
  for (let z = 0; z < rows; z++) {
    for (let x = 0; x < columns; x++) {
      const here = at(x, z);
      const east = ((at(x + 1, z) || here) - (at(x - 1, z) || here)) * stepToSlope;
      const south = ((at(x, z + 1) || here) - (at(x, z - 1) || here)) * stepToSlope;
      const light = (east + south + Math.SQRT2) / (2 * Math.hypot(east, south, 1));
      const grey = 40 + 245 * Math.max(light, 0);
      image.data.set([grey, grey, grey, here ? 255 : 0], 4 * (z * columns + x));
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
