// Keeps a tap from landing on a control that it wasn't meant for. One with the class "settling" takes none.

/** Two taps within so many ms are one that was meant, and a slip of the finger. */
export const doubleTap = 500;

/** A control that moves by fewer px is still under the same finger. */
const nudge = 12;

/**
 * @param {HTMLElement} panel
 * @returns {(watched: boolean) => void} to be called after each drawing. If the visitor has watched the panel change, a control
 * that has just come or moved settles first.
 */
export function steady(panel) {
  /** @type {Map<string | null, {x: number, y: number, since: number}>} */
  let places = new Map();
  return (watched) => {
    const [before, now] = [places, performance.now()];
    places = new Map();
    for (const control of panel.querySelectorAll("a, button")) {
      if (!(control instanceof HTMLElement && control.offsetParent)) continue;
      const [x, y] = [panel.offsetLeft + control.offsetLeft, panel.offsetTop + control.offsetTop];
      const was = before.get(control.textContent);
      const place = was && Math.hypot(was.x - x, was.y - y) < nudge ? was : { x, y, since: watched ? now : -Infinity };
      places.set(control.textContent, place);
      control.classList.toggle("settling", now - place.since < doubleTap);
    }
  };
}

/** Has something that has just appeared take no tap for a while. @template {Element} E @param {E} element @param {number} [ms] */
export function settle(element, ms = doubleTap) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), ms);
  return element;
}
