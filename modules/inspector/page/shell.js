// What surrounds a view: navigation, the program's state, and pause, step and resume.
/** @import {Content} from "./dom.js" */
/** @import {World} from "./shapes.js" */
import { addressOf, token } from "./address.js";
import { explain, post } from "./api.js";
import { element } from "./dom.js";
import { count } from "./format.js";
import { refresh } from "./rounds.js";
import { muted } from "./widgets.js";

/**
 * @typedef {object} Shown
 * @property {World | null} world
 * @property {string} view
 * @property {string} subject A new one starts at the top.
 * @property {Content} content
 * @property {string | null} trouble Why the content is not up to date.
 * @property {boolean} connected
 */

/** Why the last press of a control failed. @type {string | null} */
let refusal = null;

/** @param {string} name */
function titleOf(name) {
  return name[0].toUpperCase() + name.slice(1);
}

/** @param {string} route @param {boolean} connected */
function control(route, connected) {
  const click = async () => {
    refusal = await post(route).then(() => null, explain);
    refresh();
  };
  const title = !token() && "Open the address that the program printed, with its token";
  const attributes = { disabled: !connected || !token(), title, on: { click } };
  return element("button.control", { class: route, ...attributes }, titleOf(route));
}

/** @param {Shown} shown */
function stateOf({ world, connected }) {
  if (!connected) return "disconnected";
  if (!world) return "waiting";
  if (!world.live) return "file";
  return world.paused ? "paused" : "running";
}

/** @param {Shown} shown */
function header(shown) {
  const { world, connected } = shown;
  const state = stateOf(shown);
  return element(
    "header.top",
    {},
    element("h1", {}, world?.title ?? "Shoal inspector"),
    element("span.state", { class: state, role: "status" }, titleOf(state)),
    world && muted(world.editable && token() ? "Edits allowed" : "Read-only"),
    world?.live && [
      element(
        "span.frame",
        {},
        muted("Frame "),
        element("b", { "data-figure": "Frame" }, count(world.frame)),
      ),
      control(world.paused ? "resume" : "pause", connected),
      control("step", connected),
    ],
  );
}

/** @param {Shown} shown @param {string[]} views */
export function shell(shown, views) {
  const { view, subject, content, trouble } = shown;
  const links = views.map((name) =>
    element("a", { href: addressOf(name), "aria-current": name === view && "page" }, titleOf(name)),
  );
  const brand = element("div.brand", {}, element("img", { src: "icon.svg", alt: "" }), "Shoal");
  const notice = trouble ?? refusal;
  return [
    element("nav", { "aria-label": "Views" }, brand, links),
    header(shown),
    notice && element("p.notice", { role: "alert" }, notice),
    element("main.stack", { key: subject, class: trouble && "stale" }, content),
  ];
}
