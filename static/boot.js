// Starts the page. Trunk writes the hashed file names into this script's own tag.

/** As in worker.js. */
const STAMP = "";
/** The size of the page's WebAssembly, from scripts/list-site. */
const BYTES = 1;
const UPDATE_PATIENCE_MS = 5000;
/** A longer link is not read here, since it could inflate to gigabytes. */
const LONGEST_READ = 10_000;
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

/** A stored site has the plain simulator already, and offline it may have no other. */
const isStored = () => Boolean(navigator.serviceWorker?.controller);

/**
 * The build of the simulator that the link in the address needs, so that it can be fetched while the
 * page starts. A wrong answer costs only time: a simulator that lacks something asks for another.
 */
async function simulatorForLink() {
  if (isStored() || location.hash.length > LONGEST_READ) return;
  const base64 = location.hash.split(".")[2].replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const json = packed.stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const { robots, arena, scripts = {} } = await new Response(json).json();
  const needsPhysics =
    Object.values(robots).some(({ body }) => body.outline?.length || body.slip) ||
    Object.values(arena.objects ?? {}).some((object) => !object.fixed);
  if (Object.keys(scripts).length) return needsPhysics ? "physics" : "full";
  if (needsPhysics) return "physics_only";
}

const simulator = (await simulatorForLink().catch(ignore)) ?? "simulator";

/** @type {Promise<typeof import("./python/sandboxes.js")> | undefined} */
let python;
// For the page's Rust. Nothing of Python is fetched until a worker asks for it.
Object.assign(window, {
  firstSimulator: () => (isStored() ? "simulator" : simulator),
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

/**
 * Brings a file of the simulator into the cache. Its worker reports any failure.
 * @param {string} name
 */
function prefetch(name) {
  fetch(`${name}?${STAMP}`, { priority: "low" })
    .then((response) => response.blob())
    .catch(ignore);
}

prefetch(`${simulator}_bg.wasm`);
if (simulator.startsWith("physics")) {
  // The service worker stores the physics only when it passes through, which it has not yet.
  const store = () => ["physics.js", "physics_bg.wasm"].forEach(prefetch);
  navigator.serviceWorker?.addEventListener("controllerchange", store);
}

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
