// The rules of docs/games/tetris.md in bare node: one thread, no sandbox. A second opinion on scores, and the speed baseline.
// Usage: node bare_tetris.js BOT FIRST_SEED SEEDS      Only for bots you trust.
const fs = require("fs");
const SHAPES = ["00102030", "00011121", "20011121", "00100111", "10200111", "10011121", "00101121"];
const POINTS = [0, 240, 600, 1800, 7200];

function getTransformedBlocks(type, r) {
  let cells = [0, 2, 4, 6].map((i) => ({ x: +SHAPES[type - 1][i], y: +SHAPES[type - 1][i + 1] }));
  for (let i = 0; i < r; i++) cells = cells.map(({ x, y }) => ({ x: -y, y: x }));
  const left = Math.min(...cells.map((c) => c.x));
  const top = Math.min(...cells.map((c) => c.y));
  return cells.map(({ x, y }) => ({ x: x - left + 0, y: y - top + 0 }));
}

function* pieces(seed) {
  const u64 = (n) => BigInt.asUintN(64, n);
  for (let state = BigInt(seed); ; ) {
    let z = (state = u64(state + 0x9e3779b97f4a7c15n));
    z = u64((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = u64((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    yield 1 + Number((z ^ (z >> 31n)) % 7n);
  }
}

function compile(text) {
  const fenced = [...text.matchAll(/```\w*\r?\n([\s\S]*?)```/g)].map((m) => m[1]);
  const defining = fenced.filter((code) => /(function|const|let|var)\s+(findBestMove|calculateScore)\b/.test(code));
  const code = fenced.length ? defining.join("\n") : text;
  const body = `let board; const find = (() => {${code}\nreturn findBestMove})(); return (b, type) => ((board = b), find(type))`;
  return new Function("COLS", "ROWS", "getTransformedBlocks", "console", body);
}

function play(bot, seed) {
  const move = bot(10, 20, getTransformedBlocks, { log() {} });
  const stream = pieces(seed);
  let board = Array.from({ length: 20 }, () => Array(10).fill(0));
  let score = 0;
  let placed = 0;
  for (; placed < 1000; placed++) {
    const type = stream.next().value;
    const m = move(board.map((row) => row.slice()), type);
    if (!m) break;
    const cells = getTransformedBlocks(type, m.r);
    if (cells.some((c) => m.x + c.x < 0 || m.x + c.x > 9)) break;
    const fits = (y) => cells.every((c) => y + c.y < 0 || (y + c.y < 20 && !board[y + c.y][m.x + c.x]));
    let y = -4;
    while (fits(y + 1)) y++;
    if (y < 0) break;
    for (const c of cells) board[y + c.y][m.x + c.x] = type;
    board = board.filter((row) => row.includes(0));
    score += POINTS[20 - board.length];
    while (board.length < 20) board.unshift(Array(10).fill(0));
  }
  return { seed, score, pieces: placed };
}

const [file, first, count] = process.argv.slice(2);
const bot = compile(fs.readFileSync(file, "utf8"));
console.log(JSON.stringify(Array.from({ length: +count }, (_, i) => play(bot, +first + i))));
