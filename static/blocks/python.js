// Turns blocks into Python, and knows which block made each line.

import { Order, PythonGenerator, pythonGenerator } from "blockly/python";
import { HELPERS, KINDS } from "./catalogue.js";
import { sensorOf } from "./definitions.js";

/** @import { Block, Workspace } from "blockly/core" */
/** @import { Parts } from "./catalogue.js" */

const FROM_MATH = ["degrees", "radians", "remainder", "tau"];
/** It stands before each statement, until the lines have been counted. */
const MARKER = /^ *#@'(.*)'$/;

class Generator extends PythonGenerator {
  INDENT = "    ";
  STATEMENT_PREFIX = "#@%1\n";

  constructor() {
    super();
    this.addReservedWords(["robot", "random", ...FROM_MATH, ...Object.keys(HELPERS)].join(","));
    Object.assign(this.forBlock, pythonGenerator.forBlock);
    this.forBlock.when_run = () => "";
    this.forBlock.math_change = (block) => {
      const change = this.valueToCode(block, "DELTA", Order.NONE) || "0";
      return `${this.getVariableName(block.getFieldValue("VAR"))} += ${change}\n`;
    };
    for (const { type, python, gives } of KINDS) {
      this.forBlock[type] = (block) => {
        const code = python(this.#partsOf(block));
        return gives ? [code, orderOf(code)] : `${code.trimEnd()}\n`;
      };
    }
  }

  /**
   * Loose blocks are left out.
   * @param {Workspace} workspace
   */
  program(workspace) {
    this.init(workspace);
    const stacks = workspace.getTopBlocks(true);
    const whole = stacks.filter((top) => !top.previousConnection && !top.outputConnection);
    const main = whole.map((top) => this.blockToCode(top)).join("");
    const { variables, import_random, ...own } = this.definitions_;
    this.finish("");

    const used = whole.flatMap((top) => top.getDescendants(false)).filter((it) => it.isEnabled());
    const sensors = [...new Set(used.flatMap((block) => sensorOf(block.type) ?? []))].sort();
    const functions = Object.values(own);
    const mentions = (/** @type {string} */ name) =>
      new RegExp(`\\b${name}[()]`).test([main, ...functions].join("\n"));
    for (const [name, rest] of Object.entries(HELPERS)) {
      if (mentions(name)) functions.unshift(`def ${name}${rest}\n`);
    }
    const fromMath = FROM_MATH.filter(mentions);
    const head = [
      sensors.length > 0 && `#! needs: ${sensors.join(", ")}\n`,
      import_random && "import random\n",
      fromMath.length > 0 && `from math import ${fromMath.join(", ")}\n`,
      (import_random || fromMath.length > 0) && "\n",
      "from botyard import robot\n",
    ];
    const definitions =
      functions.map((code) => `\n\n${code}`).join("") + (functions[0] ? "\n" : "");
    // A variable that has not been set can then still be changed by a number.
    const zeros = variables ? `${variables.replaceAll(/None$/gm, "0")}\n` : "";
    return `${head.filter(Boolean).join("")}${definitions}\n${zeros}${main}`;
  }

  /**
   * @param {Block} block
   * @returns {Parts}
   */
  #partsOf(block) {
    const value = (/** @type {string} */ name, /** @type {Order} */ order) =>
      this.valueToCode(block, name, order) || "0";
    const signed = (/** @type {string} */ name, sign = "+", /** @type {Order} */ order) =>
      sign === "-" ? `-${value(name, Order.UNARY_SIGN)}` : value(name, order);
    return {
      field: (name) => block.getFieldValue(name),
      text: (name) => JSON.stringify(block.getFieldValue(name)),
      number: (name) => value(name, Order.NONE),
      degrees: (name, sign) => `radians(${signed(name, sign, Order.NONE)})`,
      cm: (name, sign) => {
        const cm = signed(name, sign, Order.MULTIPLICATIVE);
        return isFinite(Number(cm))
          ? `${Number((Number(cm) / 100).toPrecision(12))}`
          : `${cm} / 100`;
      },
      unless: (name) => {
        const condition = this.valueToCode(block, name, Order.RELATIONAL);
        return condition ? `not ${condition}` : "True";
      },
      body: (waits) => {
        // Time passes only while a program waits, so a loop that may go on for ever must.
        const wait = `${this.injectId(this.STATEMENT_PREFIX, block)}robot.wait()\n`;
        const body = this.statementToCode(block, "DO");
        return waits ? body + this.prefixLines(wait, this.INDENT) : body || this.PASS;
      },
    };
  }
}

/** @param {string} expression */
function orderOf(expression) {
  const outermost = expression.replace(/\(.*\)/, "");
  if (outermost.includes(" or ")) return Order.LOGICAL_OR;
  if (outermost.includes(" == ")) return Order.RELATIONAL;
  return outermost.includes(" * ") ? Order.MULTIPLICATIVE : Order.FUNCTION_CALL;
}

const generator = new Generator();

/**
 * `blocks[n]` is the id of the block that made line n, counting from 1.
 * @param {Workspace} workspace
 */
export function toPython(workspace) {
  /** @type {[string[], string[]]} */
  const [lines, blocks] = [[], [""]];
  let block = "";
  for (const line of generator.program(workspace).split("\n")) {
    const marker = MARKER.exec(line);
    if (marker) {
      block = marker[1];
    } else {
      lines.push(line.trimEnd());
      blocks.push(block);
    }
  }
  return { python: `${lines.join("\n").trimEnd()}\n`, blocks };
}
