// The tie to `cargo ti89 run --web`. The server repeats each run from its journal, to print its logs
// and faults with the program's symbols, and answers with the state of the build.

import { notify, withdraw } from "./notices.js";

/** @import { Emulator, Setup } from "./emulator.js" */

const REPORT_MILLISECONDS = 150;

export class Terminal {
  #build;
  /** @type {{ run: string, emulator: Emulator } | undefined} */
  #followed;
  /** @type {({ start: { run: string, setups: Setup[] } } | { go: { run: string, journal: unknown } })[]} */
  #reports = [];

  /** @param {string} build The build that this page holds. */
  constructor(build) {
    this.#build = build;
    this.#keepReporting();
  }

  /**
   * @param {Emulator} emulator
   * @param {Setup[]} setups What it has just been started with.
   */
  follow(emulator, setups) {
    this.#takeJournal();
    const run = crypto.randomUUID();
    this.#followed = { run, emulator };
    this.#reports.push({ start: { run, setups } });
  }

  #takeJournal() {
    if (!this.#followed) return;
    const { run, emulator } = this.#followed;
    try {
      this.#reports.push({ go: { run, journal: emulator.ask("journal", {}) } });
    } catch {
      // The emulator has failed, which the player has been told. A new build must still load.
      this.#followed = undefined;
    }
  }

  async #keepReporting() {
    for (;;) {
      await new Promise((resume) => setTimeout(resume, REPORT_MILLISECONDS));
      this.#takeJournal();
      await this.#report().catch(() => {
        notify("server", "The command has stopped. This page reloads when it runs again.");
      });
      if (document.hidden) {
        await new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));
      }
    }
  }

  async #report() {
    const body = JSON.stringify(this.#reports.splice(0));
    /** @type {{ build: string, failure: string | null }} */
    const { build, failure } = await (await fetch("report", { method: "POST", body })).json();
    if (build !== this.#build) location.reload();
    else if (failure)
      notify("server", `The build failed, so this is the last good one. ${failure}`);
    else withdraw("server");
  }
}
