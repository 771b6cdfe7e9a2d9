// The page as a whole: its pixels, its clock and its controls.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { build, DEMO, picture, ROOT, SCRATCH, screen, started, ti89, until } from "./support.js";
import { assertSamePixels, PHONE, Tab } from "./tab.js";

test("the demo's page is small, and does not name the PC that built it", () => {
  assert(statSync(DEMO.html).size < 1_500_000);
  const html = readFileSync(DEMO.html, "utf8");
  const packed = /id="emulator"[^>]*>([^<]*)/.exec(html)?.[1] ?? "";
  const all = html + gunzipSync(Buffer.from(packed, "base64")).toString("latin1");
  assert(all.includes("ti89_answer"));
  for (const folder of [ROOT, `${homedir()}/.`]) assert(!all.includes(folder), folder);
});

test("a key script gives the same pixels as in the native harness", async (context) => {
  const tab = await Tab.open(context);
  for (const keys of ["wait:0.5 down:1", "wait:0.5 5 wait:1 up left", "wait:0.5 7 2nd+right"]) {
    await tab.visit(`${DEMO.url}#keys=${keys}&seconds=3`);
    const native = await tab.native(DEMO.file, "--keys", keys, "--seconds", "3");
    assertSamePixels(await tab.screen(), native);
  }
  const shot = await picture(tab.page, await tab.download("#screenshot"), 4);
  assertSamePixels(shot, await tab.screen());
});

test("time is the same at any refresh rate, and stops in a pause or a hidden tab", async (context) => {
  const tab = await Tab.open(context, { viewport: { width: 640, height: 480 } });
  const expected = await tab.native(DEMO.file, "--seconds", "1");
  for (const hertz of [25, 60, 144]) {
    await tab.visit(DEMO.url);
    await tab.wait(1, hertz);
    assertSamePixels(await tab.screen(), expected);
  }
  const setHidden = (/** @type {boolean} */ value) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  await tab.page.click("#pause");
  await tab.wait(1);
  await tab.page.keyboard.press("F9");
  await setHidden(true);
  await tab.wait(1);
  await setHidden(false);
  await tab.wait(1);
  assertSamePixels(await tab.screen(), await tab.native(DEMO.file, "--seconds", "2"));
});

test("each model plays as it does natively, and its keypad has every key", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  for (const [label, width, keys, ...options] of /** @type {const} */ ([
    ["TI-89, HW1", 160, 50, "--hw", "1"],
    ["TI-89 Titanium", 160, 50, "--model", "titanium"],
    ["Voyage 200", 240, 77, "--model", "v200"],
  ])) {
    await tab.restartBy(() => tab.page.selectOption("#model", { label }));
    await tab.wait(1);
    const native = await tab.native("--quiet", "--seconds", "1", ...options);
    await until(
      "the screen's size",
      async () => (await tab.screen(width)).length === native.length,
    );
    assertSamePixels(await tab.screen(width), native);
    const names = await tab.page.$$eval(".keypad button", (all) => all.map((it) => it.dataset.key));
    assert.equal(new Set(names).size, keys);
    // The harness refuses a script with a key that the model lacks.
    ti89("run", DEMO.file, "--headless", "--seconds=0", "--keys", names.join(" "), ...options);
  }
});

test("it plays in real time in a game site's frame, and no request leaves it", async (context) => {
  const { page } = await Tab.open(context, { realTime: true });
  const site = join(SCRATCH, "site.html");
  const size = 'width="800" height="600"';
  writeFileSync(site, `<iframe sandbox="allow-scripts" ${size} src="${DEMO.url}"></iframe>`);
  /** @type {string[]} */
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(site).href);
  const frame = page.frames()[1];
  await started(frame);
  assert.match(await frame.innerText(".notice"), /blocks storage/);
  const first = await screen(frame);
  await until("motion", async () => !first.equals(await screen(frame)));
  await frame.click(".glass");
  await until("the end", async () => {
    await page.keyboard.press("Escape");
    // A tap is held for a while, so quicker ones would join into one press.
    await page.waitForTimeout(500);
    return frame.isVisible(".card");
  });
  const fetched = requests.filter((url) => !url.startsWith("data:"));
  assert.deepEqual(fetched, [pathToFileURL(site).href, DEMO.url]);
});

