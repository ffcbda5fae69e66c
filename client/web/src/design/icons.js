// The icons of a room, the seats' marks and the wordmark.
import { svg } from "../dom.js";
import { drawing, oval, paths, shapes } from "./drawing.js";

const speaker = "M3.5 9.5v5H7l5 4.5V5L7 9.5z";

/** Lines on a grid of 24. */
export const icons = {
  sound: `${speaker}M15.5 9.2q2 2.8 0 5.6M18.5 6.5q4 5.5 0 11`,
  silence: `${speaker}M16 9.5l5 5m0-5l-5 5`,
  speak: "M6 4.5h12q3 0 3 3V14q0 3-3 3h-6.5L7 20.5V17H6q-3 0-3-3V7.5q0-3 3-3zM8 9.5v2.5M12 8v5.5M16 9.5v2.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  enlarge: "M4 9.5V4h5.5M14.5 4H20v5.5M20 14.5V20h-5.5M9.5 20H4v-5.5",
  down: "M6 9.5l6 6 6-6",
  back: "M14.5 6l-6 6 6 6",
  trophy: "M7 4h10v5.5a5 5 0 0 1-10 0zM7 6H3.5q0 5 3.8 5.2M17 6h3.5q0 5-3.8 5.2M12 14.5V20M8 20h8",
  bulb: "M9 17.5q0-2.5-1.8-4.4a6 6 0 1 1 9.6 0Q15 15 15 17.5zM10 21h4",
  anyone: `${oval(12, 12, 9)}${oval(12, 12, 3.8, 9)}M3 12h18`,
};

/** @param {string} d a path */
export const outline = (d) => drawing("icon", 24, 24, svg("path", { d }));

/** @param {keyof typeof icons} name */
export const icon = (name) => outline(icons[name]);

/** Each seat has a shape as well as a colour. @param {number} seat */
export const seatShape = (seat) => Object.values(shapes)[seat];

/** @param {number} seat */
export function mark(seat) {
  const disc = drawing("mark", 24, 24, svg("path", { d: seatShape(seat) }));
  disc.dataset.seat = String(seat);
  return disc;
}

export function wordmark() {
  const flip = `M11.5 4.5Q6 4 6 10v14M2.5 12.5h8M17 4.5V24M24 12.5V24M31 12.5V31${oval(37, 18.2, 5.8)}`;
  const side = `M57 13.5c-2.5-1.7-8-1.6-8 1.5 0 4 8.5 2 8.5 6 0 3.4-6 3.7-9 1.7M64 12.5V24${oval(76, 18.2, 5.8)}M82 4.5V24M88.5 18h11.4a5.8 5.8 0 1 0-1.7 4.4`;
  const letters = paths([
    [flip + side, "currentColor", 3.8],
    [oval(24, 5.5, 2.6) + oval(64, 5.5, 2.6), "var(--gold)"],
  ]);
  return drawing("wordmark", 103, 34, letters);
}
