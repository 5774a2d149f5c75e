//! The pick, where providers fail, prices are unknown, labels are rare or the machine is busy.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_core::Rng;
use shotclock_mock::Config;

use crate::relay::Relay;
use crate::scripted::Scripted::{self, Answer, Error, Right};
use crate::scripted::{Asked, assert_near, priced, scripted, unpriced, write_cases};
use crate::support::{Desk, player, verdict};

const RUN: &str = "run t.csv --label team --out r.db";
/// An answer that is sent at once meets this deadline on any machine, and one that waits for `PAST_DEADLINE` cannot.
const DEADLINE: &str = "--deadline 2s";
const PAST_DEADLINE: Duration = Duration::from_millis(2100);

/// `flaky` is always right, but first fails slowly on 15% of cases. `steady` is right on 90%.
fn flaky_and_steady(
    Asked {
        model,
        case,
        is_first_try,
    }: Asked,
) -> Scripted {
    if model == "flaky" && case < 9 && is_first_try {
        sleep(PAST_DEADLINE);
        return Error([503, 500, 0][case % 3], "overloaded");
    }
    Scripted::right_if(model == "flaky" || case % 10 > 0)
}

/// Makes a run look as release 0.2.0 would have left it, but for the times in its matches.
fn forget_copies(desk: &Desk) {
    let forget = "UPDATE run SET setup = json_remove(setup, '$.cases.copies')";
    desk.db("r.db").execute(forget, []).unwrap();
}

#[test]
fn a_failed_attempt_is_part_of_a_cases_time() {
    let desk = Desk::new();
    let server = scripted(flaky_and_steady);
    write_cases(&desk, 60);
    let models = format!("{} {}", priced(&server, "flaky"), priced(&server, "steady"));
    let report = desk.json(&format!("{RUN} {models} {DEADLINE}"));
    assert_eq!(player(&report, "flaky")["score_mean"], 0.85);
    assert_eq!(report["pick"]["player"], "steady");
    assert_eq!(desk.json("report r.db --deadline 1m")["pick"]["player"], "flaky");
    desk.ok("verify r.db");

    let calls = server.mock.log().len();
    let unfinish = "DELETE FROM matches; DELETE FROM replays; DELETE FROM readings; DELETE FROM seeds";
    desk.db("r.db").execute_batch(unfinish).unwrap();
    assert_eq!(desk.json("resume r.db")["players"], report["players"]);
    assert_eq!(server.mock.log().len(), calls);

    let as_an_earlier_release_timed_them = "
        UPDATE matches SET seats = json_set(seats, '$[0].latency_us', 1000)
        WHERE seats ->> '$[0].player' = 0";
    desk.db("r.db").execute(as_an_earlier_release_timed_them, []).unwrap();
    assert_eq!(desk.json("report r.db")["pick"]["player"], "flaky");
    forget_copies(&desk);
    assert_eq!(player(&desk.json("report r.db"), "flaky")["score_mean"], 0.85);
}

#[test]
fn throttling_that_our_own_calls_cause_and_mistakes_in_the_setup_take_no_time() {
    let late_answers = |concurrency: usize| {
        let desk = Desk::new();
        let calls = AtomicUsize::new(0);
        let server = scripted(move |_| {
            let (wait, reply) = match calls.fetch_add(1, SeqCst) {
                20 => (PAST_DEADLINE, Error(429, "slow down")),
                30 => (PAST_DEADLINE, Error(401, "no such key")),
                _ => (Duration::from_millis(20), Right),
            };
            sleep(wait);
            reply
        });
        write_cases(&desk, 40);
        let model = format!("{},concurrency={concurrency}", server.player("m=openai:m"));
        desk.run(&format!("{RUN} {model} {DEADLINE}"))
            .exits(1)
            .says("no such key");
        let was_alone: bool = desk.query("SELECT in_flight = 1 FROM calls WHERE delivery = '429'");
        (was_alone, player(&desk.json("resume r.db"), "m")["failures"].clone())
    };
    assert_eq!(late_answers(8), (false, json!({})));
    assert_eq!(late_answers(1), (true, json!({"late": 1})));
}

