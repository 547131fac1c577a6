// Shows the bundle in the page's own folder.
import * as THREE from "three";
import { type Box, type DrawList, VistaError } from "vistalod";
import { FullCore, type Mount } from "vistalod/full";
import { ParticleView, Shading } from "vistalod/full/three";
import { PHONE, VistaWorld } from "vistalod/three";
import { loadEdits, mountAddOns } from "./add-ons.js";
import { Anchor, EARTH_RADIUS } from "./anchor.js";
import { Controls, HELP, type Mode } from "./controls.js";
import { follow } from "./follow.js";
import { DebugLines } from "./lines.js";
import { bindChoice, bindSwitch, element, showHelp, showLegend, showText } from "./page.js";
import { pickOnClick } from "./picking.js";
import { Ranges } from "./ranges.js";
import { Routes } from "./routes.js";
import { dressGround, Scenery } from "./scenery.js";

const LEGEND_LEVELS = [-2, -1, 0, 1, 2, 3, 4, 5];
const URL_UPDATE_MS = 500;
const onPhone = matchMedia("(pointer: coarse)").matches;
const LONGEST_PAUSE_MS = 16000;
let core: FullCore;

class Viewer {
  readonly #canvas = element("view", HTMLCanvasElement);
  readonly #renderer = new THREE.WebGLRenderer({ canvas: this.#canvas, antialias: !onPhone });
  readonly #camera = new THREE.PerspectiveCamera(50);
  readonly #lines = new DebugLines();
  readonly #tileBoxes = core.createLines();
  readonly #particles = new ParticleView(core.createParticles());
  readonly #anchor: Anchor;
  readonly #scenery: Scenery;
  readonly #controls: Controls;
  readonly #ranges: Ranges;
  #showsStats = false;
  #showsTiles = false;
  #hasBudget = false;
  #isFailing = false;
  #stale = true;
  #lastTime = 0;

