// The keyboard, the mouse, fingers and gamepads, turned into presses of the calculators' keys.

import { actionKeys, arrowsTowards } from "./keypad.js";

/** @import { CalculatorView } from "./calculator.js" */

const FINGER_DEAD_ZONE = 0.2;
const STICK_DEAD_ZONE = 0.5;
/** The buttons of a standard gamepad from number 4 on. The first four are the action keys. */
const GAMEPAD_KEYS = "f1 f2 f3 f4 esc enter f5 apps up down left right".split(" ");

/** A key is down for as long as anything holds it. Sends `change` when the keyboard moves. */
export class Input extends EventTarget {
  /** The calculator that has the keyboard. */
  seat = 0;
  /** @type {CalculatorView[]} */
  #views = [];
  /** @type {Map<string, { seat: number, keys: string[] }>} */
  #holders = new Map();
  #move;

  /** @param {(seat: number, key: string, down: boolean) => void} move */
  constructor(move) {
    super();
    this.#move = move;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => {
      // Alt would open the browser's menu as it comes up.
      if (this.#holders.has(event.code)) event.preventDefault();
      this.#hold(event.code, this.seat, []);
    });
    // No release reaches the page after any of these.
    for (const type of ["blur", "contextmenu", "visibilitychange"]) {
      addEventListener(type, () => this.releaseAll());
    }
  }

  /** @param {CalculatorView[]} views */
  attach(views) {
    this.releaseAll();
    this.#views = views;
    this.#giveKeyboard(Math.min(this.seat, views.length - 1));
    for (const [seat, view] of views.entries()) this.#watchPointers(view, seat);
  }

  /**
   * @param {number} seat
   * @param {string[]} keys
   */
  tap(seat, keys) {
    this.#hold("tap", seat, keys);
    this.#hold("tap", seat, []);
  }

  releaseAll() {
    for (const [holder, { seat }] of this.#holders) this.#hold(holder, seat, []);
  }

  /** Gamepads send no events for their buttons. The second pad has the second calculator. */
  pollGamepads() {
    const pads = connectedGamepads();
    for (const [seat, { model }] of this.#views.entries()) {
      const buttons = [...actionKeys(model), ...GAMEPAD_KEYS];
      const keys = pads
        .filter((_, at) => at % this.#views.length === seat)
        .flatMap((pad) => [
          ...buttons.filter((_, at) => pad.buttons[at]?.pressed),
          ...arrowsTowards(pad.axes[0] ?? 0, pad.axes[1] ?? 0, STICK_DEAD_ZONE),
        ]);
      this.#hold(`gamepads ${seat}`, seat, [...new Set(keys)]);
    }
  }

  /**
   * @param {string} holder
   * @param {number} seat
   * @param {string[]} keys All that it holds from now on.
   */
  #hold(holder, seat, keys) {
    const before = this.#holders.get(holder) ?? { seat, keys: [] };
    this.#holders.delete(holder);
    const others = [...this.#holders.values()].filter((other) => other.seat === before.seat);
    if (keys.length > 0) this.#holders.set(holder, { seat: before.seat, keys });
    for (const key of new Set([...before.keys, ...keys])) {
      const down = keys.includes(key);
      if (down !== before.keys.includes(key) && !others.some((it) => it.keys.includes(key))) {
        this.#views[before.seat]?.showKey(key, down);
        this.#move(before.seat, key, down);
      }
    }
  }

  /** @param {number} seat */
  #giveKeyboard(seat) {
    this.seat = seat;
    for (const [at, view] of this.#views.entries()) {
      view.element.classList.toggle("partner", at !== seat);
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // macOS reports no release while Command is down.
    if (event.key === "Meta") this.releaseAll();
    if (belongsToThePage(event)) return;
    const other = 1 - this.seat;
    const partnersKey = boundKey(event, this.#views[other]?.partnerBindings);
    const key = partnersKey ?? boundKey(event, this.#views[this.seat]?.bindings);
    if (!key) return;
    event.preventDefault();
    if (event.repeat) return;
    if (/^[+*^()|]$/.test(event.key)) {
      // Shift was only the way to this sign.
      for (const shift of ["ShiftLeft", "ShiftRight"]) this.#hold(shift, this.seat, []);
    }
    this.#hold(event.code, partnersKey ? other : this.seat, [key]);
  }

  /**
   * @param {CalculatorView} view
   * @param {number} seat
   */
  #watchPointers({ element: root, screen }, seat) {
    /** @type {Map<number, Element>} */
    const firstTouched = new Map();
    const follow = (/** @type {PointerEvent} */ event) => {
      const first = firstTouched.get(event.pointerId);
      this.#hold(`pointer ${event.pointerId}`, seat, first ? keysUnder(event, first) : []);
    };
    root.addEventListener("focusin", () => {
      if (seat === this.seat) return;
      this.#giveKeyboard(seat);
      this.dispatchEvent(new Event("change"));
    });
    root.addEventListener("pointerdown", (event) => {
      const first = targetOf(event)?.closest(".arrows") ?? targetOf(event)?.closest("[data-key]");
      if (!first || event.button !== 0) return;
      screen.focus({ preventScroll: true });
      root.setPointerCapture(event.pointerId);
      firstTouched.set(event.pointerId, first);
      follow(event);
    });
    root.addEventListener("pointermove", follow);
    root.addEventListener("lostpointercapture", (event) => {
      firstTouched.delete(event.pointerId);
      follow(event);
    });
    // A drawn key must not take the focus, nor a long touch open a menu.
    for (const type of ["mousedown", "contextmenu"]) {
      root.addEventListener(type, (event) => {
        if (firstTouched.size === 0 && !targetOf(event)?.closest("[data-key]")) return;
        event.preventDefault();
        event.stopPropagation();
      });
    }
    // A click with no pointer comes from the keyboard or a screen reader.
    root.addEventListener("click", (event) => {
      if (event.detail === 0) this.tap(seat, keysOf(targetOf(event)));
    });
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {Map<string, string>} [bindings]
 */
function boundKey({ key, code }, bindings) {
  const typed = bindings?.get(key.length === 1 ? key.toLowerCase() : key);
  if (typed || /^[a-z]$/i.test(key)) return typed;
  // By its place, a key also works in other alphabets and under Shift or Alt.
  return bindings?.get(/^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? "");
}

/** @param {Event} event */
function targetOf({ target }) {
  return target instanceof Element ? target : null;
}

/** @param {Element | null} drawn */
function keysOf(drawn) {
  const key = drawn?.closest("[data-key]")?.getAttribute("data-key");
  return key ? [key] : [];
}

/**
 * A thumb keeps the arrows wherever it slides, and can roll from one action key to the next.
 * @param {PointerEvent} pointer
 * @param {Element} first What it came down on.
 */
function keysUnder({ clientX, clientY }, first) {
  if (first.matches(".arrows")) {
    const { left, top, width, height } = first.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    return arrowsTowards(2 * x - 1, 2 * y - 1, FINGER_DEAD_ZONE);
  }
  const now = document.elementFromPoint(clientX, clientY)?.closest(".actions [data-key]");
  return keysOf(now?.parentElement === first.parentElement ? now : first);
}

/**
 * Whether a key is a browser's shortcut, or works the control that has the focus.
 * @param {KeyboardEvent} event
 */
function belongsToThePage(event) {
  const target = targetOf(event);
  return (
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    target?.closest("dialog, select, .code") ||
    (target?.closest("button, a") && ["Enter", " "].includes(event.key))
  );
}

function connectedGamepads() {
  try {
    return document.hasFocus() ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  } catch {
    // A frame may be denied them.
    return [];
  }
}
