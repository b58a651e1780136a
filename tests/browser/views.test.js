// Each view of a running program, against what the C API says.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { launch, open, shows } from "./browser.js";
import { MARKUP, start, TEST_WORLD } from "./program.js";
import { storageChecks } from "./storage.js";

const [browser, program] = await Promise.all([launch(), start(TEST_WORLD, "read-only")]);
const tab = await open(browser, program.address);
after(() => Promise.all([browser.close(), program.stop()]));
afterEach(() => assert.deepEqual(tab.takeProblems(), []));

await tab.press("Step");
await shows(tab.page.getByRole("status"), "Paused");

for (const [name, check] of Object.entries(storageChecks)) {
  test(name, async () => check(tab, await program.report()));
}

test("systems are in order, with what is fused and why a run ends", async () => {
  await tab.view("Systems");
  const { systems } = await program.report();
  await shows(tab.page.locator(".system .name"), ...systems.map(({ name }) => name));
  await shows(tab.column("Runs"), ...systems.map(({ runs }) => runs));
  await shows(tab.page.locator(".joins-below .name"), "accelerate");
  await shows(
    tab.page.locator(".joins-above .name"),
    ...systems.filter((each) => each.fused).map((each) => each.name),
  );
  const aim = tab.page.locator("tr", { has: tab.page.locator(".unfused") });
  const why = systems.find(({ name }) => name === "aim")?.why;
  await shows(aim.locator(".unfused"), `Starts a new run: ${why}`);
  await shows(aim.locator(".chip"), "write Aim", "read lookup Position");
  await shows(aim.locator("[data-column=Entities]"), 5000);
});

test("the timeline has a lane for each worker, and the frame's systems", async () => {
  await tab.view("Timeline");
  await tab.press("Step");
  await shows(tab.figure("Workers"), 2);
  await shows(tab.column("System"), "accelerate", `${MARKUP} move`, "aim");
  assert.equal(await tab.page.locator(".lane", { hasText: /^Worker \d/ }).count(), 2);
  assert((await tab.page.locator('.span[title^="accelerate:"]').count()) > 0);
});

test("messages are counted", async () => {
  await tab.view("Messages");
  const { world } = await program.report();
  await shows(tab.figure("Messages delivered"), world.delivered);
  await shows(tab.figure("Messages dropped"), world.dropped);
  await shows(tab.column("Delivered"), 3, 0);
  await shows(tab.column("Dropped"), 0, 2);
});
