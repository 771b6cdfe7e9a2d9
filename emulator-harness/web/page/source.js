// The game's code, beside it.

import { element, find } from "./dom.js";

/** @typedef {{ name: string, text: string }} Source */

/** Enough of Rust to colour it. A group's name is its class in source.css. */
const RUST_TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)/,
    /(?<literal>b?"(?:\\[\s\S]|[^"\\])*"|b?'(?:\\.[^']*|[^'\\])'|\b\d\w*(?:\.\d+)?|\b(?:true|false)\b)/,
    /(?<macro>#!?\[.*\]|\b\w+!(?=[([{ ]))/,
    /(?<keyword>\b(?:as|break|const|continue|crate|dyn|else|enum|fn|for|if|impl|in|let|loop|match)\b|\b(?:mod|move|mut|pub|ref|return|self|static|struct|super|trait|type|unsafe|use|where|while)\b)/,
    /(?<type>\b(?:[A-Z]\w*|[iu](?:8|16|32|64|size)|bool|str)\b)/,
    /\w+|[\s\S]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

/** @param {Source[]} sources */
export function showSources(sources) {
  if (sources.length === 0) return;
  const files = find("#source-file", HTMLSelectElement);
  const code = find(".code", HTMLElement);
  const show = () => {
    code.replaceChildren(coloured(sources[files.selectedIndex].text));
    code.scrollTo(0, 0);
  };
  files.append(...sources.map(({ name }) => element("option", {}, name)));
  files.disabled = sources.length === 1;
  files.addEventListener("change", show);
  find("#source", HTMLElement).hidden = false;
  document.body.classList.add("with-source");
  show();
}

/** @param {string} text */
function coloured(text) {
  const code = element("code", {});
  for (const { 0: token, groups = {} } of text.matchAll(RUST_TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    code.append(kind ? element("span", { class: kind }, token) : token);
  }
  code.normalize();
  return code;
}
