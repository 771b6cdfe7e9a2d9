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
 * @typedef {{ calculator: Calculator, os: PageFile | null, files: PageFile[] | null }} Seat
 * @typedef {{ game: Game, seats: Seat[], options: unknown }} Choice
 * @typedef {{ keys: (string | null)[], seconds: number | null }} Script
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
  isCableOut = false;
  input = new Input((seat, key, down) => this.#moveKey(seat, key, down));
  #terminal;
  /** @type {Map<string, SaveStore>} */
  #stores = new Map();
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
    this.input.addEventListener("change", () => this.dispatchEvent(new Event("change")));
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

  /** The calculator that has the keyboard. */
  get seat() {
    return this.choice.seats[this.input.seat];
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
    const { game, seats, options } = choice;
    this.run?.keepSaves();
    // A script must show the same to everyone, and cost no one their saves.
    const stores = seats.map((_, at) => (script ? new SaveStore(null) : this.store(game, at)));
    const setups = seats.map(({ calculator, os, files }, seat) => ({
      calculator,
      options,
      os,
      files: files ?? game.files,
      saves: (seat === this.input.seat && saves) || stores[seat].readSound(emulator),
      keys: script?.keys[seat] ?? null,
    }));
    emulator.ask("start", { setups, journal: this.#terminal !== undefined });

    if (saves) stores[this.input.seat].replace(saves);
    this.stopRecording();
    this.#showCalculators(choice, emulator);
    this.#terminal?.follow(emulator, setups);
    this.choice = choice;
    this.run = new Run(emulator, stores);
    this.isCableOut = false;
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
    this.#showCovers();
    this.#schedule();
  }

  toggleCable() {
    this.run?.emulator.ask("plug", { connected: this.isCableOut });
    this.isCableOut = !this.isCableOut;
    this.dispatchEvent(new Event("change"));
  }

  /** Gives the keyboard back to the game. */
  focus() {
    this.views[this.input.seat]?.screen.focus({ preventScroll: true });
  }

  startRecording() {
    if (!this.run) return;
    this.run.emulator.ask("startGif", {});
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
  #showCalculators({ seats }, emulator) {
    this.input.releaseAll();
    if (this.views.length > 0 && seats === this.choice.seats) return;
    this.views = seats.map(({ calculator }) => {
      const bindings = emulator.ask("bindings", { model: calculator.model });
      return new CalculatorView(calculator, bindings);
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
    return !this.run || (this.run.isOver && !this.choice.seats.some(({ os }) => os));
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
    for (const [seat, view] of this.views.entries()) view.lcd.show(run.emulator.picture(seat));
    this.#showCovers();
  }

  /** Says why a screen stands still. */
  #showCovers() {
    for (const [seat, view] of this.views.entries()) {
      const { ending, isOn } = this.run?.standings[seat] ?? { ending: null, isOn: true };
      if (ending) {
        view.cover("ended", () =>
          endingCard(ending, this.choice.seats[seat].os !== null, () => this.restart()),
        );
      } else if (this.paused) {
        view.cover("paused", () => button("Paused", "pill", () => this.setPaused(false)));
      } else if (!isOn) {
        view.cover("off", () => button("Switch on", "pill", () => this.input.tap(seat, ["on"])));
      } else {
        view.cover("playing", () => "");
      }
    }
  }
}
