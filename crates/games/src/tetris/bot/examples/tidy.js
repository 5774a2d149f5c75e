// An example bot. It keeps the stack flat and free of holes, and clears lines as they come.

const ROTATIONS = [2, 4, 4, 1, 2, 4, 2];

function topOf(rows, x) {
  let y = 0;
  while (y < rows.length && !rows[y][x]) y++;
  return y;
}

function calculateScore(simBoard, linesCleared) {
  let score = 3 * linesCleared;
  let previous;
  for (let x = 0; x < COLS; x++) {
    const top = topOf(simBoard, x);
    score -= (simBoard.length - top) ** 1.5 + Math.abs(top - (previous ?? top));
    for (let y = top + 1; y < simBoard.length; y++) if (!simBoard[y][x]) score -= 4;
    previous = top;
  }
  return score;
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
