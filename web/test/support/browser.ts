import * as fs from "node:fs";
import { join } from "node:path";
import { type BrowserContextOptions, chromium, type JSHandle, type Page } from "playwright-core";
import { PNG } from "pngjs";
import type { Rig } from "./rig.js";
import { ROOT } from "./worlds.js";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

/** `problems` gains each uncaught error, and each complaint of three.js or WebGL. */
export async function visit(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 }, ...options });
  const problems: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (/THREE\.(?!.*Context)|GL_INVALID|WebGL: INVALID/.test(message.text()))
      problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}

export function rigOn(page: Page): Promise<JSHandle<Rig>> {
  return page.evaluateHandle(async (url) => {
    const module = (await import(url)) as typeof import("./rig.js");
    return new module.Rig();
  }, "/site/web/build/test/support/rig.js");
}

export class Picture {
  readonly #png: PNG;

  /** It is kept in build/screenshots, to be looked at. */
  constructor(name: string, file: Buffer) {
    fs.mkdirSync(join(ROOT, "build/screenshots"), { recursive: true });
    fs.writeFileSync(join(ROOT, `build/screenshots/${name}.png`), file);
    this.#png = PNG.sync.read(file);
  }

  static async of(name: string, rig: JSHandle<Rig>): Promise<Picture> {
    return new Picture(name, Buffer.from(await rig.evaluate((r) => r.png()), "base64"));
  }

  /** `x` and `y` are shares of the width and height, from the top left. */
  rgb(x: number, y: number): number[] {
    const { width, height, data } = this.#png;
    const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
    return [...data.subarray(at, at + 3)];
  }

  /** The channels that stand out, such as "g", or "rg" for yellow; "" for black. */
  hue(x: number, y: number): string {
    const rgb = this.rgb(x, y);
    return ["r", "g", "b"].filter((_, i) => (rgb[i] ?? 0) > 0.75 * Math.max(...rgb, 16)).join("");
  }

  /** How much of the picture below `top` has that hue. */
  share(hue: string, top = 0): number {
    let found = 0;
    for (let i = 0; i < 1e4; i++)
      found += Number(this.hue((i % 100) / 100, top + ((1 - top) * i) / 1e4) === hue);
    return found / 1e4;
  }

  /** How much of it differs from the other by more than rounding would. */
  shareUnlike(other: Picture): number {
    const theirs = other.#png.data;
    const unlike = this.#png.data.filter((byte, i) => Math.abs(byte - (theirs[i] ?? 0)) > 3);
    return unlike.length / theirs.length;
  }

  equals(other: Picture): boolean {
    return this.#png.data.equals(other.#png.data);
  }
}
