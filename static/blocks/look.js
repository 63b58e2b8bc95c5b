// Blockly in the page's own colours, and within its Content-Security-Policy.

import * as Blockly from "blockly/core";

const MEDIA = new URL("media/", import.meta.url).href;
/** In an editor of fewer pixels across, blocks begin smaller. */
const NARROW = 400;
Blockly.Scrollbar.scrollbarThickness = 12;

/** White text can be read on each. */
const COLOURS = {
  hat: "#46505f",
  move: "#1f66c9",
  sense: "#0e7490",
  loop: "#a85400",
  logic: "#a85400",
  math: "#2f7d32",
  text: "#6d3fc0",
  variable: "#c2361c",
  procedure: "#a21c6b",
};
const colours = Object.entries(COLOURS);

const theme = Blockly.Theme.defineTheme("botyard", {
  name: "botyard",
  blockStyles: Object.fromEntries(
    colours.map(([name, colourPrimary]) => [`${name}_blocks`, { colourPrimary }]),
  ),
  categoryStyles: Object.fromEntries(colours.map(([name, colour]) => [name, { colour }])),
  componentStyles: {
    workspaceBackgroundColour: "var(--panel)",
    toolboxBackgroundColour: "var(--backdrop)",
    toolboxForegroundColour: "var(--text)",
    flyoutBackgroundColour: "var(--line)",
    flyoutOpacity: 1,
    flyoutForegroundColour: "var(--text)",
    scrollbarColour: "var(--edge)",
    insertionMarkerColour: "#888888",
  },
  fontStyle: { family: getComputedStyle(document.body).fontFamily, weight: "500", size: 12 },
  startHats: true,
});

// Comparisons stand among the sums, and so should look like them.
for (const type of ["logic_compare", "logic_operation", "logic_negate", "logic_boolean"]) {
  const { init } = Blockly.Blocks[type];
  Blockly.Blocks[type].init = function () {
    init.call(this);
    this.setStyle("math_blocks");
  };
}

/**
 * @param {HTMLElement} container
 * @param {Blockly.utils.toolbox.ToolboxDefinition} toolbox
 */
export function inject(container, toolbox) {
  // Blockly puts its styles in <style> elements, which a strict policy blocks. It allows adopted ones.
  document.head.prepend = (/** @type {Node} */ style) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style.textContent ?? "");
    document.adoptedStyleSheets.push(sheet);
  };
  const startScale = container.clientWidth < NARROW ? 0.62 : 0.75;
  try {
    return Blockly.inject(container, {
      toolbox,
      theme,
      media: MEDIA,
      renderer: "zelos",
      // Its own is a data: image, which that policy blocks too.
      rendererOverrides: { FIELD_DROPDOWN_SVG_ARROW_DATAURI: `${MEDIA}dropdown-arrow.svg` },
      grid: { spacing: 24, length: 2, colour: "#8884" },
      move: { scrollbars: true, drag: true, wheel: true },
      zoom: { controls: true, pinch: true, startScale, minScale: 0.4, maxScale: 1.6 },
      trashcan: false,
      comments: false,
      sounds: false,
      modalInputs: false,
    });
  } finally {
    Reflect.deleteProperty(document.head, "prepend");
  }
}