test("the end is said, and a button or ENTER starts again", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  const fresh = await tab.native(DEMO.file, "--seconds", "0.5");
  await tab.wait(0.5);
  for (const again of [
    () => tab.page.click(".card .primary"),
    () => tab.page.keyboard.press("Enter"),
  ]) {
    await tab.type("Escape", "Escape");
    assert.match(await tab.page.innerText(".card"), /The program has ended/);
    await tab.restartBy(again);
    await tab.wait(0.5);
    assert(!(await tab.page.isVisible(".card")));
    assertSamePixels(await tab.screen(), fresh);
  }
});

test("a calculator that has switched off says so, and a tap switches it on", async (context) => {
  const tab = await (await Tab.open(context, PHONE)).visit(DEMO.url);
  await tab.wait(0.5);
  await tab.type("Space+End");
  await tab.page.tap("text=Switch on");
  await tab.wait(1);
  assert(!(await tab.page.isVisible("text=Switch on")));
  assert((await tab.screen()).includes(255));
});

test("a GIF is the one that the harness records", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  await tab.page.click("#gif");
  await tab.wait(1);
  const native = join(SCRATCH, "native.gif");
  ti89("run", DEMO.file, "--headless", "--seconds=1", "--scale=2", "--gif", native);
  assert(readFileSync(await tab.download("#gif")).equals(readFileSync(native)));
});

test("the calculator's file is the one that was built, with the steps to send it", async (context) => {
  const tab = await (await Tab.open(context)).visit(DEMO.url);
  await tab.page.click("#get");
  assert(readFileSync(await tab.download("#download")).equals(readFileSync(DEMO.file)));
  await tab.page.getByRole("radio", { name: "Voyage 200" }).check();
  const wide = await tab.download("#download");
  assert.equal(basename(wide), "graydemo.v2z");
  assert(readFileSync(wide).equals(readFileSync(DEMO.file.replace(/89z$/, "v2z"))));
  const steps = await tab.page.innerText("#send-dialog");
  assert.match(steps, /WebTILP.*TiLP.*TI Connect.*graydemo\(\)/s);
});

test("a game with data in the archive plays, and is handed out as one group", async (context) => {
  const game = build("tile_map", "--example=tile_map", "--data-variables");
  const group = game.file.replace(/z$/, "g");
  const tab = await (await Tab.open(context)).visit(game.url);
  await tab.wait(1);
  assertSamePixels(await tab.screen(), await tab.native(group, "--seconds=1"));
  await tab.page.click("#get");
  assert(readFileSync(await tab.download("#download")).equals(readFileSync(group)));
  assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});

test("at any size, every control is in view and none covers another", async (context) => {
  const { page } = await (await Tab.open(context, PHONE)).visit(DEMO.url);
  const sizes = "320x520 390x750 844x340 640x480 800x600 820x1100 960x540 1280x720 1920x1080";
  for (const size of sizes.split(" ")) {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    for (const layout of ["game pad", "all keys"]) {
      // The screen is fitted to its room just before the next paint.
      await page.evaluate(() =>
        new Promise((resume) => new ResizeObserver(resume).observe(document.body)).then(() => {}),
      );
      const unreachable = await page.$$eval("header button, select, .seat button", (controls) =>
        controls
          .filter((control) => control.checkVisibility() && !control.closest(".arrows"))
          .filter((control) => {
            const { x, y, width, height, right, bottom } = control.getBoundingClientRect();
            const isInside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
            const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
            return !isInside || Math.min(width, height) < 14 || !control.contains(onTop);
          })
          .map((control) => control.outerHTML),
      );
      assert.deepEqual(unreachable, [], `${size}, ${layout}`);
      await page.dispatchEvent(".swap", "click");
    }
  }
});
