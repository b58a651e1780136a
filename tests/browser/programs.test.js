// The page as `shoal inspect` and a demo serve it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { launch, open, shows } from "./browser.js";
import { built, start, TEST_WORLD } from "./program.js";
import { storageChecks } from "./storage.js";

const browser = await launch();
after(() => browser.close());

test("a saved world", async (context) => {
  const file = built("tests/browser/awkward.shoal");
  const report = JSON.parse(execFileSync(built(TEST_WORLD), ["save", file], { encoding: "utf8" }));
  const program = await start("bin/shoal", "inspect", file, "--port", "0");
  context.after(() => program.stop().then(() => rmSync(file)));
  const tab = await open(browser, program.address);
  await shows(tab.page.getByRole("status"), "File");
  await shows(tab.page.getByRole("button", { name: "Pause" }));
  for (const [name, check] of Object.entries(storageChecks)) {
    await context.test(name, () => check(tab, report));
  }
  await tab.view("Systems");
  await shows(tab.page.locator(".empty"), "A saved world has no systems.");
  await tab.view("Timeline");
  await shows(tab.page.locator(".empty"), "A saved world has no frames.");
  assert.deepEqual(tab.takeProblems(), []);
});

test("a running demo", async (context) => {
  const options = "--headless --count 2000 --workers 1 --frames 100000000 --inspect 0";
  const program = await start("bin/shoal-boids", ...options.split(" "));
  context.after(() => program.stop());
  const tab = await open(browser, program.address);
  await tab.view("Timeline");
  await tab.page.locator(".span").first().waitFor();
  await tab.press("Pause");
  await shows(tab.page.getByRole("status"), "Paused");
  for (const view of await tab.page.getByRole("navigation").getByRole("link").allTextContents()) {
    await tab.view(view);
    await tab.page.locator("main .card").first().waitFor();
    await shows(tab.page.getByRole("alert"));
  }
  await tab.view("Systems");
  await tab.column("Entities").getByText("2,000").first().waitFor();
  assert.deepEqual(tab.takeProblems(), []);
});
