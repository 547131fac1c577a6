// The map: Leaflet pans and zooms, and one canvas over it holds the tiles and the camera.
import type * as Leaflet from "leaflet";
import type { Area, Report, Trace } from "./data.js";
import { shade } from "./relief.js";
import type { Colouring, Tile } from "./tiles.js";

declare const L: typeof Leaflet;

export interface Picture {
  /** In the order of painting. */
  tiles: Tile[];
  colouring: Colouring;
  chosen: Tile | undefined;
  /** Of the trace's samples. */
  sample: number;
}

/** North, which is -z, is up. */
function boundsOf([left, top, right, bottom]: Area): Leaflet.LatLngBounds {
  return L.latLngBounds([-bottom, left], [-top, right]);
}

function extentOf(report: Report): Leaflet.LatLngBounds {
  const { x = [], z = [] } = report.trace?.samples ?? {};
  const [startX = 0, startZ = 0] = [x[0], z[0]];
  const all = boundsOf(
    report.relief?.area ??
      report.tiles[0]?.area ?? [startX - 50, startZ - 50, startX + 50, startZ + 50],
  );
  if (!report.relief) for (const tile of report.tiles) all.extend(boundsOf(tile.area));
  x.forEach((each, i) => all.extend([-(z[i] ?? 0), each]));
  return all;
}

export class TileMap {
  private readonly map: Leaflet.Map;
  private readonly canvas = document.createElement("canvas");
  private picture?: Picture;

  constructor(
    container: HTMLElement,
    private readonly report: Report,
    onClick: (x: number, z: number) => void,
  ) {
    this.map = L.map(container, {
      crs: L.CRS.Simple,
      minZoom: -24,
      maxZoom: 6,
      zoomSnap: 0,
      zoomAnimation: false,
      attributionControl: false,
    });
    this.map.fitBounds(extentOf(report));
    if (report.relief)
      L.imageOverlay(shade(report.relief), boundsOf(report.relief.area)).addTo(this.map);
    if (!report.globe) L.control.scale({ imperial: false }).addTo(this.map);
    container.append(this.canvas);
    this.map.on("move zoom resize", () => {
      if (this.picture) this.show(this.picture);
    });
    this.map.on("click", ({ latlng }) => {
      onClick(latlng.lng, -latlng.lat);
    });
  }

  show(picture: Picture): void {
    this.picture = picture;
    const size = this.map.getSize();
    this.canvas.width = size.x * devicePixelRatio;
    this.canvas.height = size.y * devicePixelRatio;
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const tile of picture.tiles) {
      const colour = picture.colouring.of(tile);
      if (!colour) continue;
      const rectangle = this.rectangleOf(tile.data.area);
      pen.clearRect(...rectangle);
      pen.fillStyle = pen.strokeStyle = colour;
      pen.globalAlpha = 0.42;
      pen.fillRect(...rectangle);
      pen.globalAlpha = 0.8;
      if (rectangle[2] > 5) pen.strokeRect(...rectangle);
    }
    pen.globalAlpha = 1;
    pen.lineWidth = 2;
    pen.strokeStyle = "#000";
    if (picture.chosen) pen.strokeRect(...this.rectangleOf(picture.chosen.data.area));
    if (this.report.trace) this.drawCamera(pen, this.report.trace, picture.sample);
  }

  private pointOf(x: number, z: number): [number, number] {
    const point = this.map.latLngToContainerPoint([-z, x]);
    return [point.x, point.y];
  }

  private rectangleOf(area: Area): [number, number, number, number] {
    const [left, top] = this.pointOf(area[0], area[1]);
    const [right, bottom] = this.pointOf(area[2], area[3]);
    return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
  }

  private drawCamera(pen: CanvasRenderingContext2D, { samples }: Trace, now: number): void {
    const place = (i: number) => this.pointOf(samples.x[i] ?? 0, samples.z[i] ?? 0);
    const path = new Path2D();
    samples.time.forEach((_, i) => {
      path.lineTo(...place(i));
    });
    pen.lineWidth = 1.5;
    pen.stroke(path);

    const [x, y] = place(now);
    const heading = (samples.heading[now] ?? 0) - Math.PI / 2;
    const half = (samples.fov[now] ?? 0) / 2;
    const frustum = new Path2D();
    frustum.moveTo(x, y);
    frustum.arc(
      x,
      y,
      (samples.range[now] ?? 0) * 2 ** this.map.getZoom(),
      heading - half,
      heading + half,
    );
    frustum.closePath();
    pen.fillStyle = "#ffffff38";
    pen.strokeStyle = "#fff";
    pen.fill(frustum);
    pen.stroke(frustum);
    pen.beginPath();
    pen.arc(x, y, 5, 0, 2 * Math.PI);
    pen.fillStyle = "#000";
    pen.fill();
    pen.stroke();
  }
}
