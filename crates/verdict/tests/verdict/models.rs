//! Made-up models whose true scores are known.

use std::time::Duration;

use shotclock_core::{Metric, Rng, Role};
use shotclock_verdict::{Answers, Goal};
use shotclock_verdict::{
    Contest, NoPick, Pick, PickTerms, PlayerAnswers, RankedPlayer, Ranking, Score, StoredAnswer, pick,
};

/// The accuracies of a field with a clear best model.
pub const EIGHT_MODELS: [f64; 8] = [0.9, 0.86, 0.84, 0.8, 0.75, 0.7, 0.6, 0.5];

pub const DEADLINE: Option<Duration> = Some(Duration::from_millis(400));

pub fn right_or_wrong() -> Metric {
    Metric {
        lowest: Some(0.0),
        highest: Some(1.0),
        ..Metric::unbounded("cases")
    }
}

/// A usable answer that costs $1 for 1,000.
pub fn answer(is_right: bool, latency_ms: u32, confidence: f64) -> StoredAnswer {
    StoredAnswer {
        merit: f32::from(is_right),
        unanswered_merit: 0.0,
        latency_us: latency_ms * 1000,
        cost_usd: 0.001,
        confidence,
        labels: 0,
        is_usable: true,
        has_timed_out: false,
    }
}

pub fn model(name: &str, answers: impl IntoIterator<Item = StoredAnswer>) -> PlayerAnswers {
    PlayerAnswers {
        name: name.to_owned(),
        name_as_half: name.to_owned(),
        is_model: true,
        is_cost_known: true,
        answers: Vec::from_iter(answers),
        ..PlayerAnswers::default()
    }
}

/// Cases that all weigh the same, with no requirement.
pub fn plain_answers(players: &[PlayerAnswers]) -> Answers {
    let goal = Goal::default();
    let cases = players.iter().map(|player| player.answers.len()).max().unwrap();
    Answers {
        agreement: None,
        players: players.to_vec(),
        cases: (0..cases).map(|place| goal.case(place, &[])).collect(),
        goal,
    }
}

pub fn rank_merits(contest: &Contest, merits: &[Vec<f64>]) -> Ranking {
    let player = |merits: &Vec<f64>| model("", merits.iter().map(|&merit| answer(merit > 0.0, 100, f64::NAN)));
    Ranking::of_answers(
        contest,
        &plain_answers(&Vec::from_iter(merits.iter().map(player))),
        None,
    )
}

pub fn pick_on_cases(
    players: &[PlayerAnswers],
    deadline: Option<Duration>,
    max_usd_per_1000: Option<f64>,
) -> Option<Pick> {
    rank_and_pick(&plain_answers(players), right_or_wrong(), deadline, max_usd_per_1000).ok()
}

pub fn rank_and_pick(
    answers: &Answers,
    metric: Metric,
    deadline: Option<Duration>,
    max_usd_per_1000: Option<f64>,
) -> Result<Pick, NoPick> {
    let ranked_player = |player: &PlayerAnswers| RankedPlayer {
        name: player.name.clone(),
        role: if player.is_control { Role::Control } else { Role::Model },
        group: None,
    };
    let contest = Contest {
        players: answers.players.iter().map(ranked_player).collect(),
        metric,
        ..contest(&[])
    };
    let terms = PickTerms {
        contest: &contest,
        deadline,
        is_runs_deadline: true,
        max_usd_per_1000,
        baseline: None,
    };
    pick(answers, &Ranking::of_answers(&contest, answers, deadline), &terms).pick
}

/// Each model's 0 or 1 on each case. With a chance of `sharing`, a model finds a case as hard as the others do.
pub fn correlated_merits(rng: &mut Rng, accuracies: &[f64], sharing: f64, cases: usize) -> Vec<Vec<f64>> {
    let difficulties: Vec<f64> = (0..cases).map(|_| rng.unit()).collect();
    let mut merit = |accuracy: f64, shared: f64| {
        let difficulty = if rng.unit() < sharing { shared } else { rng.unit() };
        f64::from(difficulty < accuracy)
    };
    accuracies
        .iter()
        .map(|&accuracy| difficulties.iter().map(|&shared| merit(accuracy, shared)).collect())
        .collect()
}

/// A contest on cases that runs to its end. Each player is named by its place.
pub fn contest(roles: &[Role]) -> Contest {
    let ranked_player = |(place, &role): (usize, &Role)| RankedPlayer {
        name: place.to_string(),
        role,
        group: None,
    };
    Contest {
        players: roles.iter().enumerate().map(ranked_player).collect(),
        metric: right_or_wrong(),
        is_head_to_head: false,
        stops_when_decided: false,
        drops_losers: false,
    }
}

pub fn matches_of(merits: &[Vec<f64>], seed: usize) -> Vec<[Score; 1]> {
    let score = |(player, merits): (usize, &Vec<f64>)| {
        let merit = *merits.get(seed)?;
        Some([Score { player, merit }])
    };
    merits.iter().enumerate().filter_map(score).collect()
}

pub fn rank_matches(contest: &Contest, merits: &[Vec<f64>]) -> Ranking {
    let seeds = merits.iter().map(Vec::len).max().unwrap();
    let seeds: Vec<_> = (0..seeds).map(|seed| matches_of(merits, seed)).collect();
    Ranking::new(contest, &seeds.iter().map(Vec::as_slice).collect::<Vec<_>>())
}
