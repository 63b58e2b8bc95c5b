// Makes the sandboxes that Python runs in, and lends them to the simulator's workers.
//
// A sandbox is a worker inside a frame that has no origin, and a policy that allows no request. So
// it cannot reach the network, the page's storage or any device. The page fetches its files for it.

/** It starts a worker from the text that it is sent. A server's policy must allow its hash. */
const BOOT =
  "onmessage=e=>{onmessage=null;new Worker(URL.createObjectURL(new Blob([e.data]))).postMessage(0,e.ports)}";
const BOOT_HASH = "sha256-perSEPCJF2spLyk0UhPb3EeyTF+MxSF/felbujTcf6U=";
const POLICY = `default-src 'none'; script-src '${BOOT_HASH}' 'wasm-unsafe-eval'; worker-src blob:`;

const STAMP = new URL(import.meta.url).search;
const CORE_FILES = ["sandbox.js", "pyodide.wasm", "stdlib.zip", "botyard.zip"];
const HELLO_PATIENCE_MS = 20_000;
const LOADING_PATIENCE_MS = 120_000;
/** A warm sandbox that is slower than this to answer is stuck in its last program. */
const WARM_PATIENCE_MS = 1000;
const MOST_IDLE = 2;
const LONGEST_COMPLAINT = 500;

/** @type {Map<string, Promise<ArrayBuffer>>} */
const files = new Map();
/** @type {Sandbox[]} */
const idle = [];
/** Rises when the user turns to other work, whose programs must not meet the last one's. */
let generation = 0;

class Sandbox {
  generation = generation;
  #frame = document.createElement("iframe");
  #channel = new MessageChannel();
  #hasNumpy = false;
  /** It does one thing at a time, and this is the last that it has been asked. */
  #busy = withProgress(() => this.#start());

  constructor() {
    this.#busy.catch(() => this.destroy());
  }

  /** Whether it has started, and is not stuck. */
  async isFree() {
    const answered = this.#then(() => this.#ask({}, WARM_PATIENCE_MS));
    return answered.then(
      () => true,
      () => false,
    );
  }

  /**
   * Drops its programs, and takes new ones from this port.
   * @param {MessagePort} port
   * @param {boolean} needsNumpy
   */
  lend(port, needsNumpy) {
    return this.#then(async () => {
      if (needsNumpy && !this.#hasNumpy) {
        const install = async () => this.#ask({ numpy: await file("numpy.zip") });
        await withProgress(install);
        this.#hasNumpy = true;
      }
      this.#channel.port1.postMessage({ port }, [port]);
    });
  }

  destroy() {
    this.#frame.remove();
    this.#channel.port1.close();
  }

  /** @param {() => Promise<void>} work */
  #then(work) {
    return (this.#busy = this.#busy.then(work));
  }

  async #start() {
    if (!("Suspending" in WebAssembly)) {
      throw new Error("this browser is too old for it; use a newer Chrome, Edge or Firefox");
    }
    const [script, wasm, stdlib, botyard] = await Promise.all(CORE_FILES.map(file));
    this.#frame.sandbox = "allow-scripts";
    this.#frame.hidden = true;
    this.#frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${BOOT}</script>`;
    this.#frame.onload = () =>
      this.#frame.contentWindow?.postMessage(script, "*", [this.#channel.port2]);
    document.body.append(this.#frame);
    await this.#ask({}, HELLO_PATIENCE_MS).catch(() => {
      throw new Error("the server's Content-Security-Policy does not allow its sandbox");
    });
    await this.#ask({ runtime: { wasm, stdlib, botyard } });
  }

  /**
   * @param {import("./sandbox.js").Order} order
   * @returns {Promise<void>}
   */
  #ask(order, patience = LOADING_PATIENCE_MS) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("its sandbox did not answer")), patience);
      this.#channel.port1.onmessage = ({ data: failure }) => {
        clearTimeout(timer);
        // A program may have taken the sandbox over, so this can be any value at all.
        if (typeof failure === "string") reject(new Error(failure.slice(0, LONGEST_COMPLAINT)));
        else resolve();
      };
      this.#channel.port1.postMessage(order);
    });
  }
}

/**
 * Answers one worker's requests for sandboxes, until the result is called.
 * @param {MessagePort} worker
 */
export function serve(worker) {
  /** @type {Map<number, { sandbox: Sandbox, mayReuse: boolean }>} */
  const loans = new Map();
  let isOver = false;

  /** @param {{ loan: number, port: MessagePort, mayReuse: boolean, needsNumpy: boolean }} request */
  async function lend({ loan, port, mayReuse, needsNumpy }) {
    let sandbox = mayReuse ? idle.pop() : undefined;
    if (sandbox) loans.set(loan, { sandbox, mayReuse });
    if (!(await sandbox?.isFree()) && !isOver) {
      sandbox?.destroy();
      loans.set(loan, { sandbox: (sandbox = new Sandbox()), mayReuse });
    }
    if (!isOver) await sandbox?.lend(port, needsNumpy);
  }

  worker.onmessage = ({ data }) => {
    if (data.port) {
      const { loan } = data;
      lend(data).then(
        () => worker.postMessage({ loan }),
        ({ message }) =>
          worker.postMessage({ loan, failure: `Python could not start: ${message}` }),
      );
      return;
    }
    const loan = loans.get(data.loan);
    loans.delete(data.loan);
    loan?.sandbox.destroy();
    // Its program was stuck, and the user will soon run a mended one.
    if (loan?.mayReuse && data.wasStuck) keepWarm(new Sandbox());
  };
  return () => {
    isOver = true;
    worker.close();
    for (const { sandbox, mayReuse } of loans.values()) {
      if (mayReuse) keepWarm(sandbox);
      else sandbox.destroy();
    }
  };
}

export function forget() {
  generation++;
  idle.splice(0).forEach((sandbox) => sandbox.destroy());
}

/** @param {Sandbox} sandbox */
function keepWarm(sandbox) {
  if (sandbox.generation === generation && idle.length < MOST_IDLE) idle.push(sandbox);
  else sandbox.destroy();
}

const notice = Object.assign(document.createElement("div"), { className: "python-notice" });
const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Python" });
notice.role = "status";
notice.append("Starting Python…", bar);
const progress = { jobs: 0, received: 0, expected: 0 };

/** @param {() => Promise<void>} work */
async function withProgress(work) {
  if (progress.jobs++ === 0) document.body.append(notice);
  try {
    await work();
  } finally {
    if (--progress.jobs === 0) notice.remove();
  }
}

/** @param {string} name */
function file(name) {
  const bytes = files.get(name) ?? download(name);
  files.set(name, bytes);
  bytes.catch(() => files.delete(name));
  return bytes;
}

/** @param {string} name */
async function download(name) {
  const address = new URL(name + STAMP, import.meta.url);
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok || !response.body) throw new Error(`${name} could not be fetched`);
  progress.expected += SIZES[name];
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.received += chunk.length;
      // Once all has come, there is no telling how long the rest will take.
      if (progress.received < progress.expected) bar.value = progress.received / progress.expected;
      else bar.removeAttribute("value");
      output.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  storeForOffline(address);
  return bytes;
}

/**
 * The service worker stores a file when it passes through, which on a first visit it has not.
 * @param {URL | string} address
 */
function storeForOffline(address) {
  if (navigator.serviceWorker?.controller !== null) return;
  const again = () => fetch(address).then((response) => response.blob(), console.info);
  navigator.serviceWorker.addEventListener("controllerchange", again, { once: true });
}

storeForOffline(import.meta.url);
