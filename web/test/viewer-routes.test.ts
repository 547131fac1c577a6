import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browser, Picture, visit } from "./support/browser.js";
import { startNginx } from "./support/server.js";
import { valley, vistalod } from "./support/worlds.js";

after(() => browser.close());

test("two clicks in the viewer find a route, and a block moves it", async (t) => {
  const folder = valley();
  vistalod("bundle", `${folder}.vista`, "-o", folder, "--viewer");
  const nginx = await startNginx(folder);
  t.after(nginx.close);
  const { page, problems } = await visit(`${nginx.url}#0,30,50,0,-27`);
  const choose = async (tool: string) => {
    await page.click("summary");
    await page.uncheck("#water");
    await page.selectOption("#tool", tool);
    await page.click("summary");
  };
  const length = async () =>
    parseFloat((await page.locator("#properties dd", { hasText: /^\d+ m$/ }).textContent()) ?? "");

  await choose("route");
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.waitForTimeout(500); // fades
  const bare = new Picture("viewer-before-route", await page.locator("#view").screenshot());
  await page.mouse.click(40, 260);
  await page.mouse.click(440, 260);
  const straight = await length();
  assert.ok(straight > 30 && straight < 60);

  await choose("block");
  await page.mouse.click(240, 260);
  assert.ok((await length()) > straight + 0.5);
  const shown = new Picture("viewer-route", await page.locator("#view").screenshot());
  assert.ok(shown.shareUnlike(bare) > 0.002);
  await page.mouse.click(240, 260);
  assert.equal(await length(), straight);
  assert.ok(nginx.log().some((line) => line.endsWith("nav-worker.js")));
  assert.deepEqual(problems, []);
});
