// In the page: takes one viewer to a view, and on a flight.
import type { Contender, Pose } from "./contender.js";
import { Meter } from "./meter.js";

/** A viewer may look loaded between one level's arrival and its asking for the next. */
const QUIET_FRAMES = 20;

const nextFrame = () => new Promise<number>(requestAnimationFrame);

/** Of the page and its workers, with WebAssembly's and buffers, after collecting garbage. */
async function scriptBytes(): Promise<number> {
  const measuring = performance as unknown as {
    measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
  };
  return (await measuring.measureUserAgentSpecificMemory()).bytes;
}

export class Race {
  private constructor(
    private readonly meter: Meter,
    private readonly viewer: Contender,
    private readonly idle: { script: number; gpu: number },
  ) {}

  static async enter(name: string): Promise<Race> {
    const meter = new Meter();
    const module = (await import(`./${name}.js`)) as { default: new () => Contender };
    const viewer = new module.default();
    viewer.draw();
    return new Race(meter, viewer, { script: await scriptBytes(), gpu: meter.gpuBytes });
  }

  /** Returns the milliseconds from opening to the first of the frames that lack nothing. */
  async settle(pose: Pose): Promise<number> {
    const start = performance.now();
    let ready = start;
    this.viewer.place(pose);
    await this.viewer.open();
    for (let quiet = 0; quiet < QUIET_FRAMES; await nextFrame()) {
      this.viewer.update();
      quiet = this.viewer.isLoaded() ? quiet + 1 : 0;
      if (quiet === 1) ready = performance.now();
    }
    return ready - start;
  }

  /** Draws the view as it is once all fades have ended. */
  async weigh() {
    const { meter, viewer, idle } = this;
    for (const start = performance.now(); (await nextFrame()) < start + 1000;) viewer.update();
    Object.assign(meter, { triangles: 0, drawCalls: 0 });
    viewer.draw();
    const { triangles, drawCalls } = meter;
    const gpuBytes = Math.round(meter.gpuBytes - idle.gpu);
    return { triangles, drawCalls, gpuBytes, scriptBytes: (await scriptBytes()) - idle.script };
  }

  /** A PNG in base 64. */
  picture(): string {
    this.meter.rasterizes = true;
    this.viewer.draw();
    this.meter.rasterizes = false;
    return this.viewer.canvas.toDataURL().replace(/.*,/, "");
  }

  /** A pose for each frame. Returns the share of the frames that lacked nothing. */
  async fly(poses: Pose[]): Promise<number> {
    let loaded = 0;
    for (const pose of poses) {
      await nextFrame();
      this.viewer.place(pose);
      this.viewer.update();
      loaded += Number(this.viewer.isLoaded());
    }
    return loaded / poses.length;
  }
}
