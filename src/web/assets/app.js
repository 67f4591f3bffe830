// What every page does: it loads its parts, and answers their buttons.

import { fields } from "./forms.js";
import { fill, stop } from "./parts.js";

const ZOOMS = [1, 1.5, 2, 3, 4, 6];

/** @type {(element: Element) => Element} */
const partOf = (element) => document.getElementById(element.getAttribute("aria-controls") ?? "") ?? element.closest("[data-load], [data-part]") ?? element;

for (const part of document.querySelectorAll("[data-load]")) {
  // A part whose view the user has changed has that view in the page's address.
  const [address, kept] = [part.getAttribute("data-load") ?? "", decodeURIComponent(location.hash.slice(1))];
  fill(part, kept.startsWith(`${address}&`) ? kept : address);
}

/** @type {(element: Element, address: string) => Promise<void>} */
async function show(element, address) {
  history.replaceState(history.state, "", `${location.pathname}${location.search}#${encodeURIComponent(address)}`);
  const part = partOf(element);
  if (!part.contains(element)) {
    element.parentElement?.querySelector("[aria-current]")?.removeAttribute("aria-current");
    element.ariaCurrent = "true";
  }
  if (await fill(part, address)) {
    part.querySelector("[data-screenful]")?.scrollIntoView({ block: "nearest" });
  }
}

/** Enlarges or shrinks a board about its middle, within the room that it had. @type {(button: HTMLElement) => void} */
function zoom(button) {
  const frame = button.closest(".enlargeable");
  const viewport = frame?.querySelector(".viewport");
  if (!(frame instanceof HTMLElement && viewport instanceof HTMLElement)) {
    return;
  }
  const before = Number(frame.style.getPropertyValue("--zoom") || 1);
  const after = ZOOMS[ZOOMS.indexOf(before) + Number(button.dataset.zoom)] ?? before;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
  viewport.style.height = after === 1 ? "" : `${viewport.getBoundingClientRect().height}px`;
  frame.style.setProperty("--zoom", String(after));
  frame.classList.toggle("enlarged", after > 1);
  viewport.scrollTo(((scrollLeft + clientWidth / 2) * after) / before - clientWidth / 2, ((scrollTop + clientHeight / 2) * after) / before - clientHeight / 2);
  frame.querySelector('[data-zoom="-1"]')?.toggleAttribute("disabled", after === 1);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) {
    return;
  }
  const [button, menu] = [target.closest("button"), document.querySelector(".menu[open]")];
  if (menu && !target.closest(".menu")) {
    menu.removeAttribute("open");
  }
  if (button?.dataset.show) {
    show(button, button.dataset.show);
  } else if (button?.dataset.zoom) {
    zoom(button);
  } else if (button?.hasAttribute("data-stop")) {
    const part = partOf(button);
    stop(part);
    part.innerHTML = '<p class="notice">Stopped.</p>';
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form instanceof HTMLFormElement && form.hasAttribute("data-into")) {
    event.preventDefault();
    show(form, `${form.getAttribute("action")}&${fields(form)}`);
  }
});

// A page that the browser has kept may show a game or a count that has changed since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
