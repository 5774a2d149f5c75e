//! What air hockey declares about itself.

use std::time::Duration;

use shotclock_core::{ClockKind, Controls, Layout, Rules, ScoreEvent, Tempo};

use super::state::{GOALS, Hockey, MAX_HITS, MAX_SECONDS};
use super::table::TICK_RATE;
use super::{menu, playbook, solver, stats};

/// These are the rules of air hockey.
pub static RULES: Rules = Rules {
    name: "hockey",
    version: 1,
    seats: 2,
    tempo: Tempo::RealTime(TICK_RATE as f64),
    default_clock: ClockKind::Paused,
    default_think_time: Duration::from_millis(125),
    default_players: &["cpu", "cpu,noise=0.3", "fixed", "random", "silent"],
    settings: &[GOALS, MAX_HITS, MAX_SECONDS],
    figures: stats::FIGURES,
    cautions: stats::CAUTIONS,
    score_label: "goals",
    score_event: Some(ScoreEvent {
        singular: "goal",
        plural: "goals",
    }),
    asks_for_plan: true,
    layout: Layout::HeadToHead,
    controls: Some(Controls::Pointer),
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Hockey::new(settings, seed)),
    constant: playbook::constant,
    spell: menu::spell,
};
