// Fills parts of pages from the server, and sends forms and files. The server makes all the markup.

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
    return { status: 0, text: '<p class="error" role="alert">The server has stopped. Run <code>puzzledb serve</code> again.</p>' };
  }
}

/** @type {WeakMap<Element, AbortController>} */
const loading = new WeakMap();

/**
 * Replaces what a part shows. An earlier request for it is dropped, which stops its work on the server.
 * @param {Element} part
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<void>}
 */
async function fill(part, address, options = {}) {
  loading.get(part)?.abort();
  const controller = new AbortController();
  loading.set(part, controller);
  const answer = await ask(address, { ...options, signal: controller.signal }).catch(() => null);
  if (!answer) {
    return;
  }
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : undefined;
  part.innerHTML = answer.text;
  document.getElementById(focused ?? "")?.focus({ preventScroll: true });
  const step = part.querySelector("ol [aria-current]");
  if (step instanceof HTMLElement) {
    step.closest("ol")?.scrollTo(0, step.offsetTop - 150);
  }
  if (part.querySelector("[data-again]")) {
    setTimeout(() => fill(part, address), 250);
  }
  pointAtError(part);
}

/** Puts the editor's caret where SQLite found a fault. @type {(part: Element) => void} */
function pointAtError(part) {
  const place = part.querySelector("[data-line]");
  const editor = document.querySelector("textarea");
  if (place instanceof HTMLElement && editor) {
    const above = editor.value.split("\n").slice(0, Number(place.dataset.line) - 1);
    const at = above.reduce((sum, line) => sum + line.length + 1, Number(place.dataset.column) - 1);
    editor.focus();
    editor.setSelectionRange(at, at + (place.querySelector("mark")?.textContent?.length ?? 0));
  }
}

/** @type {(form: HTMLFormElement) => URLSearchParams} */
const fields = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** Sends a form that changes something, and shows a refusal beside it. @type {(form: HTMLFormElement) => Promise<void>} */
async function send(form) {
  const { status, text } = await ask(form.getAttribute("action") ?? "", { method: "POST", body: fields(form) });
  form.querySelector(".error")?.remove();
  if (status === 201) {
    location.assign(new URL(text, document.baseURI));
  } else {
    form.insertAdjacentHTML("beforeend", text);
  }
}

/** @type {(files: File[], limit: number, part: Element) => Promise<void>} */
async function upload(files, limit, part) {
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) {
    part.innerHTML = `<p class="error" role="alert">Uploads have at most ${limit / 1e6} MB; <code>puzzledb import</code> takes any size.</p>`;
    return;
  }
  let address = "";
  for (const file of files) {
    part.textContent = `Sending ${file.name}…`;
    const parameters = new URLSearchParams(address.split("?")[1]);
    parameters.set("name", file.name);
    const { status, text } = await ask(`upload?${parameters}`, { method: "POST", body: file });
    if (status !== 201) {
      part.innerHTML = text;
      return;
    }
    address = text;
  }
  if (address) {
    location.assign(new URL(address, document.baseURI));
  }
}

/** @type {(element: Element) => Element} */
const partOf = (element) => element.closest("[data-load], [data-part]") ?? element;

for (const part of document.querySelectorAll("[data-load]")) {
  // A part whose view the user has changed has that view in the page's address.
  const [address, kept] = [part.getAttribute("data-load") ?? "", decodeURIComponent(location.hash.slice(1))];
  fill(part, kept.startsWith(`${address}&`) ? kept : address);
}

/** @type {(element: Element, address: string) => void} */
function show(element, address) {
  history.replaceState(null, "", `${location.pathname}${location.search}#${encodeURIComponent(address)}`);
  fill(partOf(element), address);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.show) {
    show(button, button.dataset.show);
  } else if (button?.hasAttribute("data-stop")) {
    const part = partOf(button);
    loading.get(part)?.abort();
    part.innerHTML = '<p class="notice">Stopped.</p>';
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form instanceof HTMLFormElement && form.hasAttribute("data-into")) {
    event.preventDefault();
    show(form, `${form.getAttribute("action")}&${fields(form)}`);
  } else if (form instanceof HTMLFormElement && form.getAttribute("method") === "post") {
    event.preventDefault();
    send(form);
  }
});

document.addEventListener("input", ({ target }) => {
  const [form, part] = [target instanceof HTMLInputElement ? target.form : null, document.getElementById("live")];
  if (form?.dataset.live && part) {
    fill(part, form.dataset.live, { method: "POST", body: fields(form) });
  }
});

document.getElementById("query")?.addEventListener("keydown", ({ key, ctrlKey, metaKey, currentTarget }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && currentTarget instanceof HTMLFormElement) {
    currentTarget.requestSubmit();
  }
});

const [zone, uploading] = [document.querySelector(".drop"), document.getElementById("uploading")];
if (zone instanceof HTMLElement && uploading) {
  const [input, limit] = [zone.querySelector("input"), Number(zone.dataset.limit)];
  input?.addEventListener("change", () => upload([...(input.files ?? [])], limit, uploading));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    upload([...(event.dataTransfer?.files ?? [])], limit, uploading);
  });
}
