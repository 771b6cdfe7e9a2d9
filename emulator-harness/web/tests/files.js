// Files that the player drops or chooses.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { DEMO, SPECIMEN, writeProgram } from "./support.js";
import { assertSamePixels, Tab } from "./tab.js";

const PEDROM = "/usr/share/tiemu/pedrom/pedrom89ti.tib";
const MARKUP = '<img src=x onerror="throw 1">';

/**
 * @param {string} name
 * @param {Buffer} buffer
 */
function file(name, buffer) {
  return { name, buffer, mimeType: "application/octet-stream" };
}

test("a dropped program runs under its file's name, and there is a way back", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  const dataTransfer = await tab.page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name: `${MARKUP}.89Z`, bytes: [...readFileSync(SPECIMEN.file)] },
  );
  await tab.restartBy(() => tab.page.dispatchEvent("body", "drop", { dataTransfer }));
  await tab.wait(0.5);
  assertSamePixels(await tab.screen(), await tab.native(SPECIMEN.file, "--seconds=0.5"));
  assert.equal(await tab.page.innerText("h1"), MARKUP);
  assert.equal(await tab.page.locator("img").count(), 0);

  await tab.restartBy(() => tab.page.click("text=Back to graydemo"));
  await tab.wait(0.5);
  assertSamePixels(await tab.screen(), await tab.native(DEMO.file, "--seconds=0.5"));
});

test("a bad file is explained, and the game goes on undisturbed", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  await tab.wait(0.5);
  const sound = readFileSync(SPECIMEN.file);
  const flipped = Buffer.from(sound.map((byte, at) => (at === 200 ? ~byte : byte)));
  for (const [name, bytes, cause] of /** @type {[string, Buffer, RegExp][]} */ ([
    ["empty.89z", Buffer.alloc(0), /empty/],
    ["cut.89z", sound.subarray(0, 300), /cut off/],
    ["flipped.89z", flipped, /checksum/],
    ["other.8xp", Buffer.from("**TI83F* and more"), /TI-83 Plus/],
    ["NOTES.TIB", Buffer.from("homework"), /not an OS image/],
    ["film.rom", Buffer.alloc(9 << 20), /so large/],
  ])) {
    const said = await tab.choose(file(name, bytes));
    assert(said.includes(name), said);
    assert.match(said, cause);
  }
  await tab.wait(0.5);
  assertSamePixels(await tab.screen(), await tab.native(DEMO.file, "--seconds=1"));
});

test("a fault is explained", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  const ILLEGAL = 0x4afc;
  await tab.choose(writeProgram("crash.89z", [ILLEGAL]));
  await tab.wait(0.2);
  const card = await tab.page.innerText(".card");
  assert.match(card, /stopped the program.*illegal-instruction.*crashes.*Start again/s);
});

const skip = !existsSync(PEDROM) && !process.env.CI && "this needs PedroM, from Debian's tiemu";
test("an OS image boots, runs the game and keeps its saves", { skip }, async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  assert.equal(await tab.choose(PEDROM), "Running graydemo on pedrom89ti.tib.");
  await tab.wait(1);
  assertSamePixels(await tab.screen(), await tab.native(DEMO.file, "--seconds=1", "--os", PEDROM));
  await tab.type("F2");
  await tab.page.click("#saves");
  assert.deepEqual(await tab.page.locator("#save-list li").allInnerTexts(), ["main\\graycfg"]);
});
