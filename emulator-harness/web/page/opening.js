// Files that the player drops or chooses: programs, their data, saves and OS images.

import { find, onClick } from "./dom.js";
import { Emulator } from "./emulator.js";
import { readFile, stemOf } from "./files.js";
import { caseName, isTitanium, isWide } from "./models.js";
import { attempt, notify } from "./notices.js";

/** @import { Calculator } from "./emulator.js" */
/** @import { PageFile } from "./files.js" */
/** @import { Choice, Game, Player } from "./player.js" */

/**
 * @param {Game} game
 * @param {Calculator} calculator
 */
export function canPlayOn({ titaniumOnly, madeFor }, calculator) {
  if (madeFor) return isWide(madeFor.model) === isWide(calculator.model);
  return !titaniumOnly || isTitanium(calculator);
}

/** @param {Player} player */
export function acceptFiles(player) {
  const own = player.choice;
  /**
   * @param {File[]} files
   * @param {typeof importSaves} use
   */
  const take = (files, use) =>
    attempt("files", async () => {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      await use(player, await Promise.all(files.map(readFile)));
      player.focus();
    });
  /** @type {typeof importSaves} */
  const open = (_, files) => openFiles(player, own, files);

  for (const [id, use] of /** @type {const} */ ([
    ["#open", open],
    ["#import", importSaves],
  ])) {
    const chooser = find(`${id}-chooser`, HTMLInputElement);
    onClick(id, () => chooser.click());
    chooser.addEventListener("change", () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      if (files.length > 0) take(files, use);
    });
  }

  const showTarget = (/** @type {boolean} */ shown) =>
    document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files], open);
  });
}

/**
 * @param {Player} player
 * @param {Choice} own What the page itself holds.
 * @param {PageFile[]} files
 */
async function openFiles(player, own, files) {
  const emulator = await Emulator.create();
  const opened = files.map((file) => ({ file, ...emulator.ask("inspect", { file }) }));
  const program = opened.find((it) => it.kind === "program");
  const [os, secondOs] = opened.filter((it) => it.kind === "os");
  const others = opened.filter((it) => it !== program && it !== os).map(({ file }) => file);
  if (secondOs) throw new Error(`${os.file.name} and ${secondOs.file.name} are both OS images`);
  if (!program && !os) return importSaves(player, files);

  let { game } = player.choice;
  let { seat } = player;
  if (program) {
    game = {
      id: `file:${program.folder}\\${program.name}`,
      title: stemOf(program.file.name),
      description: `Opened from ${program.file.name}`,
      files: [program.file],
      titaniumOnly: false,
      madeFor: program.calculator,
    };
    // An OS that was opened earlier stays, if the program can run on it.
    if (!seat.os || !canPlayOn(game, seat.calculator)) {
      seat = { ...seat, calculator: program.calculator, os: null };
    }
  }
  if (os) {
    if (!canPlayOn(game, os.calculator)) {
      const name = caseName(os.calculator);
      throw new Error(`${os.file.name}: this OS is for the ${name}, and ${game.title} is not`);
    }
    seat = { ...seat, calculator: os.calculator, os: os.file };
  }
  game = { ...game, files: [...game.files, ...others] };
  await player.start({ game, seats: player.choice.seats.map(() => ({ ...seat, files: null })) });
  const running = `Running ${game.title}${seat.os ? ` on ${seat.os.name}` : ""}.`;
  const label = program ? `Back to ${own.game.title}` : "Undo";
  notify("files", running, { label, action: () => player.start(own) });
}

/**
 * Takes all but the programs, so a backup of a whole calculator will do.
 * @param {Player} player
 * @param {PageFile[]} files
 */
async function importSaves(player, files) {
  const saves = (await Emulator.create()).ask("split", { files });
  if (saves.length === 0) throw new Error(`${files[0].name}: it holds a program, and no save`);
  const names = new Set(saves.map(({ name }) => name));
  const report = `Imported ${names.size > 3 ? `${names.size} variables` : [...names].join(", ")}.`;
  return changeSaves(player, report, (old) => [
    ...old.filter((it) => !names.has(it.name)),
    ...saves,
  ]);
}

/**
 * Starts the game again with other saves, and offers the way back.
 * @param {Player} player
 * @param {string} report
 * @param {(saves: PageFile[]) => PageFile[]} change
 */
export async function changeSaves(player, report, change) {
  player.run?.keepSaves();
  const [choice, before] = [player.choice, player.store().read()];
  await player.start({}, { saves: change(before) });
  notify("files", report, { label: "Undo", action: () => player.start(choice, { saves: before }) });
}
