// The values of which a world has one.
/** @import {Held, Page, World} from "./shapes.js" */
import { here } from "./address.js";
import { get } from "./api.js";
import { learnFields } from "./fields.js";
import { valueBlocks } from "./values.js";
import { card, pager } from "./widgets.js";

/** @param {World} world */
export async function resources({ editable }) {
  /** @type {Page<Held>} */
  const page = await get("resources", { offset: here().offset });
  await learnFields(page.items);
  const values = valueBlocks(page.items, "This world has no resources.", { editable });
  return card("Resources", pager(page), values);
}
