// In the page: counts what WebGL is given. Draw calls are dropped, since rasterizing in software
// would take nearly all the time.
type Call = (this: WebGL2RenderingContext, ...given: number[]) => unknown;
type Watcher = (gl: WebGL2RenderingContext, given: number[]) => void;

const GL = WebGL2RenderingContext;
const calls = GL.prototype as unknown as Record<string, Call>;

/** Of a texel, by internal format. All others count as 4. */
const TEXEL_BYTES: Partial<Record<number, number>> = {
  [GL.R8]: 1,
  [GL.RG8]: 2,
  [GL.RGBA16F]: 8,
  [GL.RGBA32F]: 16,
  [GL.RGBA32UI]: 16,
  0x83f0: 0.5, // BC1, and the same as sRGB
  0x8c4c: 0.5,
  0x83f1: 0.5,
  0x8c4d: 0.5,
  0x83f3: 1, // BC3
  0x8c4f: 1,
  0x8dbb: 0.5, // BC4
  0x8dbd: 1, // BC5
  0x8e8c: 1, // BC7
  0x8e8d: 1,
};

export class Meter {
  triangles = 0;
  drawCalls = 0;
  rasterizes = false;
  readonly #sizes = new Map<unknown, number>();
  readonly #bound = new Map<number | undefined, unknown>();

  constructor() {
    this.#countDraws();
    this.#countBuffers();
    this.#countTextures();
  }

  get gpuBytes(): number {
    return [...this.#sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  #watch(name: string, watcher: Watcher, goesOn = () => true): void {
    const original = calls[name];
    calls[name] = function (...given) {
      watcher(this, given);
      return goesOn() ? original?.apply(this, given) : undefined;
    };
  }

  #countDraws(): void {
    const places: Record<string, [vertices: number, instances: number]> = {
      drawArrays: [2, -1],
      drawElements: [1, -1],
      drawArraysInstanced: [2, 3],
      drawElementsInstanced: [1, 4],
    };
    for (const [name, [vertices, instances]] of Object.entries(places))
      this.#watch(
        name,
        (_, given) => {
          this.triangles += ((given[vertices] ?? 0) / 3) * (given[instances] ?? 1);
          this.drawCalls++;
        },
        () => this.rasterizes,
      );
  }

  #countBuffers(): void {
    this.#watch("bindBuffer", (_, [target, buffer]) => this.#bound.set(target, buffer));
    this.#watch("deleteBuffer", (_, [buffer]) => this.#sizes.delete(buffer));
    this.#watch("bufferData", (_, [target, data]) => {
      const size = (data as unknown as Partial<ArrayBuffer>).byteLength ?? data ?? 0;
      this.#sizes.set(this.#bound.get(target), size);
    });
  }

  #countTextures(): void {
    const bound = (gl: WebGL2RenderingContext, target?: number): unknown =>
      gl.getParameter(
        target === GL.TEXTURE_2D ? GL.TEXTURE_BINDING_2D : GL.TEXTURE_BINDING_2D_ARRAY,
      );
    const store: Watcher = (gl, [target, levels, format = 0, width = 0, height = 0, depth = 1]) => {
      const texels = width * height * depth * (levels === 1 ? 1 : 4 / 3);
      this.#sizes.set(bound(gl, target), texels * (TEXEL_BYTES[format] ?? 4));
    };
    this.#watch("texStorage2D", store);
    this.#watch("texStorage3D", store);
    this.#watch("texImage2D", (gl, given) => {
      const [target = 0, level, format = 0] = given;
      const image = given.length === 6 ? (given[5] as unknown as ImageBitmap) : undefined;
      const sides = image ? [image.width, image.height] : given.slice(3, 5);
      if (target === GL.TEXTURE_2D && !level) store(gl, [target, 1, format, ...sides]);
    });
    this.#watch("deleteTexture", (_, [texture]) => this.#sizes.delete(texture));
    // What is drawn into belongs to the screen, and not to the world.
    this.#watch("framebufferTexture2D", (_, given) => this.#sizes.delete(given[3]));
  }
}
