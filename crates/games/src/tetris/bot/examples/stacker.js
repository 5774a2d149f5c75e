// An example bot. It keeps the right-hand column open for tetrises, until the stack gets high.

const ROTATIONS = [2, 4, 4, 1, 2, 4, 2];

function topOf(rows, x) {
  let y = 0;
  while (y < rows.length && !rows[y][x]) y++;
  return y;
}

function calculateScore(simBoard, linesCleared) {
  const isSafe = simBoard.length + linesCleared < 10;
  let holes = 0;
  let steps = 0;
  let heights = 0;
  let previous;
  for (let x = 0; x < COLS; x++) {
    const top = topOf(simBoard, x);
    if (x < COLS - 1 || !isSafe) steps += Math.abs(top - (previous ?? top)) ** 1.3;
    for (let y = top + 1; y < simBoard.length; y++) if (!simBoard[y][x]) holes++;
    heights += 0.1 * (simBoard.length - top) ** 2;
    previous = top;
  }
  const inTheWell = simBoard.length - previous;
  const forLines = linesCleared === 4 ? 100 : linesCleared * (isSafe ? -6 : 6);
  return forLines - 20 * holes - steps - heights - inTheWell * (isSafe ? 4 : 0);
}

function findBestMove(type) {
  const tops = board[0].map((_, x) => topOf(board, x));
  const highest = Math.min(...tops);
  let best = { x: 0, r: 0, y: 0, score: -Infinity };
  for (let r = 0; r < ROTATIONS[type - 1]; r++) {
    const blocks = getTransformedBlocks(type, r);
    const width = 1 + Math.max(...blocks.map((block) => block.x));
    for (let x = 0; x + width <= COLS; x++) {
      let y = ROWS;
      for (const block of blocks) y = Math.min(y, tops[x + block.x] - 1 - block.y);
      if (y < 0) continue;
      for (const block of blocks) board[y + block.y][x + block.x] = type;
      // Only the stack is judged, without the empty rows above it.
      const top = Math.min(highest, y);
      const stack = board.slice(top).filter((row) => row.includes(0));
      const score = calculateScore(stack, ROWS - top - stack.length, type, x, width);
      for (const block of blocks) board[y + block.y][x + block.x] = 0;
      if (score > best.score) best = { x, r, y, score };
    }
  }
  return best;
}
