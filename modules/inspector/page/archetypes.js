// The list of archetypes.
/** @import {Archetype, Page} from "./shapes.js" */
import { here } from "./address.js";
import { get } from "./api.js";
import { archetype } from "./archetype.js";
import { fullness, heatLegend, smallMap } from "./charts.js";
import { count } from "./format.js";
import { archetypeLink, typeLinks } from "./links.js";
import { card, pager, size, table } from "./widgets.js";

export async function archetypes() {
  const { index, offset } = here();
  if (index !== undefined) return archetype(Number(index));
  /** @type {Page<Archetype>} */
  const page = await get("archetypes", { offset });
  const list = table(page.items, {
    none: "No archetype has entities.",
    row: (item) => ({ key: item.index }),
    columns: {
      Archetype: (item) => archetypeLink(item.index),
      Components: (item) => typeLinks(item.types),
      "#Entities": (item) => count(item.entities),
      "#Chunks": (item) => count(item.chunks),
      "#Used": (item) => size(item.used_bytes),
      "#Wasted": (item) => size(item.wasted_bytes),
      "#Utilisation": (item) => fullness(item.utilisation),
      "Chunk map": (item) => smallMap(item.map),
    },
  });
  return card("Archetypes, largest first", [heatLegend(), pager(page)], list);
}
