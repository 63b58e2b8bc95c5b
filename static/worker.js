// Starts a worker's WebAssembly: worker.js?name=simulator&build=ID
//
// Trunk does not hash a worker's file names, so the build's id goes in this one's query string, and
// a stamp from scripts/list-site in the others'. Otherwise a reload could pair a new page with an
// old worker from the cache.

const STAMP = "";
const query = new URLSearchParams(location.search);
const OTHERS = ["importer", "full", "physics", "physics_only"];
const name = OTHERS.find((known) => known === query.get("name")) ?? "simulator";

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

const wasm = fetch(`${name}_bg.wasm?${STAMP}`);
importScripts(`${name}.js?${STAMP}`);
if (name === "full" || name === "physics") importScripts(`link.js?${STAMP}`);
// @ts-expect-error: the script imported above declares it.
wasm_bindgen({ module_or_path: wasm })
  .then(() => early.splice(0).forEach((event) => self.onmessage?.(event)))
  .catch(reportError);
