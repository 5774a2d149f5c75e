//! The board. Within a turn the piece slides to its column, drops, and lights the rows that it fills.

use shotclock_core::palette::{BAD, GOLD, GOOD, INK, MUTED, NIGHT, PANEL, RULE};
use shotclock_core::{Caption, Colour, Font, Paint, Point, Scene, View};
use shotclock_wording::{message, some_of};

use super::constants::{COLS, ROWS, SPAWN_X};
use super::piece::Piece;
use super::state::{Ending, Tetris};
use crate::effects::banner;

const CELL: f32 = 28.0;
/// The board's top left corner is here, which leaves room above it for a piece to enter.
const LEFT: f32 = 6.0;
const TOP: f32 = 6.0 + 2.0 * CELL;
const WIDTH: f32 = COLS as f32 * CELL;
const HEIGHT: f32 = ROWS as f32 * CELL;
/// The counts of cleared lines take up this much room beside the board.
const TALLIES: f32 = 104.0;

/// By this phase of a turn, the piece has reached its column.
const SLID: f32 = 0.2;
/// By this phase of a turn, the piece has come to rest.
const DROPPED: f32 = 0.6;

/// In the order of [`Piece::ALL`].
const COLOURS: [u32; 7] = [0x22d3ee, 0x5b8cff, 0xfb923c, 0xfacc15, 0x4ade80, 0xc084fc, 0xfb5d7a];

/// Draws the board, with the piece in play or the game's ending.
pub fn board(game: &Tetris, view: &View) -> Scene {
    let beside = if view.is_narrow { 0.0 } else { TALLIES };
    let mut scene = Scene::new(2.0 * LEFT + WIDTH + beside, TOP + HEIGHT + LEFT, NIGHT);
    walls(&mut scene, view.colour(0));
    if !view.is_narrow {
        tallies(&mut scene, game, view);
    }
    // The bottom rows change least, so they come first and a painter can cache them.
    for (y, row) in game.cells.iter().enumerate().rev() {
        for (x, &piece) in row.iter().enumerate().filter(|(_, piece)| **piece > 0) {
            block(
                &mut scene,
                [x as f32, y as f32],
                colour(Piece::ALL[usize::from(piece) - 1]),
            );
        }
    }
    let (headline, tint) = match game.ending {
        None => {
            turn(&mut scene, game, view);
            return scene;
        }
        Some(Ending::Survived) => (message!("banner-survived"), GOOD),
        Some(Ending::ToppedOut) => (message!("banner-topped-out"), BAD),
        Some(Ending::Forfeited(_)) => (message!("banner-forfeited"), BAD),
    };
    let [lines, pieces] = [game.lines(), game.placed].map(|count| count.to_string());
    let detail = message!("banner-lines", lines, pieces);
    banner(&mut scene, 490.0, tint, &view.say(headline), &view.say(detail));
    scene
}

fn colour(piece: Piece) -> Colour {
    Colour::rgb(COLOURS[piece as usize - 1])
}

fn place([x, y]: Point) -> Point {
    [LEFT + x * CELL, TOP + y * CELL]
}

fn walls(scene: &mut Scene, colour: Colour) {
    let left = LEFT;
    let top = TOP;
    let [right, bottom] = place([COLS as f32, ROWS as f32]);
    scene.rect(
        [left, top, WIDTH, HEIGHT],
        0.0,
        Paint::Fade(PANEL.mix(NIGHT, 0.5), PANEL.mix(colour, 0.06)),
    );
    for line in 0..ROWS {
        let [x, y] = place([line as f32; 2]);
        scene.rect(
            [left, y - 0.5, WIDTH, 1.0],
            0.0,
            RULE.alpha(if line == 0 { 1.0 } else { 0.5 }),
        );
        if line < COLS {
            scene.rect([x - 0.5, top, 1.0, HEIGHT], 0.0, RULE.alpha(0.5));
        }
    }
    let rim = [
        [left - 2.0, top],
        [left - 2.0, bottom + 2.0],
        [right + 2.0, bottom + 2.0],
        [right + 2.0, top],
    ];
    scene.path(rim, colour.alpha(0.18).stroke(8.0));
    scene.path(rim, colour.stroke(2.0));
}

