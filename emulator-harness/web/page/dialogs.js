// The two dialogs: the game's saves, and the way onto a real calculator.

import { element, find, onClick } from "./dom.js";
import { Emulator } from "./emulator.js";
import { downloadFile } from "./files.js";
import { CALCULATORS, caseName, fullName, isTitanium } from "./models.js";
import { attempt } from "./notices.js";
import { canPlayOn, changeSaves } from "./opening.js";

/** @import { Calculator } from "./emulator.js" */
/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function connectDialogs(player) {
  const saves = find("#saves-dialog", HTMLDialogElement);
  onClick("#saves", () => {
    openDialog(player, saves);
    const names = player
      .store()
      .read()
      .map(({ name }) => element("li", {}, name));
    find("#save-list", HTMLElement).replaceChildren(...names);
    for (const id of ["#export", "#erase"]) find(id, HTMLButtonElement).disabled = !names.length;
  });
  onClick("#export", () =>
    attempt("files", async () => {
      const { model } = player.seat.calculator;
      const emulator = await Emulator.create();
      const files = player.store().readSound(emulator);
      if (files.length === 0) return;
      downloadFile(emulator.ask("join", { stem: `${player.stem}-saves`, model, files }));
    }),
  );
  onClick("#erase", () => {
    saves.close();
    attempt("files", () => changeSaves(player, "Erased this game's saves.", () => []));
  });

  onClick("#get", () =>
    attempt("files", async () => {
      showSendingSteps(player, await Emulator.create());
      openDialog(player, find("#send-dialog", HTMLDialogElement));
    }),
  );
}

/**
 * The game waits for as long as the dialog is open.
 * @param {Player} player
 * @param {HTMLDialogElement} dialog
 */
function openDialog(player, dialog) {
  const { paused, run } = player;
  player.input.releaseAll();
  player.setPaused(true);
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  dialog.onclose = () => {
    if (run === player.run) player.setPaused(paused);
    player.focus();
  };
  dialog.showModal();
}

/**
 * @param {Player} player
 * @param {Emulator} emulator
 */
function showSendingSteps({ choice: { game }, seat, stem }, emulator) {
  const program = emulator.ask("inspect", { file: game.files[0] });
  if (program.kind === "program") {
    const folder = program.folder === "main" ? "" : `${program.folder}\\`;
    find("#command", HTMLElement).textContent = `${folder}${program.name}()`;
  }
  const choose = (/** @type {Calculator} */ calculator) => {
    const file = emulator.ask("join", { stem, model: calculator.model, files: game.files });
    const cable = isTitanium(calculator) ? "its mini-USB cable" : "a SilverLink USB cable";
    find("#file-name", HTMLElement).textContent = file.name;
    find("#download", HTMLElement).onclick = () => downloadFile(file);
    find("#cable", HTMLElement).textContent = cable;
  };
  const owned = CALCULATORS.filter((it) => fullName(it) === caseName(it) && canPlayOn(game, it));
  const first = owned.find((it) => caseName(it) === caseName(seat.calculator)) ?? owned[0];
  const choices = owned.map((calculator) => {
    const radio = element("input", { type: "radio", name: "owned" });
    radio.checked = calculator === first;
    radio.addEventListener("change", () => choose(calculator));
    return element("label", {}, radio, caseName(calculator));
  });
  find("#owned", HTMLElement).replaceChildren(...choices);
  choose(first);
}
