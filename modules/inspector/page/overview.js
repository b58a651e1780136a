// The world's totals, where its memory goes, and advice.
/** @import {Advice, Page, World} from "./shapes.js" */
import { here } from "./address.js";
import { get } from "./api.js";
import { histogram } from "./charts.js";
import { element } from "./dom.js";
import { count, percent, shareOf } from "./format.js";
import { archetypeLink, systemLink, typeLink } from "./links.js";
import { badge, card, empty, figures, muted, padded, pager, size, split } from "./widgets.js";

/** @param {World} world */
function memoryCard({ bytes, peak_bytes, chunk_bytes, row_bytes, record_bytes, free_bytes }) {
  const parts = Object.entries({
    "Live rows": row_bytes,
    "Wasted in chunks": chunk_bytes - row_bytes,
    "Entity records": record_bytes,
    "Free in slabs": free_bytes,
    "Everything else": Math.max(0, bytes - chunk_bytes - record_bytes - free_bytes),
  });
  const slices = parts.map(([title, part]) =>
    element("span", { title, variables: { share: shareOf(part, bytes) } }),
  );
  const key = parts.map(([name, part]) =>
    element(
      "li",
      {},
      element("span", {}, name),
      element("b", { "data-figure": name }, size(part)),
      muted(percent(shareOf(part, bytes))),
    ),
  );
  const chart = padded(element("div.slices", {}, slices), element("ul.slice-key", {}, key));
  return card("Memory", ["peak ", size(peak_bytes)], chart);
}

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

/** @param {World} world */
export async function overview(world) {
  /** @type {Page<Advice>} */
  const advice = await get("advice", { offset: here().offset });
  return [
    figures({
      Entities: count(world.entities),
      Archetypes: count(world.archetypes),
      Chunks: count(world.chunks),
      "Shared values": count(world.shared_values),
      Blobs: count(world.blobs),
      Memory: size(world.bytes),
      Utilisation: percent(shareOf(world.row_bytes, world.chunk_bytes)),
    }),
    split(memoryCard(world), card("Chunks by fullness", null, padded(histogram(world.histogram)))),
    card(
      "Advice",
      pager(advice),
      advice.total
        ? element("ul.advice", {}, advice.items.map(adviceItem))
        : empty("Nothing stands out."),
    ),
  ];
}
