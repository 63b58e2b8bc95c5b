// Starts the page. Trunk writes the hashed file names into this script's own tag.

const tag = document.querySelector("script[data-wasm]");

/** @param {string} name */
function address(name) {
  return new URL(tag?.getAttribute(`data-${name}`) ?? "", document.baseURI).href;
}

try {
  const { default: start } = await import(address("js"));
  await start({ module_or_path: address("wasm") });
} catch (error) {
  const loading = document.querySelector(".loading");
  loading?.replaceChildren(`Botyard could not start (${error}). Reload, or use a newer browser.`);
  throw error;
}
