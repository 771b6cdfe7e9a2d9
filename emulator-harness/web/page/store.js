// A game's saves, in the browser's local storage.
//
// One item holds a JSON object: for each variable, its `folder\name` and its file in base64. Players
// have saves in this form, so every later page must read it.

import { messageOf, notify, withdraw } from "./notices.js";

/** @import { Emulator, SaveChanges } from "./emulator.js" */
/** @import { PageFile } from "./files.js" */

export class SaveStore {
  #item;
  /**
   * The changes that the browser has not taken. Null stands for a deletion.
   * @type {Map<string, string | null>}
   */
  #unstored = new Map();

  /** @param {string | null} game Null for a store that lasts only as long as the page. */
  constructor(game) {
    this.#item = game === null ? null : `ti89-saves:${game}`;
  }

  /** @returns {PageFile[]} */
  read() {
    const saves = this.#guard(() => this.#load()) ?? new Map();
    return [...this.#updated(saves)].map(([name, bytes]) => ({ name, bytes }));
  }

  /**
   * One damaged save must not cost the others. It stays in the store.
   * @param {Emulator} emulator
   */
  readSound(emulator) {
    return this.read().filter((file) => {
      try {
        return emulator.ask("inspect", { file });
      } catch (error) {
        notify("store", `A save is damaged, and was left out. ${messageOf(error)}`);
        return false;
      }
    });
  }

  /**
   * Touches only the variables named, so another tab's saves of other names stay.
   * @param {SaveChanges} changes
   */
  write({ written, deleted }) {
    for (const name of deleted) this.#unstored.set(name, null);
    for (const { name, bytes } of written) this.#unstored.set(name, bytes);
    this.#store(() => this.#load());
  }

  /** @param {PageFile[]} saves */
  replace(saves) {
    const old = this.read().map(({ name }) => /** @type {const} */ ([name, null]));
    const wanted = saves.map(({ name, bytes }) => /** @type {const} */ ([name, bytes]));
    this.#unstored = new Map([...old, ...wanted]);
    this.#store(() => new Map());
  }

  /** @param {() => Map<string, string>} base */
  #store(base) {
    this.#guard(() => {
      if (this.#item === null) return;
      localStorage.setItem(this.#item, JSON.stringify(Object.fromEntries(this.#updated(base()))));
      this.#unstored.clear();
      withdraw("store");
    });
  }

  /** @returns {Map<string, string>} */
  #load() {
    const text = this.#item === null ? null : localStorage.getItem(this.#item);
    const saves = JSON.parse(text ?? "{}");
    if (saves?.constructor !== Object) throw new SyntaxError("the saves are not an object");
    return new Map(Object.entries(saves));
  }

  /** @param {Map<string, string>} saves */
  #updated(saves) {
    for (const [name, bytes] of this.#unstored) {
      if (bytes === null) saves.delete(name);
      else saves.set(name, bytes);
    }
    return saves;
  }

  /**
   * @template T
   * @param {() => T} access
   */
  #guard(access) {
    try {
      return access();
    } catch (error) {
      const advice = "New saves last only until you close this page: export them under Saves.";
      notify("store", `${storeProblem(error)} ${advice}`);
      return undefined;
    }
  }
}

/** @param {unknown} error */
function storeProblem(error) {
  if (error instanceof SyntaxError) return "What the browser has stored for this game is damaged.";
  if (error instanceof Error && error.name === "QuotaExceededError") {
    return "The browser's storage is full.";
  }
  return "The browser blocks storage on this page.";
}
