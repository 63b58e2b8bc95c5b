// <script-editor>, the Code tab's editor.
//
// In: the attributes `name`, `language`, `text`, `edited`, `read-only`, `running`, and as JSON `mistakes` and `manual`.
// Out: the property `value`, and the events `edit`, `leave`, and `run` on Ctrl+Enter.
//
// The page owns the text. It is told of every edit, and this shows whatever it says.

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
import { look } from "./look.js";
import { python } from "./python.js";
import { rhai } from "./rhai.js";
import { runningLine, setRunningLine } from "./running.js";

class ScriptEditor extends HTMLElement {
  static observedAttributes = ["name", "text", "mistakes", "running"];

  // In a shadow root its styles are adopted and not inline, as a strict policy requires.
  #view = new EditorView({ parent: this.attachShadow({ mode: "open" }) });
  #name = "";
  /** The mistakes that are marked, as JSON. */
  #marked = "";

  get value() {
    return this.#view.state.doc.toString();
  }

  attributeChangedCallback() {
    // The attributes change one at a time, and mean something only together.
    queueMicrotask(() => {
      this.#takeText();
      this.#markMistakes();
      this.#markRunningLine();
    });
  }

  disconnectedCallback() {
    this.#view.destroy();
  }

  #takeText() {
    const name = this.getAttribute("name") ?? "";
    const text = (this.getAttribute("text") ?? "").replace(/\r\n?/g, "\n");
    if (name === this.#name && text === this.value) return;
    [this.#name, this.#marked] = [name, ""];
    this.#view.setState(this.#stateFor(text));
  }

  /** @param {"edit" | "leave" | "run"} kind */
  #tell(kind) {
    return this.dispatchEvent(new Event(kind));
  }

  #markMistakes() {
    const [{ state }, json] = [this.#view, this.getAttribute("mistakes") ?? "[]"];
    if (json === this.#marked) return;
    this.#marked = json;
    /** @type {{ line: number, message: string }[]} */
    const mistakes = JSON.parse(json);
    const diagnostics = mistakes.map(({ line, message }) => {
      const { from, to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      const indent = text.length - text.trimStart().length;
      return { from: from + indent, to, message, severity: /** @type {const} */ ("error") };
    });
    // Their lines are those of the script that is running, which an edit may have moved.
    const isEdited = this.getAttribute("edited") === "true";
    this.#view.dispatch(setDiagnostics(state, isEdited ? [] : diagnostics));
  }

  #markRunningLine() {
    const line = this.getAttribute("edited") === "true" ? 0 : Number(this.getAttribute("running"));
    this.#view.dispatch({ effects: setRunningLine.of(line) });
  }

  /** @param {string} doc */
  #stateFor(doc) {
    const manual = () => JSON.parse(this.getAttribute("manual") ?? "[]");
    const run = () => this.#tell("run");
    const isReadOnly = this.getAttribute("read-only") === "true";
    const label = isReadOnly ? "The Python that the blocks make" : "Script";
    const extensions = [
      EditorState.readOnly.of(isReadOnly),
      (this.getAttribute("language") === "Python" ? python : rhai)(manual),
      look,
      runningLine,
      isReadOnly ? [] : lintGutter(),
      lineNumbers(),
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      keymap.of([
        { key: "Ctrl-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptCompletion },
        ...(isReadOnly ? [] : [indentWithTab]),
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      // Beside the blocks there is so little room that wrapping would hide the indentation.
      isReadOnly ? [] : EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && this.#tell("edit")),
      EditorView.domEventHandlers({
        beforeinput: typeOverSelection,
        // Even for the address bar, whose link the user may be about to copy.
        blur: () => void this.#tell("leave"),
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
