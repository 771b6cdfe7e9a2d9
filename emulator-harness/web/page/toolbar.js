// The heading and the controls beside it.

import { element, find, onClick } from "./dom.js";
import { download } from "./files.js";
import { CALCULATORS, caseName, fullName } from "./models.js";
import { attempt } from "./notices.js";
import { canPlayOn } from "./opening.js";

/** @import { Player } from "./player.js" */

const LINK = "link";

/** @param {Player} player */
export function connectToolbar(player) {
  onClick("#pause", () => player.setPaused(!player.paused));
  onClick("#restart", () => player.restart());
  onClick("#unplug", () => player.toggleCable());
  onClick("#gif", () => (player.isRecording ? player.stopRecording() : player.startRecording()));
  onClick("#screenshot", async () => {
    const png = await player.views[player.input.seat]?.lcd.screenshot();
    if (png) download(`${player.stem}.png`, png);
  });
  find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  onClick("#full-screen", () =>
    attempt("page", () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen(),
    ),
  );
  addEventListener("keydown", (event) => {
    if (["F9", "Pause"].includes(event.key) && !event.repeat) player.setPaused(!player.paused);
  });
  // After a click, Space and Enter are for the game and not for that button.
  addEventListener("click", (event) => {
    const isButton = event.target instanceof Element && event.target.closest("button");
    if (isButton && event.detail > 0 && !document.querySelector("dialog[open]")) player.focus();
  });

  const models = find("#model", HTMLSelectElement);
  models.addEventListener("change", async () => {
    await attempt("page", () => player.start({ seats: seatsAfter(models.value, player) }));
    showState(player);
    player.focus();
  });

  player.addEventListener("change", () => showState(player));
  showState(player);
}

/**
 * @param {string} chosen A place in `CALCULATORS`, or the list's last entry.
 * @param {Player} player
 */
function seatsAfter(chosen, { choice: { seats }, seat: current }) {
  if (chosen === LINK) return seats.length === 1 ? [current, { ...current }] : [seats[0]];
  const calculator = CALCULATORS[Number(chosen)];
  return seats.map((seat) => (seat === current ? { ...seat, calculator } : seat));
}

/** @param {Player} player */
function showState({ choice: { game, seats }, seat, paused, isRecording, isCableOut }) {
  document.title = game.title;
  find("h1", HTMLElement).textContent = game.title;
  find("#description", HTMLElement).textContent = game.description;
  find("#pause", HTMLElement).setAttribute("aria-pressed", `${paused}`);
  find("#gif", HTMLElement).setAttribute("aria-pressed", `${isRecording}`);
  find("#unplug", HTMLElement).setAttribute("aria-pressed", `${isCableOut}`);
  find("#unplug", HTMLElement).hidden = seats.length === 1;

  const options = CALCULATORS.flatMap((calculator, at) => {
    const option = element("option", { value: `${at}` }, fullName(calculator));
    option.selected = fullName(calculator) === fullName(seat.calculator);
    const suitsOs = !seat.os || caseName(calculator) === caseName(seat.calculator);
    return (canPlayOn(game, calculator) && suitsOs) || option.selected ? [option] : [];
  });
  const link = element("option", { value: LINK }, seats.length === 1 ? "Two, linked" : "Just one");
  find("#model", HTMLElement).replaceChildren(...options, element("hr", {}), link);
}
