// Reads the world again and again, and shows the view that the address names.
/** @import {Content} from "./dom.js" */
/** @import {World} from "./shapes.js" */
import { here, keepToken, token } from "./address.js";
import { Disconnection, explain, get } from "./api.js";
import { archetypes } from "./archetypes.js";
import { element, update } from "./dom.js";
import { entities } from "./entities.js";
import { orRefusal } from "./failure.js";
import { forgetFields } from "./fields.js";
import { hierarchy } from "./hierarchy.js";
import { messages } from "./messages.js";
import { overview } from "./overview.js";
import { resources } from "./resources.js";
import { refresh, repeat } from "./rounds.js";
import { followAddress } from "./search.js";
import { shell } from "./shell.js";
import { systems } from "./systems.js";
import { timeline } from "./timeline.js";
import { types } from "./types.js";

/** @type {Record<string, (world: World) => Promise<Content>>} */
const views = {
  overview,
  archetypes,
  types,
  entities,
  hierarchy,
  resources,
  systems,
  timeline,
  messages,
};

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {import("./shell.js").Shown} */
const shown = {
  world: null,
  view: "overview",
  subject: "",
  content: null,
  trouble: null,
  connected: true,
};

/** @param {string} view @param {World} world */
async function contentOf(view, world) {
  if (!Object.hasOwn(views, view))
    return element("p.card.empty", {}, `There is no view "${view}".`);
  return orRefusal(views[view]({ ...world, editable: world.editable && token() !== null }));
}

/** @param {boolean} asked */
async function round(asked) {
  const address = location.hash;
  const { view = "overview", index, type } = here();
  const subject = [view, view === "types" ? type : index].join();
  try {
    /** @type {World} */
    const world = await get("world");
    // Nobody sees a hidden tab, and a file does not change, so they spare the program the view.
    const idle = document.hidden || (!world.live && !world.editable);
    const current = idle && !asked && shown.world && !shown.trouble;
    const content = current ? shown.content : await contentOf(view, world);
    if (address !== location.hash) return;
    Object.assign(shown, { world, view, subject, content, trouble: null, connected: true });
    document.title = `${world.title} · Shoal`;
  } catch (error) {
    // Another program may answer next.
    forgetFields();
    shown.connected = !(error instanceof Disconnection);
    shown.trouble = `Trying again: ${explain(error)}`;
  }
  update(page, shell(shown, Object.keys(views)));
  page.ariaBusy = "false";
  page.dataset.address = address;
}

function navigate() {
  keepToken();
  followAddress();
  page.ariaBusy = "true";
  refresh();
}

addEventListener("hashchange", navigate);
document.addEventListener("visibilitychange", refresh);
update(page, shell(shown, Object.keys(views)));
navigate();
await repeat(round);
