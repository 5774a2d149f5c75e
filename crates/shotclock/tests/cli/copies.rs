//! Rows with identical input.

use serde_json::json;
use shotclock_core::{Metric, Rng, Role, Task};
use shotclock_tasks::{CaseFile, CaseTask, Source, read_cases};
use shotclock_verdict::{Answers, Goal};
use shotclock_verdict::{Contest, PickTerms, PlayerAnswers, RankedPlayer, Ranking, StoredAnswer, pick};

use crate::scripted::{Scripted, priced, scripted};
use crate::support::{Desk, player, verdict};

const ROWS: &str = "text,team,note
case 0,b,x
case 1,b,x
case 0,a,x
 case 0 ,a,y
case 1,b,x
case 1,b,x
case 2,c,x
case 3,a,x
";
const RUN: &str = "run t.csv --label team --input text";

#[test]
fn copies_are_asked_once_and_counted_once_unless_they_are_kept() {
    let desk = Desk::new();
    let server = scripted(|_| Scripted::Right);
    desk.write("t.csv", ROWS);
    let run = format!("{RUN} {}", priced(&server, "m"));
    let report = desk
        .ok(&format!("{run} --out r.db --json"))
        .says("Left out 4 copies")
        .json();
    assert_eq!((server.mock.log().len(), &report["cases"]["count"]), (5, &json!(4)));
    assert_eq!(player(&report, "m")["score_mean"], 1.0);
    assert_eq!(player(&report, "commonest")["score_mean"], 0.5);
    let labels = json!([{"label": "a", "line": 4, "rows": 2}, {"label": "b", "line": 2, "rows": 1}]);
    assert_eq!(report["cases"]["copies"]["conflicts"], json!([{"labels": labels}]));
    desk.ok("report r.db --full")
        .prints("Left out 4 copies")
        .prints("a (2 rows from line 4)");
    desk.ok("verify r.db");

    desk.write(
        "t.toml",
        "cases = 't.csv'\nlabel = 'team'\ninput = 'text'\nkeep_copies = true",
    );
    assert_eq!(desk.json("run t.toml --dry-run")["seeds"], 8);
    let kept = desk.json(&format!("{run} --keep-copies --out kept.db"));
    assert_eq!(player(&kept, "m")["score_mean"], 7.0 / 8.0);
    desk.ok("report kept.db").prints("Kept 4 copies");
    desk.refuses("run hockey --keep-copies", "for a file of cases");

    let forget = "UPDATE run SET setup = json_remove(setup, '$.cases.copies')";
    desk.db("kept.db").execute(forget, []).unwrap();
    assert!(verdict(&desk.json("report kept.db")).contains("An earlier release made this run, and kept 4 copies"));
}

/// Has two equal models answer a file in which 40 texts occur from 1 to 30 times each. Each model answers all copies
/// alike. Returns whether one seems to lead, and whether the pick's interval covers the truth.
fn trial(rng: &mut Rng, keeps_copies: bool) -> [bool; 2] {
    const SKILL: f64 = 0.7;
    let rows = (0..40).map(|text| format!("text {text},{}\n", text % 2).repeat(30 / (1 + rng.below(30))));
    let bytes = format!("text,label\n{}", rows.collect::<String>()).as_bytes().into();
    let file = CaseFile {
        keeps_copies,
        ..CaseFile::default()
    };
    let (set, store) = read_cases(
        &Source::Contents {
            name: "t.csv".into(),
            bytes,
        },
        &file,
        0,
    )
    .unwrap();
    let task = CaseTask::new(set, store, 0, &[]).unwrap();
    let states: Vec<String> = task.cases().map(|case| case.unwrap().state).collect();
    let players = ["a", "b"].map(|name| {
        let own_luck = rng.next_u64();
        let answer = |state: &String| StoredAnswer {
            merit: f32::from(Rng::stream(own_luck, state).unit() < SKILL),
            unanswered_merit: 0.0,
            latency_us: 1,
            cost_usd: 0.0,
            confidence: Rng::stream(!own_luck, state).unit(),
            labels: 0,
            is_usable: true,
            has_timed_out: false,
        };
        PlayerAnswers {
            name: name.into(),
            name_as_half: name.into(),
            is_model: true,
            hybrid: None,
            failed_attempts: Default::default(),
            is_control: false,
            is_local: false,

            is_cost_known: true,
            answers: states.iter().map(answer).collect(),
        }
    });
    let metric: &Metric = &task.info().metric;
    let ranked_player = |player: &PlayerAnswers| RankedPlayer {
        name: player.name.clone(),
        role: Role::Model,
        group: None,
    };
    let contest = Contest {
        players: players.iter().map(ranked_player).collect(),
        metric: metric.clone(),
        is_head_to_head: false,
        stops_when_decided: false,
        drops_losers: false,
    };
    let goal = Goal::default();
    let cases = (0..players[0].answers.len())
        .map(|place| goal.case(place, &[]))
        .collect();
    let answers = Answers {
        agreement: None,
        players: players.to_vec(),
        cases,
        goal,
    };
    let ranking = Ranking::of_answers(&contest, &answers, None);
    let terms = PickTerms {
        contest: &contest,
        is_runs_deadline: true,
        deadline: None,
        max_usd_per_1000: None,
        baseline: None,
    };
    let pick = pick(&answers, &ranking, &terms).pick.unwrap().winner;
    [
        ranking.comparisons[0].decided || pick.hybrid.is_some(),
        pick.score.contains(SKILL),
    ]
}

#[test]
fn copies_in_unequal_numbers_give_no_false_certainty() {
    let shares = |keeps_copies: bool, trials: u32| {
        let mut rng = Rng::new(1);
        let results: Vec<_> = (0..trials).map(|_| trial(&mut rng, keeps_copies)).collect();
        let shares = [0, 1].map(|part| results.iter().filter(|result| result[part]).count() as f64 / f64::from(trials));
        println!("keeping copies: {keeps_copies}; false leads and coverage: {shares:?}");
        shares
    };
    let [false_leads, coverage] = shares(false, 1000);
    assert!(false_leads <= 0.05 && coverage >= 0.93);
    let [false_leads, coverage] = shares(true, 100);
    assert!(false_leads > 0.2 && coverage < 0.8);
}
