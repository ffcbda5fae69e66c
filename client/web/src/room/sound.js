// Quiet sounds, made on the spot so that there is nothing to download.
import { muted } from "../preferences.js";

/** Each is a few notes, in hertz. */
const tunes = {
  flip: [520],
  miss: [330],
  match: [659, 784, 1047],
  turn: [494, 659],
  win: [523, 659, 784, 1047, 784, 1047, 1319],
  over: [523, 392, 523],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sound only once it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (muted() || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {}); // the game is silent, and goes on
  });
}

/** @param {keyof typeof tunes} tune */
export function chime(tune) {
  if (!audio || muted()) return;
  for (const [i, frequency] of tunes[tune].entries()) {
    const start = audio.currentTime + 0.09 * i;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.05, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.22);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  }
}
