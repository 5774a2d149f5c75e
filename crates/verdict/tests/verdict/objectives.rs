//! Weights, requirements and the margin, in seeded simulations.

use serde_json::json;
use shotclock_core::{CaseSet, Rng, Role};
use shotclock_verdict::{
    Answers, Contest, Goal, Objective, Pick, PlayerAnswers, StoppingRule, StoredAnswer, round_containing,
};

use crate::models::{DEADLINE, answer, contest, model, pick_on_cases, rank_and_pick, right_or_wrong};
use crate::pick_simulations::share;

const FRAUD_SHARE: f64 = 0.05;

fn goal(options: &[(&str, &str)]) -> Goal {
    let option = |id, value| json!({"id": id, "text": "", "value": value});
    let question =
        json!({"id": "kind", "kind": "choice", "text": "", "options": [option("fine", 0), option("fraud", 1)]});
    let set = json!({"file": "", "count": 0, "hash": "", "brief": "", "questions": [question], "commonest": [0],
        "sent": [], "withheld": [], "unlabelled": 0, "unlabelled_lines": []});
    let mut objective = Objective::default();
    options.iter().for_each(|(key, text)| objective.set(key, text).unwrap());
    Goal::new(&objective, &serde_json::from_value::<CaseSet>(set).unwrap(), &[]).unwrap()
}

/// Each model has an accuracy on fine cases and one on fraud, and is named by its place.
fn fraud_answers(rng: &mut Rng, goal: &Goal, accuracies: &[[f64; 2]], cases: usize) -> Answers {
    let labels: Vec<u8> = (0..cases).map(|_| u8::from(rng.unit() < FRAUD_SHARE)).collect();
    let player = |(place, accuracy): (usize, &[f64; 2])| {
        let answer = |&label: &u8| {
            let is_right = rng.unit() < accuracy[usize::from(label)];
            let labels = goal.required_among([(0, if is_right { label } else { 1 - label })].into_iter());
            StoredAnswer {
                labels,
                ..answer(is_right, 100, rng.unit())
            }
        };
        model(&place.to_string(), labels.iter().map(answer))
    };
    Answers {
        agreement: None,
        players: accuracies.iter().enumerate().map(player).collect(),
        cases: labels
            .iter()
            .enumerate()
            .map(|(place, &label)| goal.case(place, &[label]))
            .collect(),
        goal: goal.clone(),
    }
}

/// Confidence is noise, so a cascade is a random mixture of its halves.
fn truth(pick: &Pick, accuracies: &[[f64; 2]], weight: f64) -> f64 {
    let of = |name: &str| {
        let [fine, fraud] = accuracies[name.parse::<usize>().unwrap()];
        (fine * (1.0 - FRAUD_SHARE) + fraud * FRAUD_SHARE * weight) / (1.0 - FRAUD_SHARE + FRAUD_SHARE * weight)
    };
    let Some(hybrid) = &pick.winner.hybrid else {
        return of(&pick.winner.player);
    };
    let slow_share = hybrid.below.unwrap_or(1.0);
    of(&hybrid.fast) * (1.0 - slow_share) + of(&hybrid.slow) * slow_share
}

#[test]
fn the_interval_covers_the_truth_under_weights_and_requirements() {
    let equal = [[0.97, 0.7]; 4];
    let varied = [[0.99, 0.6], [0.95, 0.9], [0.9, 0.97], [0.97, 0.85]];
    for (weight, required) in [
        (20.0, "none"),
        (200.0, "none"),
        (1.0, "recall(fraud)>=80%"),
        (20.0, "precision(fraud)>=30%"),
    ] {
        let goal = goal(&[("weight", &format!("fraud={weight}")), ("require", required)]);
        for (accuracies, cases) in [(equal, 200), (varied, 200), (varied, 1000)] {
            let covered = share(&format!("covered, weight {weight}, {required}"), cases, |rng| {
                let pick = loop {
                    let answers = fraud_answers(rng, &goal, &accuracies, cases);
                    if let Ok(pick) = rank_and_pick(&answers, right_or_wrong(), None, None) {
                        break pick;
                    }
                };
                assert!(pick.winner.meets_requirements());
                pick.winner.score.contains(truth(&pick, &accuracies, weight))
            });
            assert!(covered >= 0.93);
        }
    }
}

