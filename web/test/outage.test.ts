// Hosts that are down, slow or busy, on the real clock.
import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type SceneOptions, VistaError, VistaScene } from "vistalod";
import { browser, Picture, visit } from "./support/browser.js";
import { type Fault, Host } from "./support/server.js";
import { valley, vistalod } from "./support/worlds.js";

after(() => browser.close());
const folder = valley();
vistalod("bundle", `${folder}.vista`, "-o", folder, "--viewer");

const refuse =
  (status: number, headers = {}): Fault =>
  (reply) =>
    !!reply.writeHead(status, headers).end();

async function startHost(t: TestContext): Promise<Host> {
  const host = await Host.start(folder);
  t.after(host.close.bind(host));
  return host;
}

async function open(t: TestContext, url: string, options?: SceneOptions): Promise<VistaScene> {
  const scene = await VistaScene.open(url, options);
  t.after(scene.dispose.bind(scene));
  return scene;
}

async function hold(scene: VistaScene): Promise<void> {
  const lease = scene.lease({ center: [0, 0, 0], radius: 2000 });
  await scene.updateUntil(() => lease.state()?.phase === "ready");
}

test("a host that is down for a minute gets few requests, and the viewer recovers by itself", async (t) => {
  const host = await startHost(t);
  const { page } = await visit(`${host.world}index.html#0,25000,1,0,-89`);
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.click("summary");
  await page.uncheck("#water");
  await page.click("summary");
  host.fault = (reply, body, path) => path.endsWith(".pack") && refuse(503)(reply, body, path);
  host.log = [];
  await page.evaluate(() => (location.hash = "0,30,50,0,-27"));
  await sleep(60_000);
  assert.match((await page.textContent("#error")) ?? "", /being tried again.*answered 503/);
  assert.ok(host.log.length < 60, `${String(host.log.length)} requests`);

  host.fault = undefined;
  await page.locator("#error").waitFor({ state: "hidden" });
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.waitForTimeout(1000); // fades
  const picture = new Picture("after-outage", await page.screenshot());
  assert.deepEqual([picture.hue(0.1, 0.8), picture.hue(0.5, 0.5)], ["r", "b"]);
  await page.close();
});

test("a host that fails while the viewer opens is asked again", async (t) => {
  const host = await startHost(t);
  host.fault = (reply, body, path) => path === "manifest.json" && refuse(502)(reply, body, path);
  const { page } = await visit(`${host.world}index.html`);
  await page.getByText("answered 502").waitFor();
  host.fault = undefined;
  await page.locator("#error").waitFor({ state: "hidden" });
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.close();
});

for (const [name, header] of [
  ["seconds", () => "3"],
  ["a date", () => new Date(Date.now() + 4000).toUTCString()],
] as const)
  test(`a host that gives Retry-After as ${name} is left alone until then`, async (t) => {
    const host = await startHost(t);
    const scene = await open(t, host.world, { config: { paging: { maxInFlight: 1 } } });
    host.log = [];
    host.fault = (...given) => {
      host.fault = undefined;
      return refuse(429, { "Retry-After": header() })(...given);
    };
    await hold(scene);
    const [refused, next] = host.log.map(({ sentAt }) => sentAt);
    assert.ok(Number(next) - Number(refused) >= 2900);
  });

test("a host that asks for a long pause fails the opening with the time, and no other scene asks it", async (t) => {
  const host = await startHost(t);
  host.fault = refuse(503, { "Retry-After": "120" });
  await assert.rejects(VistaScene.open(host.world), { retryAfter: 120 });
  await assert.rejects(VistaScene.open(host.world), /asked for a pause/);
  assert.equal(host.log.length, 1);
});

test("a reply that trickles is dropped", async (t) => {
  const host = await startHost(t);
  const scene = await open(t, host.world, { stallSeconds: 1 });
  host.fault = (reply) => {
    const drip = setInterval(() => reply.write("x"), 100);
    reply.on("close", clearInterval.bind(null, drip));
    host.fault = undefined;
    return true;
  };
  await hold(scene);
  assert.ok(scene.stats().failedLoads > 0);
});

test("loads that share a request fail together, and do not each try again", async (t) => {
  const host = await startHost(t);
  const scene = await open(t, host.world);
  host.log = [];
  host.fault = refuse(503);
  scene.lease({ center: [0, 0, 0], radius: 2000 });
  await scene.updateUntil(() => scene.stats().failedLoads > 0);
  assert.ok(host.log.length > 0 && host.log.every(({ range }) => range));
});

test("the host learns the password and the signature, and no message does", async (t) => {
  const host = await startHost(t);
  const url = `${host.world.replace("//", "//ann:hush%21@")}?sig=hush%2F`;
  const scene = await open(t, url);
  host.fault = refuse(403);
  const refusal = await VistaScene.open(url).catch((error: unknown) => error);
  scene.lease({ center: [0, 0, 0], radius: 2000 });
  const messages: string[] = [];
  await scene.updateUntil(({ failures }) => messages.push(...failures) > 0);
  assert.ok(refusal instanceof VistaError);
  for (const message of [refusal.message, ...messages]) {
    assert.match(message, /answered 403/);
    assert.doesNotMatch(message, /hush|ann/);
  }
  for (const { query, authorization } of host.log)
    assert.deepEqual([query, authorization], ["?sig=hush%2F", `Basic ${btoa("ann:hush!")}`]);
});
