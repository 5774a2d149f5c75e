//! How `cpu` places a piece. It sees the board and that piece, as every player does.

use shotclock_core::Candidate;

use super::board::{Board, COLS, Landing, ROWS};
use super::network::{Network, TOP_OUT, TUNED, loss};
use super::piece::{Move, Piece};

pub const STYLES: &[&str] = &["score", "dellacherie"];

/// How many of the best drops get a second look, if they are close to the best.
const SECOND_LOOKS: usize = 5;
const CLOSE: f32 = 0.3;
/// Past this cost the first look grows vague, so close means this much more for each unit.
const DANGER: f32 = 14.0;
const VAGUENESS: f32 = 0.4;
/// About what a new hole costs in Dellacherie's sum.
const DELLACHERIE_GAP: f32 = 8.0;

pub fn solve(board: &Board, piece: Piece, style: usize, count: usize) -> Vec<Candidate> {
    let ranked = match style {
        0 => for_score(&TUNED, board, piece),
        _ => rank(board, piece, |to, landing| -dellacherie(piece, to, landing) / DELLACHERIE_GAP),
    };
    let candidate = |&(to, cost): &(Move, f32)| Candidate { picks: vec![to.pick()], value: (-cost).into() };
    ranked.iter().take(count).map(candidate).collect()
}

/// Every move and its cost, least first. Close leaders are told apart by the seven pieces that may follow.
pub fn for_score(network: &Network, board: &Board, piece: Piece) -> Vec<(Move, f32)> {
    let mut ranked = rank(board, piece, |_, landing| loss(landing) + network.cost(&landing.board));
    let first = ranked[0].1;
    let margin = CLOSE + VAGUENESS * (first - DANGER).max(0.0);
    let close = ranked.iter().take(SECOND_LOOKS).take_while(|(_, cost)| cost - first < margin).count();
    if close > 1 {
        let (leaders, rest) = ranked.split_at_mut(close);
        for (to, cost) in leaders.iter_mut() {
            *cost = board.drop(piece, *to).map_or(*cost, |at| loss(&at) + network.look_ahead(&at.board).0);
        }
        leaders.sort_by(|a, b| a.1.total_cmp(&b.1));
        // The second look counts one more piece, so the rest keep their gap to the best, behind the leaders.
        let (shift, last) = (leaders[0].1 - first, leaders[close - 1].1);
        rest.iter_mut().for_each(|(_, cost)| *cost = (*cost + shift).max(last));
    }
    ranked
}

/// What a board promises, in level 0 points. Its cells are worth what a tetris would pay for them, and each flaw
/// costs the lesser clears that it takes to mend it. These are rules of thumb, and not the tuned weights, so that
/// the oracle is not just `cpu` agreeing with itself.
pub fn prospects(board: &Board) -> f64 {
    let heights = board.heights();
    let cells: u32 = board.0.iter().map(|column| column.count_ones()).sum();
    let holed_rows = board.holes().iter().fold(0, |rows, holes| rows | holes).count_ones();
    let well = (0..COLS).min_by_key(|&x| heights[x]).unwrap_or(0);
    let stack: Vec<u32> = (0..COLS).filter(|&x| x != well).map(|x| heights[x]).collect();
    let cliffs: u32 = stack.windows(2).map(|pair| pair[0].abs_diff(pair[1]).saturating_sub(1)).sum();
    let danger = heights.into_iter().max().unwrap_or(0).saturating_sub(10).pow(2);
    30.0 * f64::from(cells) - f64::from(700 * holed_rows + 100 * board.hole_count() + 60 * cliffs + 25 * danger)
}

/// A drop that tops out comes after every drop that does not.
fn rank(board: &Board, piece: Piece, cost: impl Fn(Move, &Landing) -> f32) -> Vec<(Move, f32)> {
    let costed = |to| (to, board.drop(piece, to).map_or(2.0 * TOP_OUT, |landing| cost(to, &landing)));
    let mut ranked: Vec<_> = piece.moves().map(costed).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

/// Pierre Dellacherie's six features and weights, which aim at survival alone.
fn dellacherie(piece: Piece, to: Move, landing: &Landing) -> f32 {
    const WALL: u32 = (1 << ROWS) - 1;
    let (shape, columns) = (piece.shape(to.r), landing.board.0);
    let walled = |x: usize| columns.get(x).copied().unwrap_or(WALL);
    let left_of = |x: usize| walled(x.wrapping_sub(1));

    let landing_height = landing.floor as f32 + f32::from(shape.height - 1) / 2.0;
    let own_cells: u32 = shape.columns.iter().map(|part| (part << landing.floor & landing.cleared).count_ones()).sum();
    let row_transitions: u32 = (0..=COLS).map(|x| (left_of(x) ^ walled(x)).count_ones()).sum();
    let column_transitions: u32 = columns.iter().map(|column| ((column ^ (column << 1 | 1)) & WALL).count_ones()).sum();
    // A well of depth d counts 1 + 2 + ... + d.
    let well_sum = |x: usize| {
        let wells = !columns[x] & left_of(x) & walled(x + 1);
        let deeper = std::iter::successors(Some(wells), |cells| Some(cells & cells >> 1));
        deeper.take_while(|&cells| cells != 0).map(u32::count_ones).sum::<u32>()
    };
    let faults =
        row_transitions + column_transitions + 4 * landing.board.hole_count() + (0..COLS).map(well_sum).sum::<u32>();
    (landing.lines * own_cells) as f32 - landing_height - faults as f32
}
