// A box that sets one field.
/** @import {Field} from "./shapes.js" */
import { explain, post } from "./api.js";
import { element } from "./dom.js";
import { refresh } from "./rounds.js";

/** @typedef {{entity?: string, type: number, path: (string | number)[]}} Target */

/** The last edit, if it was refused. @type {{key: string, text: string} | null} */
let refusal = null;

/** @param {HTMLInputElement} input */
function stopEditing(input) {
  input.form?.reset();
  refusal = null;
  refresh();
}

/** @param {Event} event @param {Target} target */
async function submit(event, target) {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (
    /** @type {HTMLFormElement} */ (event.currentTarget).elements[0]
  );
  const { value } = input;
  try {
    await post("edit", { ...target, value });
    if (input.value !== value) return;
    input.defaultValue = value;
    stopEditing(input);
  } catch (error) {
    refusal = { key: JSON.stringify(target), text: explain(error) };
    refresh();
  }
}

/** @param {Event} event */
function keydown(event) {
  if (/** @type {KeyboardEvent} */ (event).key !== "Escape") return;
  stopEditing(/** @type {HTMLInputElement} */ (event.target));
}

/** @param {Target} target @param {Field} field @param {string} value @param {string} label */
export function editor(target, field, value, label) {
  const key = JSON.stringify(target);
  const problem = refusal?.key === key && refusal.text;
  const choices = field.kind === "bool" ? ["true", "false"] : field.constants;
  const input = element("input", {
    value,
    list: choices && encodeURI(key),
    autocomplete: "off",
    spellcheck: "false",
    title: "Enter sets it; Escape cancels",
    "aria-label": label,
    "aria-invalid": problem && "true",
    on: { keydown },
  });
  const options = choices?.map((name) => element("option", { value: name }));
  return element(
    "form.editor",
    { key, on: { submit: (event) => submit(event, target) } },
    input,
    options && element("datalist", { id: encodeURI(key) }, options),
    problem && element("p.refusal", { role: "alert" }, problem),
  );
}