fn tallies(scene: &mut Scene, game: &Tetris, view: &View) {
    let [singles, doubles, triples, tetrises] = game.clears;
    let rows = [
        (message!("fact-lines"), game.lines()),
        (message!("fact-tetrises"), tetrises),
        (message!("fact-triples"), triples),
        (message!("fact-doubles"), doubles),
        (message!("fact-singles"), singles),
    ];
    for (row, (label, count)) in rows.into_iter().enumerate() {
        let x = LEFT + WIDTH + 22.0;
        let y = TOP + 14.0 + 68.0 * row as f32;
        scene.text([x, y], view.say(label), Font::new(16.0, MUTED));
        scene.text(
            [x, y + 28.0],
            count.to_string(),
            Font::new(24.0, if row == 1 { GOLD } else { INK }).bold(),
        );
    }
}

fn block(scene: &mut Scene, cell: Point, colour: Colour) {
    let [x, y] = place(cell);
    scene.rect([x + 1.0, y + 1.0, CELL - 2.0, CELL - 2.0], 0.0, colour);
    scene.rect([x + 3.0, y + 3.0, CELL - 6.0, CELL - 6.0], 0.0, colour.mix(NIGHT, 0.42));
}

fn turn(scene: &mut Scene, game: &Tetris, view: &View) {
    let shape = game.piece.shape(game.aim.r);
    let colour = colour(game.piece);
    let dropped = game.board.drop(game.piece, game.aim);
    let column = f32::from(game.aim.x);
    let entry = -2.0;
    let rest = dropped.as_ref().map_or(entry, |dropped| {
        ROWS as f32 - dropped.floor as f32 - f32::from(shape.height)
    });
    let share = |from: f32, to: f32| ((view.phase - from) / (to - from)).clamp(0.0, 1.0);
    let x = f32::from(SPAWN_X) + (column - f32::from(SPAWN_X)) * share(0.0, SLID);
    let y = entry + (rest - entry) * share(SLID, DROPPED) * share(SLID, DROPPED);
    let cells = shape.cells.map(|(right, down)| [f32::from(right), f32::from(down)]);

    if view.phase > SLID && view.phase < 1.0 {
        let [left, _] = place([x, 0.0]);
        let [_, bottom] = place([x, y + 1.0]);
        let streak = Paint::Fade(colour.alpha(0.0), colour.alpha(0.25 * (1.0 - share(DROPPED, 1.0))));
        scene.rect(
            [
                left,
                (bottom - 170.0).max(0.0),
                f32::from(shape.width) * CELL,
                bottom.min(170.0),
            ],
            0.0,
            streak,
        );
    }
    for [right, down] in cells.into_iter().filter(|_| view.shows_intent && dropped.is_some()) {
        let [left, top] = place([column + right, rest + down]);
        scene.rect([left + 1.0, top + 1.0, CELL - 2.0, CELL - 2.0], 0.0, colour.alpha(0.22));
    }
    for [right, down] in cells {
        block(scene, [x + right, y + down], colour.mix(INK, 0.25));
    }

    let Some(dropped) = dropped.filter(|_| view.phase >= DROPPED) else {
        return;
    };
    let flash = if dropped.lines == 4 { GOLD.mix(INK, 0.4) } else { INK };
    for row in (0..ROWS).filter(|row| dropped.cleared >> row & 1 == 1) {
        let [left, top] = place([0.0, (ROWS - 1 - row) as f32]);
        scene.rect(
            [left, top, WIDTH, CELL],
            0.0,
            flash.alpha(0.45 + 0.4 * share(DROPPED, 1.0)),
        );
    }
}

/// Describes the game's progress and the state of the stack.
pub fn captions(game: &Tetris) -> Vec<Caption> {
    vec![
        Caption::new(message!("fact-pieces"), some_of(game.placed, game.pieces)),
        Caption::figure(
            message!("fact-stack-height"),
            game.board.heights().into_iter().max().unwrap_or(0),
        ),
        Caption::figure(message!("fact-holes"), game.board.hole_count()),
    ]
}
