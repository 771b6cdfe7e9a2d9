// A display whose frames come only when they are asked for.

/** Runs in the page. From now on a frame comes only with a `frame` event, which says how late. */
export function takeOverFrames() {
  /** @type {FrameRequestCallback | undefined} */
  let waiting;
  let now = 0;
  window.requestAnimationFrame = (callback) => {
    waiting = callback;
    return 1;
  };
  window.cancelAnimationFrame = () => {
    waiting = undefined;
  };
  addEventListener("frame", (event) => {
    const callback = waiting;
    [waiting, now] = [undefined, now + /** @type {CustomEvent<number>} */ (event).detail];
    callback?.(now);
  });
}

/**
 * @param {import("playwright-core").Page} page
 * @param {number} seconds
 * @param {number} hertz The display's refresh rate.
 */
export function passTime(page, seconds, hertz) {
  return page.evaluate(
    ({ seconds, hertz }) => {
      for (let frame = 0; frame <= Math.round(seconds * hertz); frame++) {
        dispatchEvent(new CustomEvent("frame", { detail: frame === 0 ? 0 : 1000 / hertz }));
      }
    },
    { seconds, hertz },
  );
}
