// Small plots: lines, and two players' odds.
import { mark, seatShape } from "../design/icons.js";
import { h, svg } from "../dom.js";
import { locale, t } from "../words.js";

const [width, height, left, right, margin] = [400, 130, 34, 12, 12];

/** @param {number} count of points @param {number} low @param {number} high */
function scales(count, low, high) {
  const x = (/** @type {number} */ i) => left + ((width - left - right) * i) / Math.max(count - 1, 1);
  const y = (/** @type {number} */ value) => margin + ((height - 2 * margin) * (high - value)) / (high - low);
  /** @param {number} value @param {string | number} label */
  const rule = (value, label) => [
    svg("line", { x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, label),
  ];
  const points = (/** @type {number[]} */ values) => values.map((value, i) => `${x(i)},${y(value)}`).join(" ");
  return { x, y, rule, points };
}

/** @param {string} label @param {Child[]} parts */
const frame = (label, ...parts) =>
  svg(
    "svg",
    { class: "plot", direction: "ltr", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    parts,
  );

/**
 * Each line ends in its seat's mark, so that none is told by colour alone.
 * @param {string} label @param {number[][]} lines one for each seat, all as long as each other, or empty
 */
export function plot(label, lines) {
  const values = lines.flat();
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0));
  const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
  const { x, y, rule, points } = scales(Math.max(...lines.map((line) => line.length)), low, high);
  const drawn = lines.map((line, seat) => {
    if (line.length === 0) return null;
    const end = `translate(${x(line.length - 1) - 6} ${y(line[line.length - 1]) - 6}) scale(.5)`;
    const parts = [svg("polyline", { points: points(line) }), svg("path", { d: seatShape(seat), transform: end })];
    return svg("g", { "data-seat": seat }, parts);
  });
  return frame(
    label,
    [...new Set([low, 0, high])].map((value) => rule(value, value)),
    drawn,
  );
}

/**
 * Seat 0 is winning above the middle, and seat 1 below it.
 * @param {number[]} odds @param {string[]} names @param {number} turningPoint the turn's index
 */
export function oddsPlot(odds, names, turningPoint) {
  const { x, y, rule, points } = scales(odds.length, 0, 1);
  const area = `${x(0)},${y(0.5)} ${points(odds)} ${x(odds.length - 1)},${y(0.5)}`;
  const halves = [0, 1].map((seat) => {
    const box = { y: (seat * height) / 2, width, height: height / 2 };
    const inner = { ...box, viewBox: `0 ${box.y} ${width} ${box.height}`, "data-seat": seat };
    return svg("svg", inner, svg("polygon", { points: area }));
  });
  const turn = [turningPoint, turningPoint + 1];
  const cursor = svg("line", { class: "cursor", y1: margin, y2: height - margin });
  const picture = frame(
    t("review.odds"),
    [1, 0.5, 0].map((odds) => rule(odds, (odds || 1).toLocaleString(locale, { style: "percent" }))),
    halves,
    svg("polyline", { points: points(odds) }),
    svg("polyline", { class: "turning", points: turn.map((i) => `${x(i)},${y(odds[i])}`).join(" ") }),
    cursor,
    svg("circle", { class: "turning", cx: x(turn[1]), cy: y(odds[turn[1]]), r: 5.5 }),
  );
  const legend = (/** @type {number} */ seat) =>
    h("p", { class: "who" }, mark(seat), t("review.winning", { name: names[seat] }));
  return {
    element: h("div", { class: "odds" }, legend(0), picture, legend(1)),
    /** @param {number} turns that have been played */
    point: (turns) => cursor.setAttribute("transform", `translate(${x(turns)})`),
  };
}
