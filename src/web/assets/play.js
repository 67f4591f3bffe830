// Sends a player's actions one at a time, and runs the clock. The server keeps the game and draws the board.

import { board, choose, chosen, columns, markTiles, moveBy, redraw, targets, tiles } from "./board.js";
import { fields } from "./forms.js";
import { ask } from "./parts.js";

/** How many milliseconds an action may take before the page says that it waits, and takes no others. */
const PATIENCE = 2000;
/** How often the time that a round has taken is saved, in seconds. */
const CLOCK_SAVES = 10;

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id) ?? document.createElement("div");
/** @type {(id: string) => HTMLInputElement} */
const field = (id) => document.querySelector(`input#${id}`) ?? document.createElement("input");

const [root, state, note, pencil] = ["game", "state", "note", "pencil"].map(element);
const [word, player] = ["word", "player"].map(field);
const round = Number(root.dataset.round ?? 0);
/** What the server last said of the game. */
const game = () => /** @type {HTMLElement} */ (state.querySelector("[data-revision]")).dataset;
const isOver = () => game().over !== undefined;
const isInPlay = () => !isOver() && !root.classList.contains("covered");

/** @typedef {Record<string, string>} Action */

/** The action that the server has, and those that follow it. @type {Action[]} */
const pending = [];
let isWaiting = false;
/** The stage of the next hint. */
let stage = 0;
/** The pawn that has been picked up, or the dice that spell the word. @type {HTMLButtonElement[]} */
let lifted = [];
/** When the round would have begun, had its clock never stopped. */
let began = 0;
const seconds = () => (began ? Math.floor((Date.now() - began) / 1000) : Number(game().seconds));

/** @type {(text: string, sort?: string) => void} */
function say(text, sort = "error") {
  note.append(Object.assign(document.createElement("p"), { className: sort, textContent: text }));
}

/** Says that these will not be played, and gives a word back. @type {(actions: Action[]) => void} */
function drop(actions) {
  const moves = actions.filter((action) => action.do !== "hint").map((action) => action.move?.replace(/^!.*/, "the ending") ?? action.do);
  if (moves.length > 0) {
    say(`Not played: ${moves.join(", ")}.`);
  }
  word.value ||= actions.flatMap(({ move }) => (move && !move.startsWith("!") ? [move] : [])).join(" ");
}

/** @type {(action: Action) => void} */
function act(action) {
  if (isWaiting) {
    drop([action]);
  } else if (pending.push(action) === 1) {
    drain();
  }
}

async function drain() {
  note.replaceChildren();
  while (pending.length > 0) {
    const [action] = pending;
    const { number = "", revision = "" } = game();
    const hint = action.do === "hint" ? { stage: String(stage) } : undefined;
    const body = new URLSearchParams({ ...action, ...hint, n: number, revision, seconds: String(seconds()) });
    const timer = setTimeout(() => {
      isWaiting = true;
      say(hint ? "Looking for a hint…" : "Your last move is waiting for the server. No other is taken until then.", "notice");
      drop(pending.splice(1));
    }, PATIENCE);
    const { status, text } = await ask(root.dataset.act ?? "", { method: "POST", body });
    clearTimeout(timer);
    isWaiting = false;
    note.querySelector(".notice")?.remove();
    if (status !== 200) {
      note.insertAdjacentHTML("afterbegin", text);
      drop(pending.splice(0));
      return;
    }
    pending.shift();
    show(text, action);
  }
}

/** Shows what the server has made of an action. @type {(text: string, action: Action) => void} */
function show(text, action) {
  state.innerHTML = text;
  const drawn = /** @type {Element} */ (state.querySelector(".board"));
  drawn.remove();
  if (action.do === "start" || !root.classList.contains("covered")) {
    redraw(drawn);
  }
  if (state.querySelector("[data-stale]") || isOver()) {
    const rest = pending.splice(0);
    drop(isOver() ? [] : rest);
  } else if (pending.length > 0) {
    // A refusal stays in sight, though other moves follow.
    note.append(...state.querySelectorAll(".error"));
  }
  stage = game().moreHint === undefined ? 0 : stage + 1;
  if (action.do === "start") {
    began = Date.now() - 1000 * Number(game().seconds);
    root.classList.remove("covered");
    element("cover").remove();
  }
  arrange();
  lift(round ? lifted : lifted.filter((pawn) => targets(pawn).length > 0));
  const hinted = tiles().find((tile) => tile.classList.contains("chosen"));
  choose(hinted, hinted !== undefined || action.do === "start");
  if (hinted?.dataset.targets) {
    lift([hinted]);
  }
}

/** Makes the controls and the address fit the game. */
function arrange() {
  const { number, moves } = game();
  root.classList.toggle("over", isOver());
  for (const control of root.querySelectorAll("[data-in-play]")) {
    control.toggleAttribute("disabled", control === player ? isOver() : !isInPlay());
  }
  element("next").querySelector("button")?.classList.toggle("primary", isOver());
  element("restart").dataset.confirm = isOver() || moves === "0" ? "" : "Wipe your moves and start again?";
  if (number && new URLSearchParams(location.search).get("n") !== number) {
    element("restart").querySelector("input")?.setAttribute("value", number);
    history.replaceState(null, "", `game?n=${number}`);
  }
}

/** @type {(move: string) => void} */
const play = (move) => act({ do: "move", move });

