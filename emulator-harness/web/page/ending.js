// The card that says how a program ended.

import { button, closeButton, element } from "./dom.js";

/** @import { Ending } from "./emulator.js" */

/**
 * @param {Ending} ending
 * @param {boolean} onRealOs
 * @param {() => void} restart
 */
export function endingCard({ status, panic, faults }, onRealOs, restart) {
  const line = (/** @type {string} */ text) => element("p", {}, text);
  const quote = (/** @type {string} */ text) => element("p", { class: "quote" }, text);
  let heading = "The program has ended";
  const details = [];
  if (panic !== null) {
    heading = "The program hit a bug and stopped";
    details.push(...(panic ? [quote(panic)] : []));
  }
  if (status) details.push(quote(status));
  if (faults.length > 0) {
    heading = "The emulator stopped the program";
    for (const { check, message, why, advice } of faults) {
      details.push(quote(`${check}: ${message}`), line(`${why} ${advice}`));
    }
    details.push(line("Your saves are as they were before the fault."));
    if (!onRealOs) details.push(line("If the program needs a real OS, open an OS image here."));
  }
  /** @type {HTMLElement} */
  const card = element(
    "div",
    { class: "card" },
    element("h2", {}, heading),
    element("div", { class: "details" }, ...details),
    button("Start again", "button primary", restart),
    closeButton(() => card.remove()),
  );
  return card;
}
