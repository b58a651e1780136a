// Pausing, stepping and editing, and what happens when things go wrong.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { eventually, launch, open, shows } from "./browser.js";
import { start, TEST_WORLD } from "./program.js";

const [browser, program] = await Promise.all([launch(), start(TEST_WORLD, "editable")]);
const tab = await open(browser, program.address);
const { page } = tab;
const { odd } = await program.report();
const state = page.getByRole("status");
after(() => Promise.all([browser.close(), program.stop()]));
afterEach(() => assert.deepEqual(tab.takeProblems(), []));

/** @param {number} count */
async function rounds(count) {
  for (let round = 0; round <= count; round++) await page.waitForResponse("**/api/world");
}

/** As a slow program would, until the function returned is called. */
async function holdAnswers() {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  await page.route("**/api/**", (route) => released.then(() => route.continue()));
  return () => {
    release();
    return page.unrouteAll({ behavior: "wait" });
  };
}

/** Chromium logs each request that fails. */
function excuseFailedRequests() {
  const others = tab.takeProblems().filter((text) => !text.startsWith("Failed to load resource"));
  assert.deepEqual(others, []);
}

test("the token leaves the address, and lasts through a reload", async () => {
  await shows(state, "Running");
  assert.doesNotMatch(page.url(), /token/);
  await page.reload();
  await tab.press("Pause");
  await shows(state, "Paused");
});

test("a pause holds, a step is one frame, and the program resumes", async () => {
  const { frames } = await program.report();
  await rounds(1);
  await shows(tab.figure("Frame"), frames);
  await tab.press("Step");
  await shows(tab.figure("Frame"), frames + 1);
  await rounds(0);
  assert.equal((await program.report()).frames, frames + 1);
  await tab.press("Resume");
  await eventually(async () => assert((await program.report()).frames > frames + 2));
});

test("refreshes keep focus, scroll and typing, and Enter sets the field", async () => {
  await page.setViewportSize({ width: 1360, height: 400 });
  await tab.entity(odd);
  const box = page.getByLabel("Position.x");
  const scroll = () => page.locator("main").evaluate((main) => main.scrollTop);
  await box.fill("2.");
  await page.locator("main").evaluate((main) => main.scrollTo(0, 60));
  await rounds(2);
  assert.equal(await scroll(), 60);
  await page.keyboard.type("5\n");
  await eventually(async () => assert.equal((await program.report()).x, 2.5));
});

test("a search form keeps what is entered while its view is on the way", async () => {
  await tab.view("Types");
  const [name, kind] = [page.getByLabel("Name contains"), page.getByLabel("Any kind")];
  await name.fill("Tile");
  await kind.selectOption("shared");
  const release = await holdAnswers();
  await name.press("Enter");
  await page.locator("[aria-busy=true]").waitFor();
  await name.fill("Score");
  await kind.selectOption("resource");
  await name.focus();
  await release();
  await shows(tab.column("Type"), "Tile");
  await page.keyboard.press("Enter");
  await shows(tab.column("Type"), "Score");
  await page.goBack();
  await shows(tab.column("Type"), "Tile");
  assert.deepEqual([await name.inputValue(), await kind.inputValue()], ["Tile", "shared"]);
});

test("a value that does not fit is refused, and Escape gives up", async () => {
  await tab.view("Resources");
  const box = page.getByLabel("Score.number");
  await box.fill("-1");
  await box.press("Enter");
  await tab.field("Score", "number").getByRole("alert").waitFor();
  assert.equal(await box.inputValue(), "-1");
  assert.equal((await program.report()).score, 1234);
  await box.press("Escape");
  await shows(page.getByRole("alert"));
  assert.equal(await box.inputValue(), "1234");
  excuseFailedRequests();
});

test("without the token nothing can be changed", async () => {
  const guest = await open(browser, new URL("#view=resources", program.address).href);
  await shows(guest.field("Score", "number"), "1234");
  assert(await guest.page.getByRole("button", { name: "Pause" }).isDisabled());
  await guest.page.close();
});

test("a link to a dead entity says so, beside the list", async () => {
  await page.goto(new URL("#view=entities&entity=9999999:1", program.address).href);
  await page.getByRole("alert").waitFor();
  assert.equal(await tab.column("Entity").count(), 50);
  await tab.view("Overview");
  excuseFailedRequests();
});

test("when the program ends, the page says so and keeps what it had", async () => {
  const { world } = await program.report();
  await program.stop();
  await shows(state, "Disconnected");
  await shows(tab.figure("Entities"), world.entities);
  await page.close();
  excuseFailedRequests();
});
