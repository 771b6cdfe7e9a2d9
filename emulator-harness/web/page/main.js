// Starts the page from the settings that src/html/page.rs wrote into it.

import { connectDialogs } from "./dialogs.js";
import { find } from "./dom.js";
import { messageOf, notify } from "./notices.js";
import { acceptFiles } from "./opening.js";
import { Player } from "./player.js";
import { showSources } from "./source.js";
import { Terminal } from "./terminal.js";
import { connectToolbar } from "./toolbar.js";

/** @import { Choice, Script } from "./player.js" */
/** @import { Source } from "./source.js" */

/**
 * @typedef {object} Surroundings
 * @property {Source[]} sources
 * @property {{ text: string, address: string } | null} home
 * @property {string | null} build
 */

const LONGEST_JUMP_SECONDS = 3600;

/**
 * What an address such as `game.html#keys=wait:1 right&seconds=2` asks for.
 * @returns {Script | undefined}
 */
function scriptInAddress() {
  // In a key script, `+` joins keys and is not a space.
  const words = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const [keys, text] = [[words.get("keys"), words.get("link-keys")], words.get("seconds")];
  const seconds = text === null ? null : Number(text);
  if (seconds !== null && !(seconds >= 0 && seconds <= LONGEST_JUMP_SECONDS)) {
    throw new Error(`in the address, seconds must be from 0 to ${LONGEST_JUMP_SECONDS}`);
  }
  return keys.some(Boolean) || seconds !== null ? { keys, seconds } : undefined;
}

async function main() {
  /** @type {Choice & Surroundings} */
  const settings = JSON.parse(find("#settings", HTMLScriptElement).text);
  const { sources, home, build, ...choice } = settings;
  const player = new Player(choice, build === null ? undefined : new Terminal(build));
  connectToolbar(player);
  connectDialogs(player);
  acceptFiles(player);
  showSources(sources);
  if (home) {
    const link = find("#home", HTMLAnchorElement);
    [link.href, link.title, link.hidden] = [home.address, home.text, false];
  }
  try {
    const [script, [first, second]] = [scriptInAddress(), choice.seats];
    await player.start(script?.keys[1] && !second ? { seats: [first, { ...first }] } : {}, {
      script,
    });
    // A frame must not take the keyboard from the page around it.
    if (window === parent) player.focus();
  } catch (error) {
    const offer = { label: "Try again", action: () => player.start() };
    notify("page", `The game could not start: ${messageOf(error)}`, offer);
  }
  document.body.removeAttribute("aria-busy");
}

main();
