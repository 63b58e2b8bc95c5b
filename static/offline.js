// The service worker, which keeps one whole version of the site for use without a network.
//
// scripts/list-site fills in the files and their hashes after each build. A version is stored only
// if every file matches, and it takes over only when no other tab still runs the old one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {Record<string, string>} */
const FILES = {};
const VERSION = "";
// Several copies of the site may share an origin.
const FAMILY = `botyard ${worker.registration.scope} `;
const CACHE = FAMILY + VERSION;
// These are stored only once they have been used, since most scenarios never need them.
const ON_DEMAND = /^(physics|hub\/|python\/|manual\/.*\.gif$)/;

/**
 * @param {string} name
 * @returns {Promise<[string, Response]>}
 */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== FILES[name]) throw new Error(`${name} is from another version`);
  // A fresh response, since one that was redirected may not answer a navigation.
  return [name, new Response(body, { headers: response.headers })];
}

async function install() {
  const wanted = [];
  for (const name of Object.keys(FILES)) {
    if (!ON_DEMAND.test(name) || (await caches.match(name))) wanted.push(name);
  }
  const files = await Promise.all(wanted.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([name, response]) => cache.put(name, response)));
}

/** @param {string} name */
async function storeOnUse(name) {
  const [, response] = await download(name);
  await (await caches.open(CACHE)).put(name, response.clone());
  return response;
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function hasOneTab() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  return tabs.filter((tab) => tab.url.startsWith(worker.registration.scope)).length <= 1;
}

/** @param {ExtendableMessageEvent} event */
async function takeOverIfAlone(event) {
  let isAlone = await hasOneTab();
  // A tab that has just been closed or reloaded stays on the list for a moment.
  for (let look = 0; look < 8 && !isAlone; look++) {
    await new Promise((later) => setTimeout(later, 250));
    isAlone = await hasOneTab();
  }
  event.ports[0].postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event)));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const { scope } = worker.registration;
  const name = address.slice(scope.length).replace(/(^|\/)$/, "$1index.html");
  if (!address.startsWith(scope) || !Object.hasOwn(FILES, name)) return;
  const stored = caches.match(name, { cacheName: CACHE, ignoreVary: true });
  const fetched = () => storeOnUse(name).catch(() => fetch(event.request));
  event.respondWith(stored.then((response) => response ?? fetched()));
});
