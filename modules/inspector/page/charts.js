// Pictures of how full memory is. Each colours by `--full`, from 0 to 100.
/** @import {ChunkMap} from "./shapes.js" */
import { element } from "./dom.js";
import { count, counted, percent, shareOf } from "./format.js";

/** @param {number} share @param {string} text @param {string} [look] */
export function meter(share, text, look) {
  const bar = element("span.bar", { class: look, variables: { full: share * 100 } });
  return element("span.meter", {}, element("span", {}, text), bar);
}

/** @param {number} share */
export function fullness(share) {
  return meter(share, percent(share), "heat");
}

/** @param {number[]} counts */
export function histogram(counts) {
  const most = Math.max(...counts);
  const columns = counts.map((chunks, tenth) => {
    const title = `${counted(chunks, "chunk")} from ${tenth * 10}% to ${tenth * 10 + 10}% full`;
    const variables = { full: tenth * 10 + 5, height: shareOf(chunks, most) };
    return element(
      "li",
      { title },
      element("span.amount", { class: chunks === 0 && "zero" }, count(chunks)),
      element("span.column.heat", { variables }),
      element("span.tick", {}, `${tenth * 10}%`),
    );
  });
  return element("ol.histogram", {}, columns);
}

/** The small map in a list. @param {ChunkMap} map */
export function smallMap({ cells }) {
  const squares = cells.map((full) => element("span.heat", { variables: { full } }));
  return element("span.map.small", { "aria-hidden": "true" }, squares);
}

/**
 * The table of chunks is the keyboard's way to the same places, so cells are not tab stops.
 * @param {ChunkMap} map @param {number} chunks @param {number} chosen
 * @param {(position: number) => string} addressFor
 */
export function largeMap({ cells, chunks_per_cell: each }, chunks, chosen, addressFor) {
  const squares = cells.map((full, cell) => {
    const first = cell * each;
    const last = Math.min(first + each, chunks) - 1;
    const name = last > first ? `Chunks ${count(first)}–${count(last)}` : `Chunk ${count(first)}`;
    return element("a.heat", {
      href: addressFor(first),
      title: `${name}: ${full}% full`,
      tabindex: -1,
      class: chosen >= first && chosen <= last && "chosen",
      variables: { full },
    });
  });
  return element("div.map", { class: cells.length > 400 && "dense" }, squares);
}

export function heatLegend() {
  const steps = [0, 25, 50, 75, 100].map((full) => element("span.heat", { variables: { full } }));
  return element("span.legend", {}, "empty", element("span.map.small", {}, steps), "full");
}