#[test]
fn an_attempt_with_no_bill_is_priced_as_a_usual_call() {
    let desk = Desk::new();
    let server = scripted(
        |Asked {
             model,
             case,
             is_first_try,
         }| match (model, case, is_first_try) {
            ("good", 0 | 1, true) => Error(0, ""),
            _ => Scripted::right_if(model == "good" || case % 4 > 0),
        },
    );
    write_cases(&desk, 100);
    desk.ok(&format!(
        "{RUN} {} {}",
        priced(&server, "good"),
        priced(&server, "poor")
    ));
    let report = desk.json("report r.db --max-cost-per-1000 0.12");
    assert_eq!(report["pick"]["player"], "good");
    assert_near(&report["pick"]["cost_per_1000_usd"], 0.11 * 1.02);
    assert_near(&player(&report, "good")["cost_per_1000_usd"], 0.11 * 1.02);
    let cost = |line: &str| {
        serde_json::from_str::<Value>(line).unwrap()["cost_usd"]
            .as_f64()
            .unwrap()
    };
    let exported: f64 = desk.ok("export r.db --player good").stdout.lines().map(cost).sum();
    assert_near(&json!(exported), 0.011 * 1.02);
}

#[test]
fn the_cached_share_of_the_input_is_reported() {
    let desk = Desk::new();
    write_cases(&desk, 9);
    let relay = Relay::start(Config::default(), |_, reply| {
        reply["usage"] =
            json!({"prompt_tokens": 200, "completion_tokens": 9, "prompt_tokens_details": {"cached_tokens": 150}});
    });
    let report = desk.json(&format!(
        "run t.csv --label team m={} --out r.db",
        relay.player("openai:gpt-6-luna")
    ));
    let tokens = |key: &str| player(&report, "m")[key].as_u64().unwrap();
    assert_eq!(tokens("cached_tokens") * 4, tokens("input_tokens") * 3);
    desk.ok("report r.db --full").prints("Cached").prints("75.0%");
}

#[test]
fn an_unknown_price_is_null_and_a_free_half_costs_nothing() {
    let desk = Desk::new();
    let server = scripted(|asked| Scripted::right_if(asked.model == "gateway" || asked.case % 4 > 0));
    write_cases(&desk, 60);
    let free = server.player("free=llamacpp:free");
    let report = desk.json(&format!(
        "{RUN} {} {free} {} {DEADLINE}",
        unpriced(&server, "gateway"),
        priced(&server, "paid")
    ));
    assert_eq!(report["pick"]["player"], "gateway");
    assert_eq!(report["pick"].get("cost_per_1000_usd"), Some(&Value::Null));
    assert_eq!(player(&report, "gateway").get("cost_per_1000_usd"), Some(&Value::Null));
    assert_eq!(player(&report, "free")["cost_per_1000_usd"], 0.0);
    let under_ceiling = desk.json("report r.db --max-cost-per-1000 100")["pick"].take();
    assert_eq!(
        [&under_ceiling["player"], &under_ceiling["over_ceiling"][0]],
        ["free", "gateway"]
    );

    let add = "resume r.db --add both=race:free+paid";
    desk.ok(&format!("{add} --dry-run")).prints("The cap of $5.00");
    assert!(desk.json(&format!("{add} --dry-run"))["cost_usd"].as_f64() > Some(0.0));
    assert_near(&player(&desk.json(add), "both")["cost_per_1000_usd"], 0.11);
}

