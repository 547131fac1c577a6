// Keeps the viewer on the newest version of a world that is being baked again and again.
import type { VistaWorld } from "vistalod/three";

const INTERVAL_MS = 200;

/** A server that is gone, or a bundle that is half written, is asked again. */
export async function follow(world: VistaWorld, shown: string | undefined): Promise<never> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    try {
      const reply = await fetch("manifest.json", { cache: "no-store" });
      const { contentHash } = (await reply.json()) as { contentHash: string };
      if (contentHash !== shown) await world.scene.reload(".");
      shown = contentHash;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 10 * INTERVAL_MS));
    }
  }
}
