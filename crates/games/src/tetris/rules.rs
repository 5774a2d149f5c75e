//! What Tetris declares about itself.

use std::time::Duration;

use shotclock_core::{Channel, ClockKind, Figure, Layout, Pacing, Picks, Rules, Tempo, Unit};
use shotclock_wording::{Message, message};

use super::constants::COLS;
use super::piece::Move;
use super::state::{LEVEL, PIECES, Tetris};
use super::{explanation, solver};

const TURN: Duration = Duration::from_secs(1);

pub static RULES: Rules = Rules {
    name: "tetris",
    version: 1,
    previous: None,
    seats: 1,
    tempo: Tempo::Turns(TURN),
    default_clock: ClockKind::Paused,
    default_think_time: Duration::ZERO,
    // Half a turn leaves room for the answers that are slower than usual.
    pacing: Some(Pacing {
        comfortable: Duration::from_millis(500),
        limit: TURN,
    }),
    default_players: &[
        "example:greedy",
        "example:tidy",
        "example:stacker",
        "cpu",
        "cpu,style=dellacherie",
        "fixed",
        "random",
        "silent",
    ],
    settings: &[PIECES, LEVEL],
    figures: &[
        Figure::new("survival_rate", "Survived", Unit::Rate),
        Figure::new("pieces_mean", "Pieces", Unit::Mean),
        Figure::new("lines_mean", "Lines", Unit::Mean),
        Figure::new("singles", "Singles", Unit::Mean),
        Figure::new("doubles", "Doubles", Unit::Mean),
        Figure::new("triples", "Triples", Unit::Mean),
        Figure::new("tetrises", "Tetrises", Unit::Mean),
        Figure::new("tetris_rate", "Tetris rate", Unit::Rate),
    ],
    cautions: &[],
    breakdowns: explanation::breakdowns,
    questions: &["move"],
    score_label: "points",
    has_goals: false,
    asks_for_plan: false,
    layout: Layout::SideBySide,
    controls: None,
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Tetris::new(settings, seed)),
    constant,
    spell: |picks| Some(Move::from_pick(*picks.first()?).id()),
};

/// Returns what `fixed` answers: one move, such as `r1x0`. A piece that does not fit there falls where it spawned.
fn constant(answer: Option<&str>, _: Channel) -> Result<Picks, Message> {
    let answer = answer.unwrap_or("r0x3");
    let found = (0..4 * COLS as u8).find(|&pick| Move::from_pick(pick).id().eq_ignore_ascii_case(answer.trim()));
    let error = || message!("tetris-bad-move", answer = answer.escape_debug().to_string());
    found.map(|pick| vec![pick]).ok_or_else(error)
}
