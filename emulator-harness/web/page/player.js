// Plays one run at a time in real time, on the calculators that it puts on the page.

import { CalculatorView } from "./calculator.js";
import { button, find } from "./dom.js";
import { Emulator } from "./emulator.js";
import { endingCard } from "./ending.js";
import { download, stemOf } from "./files.js";
import { Input } from "./input.js";
import { attempt, messageOf, notify } from "./notices.js";
import { Run } from "./run.js";
import { SaveStore } from "./store.js";

/** @import { Calculator } from "./emulator.js" */
/** @import { PageFile } from "./files.js" */
/** @import { Terminal } from "./terminal.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} description
 * @property {PageFile[]} files
 * @property {boolean} titaniumOnly
 * @property {Calculator} [madeFor] Of a program that the player opened. Ours suit every model.
 *
 * @typedef {{ game: Game, calculators: Calculator[], options: unknown, os: PageFile | null }} Choice
 * @typedef {{ keys: string | null, seconds: number | null }} Script
 */

/** After a longer stall the calculator loses time, instead of racing to catch up. */
const LONGEST_TURN_SECONDS = 0.25;
const LONGEST_GIF_SECONDS = 60;
/** How long a jump may keep the page from answering. */
const JUMP_MILLISECONDS = 100;

/** Sends `change` whenever what the controls show may have changed. */
export class Player extends EventTarget {
  /** @type {CalculatorView[]} */
  views = [];
  /** @type {Run | undefined} */
  run;
  paused = false;
  input = new Input((seat, key, down) => this.#moveKey(seat, key, down));
  #terminal;
  /** @type {Map<string, SaveStore>} */
  #stores = new Map();
  /** @type {Set<number>} */
  #endingsShown = new Set();
  /** @type {number | undefined} */
  #gifEnd;
  #frameRequest = 0;

  /**
   * @param {Choice} choice
   * @param {Terminal} [terminal]
   */
  constructor(choice, terminal) {
    super();
    this.choice = choice;
    this.#terminal = terminal;
    for (const type of ["visibilitychange", "pagehide"]) {
      addEventListener(type, () => {
        this.run?.keepSaves();
        this.#schedule();
      });
    }
  }

  get isRecording() {
    return this.#gifEnd !== undefined;
  }

  /** What the files of this game are called, without an extension. */
  get stem() {
    return stemOf(this.choice.game.files[0].name);
  }

  /**
   * Starts afresh. If that fails, the run in progress goes on, and no save is touched.
   * @param {Partial<Choice>} [changes]
   * @param {{ saves?: PageFile[], script?: Script }} [how] `saves` replace those in the store.
   */
  async start(changes = {}, { saves, script } = {}) {
    const emulator = await Emulator.create();
    const choice = { ...this.choice, ...changes };
    const { game, calculators, options, os } = choice;
    this.run?.keepSaves();
    // A script must show the same to everyone, and cost no one their saves.
    const stores = calculators.map((_, at) =>
      script ? new SaveStore(null) : this.store(game, at),
    );
    const setups = calculators.map((calculator, seat) => ({
      calculator,
      options,
      os,
      files: game.files,
      saves: (seat === this.input.seat && saves) || readable(stores[seat].read(), emulator),
      keys: script?.keys ?? null,
    }));
    emulator.ask("start", { setups, journal: this.#terminal !== undefined });

    if (saves) stores[this.input.seat].replace(saves);
    this.stopRecording();
    this.#showCalculators(choice, emulator);
    this.#terminal?.follow(emulator, setups);
    this.choice = choice;
    this.run = new Run(emulator, stores);
    if (typeof script?.seconds === "number") await this.#jump(this.run, script.seconds);
    else this.setPaused(false);
  }

  restart() {
    return attempt("page", () => this.start());
  }

  /**
   * @param {Game} game
   * @param {number} seat
   */
  store(game = this.choice.game, seat = this.input.seat) {
    const id = seat === 0 ? game.id : `${game.id}#${seat + 1}`;
    const store = this.#stores.get(id) ?? new SaveStore(id);
    this.#stores.set(id, store);
    return store;
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    if (paused) this.run?.keepSaves();
    for (const [seat, view] of this.views.entries()) {
      if (this.#endingsShown.has(seat)) continue;
      view.cover(...(paused ? [button("Paused", "paused", () => this.setPaused(false))] : []));
    }
    this.#schedule();
  }

  /** Gives the keyboard back to the game. */
  focus() {
    this.views[this.input.seat]?.screen.focus({ preventScroll: true });
  }

  startRecording() {
    if (!this.run) return;
    this.run.emulator.ask("startGif", { seat: this.input.seat });
    this.#gifEnd = this.run.seconds + LONGEST_GIF_SECONDS;
    this.setPaused(false);
  }

  stopRecording() {
    if (!this.run || !this.isRecording) return;
    this.#gifEnd = undefined;
    download(`${this.stem}.gif`, this.run.emulator.finishGif());
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Choice} choice
   * @param {Emulator} emulator
   */
  #showCalculators({ calculators }, emulator) {
    this.input.releaseAll();
    this.#endingsShown.clear();
    if (this.views.length > 0 && calculators === this.choice.calculators) return;
    this.views = calculators.map((calculator) => {
      const bindings = emulator.ask("bindings", { model: calculator.model });
      return new CalculatorView(calculator, new Map(bindings));
    });
    find("#seats", HTMLElement).replaceChildren(...this.views.map((view) => view.element));
    this.input.attach(this.views);
  }

  /**
   * @param {number} seat
   * @param {string} key
   * @param {boolean} down
   */
  #moveKey(seat, key, down) {
    // As on a home screen, ENTER runs the last command again.
    if (this.#hasStopped() && key === "enter" && down) this.restart();
    else this.run?.emulator.ask(down ? "press" : "letGo", { seat, key });
  }

  /** A real OS is still there to use after the program. */
  #hasStopped() {
    return !this.run || (this.run.isOver && !this.choice.os);
  }

  /** Starts or stops the clock, as the page's state asks. A hidden page does nothing at all. */
  #schedule() {
    cancelAnimationFrame(this.#frameRequest);
    this.dispatchEvent(new Event("change"));
    if (this.paused || document.hidden) return;
    /** @type {number | undefined} */
    let last;
    const frame = (/** @type {number} */ now) => {
      this.#frameRequest = requestAnimationFrame(frame);
      this.#turn(Math.min((now - (last ?? now)) / 1000, LONGEST_TURN_SECONDS));
      last = now;
    };
    this.#frameRequest = requestAnimationFrame(frame);
  }

  /** @param {number} seconds */
  #turn(seconds) {
    try {
      this.input.pollGamepads();
      if (!this.run || this.#hasStopped()) return;
      this.run.advance(seconds);
      this.#show(this.run);
      if (this.#hasStopped() || this.run.seconds >= (this.#gifEnd ?? Infinity))
        this.stopRecording();
    } catch (error) {
      [this.run, this.#gifEnd] = [undefined, undefined];
      const offer = { label: "Start again", action: () => this.start() };
      notify("page", `The game stopped: ${messageOf(error)}`, offer);
    }
  }

  /**
   * Runs at full speed to that moment, and pauses.
   * @param {Run} run
   * @param {number} seconds
   */
  async #jump(run, seconds) {
    this.setPaused(true);
    const isDue = () => run === this.run && run.seconds < seconds && !run.isOver;
    while (isDue()) {
      const until = performance.now() + JUMP_MILLISECONDS;
      while (isDue() && performance.now() < until) {
        run.advance(Math.min(LONGEST_TURN_SECONDS, seconds - run.seconds));
      }
      this.#show(run);
      await new Promise((resume) => setTimeout(resume));
    }
  }

  /** @param {Run} run */
  #show(run) {
    for (const [seat, view] of this.views.entries()) {
      view.lcd.show(run.emulator.picture(seat));
      const ending = run.endings[seat];
      if (!ending || this.#endingsShown.has(seat)) continue;
      this.#endingsShown.add(seat);
      view.cover(endingCard(ending, this.choice.os !== null, () => this.restart()));
    }
  }
}

/**
 * One damaged save must not keep the game from starting. It stays in the store.
 * @param {PageFile[]} saves
 * @param {Emulator} emulator
 */
function readable(saves, emulator) {
  return saves.filter((file) => {
    try {
      return emulator.ask("inspect", { file });
    } catch (error) {
      notify("store", `A save is damaged, and was left out. ${messageOf(error)}`);
      return false;
    }
  });
}