  constructor(
    private readonly world: VistaWorld,
    private readonly bounds: Box,
    private readonly mounts: Mount[],
  ) {
    this.#anchor = new Anchor(world);
    this.#scenery = new Scenery(bounds, this.#anchor).add(world, this.#particles, this.#lines);
    this.#controls = new Controls(this.#camera, this.#canvas, world, this.#anchor, bounds);
    this.#ranges = new Ranges(world.scene);
    this.#renderer.shadowMap.enabled = true;
    world.shadowLight = this.#scenery.sun;
    world.addEventListener("frame", ({ draws }) => {
      this.#tileBoxes.clear();
      if (this.#showsTiles) this.#tileBoxes.addTiles();
      this.#lines.show(core, this.#camera, this.#anchor);
      showText("stats", this.#showsStats ? this.#stats(draws) : "");
      if (this.#isFailing && !(this.#isFailing = world.scene.stats().givenUp > 0))
        showText("error", "");
    });
    world.addEventListener("error", ({ message }) => {
      showText("error", `Part of the world has not loaded, and is being tried again. ${message}`);
      this.#isFailing = true;
      core.log("viewer", "warning", message);
    });
    this.#bindClicks();
    this.#bindSettings();
    this.#bindUrl();
    addEventListener("resize", this.#resize);
    this.#resize();
    this.#renderer.setAnimationLoop(this.#frame);
  }

  #bindClicks(): void {
    const { sea } = this.#scenery;
    const routes = new Routes(
      core,
      () => (sea.visible ? sea.position.y : undefined),
      () => (this.#stale = true),
    );
    let tool = "";
    bindChoice("tool", "inspect", (chosen) => (tool = chosen));
    pickOnClick(this.#canvas, this.#camera, this.world, this.mounts, (hit) => {
      if (tool === "route") routes.addEnd(hit);
      if (tool === "block") routes.toggleBlock(hit);
      return tool !== "inspect";
    });
  }

  #bindSettings(): void {
    const { scene } = this.world;
    const { sea, sun } = this.#scenery;
    bindChoice("mode", "orbit", (mode) => {
      this.#controls.mode = mode as Mode;
      showHelp(HELP[mode as Mode][onPhone ? "touch" : "mouse"]);
    });
    bindChoice("profile", scene.lod.profile(), scene.set.bind(scene, "profile"));
    bindChoice("budget", "0", (milliseconds) => {
      this.#hasBudget = milliseconds !== "0";
      if (this.#hasBudget) scene.set("budget.targetMs", Number(milliseconds));
      scene.set("budget.enabled", this.#hasBudget);
    });
    bindSwitch("shadows", !onPhone, (on) => (sun.castShadow = on));
    bindSwitch("water", sea.visible, (on) => {
      sea.visible = on;
      this.#controls.seaLevel = on ? sea.position.y : -Infinity;
    });
    element("water", HTMLInputElement).disabled = this.#anchor.isGlobe; // it has its own
    element("tool", HTMLSelectElement).disabled = this.#anchor.isGlobe;
    bindSwitch("levels", false, (on) => {
      this.world.colorByLevel = on;
      showLegend(on ? LEGEND_LEVELS.map((level) => [level, scene.levelColor(level)]) : []);
    });
    bindSwitch("outlines", false, (on) => (this.#showsTiles = on));
    bindSwitch("overlay", false, (on) => (this.#showsStats = on));
    addEventListener("input", () => (this.#stale = true));
  }

  /** From the south, high enough to clear the summits and near enough to see the ground. */
  #overview(): string {
    const { globe, origin: [longitude, latitude] = [0, 0] } = this.world.scene.world ?? {};
    if (globe) {
      const [, south = 0, , north = 0] = globe.area;
      const degrees = Math.min((north - south) / 2, 45);
      const height = globe.highest + degrees * (degrees < 10 ? 5e4 : 3e5);
      return degrees < 10
        ? [longitude, Math.max(latitude - 1.2 * degrees, -90), height, 0, -25].join()
        : [longitude, latitude, height, 0, -90].join();
    }
    const { min, max } = this.bounds;
    const back = Math.min(
      0.3 * Math.max(max[0] - min[0], max[2] - min[2], 30),
      this.#ranges.reach / 4,
    );
    return [(min[0] + max[0]) / 2, max[1] + back / 8, (min[2] + max[2]) / 2 + back, 0, -20].join();
  }

  #bindUrl(): void {
    const controls = this.#controls;
    if (!controls.setPose(location.hash.slice(1))) controls.setPose(this.#overview());
    const home = controls.pose;
    element("home", HTMLButtonElement).addEventListener("click", () => controls.setPose(home));
    let written = "";
    addEventListener("hashchange", () => controls.setPose(location.hash.slice(1)));
    setInterval(() => {
      if (controls.pose !== written)
        history.replaceState(null, "", `#${(written = controls.pose)}`);
    }, URL_UPDATE_MS);
  }

  readonly #resize = (): void => {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, onPhone ? 1.5 : 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.#camera.aspect = innerWidth / innerHeight;
    this.#stale = true;
  };

  #stats(draws: DrawList): string {
    const count = (value: number) => Math.round(value).toLocaleString("en");
    return [
      `Drawn: ${count(draws.triangles)} triangles, ${count(draws.instances)} instances, ${count(draws.tiles.length)} tiles`,
      core.overlayText(navigator.language.slice(0, 2)).trimEnd(),
    ].join("\n");
  }

  /** Reading a pixel waits for the GPU but not for the display, which is the time to budget. */
  #reportFrame(start: number): void {
    const gl = this.#renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    this.world.scene.lod.reportFrame(performance.now() - start);
  }

  #updateParticles(): boolean {
    const changed = this.#particles.update();
    for (const message of this.#particles.frame?.failures ?? []) showText("error", message);
    return changed;
  }

  /** How far the camera is from the world's box. */
  #outside(): number {
    const { min, max } = this.bounds;
    const box = new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));
    return box.distanceToPoint(this.#camera.position);
  }

  readonly #frame = (milliseconds: number): void => {
    const camera = this.#camera;
    this.#controls.update(Math.min((milliseconds - this.#lastTime) / 1000, 0.1));
    this.#lastTime = milliseconds;
    const { altitude } = this.#controls;
    const height = this.#anchor.isGlobe ? Math.max(camera.position.y, 0) : 0;
    if (!this.#anchor.isGlobe) this.#ranges.widenFor(Math.max(altitude, this.#outside()));
    const range = Math.max(this.#ranges.reach, Math.sqrt(height * (height + 2 * EARTH_RADIUS)));
    camera.near = THREE.MathUtils.clamp(altitude / 12, 0.3, Math.max(100, height / 12));
    camera.far = 2 * range + 1000;
    camera.updateProjectionMatrix();
    this.#scenery.follow(camera, altitude, range);
    const start = performance.now();
    const changed = this.world.update(camera, this.#renderer);
    if (this.#updateParticles() || changed || this.#stale) {
      this.#renderer.render(this.#scenery, camera);
      if (this.#hasBudget) this.#reportFrame(start);
    }
    this.#stale = false;
    const bar = element("loading", HTMLProgressElement);
    bar.value = this.world.progress;
    bar.hidden = bar.value === 1;
  };
}

/** It waits for a host that is down. */
async function openWorld(): Promise<VistaWorld> {
  const config = [
    onPhone ? PHONE : {},
    { debug: true, budget: { mode: "predictive", measure: false } },
  ];
  for (let pause = 1000; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      core = new FullCore();
      const world = await VistaWorld.open(".", { core, config, material: dressGround });
      new Shading(world, core);
      return world;
    } catch (error) {
      if (!(error instanceof VistaError && error.code === "io")) throw error;
      showText("error", `The world has not loaded, and is being tried again. ${error.message}`);
      await new Promise((resolve) =>
        setTimeout(
          resolve,
          Math.max((pause * (1 + Math.random())) / 2, 1000 * (error.retryAfter ?? 0)),
        ),
      );
    }
  }
}

async function layOver(query: URLSearchParams): Promise<Mount[]> {
  const mounts = await mountAddOns(core, query);
  await loadEdits(core, query);
  return mounts;
}

try {
  if (!document.createElement("canvas").getContext("webgl2"))
    throw new Error(
      "This page needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or try another browser.",
    );
  const world = await openWorld();
  showText("error", "");
  const query = new URLSearchParams(location.search);
  const ownHash = world.scene.world?.contentHash;
  const mounts = await layOver(query);
  const info = world.scene.world;
  if (info) {
    showText("credits", info.credits.join(" · "));
    new Viewer(world, info.bounds, mounts);
    if (query.has("follow")) void follow(world, ownHash);
  }
} catch (error) {
  showText("error", error instanceof Error ? error.message : String(error));
}