/** @type {(taken: HTMLButtonElement[]) => void} */
function lift(taken) {
  lifted = taken;
  markTiles("lifted", (tile) => taken.includes(tile));
  if (root.dataset.kind === "halma") {
    markTiles("open", (tile) => targets(taken[0]).includes(tile.dataset.name ?? ""));
  }
}

/** Takes a die for the word, or puts the last one back. @type {(die: HTMLButtonElement) => void} */
function spell(die) {
  const last = lifted.at(-1);
  note.replaceChildren();
  if (die === last) {
    lift(lifted.slice(0, -1));
  } else if (lifted.includes(die)) {
    say("A word uses each die once.");
  } else if (last && !targets(last).includes(die.dataset.name ?? "")) {
    say("That die does not touch the last one.");
  } else if (die.dataset.text) {
    lift([...lifted, die]);
  }
  word.value = lifted.map((tile) => tile.dataset.text?.toLowerCase()).join("");
}

function addWord() {
  const words = word.value.split(/\s+/).filter(Boolean);
  word.value = "";
  lift([]);
  words.forEach(play);
}

/** @type {(tile: HTMLButtonElement) => void} */
function press(tile) {
  const [{ name = "", move }, [pawn]] = [tile.dataset, lifted];
  if (move !== undefined) {
    play(name);
  } else if (round) {
    spell(tile);
  } else if (targets(pawn).includes(name)) {
    lift([]);
    play(`${pawn.dataset.name}>${name}`);
  } else {
    lift(tile === pawn || !tile.dataset.targets ? [] : [tile]);
  }
}

/** @type {(symbol: string, isNote: boolean) => void} */
function write(symbol, isNote) {
  const sign = symbol && (isNote || pencil.ariaPressed === "true") ? "~" : "=";
  play(`${chosen().dataset.name}${sign}${symbol}`);
}

function turnPencil() {
  pencil.ariaPressed = String(pencil.ariaPressed !== "true");
}

root.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button || !isInPlay()) {
    return;
  }
  const { symbol, ending, question } = button.dataset;
  if (board.contains(button)) {
    // A double tap on Start ends on the die beneath it.
    if (round && detail > 1 && lifted.length === 0) {
      return;
    }
    choose(button, false);
    press(button);
  } else if (symbol !== undefined) {
    write(symbol, false);
  } else if (ending) {
    button.closest("details")?.removeAttribute("open");
    if (confirm(question)) {
      play(ending);
    }
  } else if (["undo", "hint"].includes(button.id)) {
    act({ do: button.id });
  } else if (button === pencil) {
    turnPencil();
  } else {
    return;
  }
  choose(undefined, true);
});

/**
 * The symbol that a key stands for, and whether it is to be pencilled in. A key that types a digit writes it, even
 * if that takes Shift, as it does on a French keyboard. Shift pencils where it would type something else.
 * @type {(event: KeyboardEvent) => [string, boolean]}
 */
function symbolOf({ key, code, shiftKey }) {
  if (/^\d$/.test(key)) {
    return [key, false];
  }
  return [code.startsWith("Digit") ? code.slice(5) : key.toUpperCase(), shiftKey];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isInPlay() || event.altKey || (target instanceof Element && target.closest("input, select, textarea"))) {
    return;
  }
  const isOnBoard = board.contains(document.activeElement);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[key];
  const [symbol, isNote] = symbolOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") {
      return;
    }
    act({ do: "undo" });
  } else if (step && (isOnBoard || target === document.body)) {
    moveBy(step);
  } else if (key === "?") {
    act({ do: "hint" });
  } else if ([...root.querySelectorAll(".pad button")].some((button) => button.textContent === symbol)) {
    write(symbol, isNote);
  } else if (pencil.isConnected && ["BACKSPACE", "DELETE", "0"].includes(symbol)) {
    write("", false);
  } else if (pencil.isConnected && isOnBoard && key === " ") {
    turnPencil();
  } else if (round && isOnBoard && key === "Enter") {
    addWord();
  } else {
    // A letter goes on to the field that has just got the focus.
    if (round && /^(\p{L}|Backspace)$/u.test(key)) {
      word.focus();
    }
    return;
  }
  event.preventDefault();
});

word.addEventListener("input", () => lift([]));
player.addEventListener("change", () => act({ do: "name", player: player.value }));
element("spelling").addEventListener("submit", (event) => {
  event.preventDefault();
  addWord();
});
element("cover").addEventListener("submit", (event) => {
  event.preventDefault();
  if (pending.length === 0) {
    act({ do: "start", ...Object.fromEntries(fields(/** @type {HTMLFormElement} */ (event.target))) });
  }
});

function saveClock() {
  if (began && isInPlay()) {
    ask(`game/clock?n=${game().number}&seconds=${seconds()}`, { method: "POST", keepalive: true });
  }
}

function tick() {
  const left = Math.max(0, round - seconds());
  // This page may have been made before the last one had saved its clock.
  const isKnown = began > 0 || !game().number;
  element("clock").textContent = isOver() || !isKnown ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left === 0 && isInPlay() && pending.length === 0) {
    play("!end");
  }
}

if (round) {
  tick();
  setInterval(tick, 500);
  setInterval(saveClock, 1000 * CLOCK_SAVES);
  addEventListener("pagehide", saveClock);
}
arrange();
choose(board.querySelector("button.here") ?? board.querySelector("button.pawn") ?? board.querySelector("button:not(.given)"), isInPlay());