#[test]
fn a_hybrid_that_is_no_better_under_weights_is_seldom_picked() {
    let goal = goal(&[("weight", "fraud=20")]);
    for cases in [200, 2000] {
        let picked = share("a hybrid of equal models is picked under weights", cases, |rng| {
            let answers = fraud_answers(rng, &goal, &[[0.95, 0.7]; 2], cases);
            rank_and_pick(&answers, right_or_wrong(), DEADLINE, None)
                .unwrap()
                .is_hybrid
        });
        assert!(picked <= 0.05);
    }
}

/// `dear` is right on 90% of cases, and costs ten times as much. The two disagree on this share.
fn dear_and_cheap(rng: &mut Rng, disagreement: f64, loss: f64, cases: usize) -> [PlayerAnswers; 2] {
    let draws: Vec<f64> = (0..cases).map(|_| rng.unit()).collect();
    let dear = |&draw: &f64| StoredAnswer {
        cost_usd: 0.01,
        ..answer(draw < 0.9, 100, f64::NAN)
    };
    let kept = (disagreement + loss) / 2.0..0.9 + (disagreement - loss) / 2.0;
    let cheap = draws.iter().map(|draw| answer(kept.contains(draw), 100, rng.unit()));
    [model("dear", draws.iter().map(dear)), model("cheap", cheap)]
}

#[test]
fn a_cheaper_choice_outside_the_margin_is_seldom_offered() {
    for (disagreement, loss) in [(0.1, 0.0201), (0.0201, 0.0201), (0.1, 0.04)] {
        for cases in [100, 500, 2000] {
            let offered = share(
                &format!("cheaper outside the margin, {disagreement} differ, loss {loss}"),
                cases,
                |rng| {
                    let pick = pick_on_cases(&dear_and_cheap(rng, disagreement, loss, cases), None, None).unwrap();
                    let cheap_share = |below: Option<f64>| 1.0 - below.unwrap_or(0.0);
                    pick.cheaper
                        .is_some_and(|it| loss * cheap_share(it.hybrid.and_then(|hybrid| hybrid.below)) > 0.02)
                },
            );
            assert!(offered <= 0.05);
        }
    }
}

#[test]
fn the_cheaper_of_two_equal_models_is_offered() {
    let offered = share("the cheaper of two equal models is offered", 2000, |rng| {
        let pick = pick_on_cases(&dear_and_cheap(rng, 0.1, 0.0, 2000), None, None).unwrap();
        pick.cheaper.unwrap_or(pick.winner).player == "cheap"
    });
    assert!(offered >= 0.8);
}

fn stopping_rule(goal: &Goal, costs: Vec<f64>) -> StoppingRule {
    let contest = Contest {
        stops_when_decided: true,
        drops_losers: true,
        ..contest(&[Role::Model; 2])
    };
    StoppingRule::new(&contest).seeking(goal, costs)
}

fn cases_until_decided(rule: &mut StoppingRule, answers: &Answers) -> usize {
    let is_decided = |&place: &usize| {
        let is_decided = round_containing(place as u64).start == place as u64 && rule.is_decided();
        rule.add_case(answers.cases[place], |player| {
            Some(answers.players[player].answers[place].scored(None))
        });
        is_decided
    };
    (0..answers.cases.len()).find(is_decided).unwrap_or(usize::MAX)
}

#[test]
fn a_run_stops_between_equal_models_and_seldom_between_unequal_ones() {
    let mut rng = Rng::new(1);
    let mut trial = |loss| {
        let answers = crate::models::plain_answers(&dear_and_cheap(&mut rng, 0.1, loss, 6000));
        let mut rule = stopping_rule(&answers.goal, vec![10.0, 1.0]);
        (cases_until_decided(&mut rule, &answers), rule.has_dropped(1))
    };
    let mut lengths: Vec<usize> = (0..400).map(|_| trial(0.0).0).collect();
    lengths.sort_unstable();
    let false_stops = (0..400)
        .map(|_| trial(0.0201))
        .filter(|&(cases, is_dropped)| cases < 6000 && !is_dropped)
        .count();
    println!(
        "median between equal models: {} cases; false stops: {false_stops} of 400",
        lengths[200]
    );
    assert!(lengths[200] <= 2000 && false_stops <= 20);
}

#[test]
fn no_model_is_dropped_for_one_that_fails_a_requirement() {
    let accuracies = [[0.99, 0.5], [0.85, 0.98]];
    for (required, is_dropped) in [("none", true), ("recall(fraud)>=90%", false)] {
        let goal = goal(&[("require", required)]);
        let mut rule = stopping_rule(&goal, vec![1.0; 2]);
        cases_until_decided(&mut rule, &fraud_answers(&mut Rng::new(1), &goal, &accuracies, 2000));
        assert_eq!(rule.has_dropped(1), is_dropped);
    }
}
