//! Picks whose right answer can be worked out by hand.

use std::time::Duration;

use shotclock_verdict::stats::{ALPHA, proportion};
use shotclock_verdict::{PlayerAnswers, StoredAnswer};

use crate::models::{DEADLINE, answer, model, pick_on_cases};

/// A model with no confidence that is right on this many of every 100 cases.
fn steady(name: &str, percent: usize, cases: usize, usd_per_1000: f32) -> PlayerAnswers {
    let answer = |case: usize| StoredAnswer {
        cost_usd: usd_per_1000 / 1000.0,
        ..answer(case * 37 % 100 < percent, 100, f64::NAN)
    };
    model(name, (0..cases).map(answer))
}

/// In each five cases, `fast` is wrong and unsure on two, and `slow` is wrong on one of the others.
fn complementary(slow_ms: u32) -> Vec<PlayerAnswers> {
    let fast = |case: usize| answer(case % 5 > 1, 100, if case % 5 > 1 { 0.29 } else { 0.28 });
    let slow = |case: usize| StoredAnswer {
        cost_usd: 0.01,
        ..answer(case % 5 != 4, slow_ms, f64::NAN)
    };
    vec![model("fast", (0..200).map(fast)), model("slow", (0..200).map(slow))]
}

fn assert_near(got: Option<f64>, expected: f64) {
    assert!((got.unwrap() - expected).abs() < 1e-5, "{got:?} is not {expected}");
}

#[test]
fn an_answer_at_the_deadline_is_in_time() {
    let answer = answer(true, 400, 1.0);
    assert_eq!(answer.scored(None).merit, 1.0);
    assert_eq!(answer.scored(DEADLINE).merit, 1.0);
    assert_eq!(answer.scored(Some(Duration::from_micros(399_999))).merit, 0.0);
}

#[test]
fn a_cascade_keeps_an_answer_whose_confidence_equals_its_threshold() {
    let pick = pick_on_cases(&complementary(300), DEADLINE, None).unwrap();
    assert_eq!(pick.winner.player, "cascade:fast+slow,below=0.29");
    assert_eq!(
        (pick.winner.score_on_all_cases, pick.best_single.as_str()),
        (1.0, "slow")
    );
    assert_near(pick.winner.cost_per_1000_usd, 1.0 + 0.4 * 10.0);
    assert_eq!(
        (pick.candidates[0].slow_share, pick.candidates[0].cases),
        (Some(0.4), 100)
    );
}

#[test]
fn a_cascade_keeps_its_unsure_answer_if_the_slow_half_is_late_and_a_delay_can_save_it() {
    let mut players = complementary(301);
    let hedged = pick_on_cases(&players, DEADLINE, None).unwrap().winner;
    assert_eq!(
        (hedged.player.as_str(), hedged.score.value),
        ("cascade:fast+slow,below=0.29,after=80ms", 1.0)
    );
    players.iter_mut().for_each(|player| player.is_local = true);
    let pick = pick_on_cases(&players, DEADLINE, None).unwrap();
    assert_eq!(pick.winner.player, "slow");
    let cascade = pick.candidates.iter().find(|it| it.is_worked_out()).unwrap();
    assert_eq!((cascade.late, cascade.hybrid.as_ref().unwrap().after_ms), (0.0, None));
}

#[test]
fn a_failed_first_attempt_is_the_fast_half_failing() {
    let mut fast = model(
        "fast",
        (0..200).map(|case| answer(true, if case % 5 == 0 { 500 } else { 50 }, f64::NAN)),
    );
    let failed = StoredAnswer {
        is_usable: false,
        cost_usd: 0.0,
        ..answer(false, 20, 0.0)
    };
    fast.failed_attempts
        .extend((0..200).step_by(5).map(|case| (case, failed)));
    let slow = model("slow", (0..200).map(|case| answer(case % 5 < 3, 380, f64::NAN)));
    let pick = pick_on_cases(&[fast, slow], DEADLINE, None).unwrap().winner;
    assert_eq!(
        (pick.player.as_str(), pick.score.value),
        ("cascade:fast+slow,below=0", 1.0)
    );
    assert_near(pick.cost_per_1000_usd, 1.0);
}

#[test]
fn a_cascade_can_afford_a_slow_half_that_is_over_the_ceiling() {
    let pick = pick_on_cases(&complementary(300), DEADLINE, Some(5.0)).unwrap();
    assert_eq!((pick.is_hybrid, pick.best_single.as_str()), (true, "fast"));
    assert_eq!(pick.over_ceiling, ["slow"]);
    let pick = pick_on_cases(&complementary(300), DEADLINE, Some(4.9)).unwrap();
    assert_eq!((pick.winner.player.as_str(), pick.candidates.len()), ("fast", 2));
}

