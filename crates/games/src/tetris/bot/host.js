// Hosts one bot in a realm of its own, on any engine. This script's value is the function below.
//
// The engine calls `start` with a game's pieces, and then `play` until `isOver`. A line is JSON
// with the moves made since the one before. When `play` returns nothing, the engine runs its pending jobs first.
//
// The bot shares this realm, and can change any built-in. So the pieces and the moves are kept only as strings in this
// closure, and are never passed to a function that the bot could replace. It can neither see ahead nor take a move back.
(setup, now) => {
  // biome-ignore lint/suspicious/noRedundantUseStrict: this is a script, and `caller.arguments` would reveal the pieces
  "use strict";
  const { code: written, shapes, cols, rows } = JSON.parse(setup);
  const { parse, stringify } = JSON;
  const { isSafeInteger } = Number;
  const Compiler = Function;

  // The characters that a bot may log in one move. Any value but a string counts as a few.
  const OUTPUT_LIMIT = 1_000_000;
  const VALUE_CHARS = 16;
  // An engine cuts a line that is much longer than this.
  const MAX_ANSWER_CHARS = 2000;
  // `Function` puts two lines before the code.
  const HEADER_LINES = 2;
  // Every engine has these, and none of them can leak a clock, a locale or a thread. All other globals are removed.
  const BUILT_INS = `Object Function Array Number Boolean String Symbol BigInt Math JSON Date RegExp Promise Proxy
    Reflect Iterator Map Set WeakMap WeakSet ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
    Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float32Array Float64Array Error AggregateError
    EvalError RangeError ReferenceError SyntaxError TypeError URIError Infinity NaN parseInt parseFloat isFinite isNaN
    encodeURI decodeURI encodeURIComponent decodeURIComponent globalThis`.split(/\s+/);

  let game;
  let pieces = "";
  let placed = 0;
  let sliceMs = 0;
  // The board as the host keeps it. Rust plays the moves again, so a bot that corrupts it misleads only itself.
  let cells;
  // What the next line will say.
  let answers = "";
  let millis = 0;
  let slowest = 0;
  let remark = "";
  let hasForfeited = false;
  let isOver = false;
  // When the move in hand began, and what to do once the bot's promise has had its chance to settle.
  let began = 0;
  let settle;

  const unavailable = (what) =>
    function () {
      throw new TypeError(`${what} is not available to a bot`);
    };

  function getTransformedBlocks(type, r) {
    const shape = shapes[type - 1]?.[r & 3];
    if (!shape) throw new RangeError(`getTransformedBlocks takes a type from 1 to 7, not ${type}`);
    return [
      { x: shape[0][0], y: shape[0][1] },
      { x: shape[1][0], y: shape[1][1] },
      { x: shape[2][0], y: shape[2][1] },
      { x: shape[3][0], y: shape[3][1] },
    ];
  }

  // Output is counted and dropped.
  function log(...values) {
    game.output += 1;
    for (const value of values) game.output += VALUE_CHARS + (typeof value === "string" ? value.length : 0);
    if (game.output > OUTPUT_LIMIT) throw new RangeError(`it logged over ${OUTPUT_LIMIT} characters in one move`);
  }

  // Every game gets the same random numbers, since numbers that came from the seed would reveal the seed.
  function random() {
    game.randomState = (game.randomState + 0x9e3779b9) | 0;
    let z = game.randomState;
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return ((z ^ (z >>> 16)) >>> 0) / 2 ** 32;
  }

  function structuredClone(value) {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(structuredClone);
    if (ArrayBuffer.isView(value)) return value.slice();
    if (value instanceof Map || value instanceof Set) return new value.constructor(structuredClone([...value]));
    return Object.fromEntries(structuredClone(Object.entries(value)));
  }

  function prepareRealm() {
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (!BUILT_INS.includes(name)) Reflect.deleteProperty(globalThis, name);
    }
    // Code made from strings could hold an `import()` that `compile` has not seen.
    const noCompiler = Object.assign(unavailable("`Function`"), { prototype: Compiler.prototype });
    for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
      Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: noCompiler });
    }
    Date.now = () => 0;
    Date.prototype.constructor = new Proxy(Date, {
      apply: (RealDate) => String(new RealDate(0)),
      construct: (RealDate, values, target) => Reflect.construct(RealDate, values.length ? values : [0], target),
    });
    Math.random = random;
    const methods = `log info warn error debug trace table dir assert count countReset group groupCollapsed groupEnd
      time timeLog timeEnd clear`.split(/\s+/);
    const provided = {
      COLS: cols,
      ROWS: rows,
      getTransformedBlocks,
      structuredClone,
      console: Object.fromEntries(methods.map((method) => [method, log])),
      performance: { now: () => 0 },
      Date: Date.prototype.constructor,
      Function: noCompiler,
      window: globalThis,
      self: globalThis,
      global: globalThis,
      $import: unavailable("`import`"),
    };
    Object.assign(globalThis, provided);
    Object.defineProperty(globalThis, "board", {
      get: () => game.scope.get(),
      set: (board) => game.scope.set(board),
      configurable: true,
    });
    return Object.fromEntries([...BUILT_INS, ...Object.keys(provided)].map((name) => [name, globalThis[name]]));
  }

  // The bot gets these as variables, which it may declare again, and which are faster than a sandbox's globals.
  const globals = prepareRealm();
  const names = Object.keys(globals);
  const values = Object.values(globals);
  let instantiate;

  function compile() {
    const code = written.replace(/(?<![\w$])import(?=\s*(?:\(|\/[/*]|<!--|-->))/g, "$$import");
    // The code is first compiled on its own, so that it cannot close the function that is put around it.
    Compiler(code);
    // The hooks go first, so that they are in place even if the code's own example of its use throws.
    const hooks = "() => findBestMove, () => calculateScore, () => board, ($board) => { board = $board; }";
    const run = `function () { ${isStrict(code) ? '"use strict";' : ""} $hook(${hooks}); ${code}\n}`;
    const scope = `{ get: () => board, set(next) { board = next; }, run: ${run} }`;
    return Compiler(...names, "board", "module", "exports", "$hook", `return ${scope};`);
  }

  function isStrict(code) {
    return code.includes("use strict") && attempt(() => Compiler(`${code}\n;with (0);`)) === undefined;
  }

  function attempt(action) {
    try {
      return action();
    } catch {
      return undefined;
    }
  }

  function causeOf(error) {
    if (game.output > OUTPUT_LIMIT) return "output_limit";
    const message = attempt(() => /^(Range|Internal)Error/.test(error.name) && error.message) || "";
    if (/call stack|too much recursion/.test(message)) return "stack_limit";
    return /out of memory|allocation|string length|string too long/.test(message) ? "memory_limit" : "threw";
  }

  // Ends the game. Only primitives are written, so that the bot cannot forge the line. `id` names a message of ours.
  function forfeit(failure, error, line = lineOf(error), id = "verbatim") {
    const text = attempt(() => String(error).slice(0, 300).toWellFormed());
    const shown = stringify(typeof text === "string" ? text : "");
    const message = `{"id":"${typeof text === "string" ? id : "host-unshowable"}","arguments":{"text":${shown}}}`;
    const place = isSafeInteger(line) && line > 0 ? line : null;
    remark = `,"forfeit":{"failure":"${failure}","error":${message},"line":${place}}`;
    hasForfeited = true;
  }

  const refuse = (failure, id, text = "") => forfeit(failure, text, null, id);

  function lineOf(error) {
    const frame = attempt(() => /(?:<input>|<anonymous>|> Function):(\d+)/.exec(error.stack));
    return attempt(() => Math.min(frame[1] - HEADER_LINES, written.trimEnd().split("\n").length));
  }

  // V8 does not say where a syntax error is. It is on the first line by which the code already has that error.
  function lineOfSyntaxError({ message }) {
    const lines = written.split("\n");
    let low = 0;
    let high = lines.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      try {
        Compiler(lines.slice(0, middle).join("\n"));
        low = middle;
      } catch (error) {
        if (error.message === message) high = middle;
        else low = middle;
      }
    }
    return high;
  }

  function fail(error) {
    // If a name is not initialised, the real cause is the error that stopped the bot's top level.
    const isSymptom = game.topLevelError && attempt(() => /initializ/.test(error.message));
    forfeit(causeOf(error), isSymptom ? game.topLevelError : error);
  }

  function load() {
    game = { output: 0, randomState: 0 };
    try {
      instantiate ??= compile();
    } catch (error) {
      return forfeit("unplayable", error, lineOfSyntaxError(error));
    }
    const empty = Array.from({ length: rows }, () => Array(cols).fill(0));
    const module = { exports: {} };
    let lookUps;
    game.scope = instantiate(...values, empty, module, module.exports, (find, score, getBoard, setBoard) => {
      lookUps = { findBestMove: find, calculateScore: score };
      game.own = { get: getBoard, set: setBoard };
    });
    try {
      game.scope.run.call(globalThis);
    } catch (error) {
      if (causeOf(error) !== "threw") return fail(error);
      game.topLevelError = error;
    }
    const defined = (name) => [attempt(lookUps[name]), module.exports?.[name]].find((f) => typeof f === "function");
    const missing = (name) =>
      game.topLevelError ? forfeit("unplayable", game.topLevelError) : refuse("unplayable", "host-no-function", name);
    game.findBestMove = defined("findBestMove");
    if (!game.findBestMove) return missing("findBestMove");
    // The host never calls it, so it is enough that the bot has it somewhere, or does not need it.
    const hasScore = defined("calculateScore") || /\bcalculateScore\s*(?:[:=]|\([^()]*\)\s*\{)/.test(written);
    if (!hasScore && /\bcalculateScore\s*\(/.test(written)) return missing("calculateScore");
    if (!hasScore) remark = ',"note":{"id":"host-no-score","arguments":{}}';
  }

  function start(order) {
    ({
      slice_ms: sliceMs,
      deal: { cells, pieces = "" },
    } = parse(order));
    placed = 0;
    hasForfeited = false;
    settle = undefined;
    load();
    return flush();
  }

  // A bot may declare `board` itself.
  function show() {
    const board = cells.map((row) => row.slice());
    game.scope.set(board);
    game.own.set(board);
  }

  function play() {
    const deadline = now() + sliceMs;
    let time;
    do {
      const settled = settle;
      settle = undefined;
      try {
        time = settled ? settled() : ask();
      } catch (error) {
        fail(error);
      }
      if (settle) return undefined;
    } while (!hasForfeited && time < deadline && answers.length < MAX_ANSWER_CHARS && placed < pieces.length);
    return flush();
  }

  function ask() {
    game.output = 0;
    show();
    began = now();
    const move = (0, game.findBestMove)(+pieces[placed]);
    if (typeof move?.then !== "function") return answer(move);
    const asked = placed;
    const keep = (reply) => (outcome) => {
      if (settle && placed === asked) settle = () => reply(outcome);
    };
    settle = () => refuse("illegal_move", "host-unsettled");
    move.then(keep(answer), keep(fail));
  }

  // Records a move and plays it, and returns the time.
  function answer(move) {
    const time = now();
    if (game.output > OUTPUT_LIMIT) log();
    const x = move?.x;
    const r = move?.r;
    if (!isSafeInteger(x) || !isSafeInteger(r)) {
      const shown = attempt(() => stringify(move)) ?? typeof move;
      return refuse("illegal_move", "host-no-move", shown.slice(0, 80));
    }
    answers += `${answers && ","}[${x},${r}]`;
    millis += time - began;
    if (time - began > slowest) slowest = time - began;
    if (r < 0 || !drop(+pieces[placed++], x, r)) placed = pieces.length;
    return time;
  }

  // Returns whether the piece came to rest inside the board.
  function drop(type, x, r) {
    const shape = shapes[type - 1][r & 3];
    let y = rows;
    for (let index = 0; index < 4; index++) {
      const column = x + shape[index][0];
      if (column < 0 || column >= cols) return false;
      let top = 0;
      while (top < rows && !cells[top][column]) top++;
      if (top - 1 - shape[index][1] < y) y = top - 1 - shape[index][1];
    }
    if (y < 0) return false;
    for (let index = 0; index < 4; index++) cells[y + shape[index][1]][x + shape[index][0]] = type;
    for (let row = y; row < y + 4 && row < rows; row++) {
      if (!cells[row].includes(0)) cells.unshift(cells.splice(row, 1)[0].fill(0));
    }
    return true;
  }

  function flush() {
    const times = `"micros":${(millis * 1000) | 0},"slowest_micros":${(slowest * 1000) | 0}`;
    isOver = hasForfeited || placed >= pieces.length;
    const line = `{"answers":[${answers}],${times}${remark},"is_last":${isOver}}`;
    answers = "";
    millis = 0;
    slowest = 0;
    remark = "";
    return line;
  }

  // An engine that interrupts the bot reports it here, to learn where the bot was.
  function abort(error) {
    fail(error);
    return flush();
  }

  return { start, play, abort, isOver: () => isOver };
};
