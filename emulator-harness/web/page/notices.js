// Messages that stay in view until they are closed or replaced, while play goes on.

import { button, closeButton, element, find } from "./dom.js";

/** @type {Map<string, HTMLElement>} */
const shownNotices = new Map();

/**
 * Shows a message in place of the last one on that topic.
 * @param {"files" | "store" | "server" | "page"} topic
 * @param {string} text
 * @param {{ label: string, action: () => unknown }} [offer]
 */
export function notify(topic, text, offer) {
  if (!offer && shownNotices.get(topic)?.firstChild?.textContent === text) return;
  withdraw(topic);
  const notice = element("div", { class: "notice" }, element("p", {}, text));
  if (offer) {
    const accept = () => {
      withdraw(topic);
      attempt(topic, offer.action);
    };
    notice.append(button(offer.label, "button", accept));
  }
  notice.append(closeButton(() => notice.remove()));
  shownNotices.set(topic, notice);
  find("#notices", HTMLElement).append(notice);
}

/** @param {Parameters<typeof notify>[0]} topic */
export function withdraw(topic) {
  shownNotices.get(topic)?.remove();
  shownNotices.delete(topic);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Does what the player asked for, or says why it cannot be done.
 * @param {Parameters<typeof notify>[0]} topic
 * @param {() => unknown} action
 */
export async function attempt(topic, action) {
  withdraw(topic);
  try {
    await action();
  } catch (error) {
    notify(topic, `That did not work. ${messageOf(error)}`);
  }
}