#[test]
fn held_out_cases_score_a_hybrid_and_never_choose_it() {
    let mut players = complementary(300);
    for answer in players[1].answers.iter_mut().skip(1).step_by(2) {
        answer.merit = 0.0;
    }
    let pick = pick_on_cases(&players, None, None).unwrap();
    let cascade = pick.candidates.iter().find(|it| it.slow_share.is_some()).unwrap();
    assert_eq!(cascade.player, "cascade:fast+slow,below=0.29");
    assert_eq!((cascade.score.value, pick.is_hybrid), (0.6, false));
}

#[test]
fn a_race_falls_back_when_its_slow_half_is_late_or_unusable() {
    let slow = |case: usize| match case % 5 {
        0 => answer(true, 401, f64::NAN),
        1 => StoredAnswer {
            is_usable: false,
            ..answer(false, 200, f64::NAN)
        },
        _ => answer(true, 400, f64::NAN),
    };
    let fast = |case: usize| answer(case % 5 < 2, 100, f64::NAN);
    let mut players = [model("fast", (0..200).map(fast)), model("slow", (0..200).map(slow))];
    players[0].is_local = true;
    let pick = pick_on_cases(&players, DEADLINE, None).unwrap();
    assert_eq!(
        (pick.winner.player.as_str(), pick.winner.score_on_all_cases),
        ("race:fast+slow", 1.0)
    );
    assert_eq!(pick.candidates[0].slow_share, Some(0.6));
    assert_near(pick.winner.cost_per_1000_usd, 2.0);

    let has_race = |players: &[PlayerAnswers], deadline, ceiling| {
        let pick = pick_on_cases(players, deadline, ceiling).unwrap();
        pick.candidates
            .iter()
            .any(|candidate| candidate.player.starts_with("race:"))
    };
    assert!(!has_race(&players, None, None) && !has_race(&players, DEADLINE, Some(1.5)));
    players[1].is_local = true;
    assert!(!has_race(&players, DEADLINE, None));
}

#[test]
fn level_models_are_named_and_a_control_is_never_picked() {
    let mut players = [
        steady("best", 80, 100, 9.0),
        steady("close", 79, 100, 5.0),
        steady("cheap", 78, 100, 2.0),
        steady("poor", 40, 100, 1.0),
        steady("control", 99, 100, 0.0),
    ];
    players[4].is_model = false;
    let pick = pick_on_cases(&players, None, None).unwrap();
    assert_eq!((pick.winner.player.as_str(), pick.winner.score.value), ("best", 0.8));
    assert_eq!(pick.winner.score, pick.candidates[0].score);
    assert!(pick.winner.score.low < proportion(0.8, 100.0, ALPHA).low);
    assert_eq!(pick.level_with, ["cheap", "close"]);
    assert!(
        pick.cheaper.is_none(),
        "a hundred cases cannot show a margin of two points"
    );
    assert_eq!(pick.maybe_cheaper.unwrap().candidate.player, "close");
    assert!(pick_on_cases(&players[4..], None, None).is_none());
}

#[test]
fn the_cheaper_model_wins_a_tie() {
    let players = [steady("dear", 80, 100, 9.0), steady("cheap", 80, 100, 2.0)];
    assert_eq!(pick_on_cases(&players, None, None).unwrap().winner.player, "cheap");
}

#[test]
fn an_unknown_cost_passes_no_ceiling_even_on_this_machine() {
    let mut players = [steady("unpriced", 90, 100, 0.0), steady("priced", 70, 100, 1.0)];
    players[0].is_cost_known = false;
    assert_eq!(
        pick_on_cases(&players, None, None).unwrap().winner.cost_per_1000_usd,
        None
    );
    assert_eq!(
        pick_on_cases(&players, None, Some(1.0)).unwrap().winner.player,
        "priced"
    );
    assert!(pick_on_cases(&players, None, Some(0.9)).is_none());
    players[0].is_local = true;
    assert!(pick_on_cases(&players, None, Some(0.9)).is_none());
}

#[test]
fn a_model_that_was_cut_short_wins_only_by_a_lead_that_its_missing_cases_would_not_undo() {
    let with_short_model = |percent: usize, cases: usize| {
        let players = [
            steady("short", percent, cases, 1.0),
            steady("best", 60, 1000, 1.0),
            steady("second", 55, 1000, 1.0),
        ];
        pick_on_cases(&players, None, None).unwrap()
    };
    let pick = with_short_model(70, 20);
    assert_eq!((pick.winner.player.as_str(), pick.winner.score.value), ("best", 0.6));
    assert_eq!(
        (pick.cut_short, pick.level_with),
        (vec!["short".into()], vec!["short".into()])
    );
    assert_eq!(with_short_model(100, 40).winner.player, "short");
    assert_eq!(with_short_model(61, 999).winner.player, "short");
    assert_eq!(with_short_model(100, 0).cut_short, ["short"]);
}
