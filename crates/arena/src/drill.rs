//! A drill's "match": one player's answer to one position.

use shotclock_core::{
    Ask, Channel, Clock, DRILLED, Drill, Failure, Figure, Grade, Input, Ratio, Replay, Reply, Rules, Unit,
};

use crate::setup::Fixture;
use crate::store::{MatchRecord, SeatRecord};

pub(crate) const FIGURES: &[Figure] = &[
    Figure::new("regret_mean", "Regret", Unit::Mean),
    Figure::new("best_rate", "Best answers", Unit::Rate),
    Figure::new("list_place", "Place in list", Unit::Mean),
    Figure::new("first_listed", "First listed", Unit::Mean),
];

/// Grades a reply under the run's clock. Its score is its regret, negated so that more is better here too.
pub(crate) fn grade(
    rules: &Rules,
    clock: Clock,
    drill: &Drill,
    fixture: &Fixture,
    reply: Reply,
    grading: fn(&Drill, Reply) -> Grade,
) -> (MatchRecord, Replay) {
    let (cue, latency) = (drill.cue(), reply.latency);
    let grade = grading(drill, clock.landing(rules.tempo, &cue, reply).reply);
    let input = landed_input(drill, &grade.played.replay);
    let [place, first] = match &input {
        Input::Answer(picks) => list_bias(&drill.game().ask(&cue), picks),
        _ => Default::default(),
    };
    let seat = SeatRecord {
        player: fixture.players[0],
        score: 0.0 - grade.regret,
        ending: "graded".into(),
        decisions: 1,
        failures: if let Input::Failed(failure) = input { [(failure, 1)].into() } else { Default::default() },
        latencies: vec![(latency.as_micros() as u64, 1)],
        figures: vec![Ratio::of(grade.regret), Ratio::of(grade.regret <= 0.0), place, first],
        ..SeatRecord::default()
    };
    let played = grade.played;
    let record = MatchRecord {
        id: fixture.id,
        seed: fixture.seed,
        ticks: played.ticks,
        hash: played.hash,
        seats: vec![seat],
        timing: None,
    };
    (record, played.replay)
}

/// The graded input as it stands in a replay. One that the game ended without is late.
pub(crate) fn landed_input(drill: &Drill, replay: &Replay) -> Input {
    let mut moves = replay.events.iter().filter(|event| (event.seat, event.channel) == (DRILLED, Channel::Move));
    moves.nth(drill.cue().number as usize - 1).map_or(Input::Failed(Failure::Late), |event| event.input.clone())
}

/// Over the shuffled questions: the pick's place from 0 (first) to 1 (last), and first picks over those due to chance.
fn list_bias(ask: &Ask, picks: &[u8]) -> [Ratio; 2] {
    let (mut place, mut first) = (Ratio::default(), Ratio::default());
    for (question, pick) in ask.questions.iter().zip(picks).filter(|(question, _)| question.is_shuffled) {
        if let Some(at) = question.options.iter().position(|option| option.value == *pick) {
            let options = question.options.len() as f64;
            place += Ratio::of(at as f64 / (options - 1.0));
            first += Ratio::new(f64::from(u8::from(at == 0)), 1.0 / options);
        }
    }
    [place, first]
}
