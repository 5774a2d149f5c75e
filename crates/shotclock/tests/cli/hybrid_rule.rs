//! A hybrid does in play what is worked out from stored answers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock::Games;
use shotclock_arena::{RunPlan, RunRequest};
use shotclock_calls::Halt;
use shotclock_core::Rng;
use shotclock_players::Function;
use shotclock_record::{Hybrid, RunFile};
use shotclock_verdict::{Goal, StoredAnswer, work_out};

use crate::scripted::{Scripted, TEAMS, assert_near, case_in, priced, scripted, write_cases};
use crate::support::{Desk, player};

const CASES: usize = 24;

/// A function states its own latency, so it is exactly the same each time. It is far from the hybrids' delay of 300 ms.
fn random_player(seed: u64) -> Function {
    Arc::new(move |ask| {
        let mut rng = Rng::new(seed).branch(case_in(&serde_json::from_str(ask).unwrap()) as u64);
        let latency = Duration::from_micros([0, 0, 400_000][rng.below(3)] + rng.below(3000) as u64);
        // It may state less than it really took, but not more.
        std::thread::sleep(latency + Duration::from_millis(80));
        let (choice, chance) = (rng.below(3), rng.between(0.5, 1.0));
        let chances = json!({TEAMS[choice]: chance, TEAMS[(choice + 1) % 3]: 1.0 - chance});
        let answer = json!({"team": {"choice": TEAMS[choice], "probabilities": chances}});
        (
            Ok(if rng.unit() < 0.25 {
                "{}".to_owned()
            } else {
                answer.to_string()
            }),
            latency,
        )
    })
}

#[test]
fn play_and_stored_answers_give_the_same_answer_time_and_cost() {
    for (seed, deadline) in (0..).zip(["1500us", "3ms", "350ms", "402ms", "703ms", "2s"]) {
        let desk = Desk::new();
        write_cases(&desk, CASES);
        let mut request = RunRequest::from_name_or_file(desk.path("t.csv").to_str().unwrap()).unwrap();
        let players = [
            "f=python,local=off,concurrency=200",
            "s=python,local=off,concurrency=200",
            "race:f+s",
        ];
        let cascades = ["below=0", "below=0.5", "below=0,after=300ms", "below=0.7,after=300ms"];
        for player in players
            .map(String::from)
            .into_iter()
            .chain(cascades.map(|rule| format!("cascade:f+s,{rule}")))
        {
            request.set("players", &player).unwrap();
        }
        request
            .set_all(&[("label", "team".to_owned()), ("deadline", deadline.to_owned())])
            .unwrap();
        let mut resources = request.load_resources().unwrap();
        resources.functions = [
            ("f".into(), random_player(seed)),
            ("s".into(), random_player(seed + 100)),
        ]
        .into();
        let run = RunPlan::new(&request, &Games, &resources)
            .unwrap()
            .create(&desk.path("r.db"))
            .unwrap();
        assert_eq!(run.play(&Halt::default(), drop).unwrap(), None);

        let run = RunFile::open(&desk.path("r.db")).unwrap();
        let mut calls = HashMap::<u64, f32>::new();
        run.calls
            .each_call(|call| *calls.entry(call.key.match_id).or_default() += 1.0)
            .unwrap();
        let mut answers = Vec::new();
        run.each_match_of(run.setup.seed_range(), |record| {
            let answer = record.seats[0].stored_answer(&Goal::default(), &[0]).unwrap();
            answers.push(StoredAnswer {
                cost_usd: calls.get(&record.id).copied().unwrap_or(0.0),
                ..answer
            });
        })
        .unwrap();
        let (entrants, deadline) = (&run.setup.entrants, run.setup.clock.deadline);
        assert_eq!(answers.len(), CASES * entrants.len());
        for case in answers.chunks(entrants.len()) {
            for (entrant, played) in entrants.iter().zip(case).filter(|(entrant, _)| entrant.is_hybrid()) {
                let rule = Hybrid::new(&entrant.spec, entrants).unwrap().rule.unwrap();
                let expected = work_out(rule, [&case[0], &case[1]], deadline);
                assert_eq!(
                    (format!("{:?}", played.scored(deadline)), f64::from(played.cost_usd)),
                    (format!("{:?}", expected.scored), expected.cost_usd),
                    "{} under {deadline:?}: {:?}",
                    entrant.name(),
                    &case[..2]
                );
            }
        }
    }
}

