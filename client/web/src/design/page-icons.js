// The icons of the pages round the game, which nobody needs on their way into one.
import { oval } from "./drawing.js";
import { icons, outline } from "./icons.js";

const all = {
  ...icons,
  plus: "M12 5v14M5 12h14",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  next: "M9.5 6l6 6-6 6",
  tv: "M5 7.5h14q2 0 2 2V18q0 2-2 2H5q-2 0-2-2V9.5q0-2 2-2zM8 3l4 4.5L16 3",
  friend: `${oval(7, 9, 3)}${oval(17, 9, 3)}M2 19.5q.5-4.5 5-4.5t5 4.5q.5-4.5 5-4.5t5 4.5`,
  alone: `${oval(12, 8, 3.8)}M5 20.5q.7-5.5 7-5.5t7 5.5`,
  bot: "M7 8h10q2.5 0 2.5 2.5V17q0 2.5-2.5 2.5H7q-2.5 0-2.5-2.5v-6.5Q4.5 8 7 8zM12 8V4M9 12v1M15 12v1M10 16.3h4M1.7 12.5v3M22.3 12.5v3",
  device: `M4.5 5h15q2 0 2 2v10q0 2-2 2h-15q-2 0-2-2V7q0-2 2-2zM6.5 9h3.5v6H6.5zM14 9h3.5v6H14z`,
};

/** @param {keyof typeof all} name */
export const icon = (name) => outline(all[name]);
