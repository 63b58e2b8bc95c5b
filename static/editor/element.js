// <script-editor>, the Code tab's editor.
//
// In: the attributes `name`, `source`, and as JSON `mistakes` and `manual`.
// Out: the property `value`, a `change` event on leaving it, and a `run` event on Ctrl+Enter.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import * as drafts from "./drafts.js";
import { look } from "./look.js";
import { completions, rhai } from "./rhai.js";

class ScriptEditor extends HTMLElement {
  static observedAttributes = ["name", "source", "mistakes"];

  // In a shadow root its styles are adopted and not inline, as a strict policy requires.
  #view = new EditorView({ parent: this.attachShadow({ mode: "open" }) });
  #name = "";
  #draftKey = "";
  /** Texts that the page has been told of, and may hand back while the user types on. */
  #handedOver = new Set();

  get value() {
    return this.#view.state.doc.toString();
  }

  get #source() {
    return (this.getAttribute("source") ?? "").replace(/\r\n?/g, "\n");
  }

  attributeChangedCallback() {
    // The attributes change one at a time, and mean something only together.
    queueMicrotask(() => {
      this.#takeSource();
      this.#markMistakes();
    });
  }

  disconnectedCallback() {
    this.#view.destroy();
  }

  #takeSource() {
    const name = this.getAttribute("name") ?? "";
    const [formerKey, key] = [this.#draftKey, drafts.keyFor(name, this.#source)];
    if (key === formerKey) return;
    const isOwn = name === this.#name && this.#handedOver.has(this.#source);
    [this.#name, this.#draftKey] = [name, key];
    this.#handedOver.clear();
    if (isOwn) {
      drafts.write(formerKey, null);
      this.#keepDraft();
    } else {
      this.#view.setState(this.#stateFor(drafts.read(key) ?? this.#source));
    }
  }

  #keepDraft() {
    drafts.write(this.#draftKey, this.value === this.#source ? null : this.value);
  }

  /** @param {"change" | "run"} kind */
  #handOver(kind) {
    this.#handedOver.add(this.value);
    this.dispatchEvent(new Event(kind));
    return true;
  }

  #markMistakes() {
    const { state } = this.#view;
    /** @type {{ line: number, message: string }[]} */
    const mistakes = JSON.parse(this.getAttribute("mistakes") ?? "[]");
    const diagnostics = mistakes.map(({ line, message }) => {
      const { from, to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      const indent = text.length - text.trimStart().length;
      return { from: from + indent, to, message, severity: /** @type {const} */ ("error") };
    });
    // Their lines are those of the source, which a draft may have moved.
    this.#view.dispatch(setDiagnostics(state, this.value === this.#source ? diagnostics : []));
  }

  /** @param {string} doc */
  #stateFor(doc) {
    const manual = () => JSON.parse(this.getAttribute("manual") ?? "[]");
    const run = () => this.#handOver("run");
    const extensions = [
      rhai,
      look,
      lintGutter(),
      lineNumbers(),
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completions(manual)], icons: false }),
      keymap.of([
        { key: "Ctrl-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && this.#keepDraft()),
      EditorView.domEventHandlers({
        beforeinput: typeOverSelection,
        // Going to another window is not leaving the editor.
        blur: () => {
          if (document.hasFocus() && this.value !== this.#source) this.#handOver("change");
        },
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

/**
 * Left to itself, the browser would carry the selection's colour over in an inline style, which a
 * strict policy forbids.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function typeOverSelection({ inputType, data }, view) {
  const { from, to } = view.state.selection.main;
  if (inputType !== "insertText" || data === null || from === to) return false;
  const insert = () =>
    view.state.update(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
  const handlers = view.state.facet(EditorView.inputHandler);
  if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
  return true;
}

customElements.define("script-editor", ScriptEditor);
