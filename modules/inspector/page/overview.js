// The world's totals, where its memory goes, and advice.
/** @import {Advice, Archetype, Page, World} from "./shapes.js" */
import { addressOf, here } from "./address.js";
import { adviceList } from "./advice.js";
import { get } from "./api.js";
import { archetypeTable } from "./archetypes.js";
import { histogram } from "./charts.js";
import { element } from "./dom.js";
import { count, percent, shareOf } from "./format.js";
import { card, figures, link, muted, padded, pager, size, split } from "./widgets.js";

/** @param {World} world */
function memoryCard({ bytes, peak_bytes, chunk_bytes, row_bytes, record_bytes, free_bytes }) {
  const parts = Object.entries({
    "Live rows": row_bytes,
    "Wasted in chunks": chunk_bytes - row_bytes,
    "Entity records": record_bytes,
    "Free in slabs": free_bytes,
    "Headers, tables and the rest": Math.max(0, bytes - chunk_bytes - record_bytes - free_bytes),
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

/** @param {World} world */
export async function overview(world) {
  /** @type {[Page<Advice>, Page<Archetype>]} */
  const [advice, largest] = await Promise.all([
    get("advice", { offset: here().offset }),
    get("archetypes", { limit: 5 }),
  ]);
  return [
    figures({
      Entities: count(world.entities),
      Archetypes: count(world.archetypes),
      Chunks: count(world.chunks),
      "Entities a chunk": count(Math.round(shareOf(world.entities, world.chunks))),
      "Shared values": count(world.shared_values),
      Blobs: count(world.blobs),
      Memory: size(world.bytes),
      Utilisation: percent(shareOf(world.row_bytes, world.chunk_bytes)),
    }),
    split(memoryCard(world), card("Chunks by fullness", null, padded(histogram(world.histogram)))),
    card("Advice", pager(advice), adviceList(advice.items)),
    card(
      "Largest archetypes",
      link(addressOf("archetypes"), "All archetypes"),
      archetypeTable(largest.items),
    ),
  ];
}
