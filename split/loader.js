// Loads a WebAssembly program that has been split in two. It is appended to wasm-bindgen's script,
// which then calls it in place of its own loader.
//
// The first part starts alone, and the rest follows when the first screen has had the network to
// itself. Should a function of the rest be called before then, everything waits for the download.

/* exported loadInParts */

/**
 * @typedef {WebAssembly.WebAssemblyInstantiatedSource} Loaded
 * @param {(source: Response, imports: WebAssembly.Imports) => Promise<Loaded>} load
 * @param {Response} source
 * @param {WebAssembly.Imports} imports
 * @returns {Promise<Loaded>}
 */
async function loadInParts(load, source, imports) {
  const PATIENCE_MS = 1000;
  let isWhole = false;

  /** The rest puts its functions in the first part's tables, in place of their placeholders. */
  const join = (/** @type {WebAssembly.Module} */ rest) => {
    if (!isWhole) new WebAssembly.Instance(rest, { primary: first.instance.exports });
    isWhole = true;
  };

  const fetchRest = async () => {
    if (isWhole) return;
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
    join(await WebAssembly.compile(await response.arrayBuffer()));
  };

  const blockForRest = () => {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    // A page may block only for text, and this charset keeps each byte in a letter's low half.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const text = request.responseText;
    join(new WebAssembly.Module(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))));
  };

  /** @type {(_: object, slot: string) => Function} */
  const placeholderFor =
    (_, slot) =>
    (/** @type {unknown[]} */ ...given) => {
      try {
        if (!isWhole) blockForRest();
      } catch (cause) {
        const message = "Botyard could not finish loading. Check the network, and reload";
        globalThis.document?.body.replaceChildren(`${message}.`);
        throw new Error(message, { cause });
      }
      return /** @type {WebAssembly.Table} */ (first.instance.exports[table]).get(+slot)(...given);
    };

  const placeholder = new Proxy({}, { get: placeholderFor });
  const first = await load(source, { ...imports, placeholder });
  const [note] = WebAssembly.Module.customSections(first.module, "rest");
  const { file, table } = JSON.parse(new TextDecoder().decode(note));
  const address = new URL(file, location.href);

  // A link may need anything at once, and a stored copy costs no download.
  if (location.hash || navigator.serviceWorker?.controller) {
    await fetchRest();
  } else {
    // The longer this part took to come, the longer the other program's will.
    setTimeout(() => fetchRest().catch(() => {}), PATIENCE_MS + performance.now());
  }
  return first;
}
