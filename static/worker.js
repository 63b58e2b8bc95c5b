// Starts a worker's WebAssembly: worker.js?name=simulator&build=ID
//
// Trunk does not hash a worker's file names, so the build's id goes in their query strings.
// Otherwise a reload could pair a new page with an old worker from the cache.

const query = new URLSearchParams(location.search);
const name = ["importer", "scripted"].find((known) => known === query.get("name")) ?? "simulator";
const build = encodeURIComponent(query.get("build") ?? "");

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

importScripts(`${name}.js?${build}`);
// @ts-expect-error: the script imported above declares it.
wasm_bindgen({ module_or_path: `${name}_bg.wasm?${build}` })
  .then(() => early.splice(0).forEach((event) => self.onmessage?.(event)))
  .catch(reportError);
