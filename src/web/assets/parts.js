// Fills parts of pages from the server, which makes all the markup.

const STOPPED = '<p class="error" role="alert">The server has stopped. Run <code>puzzledb serve</code> again.</p>';

/**
 * Asks the server, and never throws unless it is aborted.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<{status: number, text: string}>}
 */
export async function ask(address, options = {}) {
  try {
    const response = await fetch(address, { ...options, headers: { "x-part": "1" } });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    if (options.signal?.aborted) {
      throw error;
    }
    return { status: 0, text: STOPPED };
  }
}

/** @type {WeakMap<Element, AbortController>} */
const loading = new WeakMap();

/** Drops the request for a part, which stops its work on the server. @type {(part: Element) => void} */
export const stop = (part) => loading.get(part)?.abort();

/**
 * Replaces what a part shows, and says whether it has: a later request for it takes the place of this one.
 * @param {Element} part
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<boolean>}
 */
export async function fill(part, address, options = {}) {
  stop(part);
  const controller = new AbortController();
  loading.set(part, controller);
  const answer = await ask(address, { ...options, signal: controller.signal }).catch(() => null);
  if (!answer) {
    return false;
  }
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const wasOpen = part.querySelector("details")?.open;
  part.innerHTML = answer.text;
  part.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen));
  if (focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  if (part.querySelector("[data-again]")) {
    setTimeout(() => fill(part, address), 250);
  }
  pointAtError(part);
  spreadCount(part);
  return true;
}

/** Puts the editor's caret where SQLite found a fault. @type {(part: Element) => void} */
function pointAtError(part) {
  const place = part.querySelector("[data-line]");
  const editor = document.querySelector("#query textarea");
  if (place instanceof HTMLElement && editor instanceof HTMLTextAreaElement && editor.value === editor.defaultValue) {
    const above = editor.value.split("\n").slice(0, Number(place.dataset.line) - 1);
    const at = above.reduce((sum, line) => sum + line.length + 1, Number(place.dataset.column) - 1);
    editor.focus();
    editor.setSelectionRange(at, at + (place.querySelector("mark")?.textContent?.length ?? 0));
  }
}

/** Tells each action how many puzzles it takes. @type {(part: Element) => void} */
function spreadCount(part) {
  const counted = part.querySelector("[data-counted]");
  if (!(counted instanceof HTMLElement)) {
    return;
  }
  const count = Number(counted.dataset.counted);
  for (const words of document.querySelectorAll("[data-count]")) {
    words.textContent = counted.textContent;
  }
  for (const input of document.querySelectorAll("input")) {
    if (input.hasAttribute("data-number")) {
      input.value = String(count);
    } else if (input.hasAttribute("data-up-to-count")) {
      input.max = String(Math.min(count, Number(input.max)));
      input.value = String(Math.min(count, Number(input.value)));
    }
  }
}
