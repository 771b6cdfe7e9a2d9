// The screen. Each of its pixels is a whole number of the display's, so all stay crisp.

import { element } from "./dom.js";

const INK = [22, 32, 26];
const BLACK = [0, 0, 0];
/** From this scale on, there is room for a faint line between the pixels. */
const GRID_SCALE = 4;
const GRID_STRENGTH = 0.16;
const SCREENSHOT_SCALE = 4;

/**
 * @param {number} width
 * @param {number} height
 */
function newSurface(width, height) {
  const canvas = element("canvas", { width: `${width}`, height: `${height}` });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Ink on a clear canvas, over the glass's own colour. A pixel's opacity is its darkness. */
export class Lcd {
  #frame;
  /** The device's pixels to one of CSS, which zooming and moving the window can change. */
  #density = 1;
  #small;
  #large = newSurface(1, 1);
  #image;
  /** @type {Uint8Array} */
  #darkness;
  /** @type {CanvasPattern | null} */
  #grid = null;

  /**
   * @param {HTMLElement} frame The room that the screen may fill.
   * @param {{ width: number, height: number }} size
   */
  constructor(frame, { width, height }) {
    this.#frame = frame;
    this.#small = newSurface(width, height);
    this.#image = new ImageData(width, height);
    this.#darkness = new Uint8Array(width * height);
    frame.append(this.#large.canvas);
    new ResizeObserver(() => this.#fit()).observe(frame);
  }

  /** @param {Uint8Array} darkness */
  show(darkness) {
    if (this.#density !== devicePixelRatio) this.#fit();
    if (darkness.every((value, at) => value === this.#darkness[at])) return;
    this.#darkness = darkness;
    this.#paint();
  }

  /**
   * A PNG in neutral grays, like the harness's.
   * @returns {Promise<Blob | null>}
   */
  screenshot() {
    const { width, height } = this.#image;
    const shot = newSurface(width * SCREENSHOT_SCALE, height * SCREENSHOT_SCALE);
    shot.fillStyle = "white";
    shot.fillRect(0, 0, shot.canvas.width, shot.canvas.height);
    this.#enlarge(shot, BLACK);
    return new Promise((resolve) => shot.canvas.toBlob(resolve));
  }

  #fit() {
    this.#density = devicePixelRatio;
    const { width, height } = this.#image;
    const room = this.#frame.getBoundingClientRect();
    const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
    // Layout rounds lengths a little, which must not cost a whole step.
    const scale = Math.max(1, Math.floor(most + 0.01));
    const { canvas } = this.#large;
    [canvas.width, canvas.height] = [width * scale, height * scale];
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;

    const cell = newSurface(scale, scale);
    cell.globalAlpha = GRID_STRENGTH;
    cell.fillRect(0, 0, scale, scale);
    cell.clearRect(0, 0, scale - 1, scale - 1);
    this.#grid = scale >= GRID_SCALE ? this.#large.createPattern(cell.canvas, "repeat") : null;
    this.#paint();
  }

  #paint() {
    const surface = this.#large;
    surface.globalCompositeOperation = "copy";
    this.#enlarge(surface, INK);
    if (this.#grid) {
      surface.globalCompositeOperation = "destination-out";
      surface.fillStyle = this.#grid;
      surface.fillRect(0, 0, surface.canvas.width, surface.canvas.height);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} surface
   * @param {number[]} ink
   */
  #enlarge(surface, [red, green, blue]) {
    const { data } = this.#image;
    this.#darkness.forEach((darkness, at) => {
      data[4 * at] = red;
      data[4 * at + 1] = green;
      data[4 * at + 2] = blue;
      data[4 * at + 3] = darkness;
    });
    this.#small.putImageData(this.#image, 0, 0);
    surface.imageSmoothingEnabled = false;
    surface.drawImage(this.#small.canvas, 0, 0, surface.canvas.width, surface.canvas.height);
  }
}
