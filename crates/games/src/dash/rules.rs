//! What dash declares about itself.

use std::time::Duration;

use shotclock_core::{Channel, ClockKind, Controls, Figure, Layout, Pacing, Picks, Rules, Tempo, Unit, unknown};
use shotclock_wording::Message;

use super::runner::Action;
use super::state::{DECISION_TICKS, DIFFICULTY, Dash, TICK_RATE};
use super::{explanation, solver};

pub static RULES: Rules = Rules {
    name: "dash",
    version: 1,
    previous: None,
    seats: 1,
    tempo: Tempo::RealTime(TICK_RATE as f64),
    default_clock: ClockKind::Charged,
    default_think_time: Duration::ZERO,
    // `cpu` clears nearly every level at 150 ms, and almost none at 1,200 ms.
    pacing: Some(Pacing {
        comfortable: Duration::from_millis(150),
        limit: Duration::from_secs(1),
    }),
    default_players: &["cpu", "cpu,noise=0.3", "fixed", "random", "silent"],
    settings: &[DIFFICULTY, DECISION_TICKS],
    figures: &[
        Figure::new("clear_rate", "Cleared", Unit::Rate),
        Figure::new("clear_time_s", "Time to clear (s)", Unit::Mean),
        Figure::new("coins_mean", "Coins", Unit::Mean),
        Figure::new("observation_age_ms", "Observation age (ms)", Unit::Mean),
        Figure::new("fall_rate", "Fell", Unit::Rate),
        Figure::new("enemy_rate", "Hit an enemy", Unit::Rate),
        Figure::new("stall_rate", "Stalled", Unit::Rate),
        Figure::new("stomps_mean", "Enemies stomped", Unit::Mean),
    ],
    cautions: &[],
    breakdowns: explanation::breakdowns,
    questions: &["action"],
    score_label: "progress",
    has_goals: false,
    asks_for_plan: false,
    layout: Layout::Race,
    controls: Some(Controls::RunAndJump),
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Dash::new(settings, seed)),
    constant,
    spell: |picks| Some(Action::ALL.get(usize::from(*picks.first()?))?.id().to_owned()),
};

/// Returns what `fixed` answers, which is `JUMP` unless `answer` names another action.
fn constant(answer: Option<&str>, _: Channel) -> Result<Picks, Message> {
    let answer = answer.unwrap_or(Action::Jump.id()).trim();
    let found = Action::ALL
        .into_iter()
        .find(|action| action.id().eq_ignore_ascii_case(answer));
    let action = found.ok_or_else(|| unknown("dash action", answer, Action::ALL.map(Action::id)))?;
    Ok(vec![action as u8])
}
