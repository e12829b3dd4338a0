// One question on its way through the server's queue.

import { call, pause, settings, words } from "./page.js";

/** Its answer, with the image, which then outlives the server. `signal` cancels it there too. */
export async function answerOf(body, signal, onProgress) {
  const path = `/cards/${(await call("/cards", body)).id}`;
  const cancel = () => call(`${path}/cancel`, "", { keepalive: true }).catch(() => {});
  if (signal.aborted) cancel();
  signal.onabort = cancel;
  while (!signal.aborted) {
    const { state, done, reason, card } = await call(path);
    if (card) return { ...card, path, image: await call(`${path}/card.png`) };
    if (!settings.atWork.includes(state)) throw new Error(reason || words[state]);
    onProgress({ state, done });
    await pause(200);
  }
}