#[test]
fn there_is_no_pick_unless_a_model_beats_the_commonest_label() {
    let desk = Desk::new();
    let label = |case: usize| if case < 10 { "fraud" } else { "fine" };
    let rows: String = (0..500).map(|case| format!("case {case},{}\n", label(case))).collect();
    desk.write("t.csv", format!("text,team\n{rows}"));
    let server = scripted(|Asked { model, case, .. }| match (model, case) {
        ("timid", 0) | ("keen", 1..35) => Answer("fraud"),
        _ => Answer("fine"),
    });
    let report = desk.json(&format!(
        "{RUN} {} {}",
        priced(&server, "timid"),
        priced(&server, "keen")
    ));
    assert_eq!(report.get("pick"), Some(&Value::Null));
    let verdict = verdict(&report);
    assert!(
        verdict.starts_with("There is no pick") && verdict.contains("right on 98.0% of cases"),
        "{verdict}"
    );
    assert!(
        verdict.contains("timid finds 10.0% (with 0 false alarms) and keen finds 90.0% (with 25 false alarms)"),
        "{verdict}"
    );
    assert!(!verdict.contains("ahead") && !verdict.contains("worse"), "{verdict}");
}

#[test]
fn a_timeout_under_the_deadline_is_named_before_and_after_paying() {
    let desk = Desk::new();
    let server = scripted(|asked| {
        sleep(Duration::from_secs(if asked.case < 6 { 3 } else { 0 }));
        Right
    });
    write_cases(&desk, 60);
    let ran = desk.ok(&format!("{RUN} {},timeout=2s --deadline 10s", priced(&server, "m")));
    ran.says("The `timeout` of m is under the deadline")
        .prints("A `timeout` cut off 10.0% of the answers of m");
    assert!(!verdict(&desk.json("report r.db --deadline 2s")).contains("`timeout`"));
    let patient = desk.json(&format!(
        "run t.csv {} --label team --deadline 2m --dry-run",
        priced(&server, "m")
    ));
    assert_eq!(patient["cautions"], json!([]));
}

#[test]
fn one_players_concurrency_does_not_stop_another_on_its_server_from_taking_turns() {
    let desk = Desk::new();
    let in_flight = AtomicUsize::new(0);
    let most = Arc::new([0, 0].map(AtomicUsize::new));
    let seen = most.clone();
    let server = scripted(move |asked| {
        let own_most = &seen[usize::from(asked.model == "many")];
        own_most.fetch_max(in_flight.fetch_add(1, SeqCst) + 1, SeqCst);
        sleep(Duration::from_millis(20));
        own_most.fetch_max(in_flight.fetch_sub(1, SeqCst), SeqCst);
        Right
    });
    write_cases(&desk, 40);
    let many = format!("{},concurrency=8", server.player("many=llamacpp:many"));
    desk.ok(&format!("{RUN} {} {many}", server.player("one=llamacpp:one")));
    assert_eq!(most[0].load(SeqCst), 1);
    assert!((2..=8).contains(&most[1].load(SeqCst)));
}

#[test]
fn answers_that_a_busy_machine_may_have_made_late_are_pointed_out() {
    let desk = Desk::new();
    let server = scripted(|_| Right);
    write_cases(&desk, 50);
    desk.ok(&format!("{RUN} {}", priced(&server, "m")));
    assert_eq!(desk.query::<u64>("SELECT count(lag_us) FROM replies"), 51);
    let verdict_at_lag = |lag_us: u32| {
        let retime = format!(
            "UPDATE replies SET lag_us = {lag_us};
             UPDATE matches SET seats = json_set(seats, '$[0].latency_us', iif(seed <= 5, 305000, 200000))"
        );
        desk.db("r.db").execute_batch(&retime).unwrap();
        verdict(&desk.json("report r.db --deadline 300ms"))
    };
    assert!(verdict_at_lag(3000).contains("About 10.0% of the answers may be late for that reason alone"));
    assert!(!verdict_at_lag(100).contains("busy"));
}

fn listed(argument: &Value) -> Vec<&str> {
    match argument {
        Value::String(name) => vec![name],
        Value::Object(_) => argument["arguments"]
            .as_object()
            .unwrap()
            .values()
            .flat_map(listed)
            .collect(),
        _ => Vec::new(),
    }
}

