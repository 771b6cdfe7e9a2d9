// The keys as they are drawn: the whole keypad, and a game pad of the keys that games use most.

import { element } from "./dom.js";
import { isWide } from "./models.js";

/** @import { Model } from "./emulator.js" */

/** Keys have the names of key scripts. One that is repeated spans those places. */
const NARROW_KEYPAD = [
  "f1 f2 f3 f4 f5",
  "2nd shift esc arrows arrows",
  "diamond alpha apps arrows arrows",
  "home mode catalog backspace clear",
  "x y z t ^",
  "= ( ) , /",
  "| 7 8 9 *",
  "ee 4 5 6 -",
  "sto 1 2 3 plus",
  "on 0 . negate enter",
];
const WIDE_KEYPAD = [
  "f1 f2 f3 f4 f5 f6 f7 f8 on on",
  "2nd 2nd shift shift esc esc arrows arrows arrows arrows",
  "diamond diamond hand hand clear clear arrows arrows arrows arrows",
  "apps apps mode mode sto sto sin cos tan ln",
  "( ) , = ^ / * - plus negate",
  "1 2 3 4 5 6 7 8 9 0",
  "q w e r t y u i o p",
  "a s d f g h j k l theta",
  "z x c v b n m . backspace backspace",
  "space space space space space space space enter enter enter",
];
const ARROWS = ["right", "down", "left", "up"];

/** @type {Record<string, string>} */
const KEY_FACES = {
  "2nd": "2nd",
  shift: "shift",
  diamond: "◆",
  alpha: "alpha",
  hand: "hand",
  backspace: "←",
  catalog: "CAT",
  sto: "STO→",
  negate: "(−)",
  theta: "θ",
  space: "space",
  plus: "+",
  "-": "−",
  "*": "×",
  "/": "÷",
};
/** @type {Record<string, string>} */
const SPOKEN_NAMES = {
  "-": "minus",
  "*": "times",
  "/": "divide",
  "^": "power",
  "|": "bar",
  "=": "equals",
  "(": "open bracket",
  ")": "close bracket",
  ",": "comma",
  ".": "point",
  sto: "store",
};
/** @type {Record<string, string>} */
const PC_KEY_FACES = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
  Escape: "Esc",
  Delete: "Del",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * The four keys beside the arrows, the most used first.
 * @param {Model} model
 */
export function actionKeys(model) {
  return ["2nd", "shift", "diamond", isWide(model) ? "hand" : "alpha"];
}

export class Keypad {
  #model;
  #bindings;

  /**
   * @param {Model} model
   * @param {Map<string, string>} bindings From the PC's keys to the calculator's.
   */
  constructor(model, bindings) {
    this.#model = model;
    this.#bindings = bindings;
  }

  whole() {
    const layout = isWide(this.#model) ? WIDE_KEYPAD : NARROW_KEYPAD;
    const rows = layout.map((row) => row.split(" "));
    const keys = [...new Set(rows.flat())].map((name) => {
      const lines = rows.flatMap((row, at) => (row.includes(name) ? [at + 1] : []));
      const row = rows[lines[0] - 1];
      const key = name === "arrows" ? this.#arrows() : this.#key(name);
      key.style.gridRow = `${lines[0]} / span ${lines.length}`;
      key.style.gridColumn = `${row.indexOf(name) + 1} / ${row.lastIndexOf(name) + 2}`;
      return key;
    });
    return keyGroup("keypad", "Keypad", keys);
  }

  gamePad() {
    const part = (/** @type {string} */ name, /** @type {string[]} */ keys) =>
      element("div", { class: name }, ...keys.map((key) => this.#key(key)));
    return keyGroup("pad", "Game pad", [
      part("functions", ["f1", "f2", "f3", "f4", "f5"]),
      this.#arrows(),
      part("actions", actionKeys(this.#model)),
      part("back", ["esc"]),
      part("start", ["enter"]),
    ]);
  }

  /** @param {string} className */
  legend(className) {
    const entry = (/** @type {string[]} */ keys, /** @type {string} */ meaning) => {
      const pcKeys = keys.map((key) => this.#pcKey(key)).filter(Boolean);
      const said = pcKeys[0]?.toUpperCase() === meaning ? "" : meaning;
      const caps = pcKeys.map((name) => element("kbd", {}, name));
      return caps.length > 0 ? element("li", {}, ...caps, said) : "";
    };
    return element(
      "ul",
      { class: `legend ${className}`, "aria-label": "On your keyboard" },
      entry(["left", "up", "down", "right"], "move"),
      ...[...actionKeys(this.#model), "enter", "esc"].map((key) => entry([key], faceOf(key))),
    );
  }

  /** @param {string} key */
  #pcKey(key) {
    const [name = ""] = [...this.#bindings].find(([, bound]) => bound === key) ?? [];
    return PC_KEY_FACES[name] ?? (name.length === 1 ? name.toUpperCase() : name);
  }

  /** @param {string} name */
  #key(name) {
    const face = faceOf(name);
    const key = keyButton(name, face);
    if (/^(\d|\.|negate)$/.test(name)) key.classList.add("digit");
    if (/^f\d$/.test(name)) key.classList.add("function");
    if (face.length === 1) key.classList.add("single");
    const pcKey = this.#pcKey(name);
    const isObvious =
      this.#bindings.get(name) === name || [name.toUpperCase(), face].includes(pcKey.toUpperCase());
    if (pcKey && !isObvious) key.append(element("kbd", {}, pcKey));
    return key;
  }

  #arrows() {
    return element("div", { class: "arrows" }, ...ARROWS.map((name) => keyButton(name, "")));
  }
}

/** @param {string} name */
function faceOf(name) {
  return KEY_FACES[name] ?? name.toUpperCase();
}

/**
 * @param {string} name
 * @param {string} face
 */
function keyButton(name, face) {
  const label = SPOKEN_NAMES[name] ?? name;
  const attributes = { type: "button", tabindex: "-1", "data-key": name, "aria-label": label };
  return element("button", attributes, face);
}

/**
 * Keys that take one stop of the Tab key. The arrows then go from one to the next.
 * @param {string} className
 * @param {string} label
 * @param {HTMLElement[]} parts
 */
function keyGroup(className, label, parts) {
  const attributes = { class: className, role: "toolbar", "aria-label": label };
  const group = element("div", attributes, ...parts);
  const keys = [...group.querySelectorAll("button")];
  let current = 0;
  keys[current].tabIndex = 0;
  group.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    keys[current].tabIndex = -1;
    current = (current + (/Right|Down/.test(event.key) ? 1 : keys.length - 1)) % keys.length;
    keys[current].tabIndex = 0;
    keys[current].focus();
  });
  return group;
}

/**
 * The arrows that are held by a finger or a stick this far from the centre, where 1 is the rim.
 * @param {number} x
 * @param {number} y
 * @param {number} deadZone
 */
export function arrowsTowards(x, y, deadZone) {
  // Each arrow is held within 60 degrees of its direction, so a diagonal is half as wide as a side.
  const distance = Math.hypot(x, y);
  const reaches = [x, y, -x, -y];
  return distance < deadZone ? [] : ARROWS.filter((_, at) => reaches[at] > distance / 2);
}
