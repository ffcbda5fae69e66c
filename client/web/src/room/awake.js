// Keeps the screen on. A browser allows that only over HTTPS or on localhost, and only while the page is in sight.

/** A player's screen may sleep once nothing has happened for so many ms. A spectator's is a projector's, and never does. */
const idleAfter = 10 * 60_000;

/** @param {AbortSignal} signal @returns {(wanted: boolean) => void} to be called often, as a lock can be lost */
export function wakeLock(signal) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let held;
  let refused = false;
  const refusal = () => {
    refused = true; // a low battery comes first, and WebKit wants a tap
    return undefined;
  };

  /** @param {boolean} wanted */
  function hold(wanted) {
    if (wanted) held ??= navigator.wakeLock?.request("screen").catch(refusal);
    if (wanted) return;
    held?.then((lock) => lock?.release());
    held = undefined;
    refused = false;
  }
  document.addEventListener("visibilitychange", () => hold(false), { signal }); // the browser has let go: ask again
  function askAgain() {
    if (!refused) return;
    hold(false);
    hold(true);
  }
  addEventListener("click", askAgain, { signal });
  signal.addEventListener("abort", () => hold(false));
  return hold;
}

/** A part of a room's view. @param {AbortSignal} signal */
export function keepAwake(signal) {
  const hold = wakeLock(signal);
  let [moment, since] = ["", 0];
  return {
    /** @param {import("./state.js").State} state */
    render({ room, watching }) {
      const now = `${room.game} ${room.phase} ${room.step}`;
      if (moment !== now) [moment, since] = [now, performance.now()];
      const busy = room.phase !== "over" && performance.now() - since < idleAfter;
      hold(!document.hidden && (busy || Boolean(watching)));
    },
  };
}
