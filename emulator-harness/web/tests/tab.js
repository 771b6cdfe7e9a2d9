// A tab with a clock that the test turns by hand, so that no test depends on the machine's speed.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { passTime, takeOverFrames } from "./clock.js";
import { launch, picture, SCRATCH, screen, ti89, until, visit } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, FileChooser, Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

export class Tab {
  /**
   * Opens an empty tab in a browser profile of its own. A script's error fails the test.
   * @param {TestContext} test
   * @param {BrowserContextOptions & { realTime?: boolean }} [options]
   */
  static async open(test, { realTime, ...options } = {}) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    if (!realTime) await page.addInitScript(takeOverFrames);
    return new Tab(page);
  }

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} url */
  async visit(url) {
    await visit(this.page, url);
    return this;
  }

  /**
   * Lets time pass on a display of that refresh rate.
   * @param {number} seconds
   */
  wait(seconds, hertz = 10) {
    return passTime(this.page, seconds, hertz);
  }

  /** @param {string[]} keys Keys of the PC, with half a second after each. */
  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait(0.5);
    }
  }

  /**
   * Does something that starts a new run, and waits until it has.
   * @param {() => Promise<unknown>} action
   */
  async restartBy(action) {
    const before = await this.page.$("#model option");
    await action();
    await until("a new run", () => before?.evaluate((option) => !option.isConnected));
  }

  screen(width = 160, seat = 0) {
    return screen(this.page, width, seat);
  }

  /**
   * The screen at the end of a run in the native harness.
   * @param {string[]} words
   */
  native(...words) {
    const path = join(SCRATCH, "native.png");
    ti89("run", "--headless", "--screenshot", path, ...words);
    return picture(this.page, path);
  }

  /** The calculator's keys that are drawn as held. */
  async heldKeys() {
    const keys = await this.page.$$eval(".down", (all) => all.map((it) => it.dataset.key));
    return [...new Set(keys)].sort();
  }

  /**
   * Clicks a button, and returns where the file that it gave is now.
   * @param {string} selector
   */
  async download(selector) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(selector),
    ]);
    const path = join(SCRATCH, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /**
   * Chooses files, and returns what the page says about them.
   * @param {Parameters<FileChooser["setFiles"]>[0]} files
   */
  async choose(files, button = "#open") {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.page.click(button),
    ]);
    await chooser.setFiles(files);
    return this.page.innerText(".notice:last-child p");
  }
}

/**
 * Unlike `deepEqual`, does not print 16,000 pixels when it fails.
 * @param {Buffer} found
 * @param {Buffer} expected
 */
export function assertSamePixels(found, expected) {
  assert.equal(found.length, expected.length);
  assert(new Set(expected).size > 1, "the expected picture is blank");
  assert.equal(found.filter((darkness, at) => darkness !== expected[at]).length, 0);
}
