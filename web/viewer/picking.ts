import * as THREE from "three";
import type { Mount } from "vistalod/full";
import type { VistaWorld, WorldIntersection } from "vistalod/three";
import { element, showProperties, showText } from "./page.js";

const TINT = 0xffb020;
const MAX_CLICK_PIXELS = 5;

const inTenths = (metres: number) => metres.toFixed(1);

function describe(world: VistaWorld, hit: WorldIntersection): [string, unknown][] {
  const { scene } = world;
  const { id } = hit;
  const point = world.worldToLocal(hit.point.clone());
  const place = scene.toLonLat(point.toArray());
  const instance = scene.findInstance(id);
  const rows: [string, unknown][] = [
    ["id", id ? String(id) : undefined],
    ["model", instance && scene.world?.models[instance.model]?.name],
    ["set", instance && scene.world?.sets[instance.set]],
    ["position", scene.world?.globe ? undefined : [...point].map(inTenths).join(", ")],
    ["longitude, latitude", place && [place[0].toFixed(6), place[1].toFixed(6)].join(", ")],
    ["height", scene.world?.globe && place && `${inTenths(place[2])} m`],
  ];
  return rows.filter(([, value]) => value !== undefined);
}

/** A click tints what it hits and lists its properties, unless `take` has another use for it. */
export function pickOnClick(
  canvas: HTMLCanvasElement,
  camera: THREE.Camera,
  world: VistaWorld,
  mounts: readonly Mount[],
  take: (hit: WorldIntersection) => boolean,
): void {
  const pressed = new THREE.Vector2();
  let picked: WorldIntersection | undefined;

  async function pick(x: number, y: number): Promise<void> {
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(
      new THREE.Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight),
      camera,
    );
    if (picked?.id) world.tint(picked.id, null);
    const hit = (picked = raycaster.intersectObject(world)[0] as WorldIntersection | undefined);
    if (hit && take(hit)) return;
    const rows = hit ? describe(world, hit) : [];
    showProperties(rows);
    if (!hit?.id) return;
    world.tint(hit.id, TINT);
    const found = await Promise.all([world.scene, ...mounts].map((of) => of.properties(hit.id)));
    const kept = found.find(Boolean);
    if (picked === hit) showProperties([...rows, ...Object.entries(kept ?? {})]);
  }

  function close(): void {
    if (picked?.id) world.tint(picked.id, null);
    picked = undefined;
    showProperties([]);
  }

  element("close", HTMLButtonElement).addEventListener("click", close);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  canvas.addEventListener("pointerdown", (event) => pressed.set(event.clientX, event.clientY));
  canvas.addEventListener("click", ({ clientX: x, clientY: y }) => {
    if (pressed.distanceTo({ x, y }) > MAX_CLICK_PIXELS) return;
    pick(x, y).catch((error: unknown) => {
      showText("error", String(error));
    });
  });
}