/// Plays the pick, and checks that it does what the report worked out.
fn play_the_pick(desk: &Desk, report: &Value) {
    let pick = &report["pick"];
    let again = desk.json(&format!("resume r.db --add h={}", pick["player"].as_str().unwrap()));
    assert_eq!(player(&again, "h")["score_mean"], pick["score_on_all_cases"]);
    assert_near(
        &player(&again, "h")["cost_per_1000_usd"],
        pick["cost_per_1000_usd"].as_f64().unwrap(),
    );
    assert_eq!(
        (&again["pick"]["player"], &again["pick"]["is_hybrid"]),
        (&json!("h"), &json!(true))
    );
}

#[test]
fn a_picked_hedge_scores_what_the_report_worked_out() {
    let desk = Desk::new();
    write_cases(&desk, 80);
    let server = scripted(|asked| {
        let is_stuck = asked.model == "f" && asked.case % 4 == 0;
        std::thread::sleep(Duration::from_millis(if is_stuck { 2500 } else { 0 }));
        Scripted::right_if(asked.model == "f" || asked.case % 4 < 2)
    });
    let [fast, slow] =
        ["f", "s"].map(|name| priced(&server, name).replace("concurrency=16", "concurrency=99,local=off"));
    // The slow half's own mistakes rule a race out, and the longest delay that works is the cheapest.
    let report = desk.json(&format!(
        "run t.csv {fast} {slow} --label team --deadline 2s --out r.db"
    ));
    assert!(
        report["pick"]["player"]
            .as_str()
            .unwrap()
            .starts_with("cascade:f+s,below=0,after="),
        "{}",
        report["pick"]
    );
    assert_eq!(
        (&report["pick"]["score_on_all_cases"], &report["pick"]["late"]),
        (&json!(1.0), &json!(0.0))
    );
    play_the_pick(&desk, &report);
}

#[test]
fn a_hybrids_fast_half_is_not_retried() {
    let desk = Desk::new();
    write_cases(&desk, 12);
    let server = scripted(|asked| match asked.model {
        "f" if asked.case % 2 == 0 && asked.is_first_try => Scripted::Error(503, "busy"),
        model => Scripted::right_if(model == "s"),
    });
    desk.ok(&format!(
        "run t.csv h=cascade:f+s,below=0 {} {} --label team --jobs 1 --out r.db",
        priced(&server, "f"),
        priced(&server, "s")
    ));
    let failed: u64 = desk.query("SELECT count(*) FROM calls WHERE player = 0 AND fault IS NOT NULL");
    let passed_on: u64 = desk.query("SELECT count(*) FROM calls WHERE player = 0 AND called = 2");
    assert!(failed > 0 && passed_on == failed);
    assert_eq!(desk.query::<u64>("SELECT max(attempt) FROM calls WHERE player = 0"), 1);
}

#[test]
fn a_race_of_two_local_models_takes_as_long_as_both() {
    let desk = Desk::new();
    write_cases(&desk, 4);
    let server = scripted(|_| Scripted::Right);
    let [fast, slow] = ["f", "s"].map(|name| server.player(&format!("{name}=openai:{name}")));
    desk.ok(&format!(
        "run t.csv race:f+s {fast} {slow} --label team --deadline 30s --out r.db"
    ));
    let by_calls: u64 = desk.query("SELECT sum(latency_us) FROM calls WHERE player = 0");
    let scored: u64 =
        desk.query("SELECT sum(seats ->> '$[0].latency_us') FROM matches WHERE seats ->> '$[0].player' = 0");
    assert_eq!(scored, by_calls);
}

#[test]
fn a_hybrid_of_an_earlier_release_keeps_its_results_and_gets_no_more() {
    let desk = Desk::new();
    let old = desk.json("run dash a=cpu b=cpu,delay=200ms h=cascade:a+b --seeds 2 --out r.db");
    let forget_rule = "UPDATE run SET setup = json_remove(setup, '$.entrants[2].keeps_fast_answer')";
    desk.db("r.db").execute(forget_rule, []).unwrap();
    let new = desk
        .ok("resume r.db --seeds 3 --json")
        .says("add it under a new name")
        .json();
    assert_eq!(player(&new, "h")["score_total"], player(&old, "h")["score_total"]);
    assert_eq!(
        (&player(&new, "h")["matches"], &player(&new, "a")["matches"]),
        (&json!(2), &json!(3))
    );
    assert_eq!(
        player(&desk.json("resume r.db --add new=cascade:a+b"), "new")["matches"],
        3
    );
    desk.ok("verify r.db");
}
