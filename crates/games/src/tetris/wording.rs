//! The ask in words. It gives facts and no advice, and is short because every piece costs a call.

use serde_json::json;
use shotclock_core::{Ask, Question, QuestionKind, Rng};

use super::board::Board;
use super::constants::{COLS, POINTS, ROWS};
use super::piece::{Move, Piece};
use super::state::Tetris;

pub fn placement(game: &Tetris, rng: &mut Rng) -> Ask {
    let [_, single, double, triple, tetris] = POINTS.map(|points| points * (game.level + 1));
    let brief = format!(
        "You play Tetris for the highest score, on a board {COLS} wide and {ROWS} high. Each piece drops straight \
         down. Clearing 1, 2, 3 or 4 rows at once scores {single}, {double}, {triple} or {tetris}. The game ends when \
         a piece rests above the top, or after {} pieces. Pieces are random, with no preview and no hold. Rows are \
         listed from the top, with # for a filled cell; the empty rows above the stack are left out. Columns count \
         from 0 at the left. A hole is an empty cell with a filled one above it.",
        game.pieces
    );
    let board = &game.board;
    let piece = game.piece;
    let rotations = (0..piece.rotations()).map(|r| {
        let shape = piece.shape(r);
        (
            format!("r{r}"),
            json!(picture(&shape.columns[..shape.width.into()], shape.height.into())),
        )
    });
    let state = json!({
        "board": picture(&board.columns, stack_height(board)),
        "column_heights": board.heights(),
        "holes": board.hole_count(),
        "piece": format!("{piece:?}"),
        "rotations": rotations.collect::<serde_json::Map<_, _>>(),
        "score": game.score,
        "pieces_left": game.pieces - game.placed,
    });
    let text = "Where do you drop the piece? r is its rotation and x its leftmost column. Each option gives the rows \
                it clears, then the holes, the stack's height and the sum of steps between columns that it leaves.";
    let options = piece.moves().map(|to| (to.id(), facts(board, piece, to)));
    let mut question = Question::new("move", QuestionKind::Choice, text, options);
    for (option, to) in question.options.iter_mut().zip(piece.moves()) {
        option.value = to.pick();
    }
    Ask {
        brief,
        state,
        questions: vec![question.shuffled(rng)],
        ..Ask::default()
    }
}

fn facts(board: &Board, piece: Piece, to: Move) -> String {
    let Some(dropped) = board.drop(piece, to) else {
        return "rests above the top".into();
    };
    let after = dropped.board;
    format!(
        "clears {}, holes {}, height {}, steps {}",
        dropped.lines,
        after.hole_count(),
        stack_height(&after),
        after.steps()
    )
}

fn stack_height(board: &Board) -> u32 {
    board.heights().into_iter().max().unwrap_or_default()
}

fn picture(columns: &[u32], rows: u32) -> Vec<String> {
    let row = |row: u32| {
        columns
            .iter()
            .map(|column| if column >> row & 1 == 1 { '#' } else { '.' })
            .collect()
    };
    (0..rows).rev().map(row).collect()
}
