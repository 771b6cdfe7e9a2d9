// One calculator as it is drawn: its screen and its keys.

import { find } from "./dom.js";
import { Keypad } from "./keypad.js";
import { Lcd } from "./lcd.js";
import { caseName, isWide, screenSize } from "./models.js";

/** @import { Calculator } from "./emulator.js" */

export class CalculatorView {
  #overlay;

  /**
   * @param {Calculator} calculator
   * @param {Map<string, string>} bindings From the PC's keys to the calculator's.
   */
  constructor(calculator, bindings) {
    const { model } = calculator;
    const parts = document.importNode(find("#seat", HTMLTemplateElement).content, true);
    this.model = model;
    this.bindings = bindings;
    this.element = find(".seat", HTMLElement, parts);
    this.screen = find(".glass", HTMLElement, parts);
    this.lcd = new Lcd(find(".lcd", HTMLElement, parts), screenSize(model));
    this.#overlay = find(".overlay", HTMLElement, parts);

    const body = find(".calculator", HTMLElement, parts);
    const keypad = new Keypad(model, bindings);
    const swap = find(".swap", HTMLElement, parts);
    body.classList.toggle("wide", isWide(model));
    find(".model", HTMLElement, parts).textContent = caseName(calculator);
    swap.before(keypad.legend(), keypad.gamePad(), keypad.whole());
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

  /** @param {HTMLElement[]} cards What to show over the screen. */
  cover(...cards) {
    this.#overlay.replaceChildren(...cards);
  }
}
