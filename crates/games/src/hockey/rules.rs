//! What air hockey declares about itself.

use std::time::Duration;

use shotclock_core::{ClockKind, Controls, Layout, Pacing, Rules, Tempo};

use super::state::{GOALS, Hockey, MAX_HITS, MAX_SECONDS};
use super::table::TICK_RATE;
use super::{explanation, menu, playbook, solver, stats};

const THINK_TIME: Duration = Duration::from_millis(125);

pub static RULES: Rules = Rules {
    name: "hockey",
    version: 1,
    previous: None,
    seats: 2,
    tempo: Tempo::RealTime(TICK_RATE as f64),
    default_clock: ClockKind::Paused,
    default_think_time: THINK_TIME,
    // The slowest serve reaches the goal 900 ms after its ask.
    pacing: Some(Pacing {
        comfortable: THINK_TIME,
        limit: Duration::from_millis(900),
    }),
    default_players: &["cpu", "cpu,noise=0.3", "fixed", "random", "silent"],
    settings: &[GOALS, MAX_HITS, MAX_SECONDS],
    figures: stats::FIGURES,
    cautions: stats::CAUTIONS,
    breakdowns: explanation::breakdowns,
    questions: &menu::QUESTIONS,
    score_label: "goals",
    has_goals: true,
    asks_for_plan: true,
    layout: Layout::HeadToHead,
    controls: Some(Controls::Pointer),
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Hockey::new(settings, seed)),
    constant: playbook::constant,
    spell: menu::spell,
};
