//! How `cpu` places a piece. It sees the board and that piece, as every player does.

use shotclock_core::Candidate;

use super::board::{Board, DropResult};
use super::constants::{COLS, ROWS};
use super::network::{Network, TOP_OUT, TUNED, loss};
use super::piece::{Move, Piece};

/// `cpu` plays for score with its network, or for survival with Dellacherie's weights.
pub const STYLES: &[&str] = &["score", "dellacherie"];

/// At most this many of the best drops get a second look, which also counts the piece that follows.
const SECOND_LOOKS: usize = 5;
/// A drop gets a second look only if its cost is within this margin of the best.
const CLOSE_MARGIN: f32 = 0.3;
/// Above this cost the first look is less exact, so the margin grows.
const DANGEROUS_COST: f32 = 14.0;
const MARGIN_GROWTH: f32 = 0.4;
/// About what a new hole costs in Dellacherie's sum.
const DELLACHERIE_GAP: f32 = 8.0;

/// A move and what it is expected to cost.
#[derive(Clone, Copy, Debug)]
pub struct RankedMove {
    pub to: Move,
    /// Lower is better.
    pub cost: f32,
}

/// Returns the best `count` moves in a style.
pub fn solve(board: &Board, piece: Piece, style: usize, count: usize) -> Vec<Candidate> {
    let ranked = match style {
        0 => for_score(&TUNED, board, piece),
        _ => rank(board, piece, |to, dropped| {
            -dellacherie(piece, to, dropped) / DELLACHERIE_GAP
        }),
    };
    let candidate = |ranked: &RankedMove| Candidate {
        picks: vec![ranked.to.pick()],
        value: (-ranked.cost).into(),
    };
    ranked.iter().take(count).map(candidate).collect()
}

/// Ranks every move, cheapest first. Close leaders are told apart by looking at the seven pieces that may follow.
pub fn for_score(network: &Network, board: &Board, piece: Piece) -> Vec<RankedMove> {
    let mut ranked = rank(board, piece, |_, dropped| loss(dropped) + network.cost(&dropped.board));
    let least = ranked[0].cost;
    let margin = CLOSE_MARGIN + MARGIN_GROWTH * (least - DANGEROUS_COST).max(0.0);
    let close = ranked
        .iter()
        .take(SECOND_LOOKS)
        .take_while(|other| other.cost - least < margin)
        .count();
    if close > 1 {
        let (leaders, rest) = ranked.split_at_mut(close);
        for leader in leaders.iter_mut() {
            if let Some(dropped) = board.drop(piece, leader.to) {
                leader.cost = loss(&dropped) + network.look_ahead(&dropped.board).cost;
            }
        }
        leaders.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // The second look counts one more piece. The rest keep their gap to the best, and stay behind the leaders.
        let shift = leaders[0].cost - least;
        let worst_leader = leaders[close - 1].cost;
        for other in rest {
            other.cost = (other.cost + shift).max(worst_leader);
        }
    }
    ranked
}

/// Estimates what a board is worth to a drill, in level 0 points. Its cells are worth nearly what a tetris would pay for them,
/// and each flaw costs the smaller clears that it takes to fix it. These are rules of thumb and not the trained
/// weights, so that a drill is not just `cpu` agreeing with itself.
pub fn prospects(board: &Board) -> f64 {
    let heights = board.heights();
    let cells: u32 = board.columns.iter().map(|column| column.count_ones()).sum();
    let holed_rows = board.holes().iter().fold(0, |rows, holes| rows | holes).count_ones();
    let well = (0..COLS).min_by_key(|&x| heights[x]).unwrap_or(0);
    let stack: Vec<u32> = (0..COLS).filter(|&x| x != well).map(|x| heights[x]).collect();
    let cliffs: u32 = stack
        .windows(2)
        .map(|pair| pair[0].abs_diff(pair[1]).saturating_sub(1))
        .sum();
    let danger = heights.into_iter().max().unwrap_or(0).saturating_sub(8);
    27.0 * f64::from(cells) - f64::from(400 * holed_rows + 100 * board.hole_count() + 250 * cliffs + 250 * danger)
}

/// Ranks every move by `cost`. A drop that tops out comes after every drop that does not.
fn rank(board: &Board, piece: Piece, cost: impl Fn(Move, &DropResult) -> f32) -> Vec<RankedMove> {
    let cost_of = |to| {
        board
            .drop(piece, to)
            .map_or(2.0 * TOP_OUT, |dropped| cost(to, &dropped))
    };
    let mut ranked: Vec<_> = piece.moves().map(|to| RankedMove { to, cost: cost_of(to) }).collect();
    ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    ranked
}

/// Values a drop by Pierre Dellacherie's six features and weights, which aim at survival alone.
fn dellacherie(piece: Piece, to: Move, dropped: &DropResult) -> f32 {
    const WALL: u32 = (1 << ROWS) - 1;
    let shape = piece.shape(to.r);
    let columns = dropped.board.columns;
    let walled = |x: usize| columns.get(x).copied().unwrap_or(WALL);
    let left_of = |x: usize| walled(x.wrapping_sub(1));

    let landing_height = dropped.floor as f32 + f32::from(shape.height - 1) / 2.0;
    let own_cells: u32 = shape
        .columns
        .iter()
        .map(|part| (part << dropped.floor & dropped.cleared).count_ones())
        .sum();
    let row_transitions: u32 = (0..=COLS).map(|x| (left_of(x) ^ walled(x)).count_ones()).sum();
    let column_transitions: u32 = columns
        .iter()
        .map(|column| ((column ^ (column << 1 | 1)) & WALL).count_ones())
        .sum();
    // A well of depth d counts 1 + 2 + ... + d.
    let well_sum = |x: usize| {
        let wells = !columns[x] & left_of(x) & walled(x + 1);
        let deeper = std::iter::successors(Some(wells), |cells| Some(cells & cells >> 1));
        deeper.take_while(|&cells| cells != 0).map(u32::count_ones).sum::<u32>()
    };
    let faults =
        row_transitions + column_transitions + 4 * dropped.board.hole_count() + (0..COLS).map(well_sum).sum::<u32>();
    (dropped.lines * own_cells) as f32 - landing_height - faults as f32
}
