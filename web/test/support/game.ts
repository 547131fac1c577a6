// A small game with no renderer, as a user of the package would write it: it drives a cart north
// and fells what it runs into. package.test.ts compiles and runs it outside the checkout.
import { type SceneNode, VistaScene } from "vistalod";

export async function play(bundle: string) {
  const scene = await VistaScene.open(bundle, { config: { metric: "distance" } });
  const uploaded = new Set<SceneNode>();
  const surroundings = scene.lease({ center: [0, 0, 0], radius: 80 });
  scene.lod.addGroup({ id: "cart", position: [0, 0, 0], category: "vehicles", model: "cube" });
  let showsCart = false;

  for (let z = 40, time = 0; z > -20; time += 1 / 60) {
    scene.setView(0, { position: [0, 10, z + 30] });
    const frame = scene.update(time);
    for (const node of frame.loaded) uploaded.add(node);
    for (const node of frame.unloaded) uploaded.delete(node);
    const slot = scene.drawSlot("cart") ?? -1;
    showsCart = scene.draws().batches.some((batch) => batch.slots.includes(slot));
    if (scene.progress() < 1 || surroundings.state()?.phase === "loading") {
      await new Promise((resolve) => setTimeout(resolve, 1));
      continue;
    }
    z -= 1;
    scene.lod.moveGroup("cart", scene.groundAt(0, z).position);
    const ahead = scene.raycast({ origin: [0, 1, z], direction: [0, 0, -1], maxDistance: 3 });
    if (ahead.kind === "instance") scene.hide([ahead.id]);
  }

  const felled = scene.hiddenIds().map(String);
  const metric = scene.get("metric");
  scene.dispose();
  return { felled, metric, showsCart, hasUploads: uploaded.size > 0 };
}
