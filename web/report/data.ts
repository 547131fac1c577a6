// What `vistalod inspect` puts in the page.

/** The least x and z, and then the greatest. */
export type Area = [number, number, number, number];

export interface TileData {
  /** LAYER/LEVEL/X/Z */
  name: string;
  area: Area;
  bytes: number;
  stored?: number;
  triangles?: number;
  instances?: number;
  error?: number;
  /** Pairs: milliseconds, and 100 times the index of an event's kind plus its detail. */
  events?: number[];
}

export interface Relief {
  area: Area;
  columns: number;
  rows: number;
  /** Metres from the lowest height to the highest. */
  rise: number;
  /** Four hex digits for each cell, row by row; 0 where there is no ground. */
  heights: string;
}

export type Column =
  | "time"
  | "x"
  | "z"
  | "heading"
  | "fov"
  | "range"
  | "bytes"
  | "wantedBytes"
  | "maxBytes"
  | "nodes"
  | "maxNodes"
  | "loads"
  | "evictions"
  | "queued"
  | "updateMs"
  | "frameMs";

export interface Trace {
  causes: string[];
  samples: Record<Column, number[]>;
}

export interface Finding {
  kind: string;
  text: string;
  time?: number;
}

export interface Report {
  title: string;
  summary: Record<string, unknown> & { findings: Finding[] };
  /** Then x and z are longitude and latitude, drawn as if they were metres at the equator. */
  globe: boolean;
  tiles: TileData[];
  tilesLeftOut: number;
  relief?: Relief;
  trace?: Trace;
}
