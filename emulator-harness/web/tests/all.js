// Every test, in one process, so that they share the builds and the browser.

import "./playing.js";
import "./input.js";
import "./saves.js";
import "./files.js";
import "./commands.js";
