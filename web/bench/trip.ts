// In the page: one trip over the island, with each update timed.
import { Rig } from "../test/support/rig.js";

/** A position, then the directions forward and up. */
export type Pose = number[];

/** As on the native side. */
const [WIDTH, HEIGHT] = [1920, 1080];
const LENS = { aspect: WIDTH / HEIGHT, near: 0.1, far: Infinity };

interface Message {
  ticket?: number;
  cancel?: number;
}

/** Returns a function that waits until the page's workers have answered every order, as
 * vista_scene_wait does in C. */
function watchWorkers(): () => Promise<void> {
  const open = new Set<number | undefined>();
  let wake: (() => void) | undefined;
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener("message", ({ data }: MessageEvent<Message>) => {
        if (open.delete(data.ticket) && !open.size) setTimeout(() => wake?.());
      });
    }

    override postMessage(orders: Message[]): void {
      for (const { ticket, cancel } of orders) {
        if (ticket) open.add(ticket);
        open.delete(cancel);
      }
      super.postMessage(orders);
    }
  };
  return async () => {
    await Promise.resolve(); // orders leave in a microtask
    while (open.size) await new Promise<void>((resolve) => (wake = resolve));
  };
}

function place({ camera }: Rig, pose: Pose): void {
  camera.position.fromArray(pose);
  camera.up.fromArray(pose, 6);
  camera.lookAt(camera.position.clone().fromArray(pose, 3).add(camera.position));
}

async function openAt(url: string, pose: Pose): Promise<Rig> {
  const rig = new Rig();
  rig.render = () => undefined;
  rig.renderer.setSize(WIDTH, HEIGHT);
  Object.assign(rig.camera, LENS).updateProjectionMatrix();
  place(rig, pose);
  await rig.open(url);
  await rig.settle();
  return rig;
}

export async function travel(url: string, poses: Pose[]) {
  if (!crossOriginIsolated) throw new Error("the page's clock is too coarse");
  const loadsEnd = watchWorkers();
  const rig = await openAt(url, poses[0] ?? []);
  const times: number[] = [];
  let triangles = 0;
  for (const pose of poses) {
    place(rig, pose);
    await loadsEnd();
    const start = performance.now();
    rig.step(1 / 60);
    times.push(performance.now() - start);
    triangles += rig.world.scene.draws().triangles / poses.length;
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => Number(times[Math.floor(share * times.length)]?.toFixed(3));
  return { medianMs: at(0.5), p99Ms: at(0.99), triangles: Math.round(triangles) };
}
