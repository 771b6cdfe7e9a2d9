// The calculators that a player can choose.

/** @import { Calculator, Model } from "./emulator.js" */

/** @type {Calculator[]} */
export const CALCULATORS = [
  { model: "ti89", hardware: 2 },
  { model: "ti89", hardware: 1 },
  { model: "ti89", hardware: 3 },
  { model: "ti89", hardware: 4 },
  { model: "ti92p", hardware: 2 },
  { model: "ti92p", hardware: 1 },
  { model: "v200", hardware: 2 },
];

/** @param {Calculator} calculator */
export function isTitanium({ hardware }) {
  return hardware >= 3;
}

/**
 * Whether it has the wide screen and the letter keys.
 * @param {Model} model
 */
export function isWide(model) {
  return model !== "ti89";
}

/** @param {Model} model */
export function screenSize(model) {
  return isWide(model) ? { width: 240, height: 128 } : { width: 160, height: 100 };
}

/**
 * Its name as on its case. An OS image suits all the calculators of one name.
 * @param {Calculator} calculator
 */
export function caseName(calculator) {
  if (isTitanium(calculator)) return "TI-89 Titanium";
  return { ti89: "TI-89", ti92p: "TI-92 Plus", v200: "Voyage 200" }[calculator.model];
}

/**
 * A name that no other calculator has.
 * @param {Calculator} calculator
 */
export function fullName(calculator) {
  const isUsual = [2, 3].includes(calculator.hardware);
  return caseName(calculator) + (isUsual ? "" : `, HW${calculator.hardware}`);
}
