// Sends forms and files, and keeps a page true to its fields.
//
// A form with `data-applies` chooses what its page shows. While its fields differ from those that the page was
// made with, the page is `unapplied`: it says so, and offers no action on what it shows.
//
// What is typed in such a form, or in one with `data-draft`, is kept in the page's entry of the history until it
// is sent. So Back brings a draft back, but never the input that led to another page.

import { ask, fill } from "./parts.js";

/** @type {(form: HTMLFormElement, submitter?: HTMLElement | null) => URLSearchParams} */
export const fields = (form, submitter) => new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));

const found = document.querySelector("main form:is([data-applies], [data-draft])");
const drafted = found instanceof HTMLFormElement ? found : undefined;

/** @type {(form: HTMLFormElement) => HTMLInputElement[]} */
const controls = (form) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, textarea")]);
/** @type {(form: HTMLFormElement) => [string, boolean][]} */
const snapshot = (form) => controls(form).map(({ value, checked }) => [value, Boolean(checked)]);

/** The form's fields as the page was made with them. @type {(form: HTMLFormElement) => string} */
function asMade(form) {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return JSON.stringify(snapshot(copy));
}

const made = drafted && asMade(drafted);
const isChanged = () => drafted !== undefined && JSON.stringify(snapshot(drafted)) !== made;
const isUnapplied = () => document.body.classList.contains("unapplied");

/** @type {(draft: [string, boolean][] | null) => void} */
function keepDraft(draft) {
  try {
    history.replaceState(draft, "");
  } catch {
    // A browser allows only so many in a row. The field's `change` tries again.
  }
}

/** Shows what the drafted form now says. @type {(form: HTMLFormElement) => void} */
function follow(form) {
  document.body.classList.toggle("unapplied", form.hasAttribute("data-applies") && isChanged());
  form.classList.toggle("changed", isChanged());
  if (isUnapplied()) {
    document.querySelector(".menu[open]")?.removeAttribute("open");
    form.closest("details")?.setAttribute("open", "");
  }
  const part = document.getElementById("live");
  if (form.dataset.live && part) {
    fill(part, form.dataset.live, { method: "POST", body: fields(form) });
  }
}

if (drafted) {
  const [draft, all] = [history.state, controls(drafted)];
  if (Array.isArray(draft) && draft.length === all.length && !isChanged()) {
    draft.forEach(([value, checked], at) => {
      Object.assign(all[at], { value, checked });
    });
  }
  if (isChanged()) {
    follow(drafted);
  }
  drafted.addEventListener("input", () => follow(drafted));
  drafted.querySelector(".if-changed a")?.addEventListener("click", () => keepDraft(null));
  for (const type of ["input", "change"]) {
    drafted.addEventListener(type, () => keepDraft(isChanged() ? snapshot(drafted) : null));
  }
}

/** @type {(address: string) => void} */
const go = (address) => location.assign(new URL(address, document.baseURI));

/** The saving of a field that needs no button, which other forms wait for. */
let saving = Promise.resolve();

/**
 * Posts a form and goes where it leads, or shows a refusal beside it.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 * @returns {Promise<void>}
 */
async function send(form, body) {
  if (form.ariaBusy) {
    return;
  }
  form.ariaBusy = "true";
  const beside = (form.closest("#game") && document.getElementById("note")) || form;
  beside.querySelector(".error")?.remove();
  const isQuiet = form.hasAttribute("data-quietly");
  await (isQuiet || saving);
  const { status, text } = await ask(form.getAttribute("action") ?? "", { method: "POST", body });
  form.ariaBusy = null;
  if (status !== 201) {
    beside.insertAdjacentHTML("beforeend", text);
  } else if (!isQuiet) {
    // The next page has the input of a filter or an edit. That of a job stays, for another try.
    if (form === drafted && form.matches("[data-applies], [data-live]")) {
      // A field that still has the focus would tell of its change as the page goes.
      controls(form).find((control) => control === document.activeElement)?.blur();
      keepDraft(null);
    }
    go(text);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") {
    return;
  }
  event.preventDefault();
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) {
    const sent = send(form, fields(form, event.submitter));
    saving = form.hasAttribute("data-quietly") ? sent : saving;
  }
});

document.addEventListener("change", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  if (form?.matches("[data-at-once], [data-quietly]")) {
    form.requestSubmit();
  }
});

// Opening an action applies the filter first, so that both are about the same puzzles.
document.addEventListener("click", (event) => {
  const summary = event.target instanceof Element ? event.target.closest(".menu > summary") : null;
  if (summary && drafted && isUnapplied()) {
    event.preventDefault();
    const body = fields(drafted);
    body.set("open", summary.textContent ?? "");
    if (drafted.reportValidity()) {
      send(drafted, body);
    }
  }
});

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  const form = target instanceof Element ? target.closest("form") : null;
  const isSent = form?.role === "search" ? !shiftKey && !event.isComposing : form?.id === "query" && (ctrlKey || metaKey);
  if (key === "Enter" && isSent) {
    event.preventDefault();
    form?.requestSubmit();
  }
});

/** @type {(files: File[], zone: HTMLElement, part: Element) => Promise<void>} */
async function upload(files, zone, part) {
  const limit = Number(zone.dataset.limit);
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) {
    part.innerHTML = `<p class="error" role="alert">Uploads have at most ${limit / 1e6} MB; the command line takes any size.</p>`;
    return;
  }
  let batch = "";
  for (const file of files) {
    part.textContent = `Sending ${file.name}…`;
    const { status, text } = await ask(`upload?${batch}&${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
    if (status !== 201) {
      part.innerHTML = text;
      return;
    }
    batch = text.split("?")[1];
  }
  if (batch) {
    go(`${zone.dataset.then}&${batch}`.replace("?&", "?"));
  }
}

const [zone, uploading] = [document.querySelector(".drop"), document.getElementById("uploading")];
if (zone instanceof HTMLElement && uploading) {
  const input = zone.querySelector("input");
  input?.addEventListener("change", () => upload([...(input.files ?? [])], zone, uploading));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    upload([...(event.dataTransfer?.files ?? [])], zone, uploading);
  });
}
