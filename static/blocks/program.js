// A block program as text: its Python, and then a comment that holds the blocks.
// crates/workbench/src/view/blocks.rs describes the form, and checks the hash.

import { START } from "./catalogue.js";
import { TYPES } from "./definitions.js";

const MARK = "\n# blocks ";
/** Of the branches of an `if`, or the inputs of a function. */
const MOST_REPEATS = 50;

/**
 * @param {string} python
 * @param {object} blocks As Blockly saves them.
 */
export function toText(python, blocks) {
  let hash = 0x811c9dc5;
  for (const letter of python.trim()) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193) >>> 0;
  }
  // Only a variable's id is referred to.
  const json = JSON.stringify(blocks, function (key, value) {
    return key === "id" && TYPES.has(this.type) ? undefined : value;
  });
  return `${python}${MARK}${hash.toString(16)} ${json}\n`;
}

/**
 * It may be a stranger's, so it throws on anything that the editor could not have made.
 * @param {string} text
 */
export function fromText(text) {
  const mark = text.lastIndexOf(MARK);
  const json = text.slice(text.indexOf(" ", mark + MARK.length));
  const { blocks, variables } = JSON.parse(json, function (key, value) {
    if (key === "type" && value !== "" && !TYPES.has(value)) {
      throw new Error(`there is no block "${String(value).slice(0, 40)}"`);
    }
    const isExcessive =
      (key === "elseIfCount" && !(value <= MOST_REPEATS)) ||
      (key === "params" && !(value.length <= MOST_REPEATS)) ||
      (["x", "y"].includes(key) && !(Math.abs(value) < 1e6)) ||
      (key === "extraState" && typeof value === "string");
    if (isExcessive) throw new Error(`its ${key} is out of range`);
    return key === "icons" || (key === "id" && TYPES.has(this.type)) ? undefined : value;
  });
  if (!blocks.blocks.some((/** @type {{ type: string }} */ top) => top.type === START)) {
    throw new Error("it has no “when run” block");
  }
  return { blocks, variables };
}
