// What the library suggests, with links to what it is about.
/** @import {Advice} from "./shapes.js" */
import { element } from "./dom.js";
import { archetypeLink, systemLink, typeLink } from "./links.js";
import { badge, empty } from "./widgets.js";

/** @param {Advice} advice */
function adviceItem({ kind, text, type, archetype, system }) {
  const links = [
    type && typeLink(type),
    archetype !== null && archetypeLink(archetype),
    system !== null && systemLink(system),
  ];
  const subject = badge(kind.replace("_", " "));
  return element("li", {}, subject, element("p", {}, text), element("span.chips", {}, links));
}

/** @param {Advice[]} items */
export function adviceList(items) {
  return items.length
    ? element("ul.advice", {}, items.map(adviceItem))
    : empty("Nothing stands out.");
}
