// Adds a slider and buttons to each picture that has steps.

/**
 * @param {Element} figure A picture whose parts carry the steps during which they show.
 * @param {Element} list The caption of each step.
 * @returns {void}
 */
function addControls(figure, list) {
  const last = list.children.length - 1;
  const parts = figure.querySelectorAll("g[data-from]");
  const caption = document.createElement("output");
  const slider = document.createElement("input");
  Object.assign(slider, { type: "range", min: "0", max: String(last), ariaLabel: "Step" });

  /** @type {(wanted: number) => void} */
  const show = (wanted) => {
    const step = Math.max(0, Math.min(last, wanted));
    for (const part of parts) {
      const from = Number(part.getAttribute("data-from"));
      const to = Number(part.getAttribute("data-to"));
      part.setAttribute("display", from <= step && step <= to ? "inline" : "none");
    }
    slider.valueAsNumber = step;
    caption.textContent = list.children[step].textContent;
  };

  /** @type {(text: string, label: string, target: () => number) => HTMLButtonElement} */
  const button = (text, label, target) => {
    const element = document.createElement("button");
    Object.assign(element, { type: "button", textContent: text, ariaLabel: label });
    element.addEventListener("click", () => show(target()));
    return element;
  };

  const controls = document.createElement("div");
  controls.className = "controls";
  controls.append(
    button("«", "First step", () => 0),
    button("‹", "Previous step", () => slider.valueAsNumber - 1),
    slider,
    button("›", "Next step", () => slider.valueAsNumber + 1),
  );
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  figure.append(controls, caption);
  show(last);
}

for (const list of document.querySelectorAll("figure > .steps")) {
  if (list.parentElement) {
    addControls(list.parentElement, list);
  }
}
