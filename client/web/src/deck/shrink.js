// Makes a photo small enough to send quickly. The server makes a card's picture of it.
import { Refusal } from "../api.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** The longer side of what the server keeps. */
const cardSide = 640;

/** @param {number} width @param {number} height */
const penFor = (width, height) =>
  /** @type {CanvasRenderingContext2D} */ (h("canvas", { width, height }).getContext("2d"));

/** @param {CanvasRenderingContext2D} pen */
const pixelsOf = (pen) => pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;

/** A browser that resists fingerprinting gives back stripes. Others only add a little noise. */
function canvasWorks() {
  const pen = penFor(16, 16);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, 8, 16);
  return pixelsOf(pen).every((value, i) => (i % 64 < 32 ? value > 240 : i % 4 < 3 || value < 16));
}

/** A browser turns an image upright as it opens it. @param {File} file @returns {Promise<Blob>} */
export async function shrink(file) {
  if (file.type.includes("svg")) throw new Refusal("bad_picture", t("editor.svg"));
  const src = URL.createObjectURL(file);
  /** @type {HTMLImageElement | null} */
  const image = await new Promise((done) =>
    h("img", { src, onload: (e) => done(e.target), onerror: () => done(null) }),
  );
  URL.revokeObjectURL(src);
  if (!image)
    throw new Refusal(
      "bad_picture",
      /hei[cf]$/i.test(file.type + file.name) ? t("editor.heic") : t("problems.bad_picture"),
    );
  if (!canvasWorks()) return file;
  const scale = cardSide / Math.max(image.width, image.height, cardSide);
  /** @type {CanvasRenderingContext2D | undefined} */
  let drawn;
  // In one step, most browsers would skip pixels.
  for (const step of [4, 2, 1].filter((times) => times * scale <= 1)) {
    const [width, height] = [image.width, image.height].map((side) => Math.max(Math.round(side * scale * step), 1));
    const pen = penFor(width, height);
    pen.drawImage(drawn?.canvas ?? image, 0, 0, width, height);
    if (drawn) drawn.canvas.width = 0; // a phone is slow to take a canvas's memory back
    drawn = pen;
  }
  // What is clear stays so, for the server to choose its ground.
  const kind = drawn && pixelsOf(drawn).some((value, i) => i % 4 === 3 && value < 200) ? "image/png" : "image/jpeg";
  const small = await new Promise((done) => drawn?.canvas.toBlob(done, kind, 0.9));
  if (!small) throw new Refusal("bad_picture", t("problems.bad_picture"));
  return small;
}
