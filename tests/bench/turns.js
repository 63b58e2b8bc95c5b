// A shared machine's speed comes and goes, so rivals take turns and are compared turn by turn.

export const TURNS = 5;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const medianRatio = (ours, theirs) => median(ours.map((value, at) => value / theirs[at]));

export const figure = (value) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString("en");

export const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