/// Gathers every claim that one player is, or is not shown to be, ahead of another, and every interval.
fn assert_consistent(report: &Value) {
    let context = verdict(report);
    let all = |key: &str| report[key].as_array().unwrap().iter();
    let is_decided = |leader: &str, trailer: &str| {
        all("comparisons").any(|pair| pair["decided"] == true && pair["leader"] == leader && pair["trailer"] == trailer)
    };
    for finding in all("findings") {
        let names = |key: &str| listed(&finding["arguments"][key]);
        let pick = || vec![report["pick"]["player"].as_str().unwrap()];
        let (leaders, trailers, is_ahead) = match finding["id"].as_str().unwrap() {
            "verdict-ahead" => (names("leader"), names("others"), true),
            "verdict-worse-than-control" => (names("control"), names("player"), true),
            "verdict-unproven-against-control" | "verdict-no-better-than-control" => {
                (names("player"), names("control"), false)
            }
            "pick-unproven" | "pick-no-better" => (names("player"), names("control"), false),
            "verdict-level" | "verdict-needs-seeds" | "verdict-needs-paid-seeds" => {
                (names("leader"), names("trailer"), false)
            }
            "pick-level" => (pick(), names("players"), false),
            "pick-cheaper" => (pick(), names("player"), false),
            "pick-use" if report["pick"]["is_hybrid"] == false => (pick(), vec!["commonest", "random"], true),
            _ => continue,
        };
        for (leader, trailer) in leaders
            .iter()
            .flat_map(|leader| trailers.iter().map(move |trailer| (leader, trailer)))
        {
            assert_eq!(
                is_decided(leader, trailer),
                is_ahead,
                "{leader} and {trailer}: {context}"
            );
            assert!(!is_decided(trailer, leader), "{leader} and {trailer}: {context}");
        }
    }
    let models = || all("players").filter(|player| player["role"] == "model");
    let name = |player: &Value| player["name"].as_str().unwrap().to_owned();
    let pick = &report["pick"];
    if pick.is_null() {
        assert!(
            models().all(|model| !is_decided(&name(model), "commonest")),
            "{context}"
        );
        return;
    }
    assert!(
        models().all(|model| !is_decided(&name(model), pick["player"].as_str().unwrap())),
        "{context}"
    );
    for candidate in pick["candidates"].as_array().unwrap() {
        assert!(candidate["player"] != pick["player"] || candidate["score"] == pick["score"]);
        for model in models().filter(|model| model["name"] == candidate["player"]) {
            assert_eq!(model["rating"], candidate["score"]);
            assert_eq!(model["cost_per_1000_usd"], candidate["cost_per_1000_usd"]);
            assert!(all("contenders").any(|it| it["name"] == model["name"] && it["rating"] == model["rating"]));
        }
    }
}

#[test]
fn no_two_statements_of_one_report_disagree() {
    // A model's name gives its skill, and the trial that it is in.
    let server = scripted(|Asked { model, case, .. }| {
        let skill: f64 = model[1..3].parse().unwrap();
        Scripted::right_if(Rng::stream(case as u64, model).unit() * 100.0 < skill)
    });
    let mut rng = Rng::new(1);
    let mut picks = 0;
    for trial in 0..60 {
        let desk = Desk::new();
        write_cases(&desk, 15 + rng.below(60));
        let model = |place: usize| {
            let name = format!("m{}-{trial}-{place}", 30 + rng.below(65));
            format!("{},price_in={},price_out=1", unpriced(&server, &name), 1 + rng.below(3))
        };
        let models: Vec<String> = (0..2 + trial % 3).map(model).collect();
        let stopping = if trial % 4 == 0 { "--until-decided" } else { "" };
        let report = desk.json(&format!("{RUN} {} {stopping}", models.join(" ")));
        picks += usize::from(!report["pick"].is_null());
        assert_consistent(&report);
    }
    assert!((30..60).contains(&picks), "{picks} of the runs have a pick");
}
