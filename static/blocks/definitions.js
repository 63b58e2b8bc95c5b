// Tells Blockly of the catalogue's blocks, and sets them out in a toolbox beside its own.

import * as Blockly from "blockly/core";
import "blockly/blocks";
import * as english from "blockly/msg/en";
import { CONTROL, KINDS, MATHS, MOVING, SENSING, SHOWING, START } from "./catalogue.js";

/** @import { Kind } from "./catalogue.js" */

const PART = /\{(\w+)([=?":]?)([^}]*)\}/g;
const number = (/** @type {number} */ NUM) => ({
  shadow: { type: "math_number", fields: { NUM } },
});

/**
 * Each has its own blocks, and then those of Blockly's library.
 * @type {{ name: string, style: string, kinds: Kind[], library?: Blockly.serialization.blocks.State[] }[]}
 */
const CATEGORIES = [
  { name: "Move", style: "move", kinds: MOVING },
  { name: "Sense", style: "sense", kinds: SENSING },
  {
    name: "Control",
    style: "loop",
    kinds: CONTROL,
    library: [{ type: "controls_if" }, { type: "controls_ifelse" }],
  },
  {
    name: "Maths",
    style: "math",
    kinds: MATHS,
    library: [
      { type: "logic_compare", fields: { OP: "LT" }, inputs: { A: number(0), B: number(20) } },
      { type: "math_arithmetic", inputs: { A: number(1), B: number(1) } },
      { type: "logic_operation" },
      { type: "logic_negate" },
      { type: "math_random_int", inputs: { FROM: number(1), TO: number(10) } },
      { type: "math_number" },
      { type: "logic_boolean" },
    ],
  },
  { name: "Show", style: "text", kinds: SHOWING },
];

/** Every type that a program may hold. */
export const TYPES = new Set([
  START,
  ...CATEGORIES.flatMap(({ kinds, library = [] }) => [...kinds, ...library]).map((it) => it.type),
  ...["variables_get", "variables_set", "math_change"],
  ...["defnoreturn", "defreturn", "callnoreturn", "callreturn"].map((it) => `procedures_${it}`),
]);

Blockly.setLocale(/** @type {Record<string, string>} */ (/** @type {unknown} */ (english)));
Object.assign(Blockly.Msg, {
  PROCEDURES_DEFNORETURN_PROCEDURE: "my block",
  PROCEDURES_DEFRETURN_PROCEDURE: "my value",
});
// Its warning is drawn with an inline style, which a strict policy blocks.
delete Blockly.Blocks.procedures_ifreturn;
Blockly.common.defineBlocksWithJsonArray([
  { type: START, message0: "when run", nextStatement: null, style: "hat_blocks" },
  ...CATEGORIES.flatMap(({ kinds, style }) => kinds.map((kind) => definition(kind, style))),
]);

/**
 * @param {Kind} kind
 * @param {string} style
 */
function definition({ type, words, tip, gives, isLast }, style) {
  const [line, hasBody] = [words.replace(" {DO}", ""), words.endsWith("{DO}")];
  let count = 0;
  const argument = (/** @type {string[]} */ [, name, sign, rest]) => {
    if (sign === '"') return { type: "field_input", name, text: rest.slice(0, -1) };
    const options = rest.split("|").map((option) => option.split("="));
    if (sign === ":") return { type: "field_dropdown", name, options };
    // Anything can be printed.
    const check = sign === "?" ? "Boolean" : type === "print" ? null : "Number";
    return { type: "input_value", name, check };
  };
  return {
    type,
    message0: line.replaceAll("%", "%%").replace(PART, () => `%${++count}`),
    args0: [...line.matchAll(PART)].map(argument),
    ...(hasBody && { message1: "%1", args1: [{ type: "input_statement", name: "DO" }] }),
    ...(gives ? { output: gives } : { previousStatement: null }),
    ...(!gives && !isLast && { nextStatement: null }),
    inputsInline: true,
    tooltip: tip,
    style: `${style}_blocks`,
  };
}

/** @param {(kind: Kind) => boolean} isOffered */
export function toolbox(isOffered) {
  const withNumbers = (/** @type {Kind} */ { type, words }) => {
    const numbers = [...words.matchAll(PART)].filter(([, , sign]) => sign === "=");
    const inputs = numbers.map(([, name, , value]) => [name, number(Number(value))]);
    return { type, inputs: Object.fromEntries(inputs) };
  };
  const categories = CATEGORIES.map(({ name, style, kinds, library = [] }) => {
    const own = kinds.filter(isOffered).map(withNumbers);
    const blocks = kinds === MATHS ? [...library, ...own] : [...own, ...library];
    const contents = blocks.map((block) => ({ kind: "block", ...block }));
    return { kind: "category", name, categorystyle: style, contents };
  });
  return {
    kind: "categoryToolbox",
    contents: [
      ...categories,
      { kind: "category", name: "Variables", categorystyle: "variable", custom: "VARIABLE" },
      { kind: "category", name: "Functions", categorystyle: "procedure", custom: "PROCEDURE" },
    ],
  };
}

/** @param {string} type */
export function sensorOf(type) {
  return KINDS.find((kind) => kind.type === type)?.sensor;
}
