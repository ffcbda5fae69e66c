// Makes a picture of a few paths.
import { svg } from "../dom.js";

/** A path and its fill; or with a width, a path and the colour of its line. @typedef {[string, string, number?]} Layer */

/** @param {Layer[]} layers */
export const paths = (layers) =>
  layers.map(([d, colour, width]) =>
    svg("path", width ? { d, fill: "none", stroke: colour, "stroke-width": width } : { d, fill: colour }),
  );

/** @param {string} look its class @param {number} width @param {number} height @param {Child[]} parts */
export const drawing = (look, width, height, ...parts) =>
  svg("svg", { class: `drawing ${look}`, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, parts);

/** @param {number} x @param {number} y of its centre @param {number} rx @param {number} [ry] @returns {string} a path */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** Outlines on a grid of 24, for the seats' marks and the decks of colours and shapes. */
export const shapes = {
  circle: oval(12, 12, 9.5),
  triangle: "M12 2.5l10 17.5H2z",
  square: "M3.5 3.5h17v17h-17z",
  diamond: "M12 1.5l8.5 10.5L12 22.5 3.5 12z",
  star: "M12 2l3.1 6.5 7 1-5.1 4.9 1.2 7.1L12 18.1l-6.2 3.4L7 14.4 1.9 9.5l7-1z",
  plus: "M8.7 2.5h6.6v6.2h6.2v6.6h-6.2v6.2H8.7v-6.2H2.5V8.7h6.2z",
  heart: "M12 21.5C6 17 2 13.2 2 8.7a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4.5-4 8.3-10 12.8z",
};
