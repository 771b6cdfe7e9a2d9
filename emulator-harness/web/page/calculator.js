// One calculator as it is drawn: its screen and its keys.

import { find } from "./dom.js";
import { Keypad } from "./keypad.js";
import { Lcd } from "./lcd.js";
import { caseName, isWide, screenSize } from "./models.js";

/** @import { Bindings, Calculator } from "./emulator.js" */

export class CalculatorView {
  #overlay;
  #state = "playing";

  /**
   * @param {Calculator} calculator
   * @param {Bindings} bindings
   */
  constructor(calculator, bindings) {
    const { model } = calculator;
    const parts = document.importNode(find("#seat", HTMLTemplateElement).content, true);
    this.model = model;
    this.bindings = new Map(bindings.own);
    this.partnerBindings = new Map(bindings.partner);
    this.element = find(".seat", HTMLElement, parts);
    this.screen = find(".glass", HTMLElement, parts);
    this.lcd = new Lcd(find(".lcd", HTMLElement, parts), screenSize(model));
    this.#overlay = find(".overlay", HTMLElement, parts);

    const body = find(".calculator", HTMLElement, parts);
    const keypad = new Keypad(model, this.bindings);
    const partnerLegend = new Keypad(model, this.partnerBindings).legend("for-partner");
    const swap = find(".swap", HTMLElement, parts);
    body.classList.toggle("wide", isWide(model));
    find(".model", HTMLElement, parts).textContent = caseName(calculator);
    swap.before(keypad.legend("for-own"), partnerLegend, keypad.gamePad(), keypad.whole());
    swap.addEventListener("click", () => {
      swap.textContent = body.classList.toggle("all-keys") ? "Game pad" : "All keys";
    });
  }

  /**
   * @param {string} key
   * @param {boolean} down
   */
  showKey(key, down) {
    for (const drawn of this.element.querySelectorAll("[data-key]")) {
      if (drawn.getAttribute("data-key") === key) drawn.classList.toggle("down", down);
    }
  }

  /**
   * Shows something over the screen, once for each new state.
   * @param {"playing" | "paused" | "off" | "ended"} state
   * @param {() => HTMLElement | string} make
   */
  cover(state, make) {
    if (this.#state !== state) this.#overlay.replaceChildren(make());
    this.#state = state;
  }
}
