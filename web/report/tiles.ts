// A tile, its state at a time, and its colour.
import type { TileData } from "./data.js";
import { sayBytes } from "./text.js";

const KINDS = [
  "requested",
  "cancelled",
  "failed",
  "arrived",
  "evicted",
  "shown",
  "unshown",
] as const;
export type State = "absent" | "loading" | "cached" | "shown" | "failed";
const STATE_AFTER = {
  requested: "loading",
  cancelled: "absent",
  failed: "failed",
  arrived: "cached",
  evicted: "absent",
  shown: "shown",
  unshown: "cached",
} as const;

export interface TileEvent {
  time: number;
  kind: (typeof KINDS)[number];
  detail: number;
}

export class Tile {
  readonly layer: string;
  readonly level: number;
  readonly events: TileEvent[] = [];
  state: State = "shown";
  /** Seconds since it was last requested. */
  age = 0;

  constructor(readonly data: TileData) {
    const parts = data.name.split("/");
    this.layer = parts.slice(0, -3).join("/");
    this.level = Number(parts.at(-3));
    const pairs = data.events ?? [];
    for (let i = 0; i < pairs.length; i += 2) {
      const code = pairs[i + 1] ?? 0;
      this.events.push({
        time: (pairs[i] ?? 0) / 1000,
        kind: KINDS[Math.floor(code / 100)] ?? "failed",
        detail: code % 100,
      });
    }
  }

  moveTo(time: number): void {
    this.state = "absent";
    for (const event of this.events) {
      if (event.time > time) break;
      this.state = STATE_AFTER[event.kind];
      if (event.kind === "requested") this.age = time - event.time;
    }
  }

  holds(x: number, z: number): boolean {
    const [left, top, right, bottom] = this.data.area;
    return x >= left && x <= right && z >= top && z <= bottom;
  }
}

export interface Colouring {
  legend: [label: string, colour: string][];
  /** Undefined leaves the tile out. */
  of(tile: Tile): string | undefined;
}

const STATE_COLOURS = {
  shown: "#2b8a57",
  cached: "#5b8fd0",
  loading: "#f2a900",
  failed: "#d0202f",
};

/** From dark violet at 0 to yellow at 1. */
function ramp(share: number): string {
  return `hsl(${String(275 - 220 * share)} 70% ${String(34 + 22 * share)}%)`;
}

function scale(
  low: number,
  high: number,
  measure: (tile: Tile) => number,
  say: (value: number) => string,
): Colouring {
  const span = Math.max(high - low, 1e-9);
  const steps = Number.isInteger(span) && span < 12 ? span : 4;
  const shares = high > low ? Array.from({ length: steps + 1 }, (_, step) => step / steps) : [0];
  return {
    legend: shares.map((share) => [say(low + span * share), ramp(share)]),
    of: (tile) =>
      tile.state === "shown"
        ? ramp(Math.min(Math.max((measure(tile) - low) / span, 0), 1))
        : undefined,
  };
}

function scaleOver(
  tiles: Tile[],
  measure: (tile: Tile) => number,
  say: (value: number) => string,
): Colouring {
  const values = tiles.map(measure).sort((a, b) => a - b);
  return scale(values[0] ?? 0, values.at(-1) ?? 0, measure, say);
}

export function colouring(name: string, tiles: Tile[], seconds: number): Colouring {
  if (name === "size")
    return scaleOver(
      tiles,
      (tile) => Math.log2(tile.data.bytes),
      (power) => sayBytes(2 ** power),
    );
  if (name === "level")
    return scaleOver(
      tiles,
      (tile) => tile.level,
      (level) => level.toFixed(0),
    );
  if (name === "age")
    return scale(
      0,
      Math.log1p(seconds),
      (tile) => Math.log1p(tile.age),
      (log) => `${Math.expm1(log).toFixed(0)} s`,
    );
  return {
    legend: Object.entries(STATE_COLOURS),
    of: (tile) => (tile.state === "absent" ? undefined : STATE_COLOURS[tile.state]),
  };
}
