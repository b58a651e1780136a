// Links to the things in a world.
/** @import {TypeName} from "./shapes.js" */
import { addressOf } from "./address.js";
import { element } from "./dom.js";
import { badge, link, muted } from "./widgets.js";

/** @param {TypeName} type */
export function typeLink({ id, name, kind }) {
  const href = addressOf("types", { type: id });
  return element("a.chip", { href, "data-kind": kind, title: kind }, name);
}

/** @param {TypeName[]} types */
export function typeLinks(types) {
  return types.length ? element("span.chips", {}, types.map(typeLink)) : muted("no components");
}

/** @param {string | null} id @param {string} href */
export function entityLink(id, href = addressOf("entities", { entity: id })) {
  return id === null ? muted("none") : element("a.entity", { href }, id);
}

/** @param {{relation?: string[]}} type */
export function relationBadge({ relation }) {
  if (!relation) return false;
  return badge(["relation", ...relation].join(", ").replaceAll("_", "-"));
}

/** @param {number} index */
export function archetypeLink(index) {
  return link(addressOf("archetypes", { index }), `Archetype ${index}`);
}

/** @param {string} name */
export function systemLink(name) {
  return link(addressOf("systems", { system: name }), name);
}
