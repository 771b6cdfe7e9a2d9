// What the tests and the benchmark share: the command, a browser, and ways to look at a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const COMMAND = process.env.CARGO_TI89 ?? join(ROOT, "target/debug/cargo-ti89");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SCRATCH = mkdtempSync(join(tmpdir(), "ti89 web é"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * Runs the command in the checkout, and returns what it printed as results.
 * @param {string[]} words
 */
export function ti89(...words) {
  return execFileSync(COMMAND, words, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

/**
 * Builds a program of the checkout with its page.
 * @param {string} name
 * @param {string[]} options
 */
export function build(name, ...options) {
  ti89("build", "--web", "--quiet", ...options);
  const path = join(TARGET, "ti89", name);
  return { file: `${path}.89z`, html: `${path}.html`, url: pathToFileURL(`${path}.html`).href };
}

/**
 * Writes a program of these words of code, and returns its path.
 * @param {string} name
 * @param {number[]} words
 */
export function writeProgram(name, words) {
  const [HEADER_BYTES, ENDING] = [86, [0, 0, 0xf3]];
  const code = words.flatMap((word) => [word >> 8, word & 0xff]);
  const body = [0, code.length + ENDING.length, ...code, ...ENDING];
  const sum = body.reduce((total, byte) => total + byte);
  const header = readFileSync(SPECIMEN.file).subarray(0, HEADER_BYTES);
  writeFileSync(join(SCRATCH, name), Buffer.from([...header, ...body, sum & 0xff, sum >> 8]));
  return join(SCRATCH, name);
}

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "this needs chromium on the PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Goes to a page afresh, and waits until it has started.
 * @param {Page} page
 * @param {string} url
 */
export async function visit(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await started(page);
}

/** @param {Pick<Page, "waitForSelector">} page */
export function started(page) {
  return page.waitForSelector("body:not([aria-busy])");
}

/**
 * The darkness of each pixel on the page's LCD, in rows.
 * @param {Pick<Page, "evaluate">} page
 */
export async function screen(page, width = 160, seat = 0) {
  const text = await page.evaluate(
    ([width, seat]) => {
      const canvas = document.querySelectorAll("canvas")[seat];
      const { data = [] } =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      const scale = canvas.width / width;
      let darkness = "";
      for (let y = 0; y < canvas.height; y += scale) {
        for (let x = 0; x < canvas.width; x += scale) {
          darkness += String.fromCharCode(data[4 * (y * canvas.width + x) + 3]);
        }
      }
      return btoa(darkness);
    },
    [width, seat],
  );
  return Buffer.from(text, "base64");
}

/**
 * The darkness of each pixel of a PNG or a GIF, taking one in `step` both ways.
 * @param {Page} page Decodes it.
 * @param {string} path
 */
export async function picture(page, path, step = 1) {
  const text = await page.evaluate(
    async ({ base64, step }) => {
      const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const [width, height] = [image.width / step, image.height / step];
      const surface = new OffscreenCanvas(width, height).getContext("2d");
      if (!surface) return "";
      surface.imageSmoothingEnabled = false;
      surface.drawImage(image, 0, 0, width, height);
      const reds = surface.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 0);
      return btoa(String.fromCharCode(...reds.map((red) => 255 - red)));
    },
    { base64: readFileSync(path, "base64"), step },
  );
  return Buffer.from(text, "base64");
}

/**
 * Waits until `look` gives something, and returns it.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
export async function until(what, look) {
  for (const end = Date.now() + 180_000; Date.now() < end; ) {
    const seen = await look();
    if (seen) return seen;
    await new Promise((resume) => setTimeout(resume, 50));
  }
  assert.fail(`waited in vain for ${what}`);
}

export const DEMO = build("graydemo", "--model=all");
export const SPECIMEN = build("specimen", "--example=specimen");
