// Lets the tabs of one browser ask each other whether one of them is playing a seat.

const name = "flipside";

/** @param {string} seat a room's code and a player's id @param {AbortSignal} signal */
export function claim(seat, signal) {
  const channel = open();
  if (!channel) return;
  channel.onmessage = ({ data }) => data.ask === seat && channel.postMessage({ have: seat });
  signal.addEventListener("abort", () => channel.close());
}

/** @param {string} seat @returns {Promise<boolean>} */
export function claimedElsewhere(seat) {
  const channel = open();
  if (!channel) return Promise.resolve(false);
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => data.have === seat && resolve(true);
    channel.postMessage({ ask: seat });
    setTimeout(resolve, 400, false);
  }).finally(() => channel.close());
}

function open() {
  try {
    return new BroadcastChannel(name);
  } catch {
    return null; // blocked with storage, and then no two tabs are one player
  }
}
