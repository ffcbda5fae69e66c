// A card with a face, which tells how things stand to somebody who can't read yet.
import { svg } from "../dom.js";
import { drawing, oval, paths } from "./drawing.js";

/** @typedef {import("./drawing.js").Layer} Layer */
/** @typedef {"hello" | "win" | "loss" | "draw" | "puzzled"} Mood */

const ink = "#26303b";
const [gold, blue] = ["#ffc23d", "#7ab8ff"];
/** @type {Layer} */
const eyes = [oval(49, 57, 3.4, 4.4) + oval(71, 57, 3.4, 4.4), ink];
/** @type {Layer} */
const smile = ["M50 71q10 10 20 0", ink, 3.4];

/** @param {string} transform @param {string} colour @param {string} arms a path @param {Layer[]} face */
const figure = (transform, colour, arms, ...face) =>
  svg(
    "g",
    { transform },
    paths([
      [`${arms}M50 100v11h-6M70 100v11h6`, "currentColor", 4],
      ["M42 26h36q11 0 11 11v53q0 11-11 11H42q-11 0-11-11V37q0-11 11-11z", colour],
      ["M43 31.5h34q6.5 0 6.5 6.5v51q0 6.5-6.5 6.5H43q-6.5 0-6.5-6.5V38q0-6.5 6.5-6.5z", "#fff9", 1.6],
      [oval(43, 68, 4.4, 3) + oval(77, 68, 4.4, 3), "#f0506a55"],
      ...face,
    ]),
  );

/** @type {Record<Mood, () => Child>} */
const poses = {
  hello: () => figure("rotate(5 60 70)", gold, "M32 68Q21 72 21 84M88 64q15-3 16-21", eyes, smile),
  win: () => [
    paths([
      ["M9 22l6 4M106 92l7 3M99 12l-3 6", blue, 4.5],
      ["M24 8l2 6M8 88l6-4M112 22l-5 4", "#4cc46f", 4.5],
      [oval(18, 104, 3) + oval(113, 70, 3) + oval(6, 64, 2.5), "#e873b8"],
    ]),
    figure(
      "rotate(-4 60 70)",
      gold,
      "M32 64Q17 59 15 40M88 64q15-5 17-24",
      ["M44 58q5-8 10 0M66 58q5-8 10 0", ink, 3.4],
      ["M48 67h24q0 17-12 17T48 67z", ink],
      [oval(60, 79, 6, 3.6), "#ff8c96"],
      ["M44 29l-4-20 11 8 9-14 9 14 11-8-4 20z", "#f29111"],
      [oval(60, 21, 2.8), "#fff"],
    ),
  ],
  loss: () =>
    figure("rotate(-4 60 100)", blue, "M32 68Q21 72 21 84M88 66q16 1 17-13v-7", eyes, smile, [
      "M43 48q5-4 10-1M77 48q-5-4-10-1",
      ink,
      2.6,
    ]),
  draw: () => [
    figure("translate(-8 22) scale(.72) rotate(-7 60 100)", blue, "M32 68Q22 72 22 84M88 66l11 4", eyes, smile),
    figure("translate(42 22) scale(.72) rotate(7 60 100)", gold, "M32 66l-11 4M88 68q10 4 10 16", eyes, smile),
    paths([["M53 14h14M53 22h14", "currentColor", 3.6]]),
  ],
  puzzled: () => [
    figure("rotate(-7 60 100)", gold, "M32 70q-12 2-17-8M88 70q12 2 17-8", eyes, ["M66 46l10-2M52 77l15-3", ink, 3.2]),
    paths([["M94 16q2-9 10-7 7 4 0 10-3 2-3 6M100.5 32v.1", "currentColor", 3.6]]),
  ],
};

/** @param {Mood} mood */
export const mascot = (mood) => drawing("mascot", 120, 120, poses[mood]());
