// One cannot get lost in the viewer.
import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { browser, Picture, visit } from "./support/browser.js";
import { startView } from "./support/viewer.js";
import { publish, valley } from "./support/worlds.js";

after(() => browser.close());
const flat = valley();
const globe = publish("globe", {
  grid: "geodetic",
  area: { lon: [9.9, 10.1], lat: [49.9, 50.1] },
  terrain: { source: "heights.png", imagery: "imagery.png", heightRange: [5, 100] },
});
const [WIDTH, HEIGHT] = [240, 180];

async function open(t: TestContext, world: string, pose: string, options = {}): Promise<Page> {
  const { child, url } = await startView(world, []);
  const viewport = { width: WIDTH, height: HEIGHT };
  const { page, problems } = await visit(`${url.replace(/#.*/, "")}#${pose}`, {
    viewport,
    ...options,
  });
  t.after(async () => {
    await page.close();
    child.kill();
    assert.deepEqual(problems, []);
  });
  await page.locator("#loading").waitFor({ state: "hidden" });
  return page;
}

/** The URL follows the camera twice a second. */
async function poseOf(page: Page): Promise<number[]> {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 600)));
  return (await page.evaluate(() => location.hash)).slice(1).split(",").map(Number);
}

async function drag(page: Page, fromY: number, toY: number): Promise<void> {
  await page.mouse.move(WIDTH / 2, fromY);
  await page.mouse.down();
  await page.mouse.move(WIDTH / 2, toY, { steps: 10 });
  await page.mouse.up();
}

const scroll = (page: Page, notches: number) =>
  page.evaluate((count) => {
    for (let i = 0; i < Math.abs(count); i++)
      document.querySelector("#view")?.dispatchEvent(
        new WheelEvent("wheel", {
          deltaY: 100 * Math.sign(count),
          clientX: innerWidth / 2,
          clientY: innerHeight / 2,
        }),
      );
  }, notches);

function assertNear(actual: number[], expected: number[], tolerances: number[]): void {
  expected.forEach((value, i) => {
    assert.ok(Math.abs((actual[i] ?? NaN) - value) <= (tolerances[i] ?? 0), actual.join());
  });
}

test("on a globe the ground stays under the pointer, and zoom is reversible", async (t) => {
  const page = await open(t, globe, "10,50,50000,0,-89");
  await drag(page, HEIGHT / 2, HEIGHT / 2 + 40);
  const metres = ((50000 * 40) / (HEIGHT / 2)) * Math.tan((25 * Math.PI) / 180);
  assertNear(await poseOf(page), [10, 50 + metres / 111200, 50000], [1e-4, 0.002, 1]);

  const slanted = [10, 49.9, 5000, 0, -25];
  await page.evaluate((pose) => (location.hash = pose.join()), slanted);
  await poseOf(page);
  await scroll(page, 40);
  const [, , height = 0, , pitch = 0] = await poseOf(page);
  assert.ok(height > 5e6 && pitch < -55);
  await scroll(page, -40);
  assertNear(await poseOf(page), slanted, [1e-3, 0.003, 100, 0.1, 0.1]);
});

test("the wheel alone leads from orbit to the place under the pointer", async (t) => {
  const page = await open(t, globe, "10,50,12000000,0,-90");
  await scroll(page, -50);
  assertNear(await poseOf(page), [10, 50, 3000], [1e-3, 1e-3, 1000]);
});

test("a flat world stays in view, and Home leads back", async (t) => {
  const page = await open(t, flat, "0,300,1000,0,-20");
  await page.getByText("Drag to move").last().waitFor();
  await drag(page, 24, 40);
  assert.equal(await page.isVisible("#hint"), false);
  assertNear(await poseOf(page), [0, 300, 1000], [1, 0, 2000]);
  await scroll(page, 60);
  await poseOf(page);
  const picture = new Picture("viewer-afar", await page.screenshot());
  assert.deepEqual([picture.hue(0.42, 0.5), picture.hue(0.58, 0.5)], ["r", "g"]);
  await page.click("#home");
  assert.deepEqual(await poseOf(page), [0, 300, 1000, 0, -20]);
});

test("a walker stands on the ground, and stops at a wall that a click names", async (t) => {
  const page = await open(t, flat, "0,40,8,0,-30");
  await page.click("summary");
  await page.selectOption("#mode", "walk");
  await page.click("summary");
  await page.keyboard.down("Shift");
  await page.keyboard.down("ArrowUp");
  await page.waitForFunction(() => Number(location.hash.split(",")[2]) < 7);
  await poseOf(page);
  assertNear(await poseOf(page), [0, 1.7, 6.1, 0, 0], [0.01, 0.5, 0.7, 0, 0]);
  await page.mouse.click(WIDTH / 2, HEIGHT / 2);
  await page.getByText("note", { exact: true }).waitFor();
  await page.click("#close");
  assert.equal(await page.isVisible("#properties"), false);
});

test("on a phone the help speaks of fingers, and the controls are large", async (t) => {
  const page = await open(t, flat, "0,300,1000,0,-20", { hasTouch: true, isMobile: true });
  assert.match((await page.textContent("#hint")) ?? "", /Two fingers/);
  await page.tap("summary");
  await page.check("#levels");
  assert.equal(await page.locator("#legend span:visible").count(), 8);
  for (const id of ["#home", "#mode"])
    assert.ok(((await page.locator(id).boundingBox())?.height ?? 0) >= 44);
});

test("without WebGL the page says what to do", async (t) => {
  const { child, url } = await startView(flat, []);
  t.after(() => child.kill());
  const page = await browser.newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(url);
  await page.getByText("hardware acceleration").waitFor();
  await page.close();
});
