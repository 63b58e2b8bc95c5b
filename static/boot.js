// Starts the page. Trunk writes the hashed file names into this script's own tag.

/** As in worker.js. */
const STAMP = "";
/** The size of the page's WebAssembly, from scripts/list-site. */
const BYTES = 1;
const UPDATE_PATIENCE_MS = 5000;
const tag = document.querySelector("script[data-wasm]");

/** @param {string} name */
function address(name) {
  return new URL(tag?.getAttribute(`data-${name}`) ?? "", document.baseURI).href;
}

/**
 * Reloads into a newer version of the site, if one is waiting and no other tab needs this one.
 * It settles if the page should start as it is.
 */
async function update() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  // The old version does not make way while it has requests to answer.
  if (document.readyState !== "complete") {
    await new Promise((loaded) => addEventListener("load", loaded));
  }
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("", [port2]);
  await new Promise((giveUp) => {
    setTimeout(giveUp, UPDATE_PATIENCE_MS);
    port1.onmessage = ({ data: takesOver }) => {
      if (!takesOver) return giveUp(null);
      if (waiting.state === "activated") location.reload();
      waiting.onstatechange = () => waiting.state === "activated" && location.reload();
    };
  });
}

/**
 * Fetches a file, and shows how much of it has come.
 * @param {string} url
 */
async function fetchWithProgress(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const bar = document.querySelector("progress");
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      if (bar) bar.value = received / BYTES;
      output.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

/** @type {Promise<typeof import("./python/sandboxes.js")> | undefined} */
let python;
// For the page's Rust. Nothing of Python is fetched until a worker asks for it.
Object.assign(window, {
  /** @param {MessagePort} port */
  servePython(port) {
    python ??= import(new URL(`python/sandboxes.js?${STAMP}`, import.meta.url).href);
    const serving = python.then(({ serve }) => serve(port));
    serving.catch((error) => {
      python = undefined;
      port.postMessage({ failure: `Python could not be fetched (${error})` });
    });
    return () => serving.then((release) => release(), ignore);
  },
  /** @param {string} source */
  async compileForHub(source) {
    const compiler = await import(new URL("hub/compiler.js", import.meta.url).href);
    return compiler.compileForHub(source);
  },
  forgetPython: () => python?.then(({ forget }) => forget(), ignore),
});

function ignore() {}

// Plain HTTP and blocked storage allow no service worker, and the page works without one.
await update().catch(ignore);

// The simulator comes into the cache while the page starts. Its worker reports any failure.
fetch(`simulator_bg.wasm?${STAMP}`, { priority: "low" })
  .then((response) => response.blob())
  .catch(ignore);

try {
  const { default: start } = await import(address("js"));
  await start({ module_or_path: fetchWithProgress(address("wasm")) });
} catch (error) {
  const loading = document.querySelector(".loading");
  loading?.replaceChildren(`Botyard could not start (${error}). Reload, or use a newer browser.`);
  throw error;
}

// Later, so that storing the site does not slow the first screen.
setTimeout(async () => {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch (error) {
    console.info(`Botyard will not work offline here (${error}).`);
  }
}, 2000);
