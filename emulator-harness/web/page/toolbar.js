// The heading and the controls beside it.

import { element, find, onClick } from "./dom.js";
import { download } from "./files.js";
import { CALCULATORS, caseName, fullName } from "./models.js";
import { attempt } from "./notices.js";
import { canPlayOn } from "./opening.js";

/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function connectToolbar(player) {
  onClick("#pause", () => player.setPaused(!player.paused));
  onClick("#restart", () => player.restart());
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
    const chosen = CALCULATORS[Number(models.value)];
    const calculators = player.choice.calculators.map((old, seat) =>
      seat === player.input.seat ? chosen : old,
    );
    await attempt("page", () => player.start({ calculators }));
    showState(player);
    player.focus();
  });

  player.addEventListener("change", () => showState(player));
  showState(player);
}

/** @param {Player} player */
function showState({ choice, input, paused, isRecording }) {
  const { game, calculators, os } = choice;
  document.title = game.title;
  find("h1", HTMLElement).textContent = game.title;
  find("#description", HTMLElement).textContent = game.description;
  find("#pause", HTMLElement).setAttribute("aria-pressed", `${paused}`);
  find("#gif", HTMLElement).setAttribute("aria-pressed", `${isRecording}`);

  const current = calculators[input.seat];
  const options = CALCULATORS.flatMap((calculator, at) => {
    const option = element("option", { value: `${at}` }, fullName(calculator));
    option.selected = fullName(calculator) === fullName(current);
    const fits = canPlayOn(game, calculator) && (!os || caseName(calculator) === caseName(current));
    return fits || option.selected ? [option] : [];
  });
  find("#model", HTMLElement).replaceChildren(...options);
}
