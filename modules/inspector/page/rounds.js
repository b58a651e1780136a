// Repeats a round of requests, one at a time.
import { readsEnded } from "./api.js";

// Rounds go on while the program is paused, since a pause lapses when no client is heard.
const REST_MILLISECONDS = 500;

let wanted = false;
let wake = () => {};

/** Starts the next round as soon as the current one has ended. */
export function refresh() {
  wanted = true;
  wake();
}

/** @param {(asked: boolean) => Promise<void>} round Is told if `refresh` brought it about. */
export async function repeat(round) {
  for (;;) {
    const asked = wanted;
    wanted = false;
    await round(asked);
    await readsEnded();
    if (wanted) continue;
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, REST_MILLISECONDS);
    });
  }
}
