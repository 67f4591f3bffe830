// Keeps a game's moves and its clock. It knows no rules: the server replays the moves and draws the board.

import { ask } from "./app.js";

const ROUND_SECONDS = 180;

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id) ?? document.createElement("div");
/** @type {(selector: string) => HTMLInputElement} */
const field = (selector) => document.querySelector(selector) ?? document.createElement("input");

const [root, board, state, pencil] = ["game", "board", "state", "pencil"].map(element);
const [word, player, partner] = ["#word", "#player", "[name=partner]"].map(field);
const { kind, moves: address = "" } = root.dataset;
const tiles = () => [...board.querySelectorAll("button")];

/** @typedef {{puzzle: string, moves: string[], seed: number, deadline: number, partner: string, isOver: boolean}} Game */

// What the board starts as, so that a game is not resumed on a puzzle that has changed.
const puzzle = tiles().map((tile) => tile.dataset.text).join() + (root.querySelector(".backdrop")?.innerHTML ?? "");
/** @type {() => Game} */
const fresh = () => ({
  puzzle,
  moves: [],
  seed: Math.floor(Math.random() * 1e9),
  deadline: Date.now() + 1000 * ROUND_SECONDS,
  partner: partner.value,
  isOver: false,
});

/** @type {Game} */
let game = JSON.parse(localStorage.getItem(address) ?? "null");
if (game?.puzzle !== puzzle) {
  game = fresh();
}
let chosen = 0;
/** The pawn that has been picked up. @type {HTMLElement | undefined} */
let lifted;
let queue = Promise.resolve();

/**
 * Changes the game once all that came before has been judged, and shows what the server makes of it.
 * @param {() => void} change
 * @param {boolean} [wantsHint]
 * @returns {void}
 */
function act(change, wantsHint = false) {
  queue = queue.then(async () => {
    change();
    const body = new URLSearchParams(game.moves.map((move) => ["move", move]));
    // A finished game is kept once.
    const name = game.isOver || !player.isConnected ? "" : player.value.trim() || "me";
    for (const [key, value] of Object.entries({ seed: game.seed, partner: game.partner, player: name, hint: wantsHint || "" })) {
      body.set(key, String(value));
    }
    const answer = document.createElement("div");
    answer.innerHTML = (await ask(address, { method: "POST", body })).text;
    const [drawn, facts] = [answer.querySelector(".board"), answer.querySelector("[data-played]")];
    if (drawn && facts) {
      const hadFocus = board.contains(document.activeElement);
      drawn.remove();
      redraw(drawn);
      game.moves.length = Number(facts.getAttribute("data-played"));
      game.isOver = facts.hasAttribute("data-over");
      arrange(hadFocus);
    }
    state.replaceChildren(answer);
    localStorage.setItem(address, JSON.stringify(game));
  });
}

/**
 * Makes the board look like `drawn`. Its tiles stay, since a click is lost if its button goes while it is held down.
 * @param {Element} drawn
 * @returns {void}
 */
function redraw(drawn) {
  const [shown, wanted] = [tiles(), [...drawn.children]];
  if (shown.length !== wanted.length || columns() !== Number(drawn.getAttribute("data-columns"))) {
    board.replaceChildren(drawn);
    return;
  }
  shown.forEach((tile, at) => {
    for (const name of tile.getAttributeNames().filter((name) => !wanted[at].hasAttribute(name))) {
      tile.removeAttribute(name);
    }
    for (const { name, value } of wanted[at].attributes) {
      tile.setAttribute(name, value);
    }
    tile.replaceChildren(...wanted[at].childNodes);
  });
}

/** @type {(move: string) => void} */
const play = (move) => act(() => game.isOver || game.moves.push(move));
const undo = () => act(() => game.isOver || game.moves.pop());
const hint = () => act(() => {}, true);
const columns = () => Number(board.firstElementChild?.getAttribute("data-columns"));

