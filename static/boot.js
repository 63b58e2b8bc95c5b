// Starts the page. Trunk writes the hashed file names into this script's own tag.

/** As in worker.js. */
const STAMP = "";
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

// Plain HTTP and blocked storage allow no service worker, and the page works without one.
await update().catch(() => {});

// The simulator comes into the cache while the page starts. Its worker reports any failure.
fetch(`${location.hash ? "simulator" : "opener"}_bg.wasm?${STAMP}`, { priority: "low" })
  .then((response) => response.blob())
  .catch(() => {});

try {
  const { default: start } = await import(address("js"));
  await start({ module_or_path: address("wasm") });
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
