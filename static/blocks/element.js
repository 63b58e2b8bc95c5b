// <block-editor>, the Code tab's editor for a block program.
//
// In: the attributes `name`, `text` and `edited`; as JSON `running` and `mistakes`; and in a challenge
// the names of the robot's `sensors` and of the functions that it `forbids`.
// Out: the properties `value` and `python`, and the events `edit` and `leave`.
//
// The page owns the text, as it does for <script-editor>.

import * as Blockly from "blockly/core";
import { START } from "./catalogue.js";
import { toolbox } from "./definitions.js";
import { inject } from "./look.js";
import { fromText, toText } from "./program.js";
import { toPython } from "./python.js";

class BlockEditor extends HTMLElement {
  static observedAttributes = [
    "name",
    "text",
    "edited",
    "running",
    "mistakes",
    "sensors",
    "forbids",
  ];

  value = "";
  /** What the blocks make now. */
  python = "";
  /** @type {Blockly.WorkspaceSvg | undefined} */
  #workspace;
  #name = "";
  #offer = "";
  /** @type {string[]} By line. */
  #blocks = [];
  /** The Python that the page's line numbers are about. */
  #running = "";
  /** @type {Map<Blockly.BlockSvg, string>} Each with the class that it has been given. */
  #marked = new Map();
  #complaint = Object.assign(document.createElement("p"), { className: "complaint" });
  #resizes = new ResizeObserver(() => this.#workspace && Blockly.svgResize(this.#workspace));
  // The user may be about to copy the link from the address bar.
  #leave = () => this.dispatchEvent(new Event("leave"));

  connectedCallback() {
    // The page's own child is hidden, and left for the page to remove.
    const container = this.appendChild(document.createElement("div"));
    this.#workspace = inject(container, this.#toolbox());
    this.#workspace.addChangeListener(Blockly.Events.disableOrphans);
    this.#workspace.addChangeListener((event) => this.#noteChange(event));
    this.#resizes.observe(this);
    addEventListener("blur", this.#leave);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    removeEventListener("blur", this.#leave);
    this.#resizes.disconnect();
    this.#workspace?.dispose();
    this.#workspace = undefined;
  }

  attributeChangedCallback() {
    // The attributes change one at a time, and mean something only together.
    queueMicrotask(() => {
      if (!this.#workspace) return;
      const offer = `${this.getAttribute("sensors")}/${this.getAttribute("forbids")}`;
      if (offer !== this.#offer) this.#workspace.updateToolbox(this.#toolbox());
      this.#offer = offer;
      this.#takeText(this.#workspace);
      this.#mark(this.#workspace);
    });
  }

  #toolbox() {
    const [sensors, forbids] = ["sensors", "forbids"].map((it) =>
      this.getAttribute(it)?.split(" "),
    );
    const blank = /** @type {import("./catalogue.js").Parts} */ (
      new Proxy({}, { get: () => () => "" })
    );
    return toolbox(({ sensor, python }) => {
      const isFitted = !sensor || !sensors || sensors.includes(sensor);
      return isFitted && !forbids?.some((name) => python(blank).includes(`robot.${name}(`));
    });
  }

  /** @param {Blockly.WorkspaceSvg} workspace */
  #takeText(workspace) {
    const [name, text] = ["name", "text"].map((it) => this.getAttribute(it) ?? "");
    if (name !== this.#name || text !== this.value) {
      [this.#name, this.value] = [name, text];
      this.#load(workspace, text);
    }
    if (this.getAttribute("edited") !== "true") this.#running = text;
  }

  /**
   * @param {Blockly.WorkspaceSvg} workspace
   * @param {string} text
   */
  #load(workspace, text) {
    Blockly.Events.disable();
    try {
      Blockly.serialization.workspaces.load(fromText(text), workspace);
      workspace.getBlocksByType(START).forEach((block) => block.setDeletable(false));
      ({ python: this.python, blocks: this.#blocks } = toPython(workspace));
      this.#complaint.remove();
      // The curved top of the first block reaches above its place.
      workspace.scroll(0, 16);
    } catch (error) {
      workspace.clear();
      this.python = "";
      const cause = error instanceof Error ? error.message : error;
      this.#complaint.textContent = `These blocks cannot be shown, since ${cause}. The Python beside them still runs, and you can carry on in that.`;
      this.append(Object.assign(this.#complaint, { role: "alert" }));
    } finally {
      Blockly.Events.enable();
      workspace.clearUndo();
    }
  }

  /** @param {Blockly.Events.Abstract} event */
  #noteChange(event) {
    const workspace = this.#workspace;
    const isChange = !event.isUiEvent || event.type === Blockly.Events.BLOCK_DRAG;
    // Blocks that would not load must not be written over.
    if (!isChange || !workspace || workspace.isDragging() || !this.python) return;
    ({ python: this.python, blocks: this.#blocks } = toPython(workspace));
    const text = toText(this.python, Blockly.serialization.workspaces.save(workspace));
    if (text === this.value) return;
    this.value = text;
    this.dispatchEvent(new Event("edit"));
  }

  /** @param {Blockly.WorkspaceSvg} workspace */
  #mark(workspace) {
    /** @type {[number[], { line: number }[]]} */
    const [running, mistakes] = [this.#json("running"), this.#json("mistakes")];
    // Moving blocks about changes no line.
    const isCurrent = this.#running.startsWith(`${this.python}\n# blocks `);
    /** @type {Map<Blockly.BlockSvg, string>} */
    const marked = new Map();
    const note = (/** @type {number} */ line, /** @type {string} */ name) => {
      const block = isCurrent && workspace.getBlockById(this.#blocks[line]);
      if (block) marked.set(block, name);
    };
    running.forEach((line) => note(line, "is-running"));
    mistakes.forEach(({ line }) => note(line, "is-wrong"));
    for (const [block, name] of this.#marked) {
      if (marked.get(block) !== name) block.removeClass(name);
    }
    marked.forEach((name, block) => block.addClass(name));
    this.#marked = marked;
  }

  /** @param {string} attribute */
  #json(attribute) {
    return JSON.parse(this.getAttribute(attribute) ?? "[]");
  }
}

const styles = { rel: "stylesheet", href: import.meta.url.replace("blocks.js", "blocks.css") };
document.head.append(Object.assign(document.createElement("link"), styles));
customElements.define("block-editor", BlockEditor);
