// A game's board: its tiles, and which of them is chosen. It knows no rules.

export const board = document.getElementById("board") ?? document.createElement("div");
export const tiles = () => [...board.querySelectorAll("button")];
export const columns = () => Number(board.firstElementChild?.getAttribute("data-columns"));
/** The names of the tiles that one leads to. @type {(tile: HTMLElement | undefined) => string[]} */
export const targets = (tile) => tile?.dataset.targets?.split(" ") ?? [];

let place = 0;
export const chosen = () => tiles()[place];

/** @type {(tile: HTMLButtonElement | undefined | null, takesFocus: boolean) => void} */
export function choose(tile, takesFocus) {
  const all = tiles();
  place = Math.max(0, all.indexOf(tile ?? all[place]));
  all.forEach((other, at) => {
    other.tabIndex = at === place ? 0 : -1;
  });
  if (takesFocus) {
    // An enlarged board scrolls to the tile, and the page stays where it is.
    all[place].focus({ preventScroll: !board.closest(".enlarged") });
  }
}

/** @type {(steps: number) => void} */
export const moveBy = (steps) => choose(tiles()[place + steps], true);

/** Gives a class to just these tiles. @type {(name: string, has: (tile: HTMLButtonElement) => boolean) => void} */
export function markTiles(name, has) {
  for (const tile of tiles()) {
    tile.classList.toggle(name, has(tile));
  }
}

/**
 * Makes the board look like `drawn`. Its tiles stay, since a click is lost if its button goes while it is held down.
 * @param {Element} drawn
 * @returns {void}
 */
export function redraw(drawn) {
  tiles().forEach((tile, at) => {
    const wanted = drawn.children[at];
    for (const name of tile.getAttributeNames().filter((name) => !wanted.hasAttribute(name))) {
      tile.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      tile.setAttribute(name, value);
    }
    tile.replaceChildren(...wanted.childNodes);
  });
  measure(drawn);
}

/** Tells the style sheet how much a row and a tile must hold. @type {(drawn: Element) => void} */
function measure(drawn) {
  for (const name of ["columns", "longest"]) {
    document.getElementById("game")?.style.setProperty(`--${name}`, drawn.getAttribute(`data-${name}`));
  }
}

measure(board.firstElementChild ?? board);
