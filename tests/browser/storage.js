// Checks of the awkward world's storage against the C API, which hold live and in a file.
/** @import {Tab} from "./browser.js" */
/** @import {Report} from "./program.js" */
import assert from "node:assert/strict";
import { shows, showsBytes } from "./browser.js";
import { MARKUP } from "./program.js";

/** @type {Record<string, (tab: Tab, report: Report) => Promise<void>>} */
export const storageChecks = {
  async "the overview has the world's totals, and advice"(tab, { world, archetypes }) {
    await tab.view("Overview");
    await shows(tab.figure("Entities"), world.entities);
    await shows(tab.figure("Archetypes"), archetypes.length);
    await shows(tab.figure("Chunks"), world.chunks);
    await shows(tab.figure("Shared values"), world.sharedValues);
    await showsBytes(tab.figure("Live rows"), world.rowBytes);
    await showsBytes(tab.figure("Wasted in chunks"), world.chunkBytes - world.rowBytes);
    const bars = await tab.page.locator(".histogram .amount").allTextContents();
    const counted = bars.reduce((sum, text) => sum + Number(text.replaceAll(",", "")), 0);
    assert.equal(counted, world.chunks);
    await tab.card("Advice").getByText("Tile has 65,536 values").waitFor();
    await tab.follow("Tile");
    await shows(tab.figure("Values"), 65536);
  },

  async "archetypes lead to their chunks' values and entities"(tab, { archetypes }) {
    await tab.view("Archetypes");
    assert.equal(await tab.column("Archetype").count(), archetypes.length);
    const tiled = archetypes.find(({ chunks }) => chunks === 65536);
    assert(tiled);
    await tab.page.locator(".warning").getByText("4", { exact: true }).waitFor();
    await tab.follow(`Archetype ${tiled.index}`);
    await shows(tab.figure("Entities"), tiled.entities);
    await shows(tab.figure("Chunks"), tiled.chunks);
    await showsBytes(tab.figure("Used"), tiled.entities * tiled.rowSize);
    await showsBytes(tab.figure("Wasted"), tiled.chunkBytes - tiled.entities * tiled.rowSize);
    await tab.page.getByTitle("Chunks 65,504–65,535").click();
    await tab.follow("Chunk 65,535");
    await shows(tab.field("Tile", "number"), "65535");
    await shows(tab.field("Bounds", "number"), "0");
    await shows(tab.column("Rows").last(), `${tiled.last.count} / ${tiled.last.capacity}`);
    await tab.follow(tiled.last.entity);
    await shows(tab.field("Position", "x"), "65535");
  },

  async "a shared type lists its values, each with its entities"(tab, { tiles }) {
    await tab.view("Types");
    await tab.follow("Tile");
    await shows(tab.figure("Values"), tiles);
    await tab.follow("Last page");
    await shows(tab.column("Value").last(), "number 65535 ");
    await tab.column("Entities").last().getByRole("link").click();
    await shows(tab.card("Values"));
    assert.equal(await tab.column("Entity").count(), 4);
  },

  async "entities are found by component, shared value and id"(tab, { odd }) {
    await tab.view("Entities");
    const pager = tab.page.locator(".pager");
    await tab.page.getByLabel("Any component").selectOption({ label: "Speed" });
    await tab.press("Search");
    await shows(pager, "1–50 of 5,000«‹›»");
    await tab.page.getByLabel("Any component").selectOption({ label: "Tile (shared)" });
    await tab.page.getByLabel("Shared value contains").fill("54321");
    await tab.press("Search");
    await shows(pager, "4 in all");
    await tab.page.getByLabel("Id, as").fill(odd.split(":")[0]);
    await tab.page.keyboard.press("Enter");
    await shows(tab.column("Entity"), odd);
    await tab.card(`Entity ${odd}`).waitFor();
    await tab.page.goBack();
    await shows(pager, "4 in all");
    await tab.page.goForward();
    await shows(tab.column("Entity"), odd);
  },

  async "awkward values arrive whole, and markup stays text"(tab, { odd, root }) {
    await tab.entity(odd);
    await shows(tab.field(MARKUP, "largest"), "18446744073709551615");
    await shows(tab.field(MARKUP, "smallest"), "-9223372036854775808");
    await shows(tab.field(MARKUP, "missing"), "nan:7fc00000");
    await shows(tab.field(MARKUP, "label"), MARKUP);
    await shows(tab.field("Position", "x"), "0.1");
    await shows(tab.field("Path", "[1].number"), "8");
    assert.equal(await tab.page.locator("main img, h1 b").count(), 0);
    await tab.field(MARKUP, "friend").getByRole("link").click();
    await tab.card(`Entity ${root}`).waitFor();
  },

  async "the tree opens from the keyboard"(tab, { root, child, odd }) {
    await tab.view("Hierarchy");
    await tab.page.getByLabel(`Children of ${root}`).press("Enter");
    await tab.page.getByLabel(`Children of ${child}`).press("Space");
    await shows(tab.page.locator(".tree .entity"), root, child, odd);
    await tab.follow(odd);
    await shows(tab.page.locator(".family .entity"), root, child, odd);
  },

  async "resources have their values"(tab, { score }) {
    await tab.view("Resources");
    await shows(tab.field("Score", "number"), String(score));
  },
};
