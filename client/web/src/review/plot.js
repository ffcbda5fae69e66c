// A small line plot.
import { marks, svg } from "../dom.js";

const [width, height, left, right, margin] = [360, 150, 34, 20, 12];

/**
 * Each line ends in its seat's mark, so that none is told by colour alone.
 * @param {string} label @param {number[][]} lines one for each seat, all as long as each other, or empty
 */
export function plot(label, lines) {
  const values = lines.flat();
  const longest = Math.max(...lines.map((line) => line.length));
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0));
  const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
  const x = (/** @type {number} */ i) => left + ((width - left - right) * i) / Math.max(longest - 1, 1);
  const y = (/** @type {number} */ value) => margin + ((height - 2 * margin) * (high - value)) / (high - low);
  const rules = [...new Set([low, 0, high])].map((value) => [
    svg("line", { x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, value),
  ]);
  const drawn = lines.map(
    (line, seat) =>
      line.length > 0 &&
      svg(
        "g",
        { "data-seat": seat },
        svg("polyline", { points: line.map((value, i) => `${x(i)},${y(value)}`).join(" ") }),
        svg("text", { x: x(line.length - 1), y: y(line[line.length - 1]) + 4, "text-anchor": "middle" }, marks[seat]),
      ),
  );
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    rules,
    drawn,
  );
}
