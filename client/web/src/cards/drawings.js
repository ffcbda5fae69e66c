// Our own pictures, each in the place of an emoji: all the colours and shapes, and any that Android 9 doesn't have.
import { oval, shapes } from "../design/drawing.js";

/** @typedef {import("../design/drawing.js").Layer} Layer */

const ink = "#26303b";
const colours = ["#e5383b", "#f7861b", "#ffd228", "#35b14f", "#2678e8", "#9348d9", "#8d5a34", "#22252a", "#fff"];
const [red, orange, yellow, green, blue, purple, brown] = colours;
const [pink, teal] = ["#f772a8", "#17a5a8"];

/** @param {string} outline @param {string} colour @returns {Layer[]} */
const solid = (outline, colour) => [
  [outline, colour],
  [outline, "#0005", 0.7],
];

/** @param {string} outline @param {string} emoji one of each colour @returns {[string, Layer[]][]} */
const inEachColour = (outline, emoji) => emoji.split(" ").map((one, i) => [one, solid(outline, colours[i])]);

/** All are on a grid of 24. @type {Record<string, Layer[]>} */
export const drawings = {
  ...Object.fromEntries([
    ...inEachColour(shapes.circle, "🔴 🟠 🟡 🟢 🔵 🟣 🟤 ⚫ ⚪"),
    ...inEachColour(shapes.square, "🟥 🟧 🟨 🟩 🟦 🟪 🟫 ⬛ ⬜"),
    ...inEachColour(shapes.heart, "❤️ 🧡 💛 💚 💙 💜 🤎 🖤 🤍"),
  ]),

  "🔺": solid(shapes.triangle, orange),
  "🔶": solid(shapes.diamond, purple),
  "⭐": solid(shapes.star, yellow),
  "➕": solid(shapes.plus, teal),
  "🌙": solid("M12 2.5A9.6 9.6 0 1 0 21 16 8 8 0 0 1 12 2.5z", "#ffb020"),
  "💧": solid("M12 1.5c4 5 7.2 9 7.2 13.5a7.2 7.2 0 0 1-14.4 0C4.8 10.5 8 6.5 12 1.5z", "#58bdf5"),
  "🛑": solid("M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8z", "#b8232f"),
  "➡️": solid("M2 8.8h10.5V3.5L22 12l-9.5 8.5v-5.3H2z", "#8bc927"),
  "🥚": solid(oval(12, 12, 10.5, 6.8), pink),
  "🌈": solid("M2.5 20.5V13a9.5 9.5 0 0 1 19 0v7.5H16V13a4 4 0 0 0-8 0v7.5z", brown),
  "⭕": [[oval(12, 12, 7.8), pink, 4]],
  "❌": [["M5 5l14 14M19 5L5 19", ink, 4]],
  "🌀": [
    [
      "M12 12.5a1.5 1.5 0 0 1 3 0 3.5 3.5 0 0 1-7 0 5.5 5.5 0 0 1 11 0 7.7 7.7 0 0 1-15.4 0A9.5 9.5 0 0 1 13 3",
      purple,
      2.1,
    ],
  ],
  "⚡": [["M2.5 16.5l4.7-9 4.8 9 4.8-9 4.7 9", red, 3]],
  "〰️": [["M2 13q2.5-9 6.7-1t6.6 0 6.7-1", blue, 3]],
  "♾️": [["M12 12C9 6.5 2.3 6.5 2.3 12S9 17.5 12 12s9.7-5.5 9.7 0S15 17.5 12 12z", green, 2.6]],
  "🧊": [
    ["M12 2l9 5-9 5-9-5z", "#8fe0dc"],
    ["M3 7l9 5v10l-9-5z", teal],
    ["M21 7l-9 5v10l9-5z", "#0f6a70"],
  ],

  "🦩": [
    ["M13 15v8h-2M15 15l3 3-5 1", "#d9527f", 0.9],
    ["M10 13C4 11 11.5 7 10 3.5 9 1.5 6.5 2 6.2 3.8", pink, 2.2],
    ["M8 12q3-4.5 8-3.3 3.5 1 6 5.3-8 4-14-2z", pink],
    ["M12.5 11.5q3 3 6.5 1.3", "#d9527f", 0.9],
    ["M5.8 4.3L4.7 6.7", ink, 1.4],
    [oval(7.5, 2.8, 0.5), ink],
  ],
  "🦦": [
    [oval(4.3, 7, 2) + oval(19.7, 7, 2), "#6b4226"],
    [oval(12, 12.5, 9.6, 8.2), brown],
    [oval(12, 16.2, 6.8, 4.4), "#f3e0c3"],
    [`${oval(7.8, 10.6, 1.15) + oval(16.2, 10.6, 1.15)}M9.7 12.8q2.3-1.3 4.6 0-.5 2.2-2.3 2.2t-2.3-2.2z`, ink],
    ["M12 15q-.8 2.8-3 1.5M12 15q.8 2.8 3 1.5M6.5 15L1 14.2M6.6 16.6l-5 1.4M17.5 15l5.5-.8M17.4 16.6l5 1.4", ink, 0.55],
  ],
  "🦥": [
    ["M1.5 3.5l21-1", "#6b4226", 2],
    ["M6 15Q3 9 5 3M18 15q3-6 1-12.3", "#a58a68", 3.2],
    [oval(12, 15, 8.4, 7.6), "#a58a68"],
    [oval(12, 15.3, 6.7, 5.2), "#f5e9d3"],
    ["M9.3 13.7l-3 1.7M14.7 13.7l3 1.7", "#6b4f35", 2.7],
    [oval(9.1, 13.8, 0.7) + oval(14.9, 13.8, 0.7) + oval(12, 15.8, 1.4, 0.9), "#15181c"],
    ["M9.7 17.8q2.3 1.7 4.6 0", ink, 0.6],
  ],
  "🧄": [
    ...solid("M10.7 2h2.6c0 7 8.2 6.5 8.2 13 0 5-5 6.5-9.5 6.5S2.5 20 2.5 15c0-6.5 8.2-6 8.2-13z", "#f4eee6"),
    ["M11 8c-5 6-5 11-1.5 13M13 8c5 6 5 11 1.5 13M12 11v10", "#b79bb8", 0.7],
  ],
  "🧅": [
    ["M12 7L9.5 1.8M12 7l2.8-5", green, 1.5],
    ["M10 21l-1 2M12 21v2.3M14 21l1 2", brown, 0.7],
    ["M12 4.5c2 4 8.8 4 8.8 9.7 0 4.6-4.3 7.3-8.8 7.3s-8.8-2.7-8.8-7.3C3.2 8.5 10 8.5 12 4.5z", "#e29a3c"],
    ["M11.3 7C5 12 6 18 10 21M12.7 7c6.3 5 5.3 11 1.3 14M12 8v13", "#b06a1c", 0.7],
  ],
  "🤿": [
    ["M21 3v13q0 5-5 5h-5", orange, 2.3],
    ...solid(
      "M4.5 6h11q3 0 3 3v3.5q0 3.5-3.5 3.5-2.5 0-3.5-2-1.5-2.5-3 0-1 2-3.5 2-3.5 0-3.5-3.5V9q0-3 3-3z",
      "#bfe8fb",
    ),
    ["M4.5 6h11q3 0 3 3v3.5q0 3.5-3.5 3.5-2.5 0-3.5-2-1.5-2.5-3 0-1 2-3.5 2-3.5 0-3.5-3.5V9q0-3 3-3z", blue, 1.8],
    ["M5 11.5l2.5-2.8", "#fff", 1.1],
  ],
};