/** @type {(takesFocus: boolean) => void} */
function arrange(takesFocus) {
  lifted = undefined;
  root.style.setProperty("--columns", String(columns()));
  root.classList.toggle("over", game.isOver);
  for (const control of root.querySelectorAll("#undo, #hint, #unsolvable, #end, .pad button, #spelling > *")) {
    control.toggleAttribute("disabled", game.isOver);
  }
  choose(chosen, takesFocus);
}

/** @type {(index: number, takesFocus: boolean) => void} */
function choose(index, takesFocus) {
  chosen = index;
  tiles().forEach((tile, at) => {
    tile.tabIndex = at === index ? 0 : -1;
  });
  if (takesFocus) {
    tiles()[index].focus();
  }
}

/** @type {(tile: HTMLElement) => void} */
function press(tile) {
  const { name = "", text = "", move } = tile.dataset;
  if (move !== undefined) {
    play(name);
  } else if (kind === "boggle") {
    word.value += text.toLowerCase();
    tile.classList.add("lifted");
  } else if (lifted && tile.classList.contains("open")) {
    play(`${lifted.dataset.name}>${name}`);
  } else if (kind === "halma") {
    lifted = tile === lifted || !tile.dataset.targets ? undefined : tile;
    const targets = lifted?.dataset.targets?.split(" ") ?? [];
    for (const other of tiles()) {
      other.classList.toggle("lifted", other === lifted);
      other.classList.toggle("open", targets.includes(other.dataset.name ?? ""));
    }
  }
}

/** @type {(symbol: string, isNote: boolean) => void} */
function write(symbol, isNote) {
  const sign = symbol && (isNote || pencil.ariaPressed === "true") ? "~" : "=";
  play(`${tiles()[chosen].dataset.name}${sign}${symbol}`);
}

root.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button && board.contains(button)) {
    choose(tiles().indexOf(button), true);
    if (!game.isOver) {
      press(button);
    }
  } else if (button?.dataset.symbol !== undefined) {
    write(button.dataset.symbol, false);
  }
});

document.addEventListener("keydown", (event) => {
  const { key, code, target } = event;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement || event.altKey) {
    return;
  }
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[key];
  // With Shift, a digit's key gives another character.
  const symbol = code.startsWith("Digit") ? code.slice(5) : key.toUpperCase();
  const isSymbol = [...root.querySelectorAll(".pad button")].some((button) => button.getAttribute("data-symbol") === symbol);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") {
      return;
    }
    undo();
  } else if (step && board.contains(document.activeElement)) {
    choose(tiles()[chosen + step] ? chosen + step : chosen, true);
  } else if (key === "?") {
    hint();
  } else if (isSymbol) {
    write(symbol, event.shiftKey);
  } else if (pencil.isConnected && ["Backspace", "Delete", "0"].includes(key)) {
    write("", false);
  } else {
    return;
  }
  event.preventDefault();
});

element("spelling").addEventListener("submit", (event) => {
  event.preventDefault();
  word.value.split(/\s+/).filter(Boolean).forEach(play);
  word.value = "";
});

const restart = () => act(() => Object.assign(game, fresh()));
element("undo").addEventListener("click", undo);
element("hint").addEventListener("click", hint);
element("unsolvable").addEventListener("click", () => play("!unsolvable"));
element("end").addEventListener("click", () => play("!end"));
element("restart").addEventListener("click", restart);
pencil.addEventListener("click", () => {
  pencil.ariaPressed = String(pencil.ariaPressed !== "true");
});
partner.value = game.partner;
partner.addEventListener("change", () => act(() => game.isOver || Object.assign(game, { partner: partner.value })));
player.value = localStorage.getItem("player") ?? player.value;
player.addEventListener("change", () => localStorage.setItem("player", player.value));

if (kind === "boggle") {
  const tick = () => {
    const left = Math.max(0, Math.ceil((game.deadline - Date.now()) / 1000));
    element("clock").textContent = game.isOver ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left === 0 && !game.isOver && game.moves.at(-1) !== "!end") {
      play("!end");
    }
  };
  tick();
  setInterval(tick, 500);
}
arrange(false);
act(() => {});
