// What stands in for something that the program would not give, such as an entity that has died.
/** @import {Content} from "./dom.js" */
import { Refusal } from "./api.js";
import { element } from "./dom.js";

/** @param {Promise<Content>} content @returns {Promise<Content>} */
export async function orRefusal(content) {
  try {
    return await content;
  } catch (error) {
    // A busy program will answer later, so what is shown stays.
    if (!(error instanceof Refusal) || error.status === 503) throw error;
    return element("p.card.empty.failure", { role: "alert" }, error.message);
  }
}
