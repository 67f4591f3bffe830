// Times Interactive Sudoku Solver. Node evaluates this, with the path of a checkout as its argument.
//
// Each line of input is the seconds allowed, a tab, and a puzzle's text with tabs for line ends.
// Each line of output is the seconds from that text to a count of up to two solutions, and that
// count; or else `timeout`.

/**
 * @typedef {object} Process What this uses of Node's.
 * @property {string[]} argv
 * @property {AsyncIterable<Uint8Array>} stdin
 *
 * @typedef {object} Solver
 * @property {(callback: () => void, logPeriod: number) => void} setProgressCallback
 * @property {(limit: number) => number} countSolutions
 */

/** @type {Process} */
const node = Reflect.get(globalThis, "process");
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const { SudokuParser } = await import(`${node.argv[1]}/js/sudoku_parser.js`);
const { SudokuBuilder } = await import(`${node.argv[1]}/js/solver/sudoku_builder.js`);

const TIMEOUT = new Error("timeout");

/**
 * @param {number} allowed Seconds.
 * @param {string} text
 * @returns {string}
 */
function answer(allowed, text) {
  const start = performance.now();
  /** @type {Solver} */
  const solver = SudokuBuilder.build(SudokuParser.parseText(text));
  solver.setProgressCallback(() => {
    if (performance.now() - start > 1000 * allowed) throw TIMEOUT;
  }, 13);
  try {
    const count = solver.countSolutions(2);
    return `${(performance.now() - start) / 1000} ${count}`;
  } catch (error) {
    if (error !== TIMEOUT) throw error;
    return "timeout";
  }
}

const decoder = new TextDecoder();
let unread = "";
for await (const chunk of node.stdin) {
  const lines = (unread + decoder.decode(chunk, { stream: true })).split("\n");
  unread = lines.pop() ?? "";
  for (const line of lines) {
    const [allowed, ...text] = line.split("\t");
    console.log(answer(Number(allowed), text.join("\n")));
  }
}
