// Real key, mouse and touch events, and a gamepad, steering the specimen's black square.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SPECIMEN } from "./support.js";
import { PHONE, Tab } from "./tab.js";

/** @import { TestContext } from "node:test" */

/**
 * @param {TestContext} context
 * @param {Parameters<typeof Tab.open>[1]} [options]
 */
async function startSpecimen(context, options) {
  const tab = await (await Tab.open(context, options)).visit(SPECIMEN.url);
  await tab.wait(0.5);
  return tab;
}

/**
 * Which way the square is going, once the keys have had time to act.
 * @param {Tab} tab
 */
async function motion(tab, seat = 0) {
  const place = async () => (await tab.screen(160, seat)).indexOf(255, 75 * 160);
  await tab.wait(0.24, 25);
  const before = await place();
  await tab.wait(0.12, 25);
  return ["left", "still", "right"][Math.sign((await place()) - before) + 1];
}

/**
 * A point in an element, where 0.5 is the middle.
 * @param {Tab} tab
 * @param {string} selector
 */
async function pointIn({ page }, selector, across = 0.5, down = 0.5) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return { x: box.x + across * box.width, y: box.y + down * box.height };
}

test("the keyboard steers, and no key sticks when the page loses the focus", async (context) => {
  const tab = await startSpecimen(context);
  const { keyboard } = tab.page;
  await keyboard.down("ArrowRight");
  assert.equal(await motion(tab), "right");
  await keyboard.up("ArrowRight");
  assert.equal(await motion(tab), "still");

  await keyboard.down("ArrowRight");
  await keyboard.down("Space");
  assert.deepEqual(await tab.heldKeys(), ["2nd", "right"]);
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal(await motion(tab), "still");
  assert.deepEqual(await tab.heldKeys(), []);
});

test("keys mean the same under Shift and in other alphabets, and shortcuts stay the browser's", async (context) => {
  const tab = await startSpecimen(context);
  for (const [event, expected] of /** @type {[KeyboardEventInit, string[]][]} */ ([
    [{ key: "A", code: "KeyA" }, ["alpha"]],
    [{ key: "ф", code: "KeyA" }, ["alpha"]],
    [{ key: "q", code: "KeyA" }, []],
    [{ key: "&", code: "Digit1" }, ["1"]],
    [{ key: "(", code: "Digit9" }, ["("]],
    [{ key: "s", code: "KeyS", ctrlKey: true }, []],
    [{ key: "Tab", code: "Tab" }, []],
  ])) {
    await tab.page.dispatchEvent(".glass", "keydown", event);
    assert.deepEqual(await tab.heldKeys(), expected, event.key);
    await tab.page.dispatchEvent(".glass", "keyup", { ...event, key: "Dead" });
    assert.deepEqual(await tab.heldKeys(), []);
  }
});

test("a key is down while the mouse or the keyboard holds it", async (context) => {
  const tab = await startSpecimen(context);
  const { keyboard, mouse } = tab.page;
  const { x, y } = await pointIn(tab, ".keypad .arrows", 0.85);
  await mouse.move(x, y);
  await mouse.down();
  await keyboard.press("ArrowRight");
  assert.equal(await motion(tab), "right");
  await mouse.move(1270, 5);
  await mouse.up();
  assert.equal(await motion(tab), "still");
});

test("several fingers hold keys at once, and a thumb slides round the arrows", async (context) => {
  const tab = await startSpecimen(context, PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  const fire = { id: 1, ...(await pointIn(tab, '.pad [data-key="2nd"]')) };
  const thumb = async (across = 0.9, down = 0.5) => ({
    id: 2,
    ...(await pointIn(tab, ".pad .arrows", across, down)),
  });
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd" | "touchCancel"} type
   * @param {(typeof fire)[]} touchPoints
   */
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });

  await touch("touchStart", fire);
  await touch("touchStart", fire, await thumb());
  assert.equal(await motion(tab), "right");
  assert.deepEqual(await tab.heldKeys(), ["2nd", "right"]);
  await touch("touchMove", fire, await thumb(0.15, 0.15));
  assert.equal(await motion(tab), "left");
  assert.deepEqual(await tab.heldKeys(), ["2nd", "left", "up"]);
  await touch("touchEnd", fire);
  assert.deepEqual(await tab.heldKeys(), ["left", "up"]);
  await touch("touchCancel");
  assert.deepEqual(await tab.heldKeys(), []);

  // Over before the calculator has run at all.
  await tab.page.tap('.pad [data-key="esc"]');
  await tab.wait(0.5);
  assert(await tab.page.isVisible(".card"));
});

test("a gamepad steers, and lets go when it is unplugged", async (context) => {
  const tab = await startSpecimen(context);
  const plug = (/** @type {object | null} */ pad) =>
    tab.page.evaluate((pad) => Object.assign(navigator, { getGamepads: () => [null, pad] }), pad);
  await plug({ axes: [0.9, 0.1], buttons: [{ pressed: true }] });
  assert.equal(await motion(tab), "right");
  assert.deepEqual(await tab.heldKeys(), ["2nd", "right"]);
  await plug(null);
  assert.equal(await motion(tab), "still");
});

test("two linked calculators have keys for each, and a click moves the keyboard", async (context) => {
  const tab = await startSpecimen(context);
  await tab.restartBy(() => tab.page.selectOption("#model", { label: "Two, linked" }));
  await tab.wait(0.5);
  const motions = async () => [await motion(tab, 0), await motion(tab, 1)];
  await tab.page.keyboard.down("l");
  assert.deepEqual(await motions(), ["still", "right"]);
  await tab.page.locator(".glass").last().click();
  await tab.page.keyboard.up("l");
  await tab.page.keyboard.down("l");
  await tab.page.keyboard.down("ArrowLeft");
  assert.deepEqual(await motions(), ["right", "left"]);
  await tab.restartBy(() => tab.page.selectOption("#model", { label: "Just one" }));
  assert.equal(await tab.page.locator(".seat").count(), 1);
});

test("Tab goes through labelled controls, and the keypad is one stop that keys can work", async (context) => {
  const tab = await startSpecimen(context);
  const { keyboard } = tab.page;
  await tab.page.focus("#pause");
  const stops = [];
  for (let stop = 0; stop < 11; stop++) {
    stops.push(/"(.*?)[".]/.exec(await tab.page.locator(":focus").ariaSnapshot())?.[1]);
    if (stop < 10) await keyboard.press("Tab");
  }
  const tools = ["Pause", "Restart", "Full screen", "Screenshot", "GIF", "Saves", "Open", "Model"];
  assert.deepEqual(stops, [...tools, "For your calculator", "The calculator's screen", "f1"]);
  for (let key = 0; key < 7; key++) await keyboard.press("ArrowRight");
  assert.equal(await motion(tab), "still");
  assert.equal(await tab.page.getAttribute(":focus", "aria-label"), "esc");
  await tab.type("Enter");
  assert(await tab.page.isVisible(".card"));
});
