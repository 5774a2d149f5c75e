//! Runs that one player or one case could block, and what going on with a run is said to cost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::scripted::Scripted::{self, Error, Right};
use crate::scripted::{Asked, assert_near, priced, scripted, unpriced, write_cases};
use crate::support::{Desk, names, player, verdict};

const RUN: &str = "run t.csv --label team --out r.db";

fn stored_calls(desk: &Desk) -> usize {
    desk.query("SELECT count(*) FROM calls")
}

#[test]
fn a_newcomer_is_stored_only_once_it_has_answered() {
    let desk = Desk::new();
    let server = scripted(|asked| {
        if asked.model == "typo" {
            Error(404, "no such model")
        } else {
            Right
        }
    });
    write_cases(&desk, 20);
    let before = desk.json(&format!("{RUN} {}", priced(&server, "old")));
    let typo = priced(&server, "typo").replacen("typo=", "new=", 1);
    let ran = desk.run(&format!(
        "resume r.db --add {} --add {typo} --json",
        priced(&server, "other")
    ));
    let after = ran.exits(1).says("no such model").says("no player was added").json();
    assert_eq!(
        (&after["players"], &after["complete"]),
        (&before["players"], &json!(true))
    );
    assert_eq!(after["dropped"]["calls"], server.mock.log().len() - 21);
    desk.ok("resume r.db").says("already complete");

    let report = desk.json(&format!(
        "resume r.db --add {},price_in=2,price_out=2",
        unpriced(&server, "new")
    ));
    assert_eq!(player(&report, "new")["calls"], 21);
    assert_near(&player(&report, "new")["cost_per_1000_usd"], 0.22);
    assert_eq!(
        (&report["dropped"], stored_calls(&desk)),
        (&after["dropped"], server.mock.log().len())
    );
    desk.ok("verify r.db");
}

#[test]
fn a_player_that_dies_can_be_dropped_and_its_calls_still_count() {
    let desk = Desk::new();
    let calls = AtomicUsize::new(0);
    let server = scripted(
        move |asked| match asked.model == "dying" && calls.fetch_add(1, SeqCst) > 30 {
            true => Error(404, "retired"),
            false => Scripted::right_if(asked.case % 5 > 0),
        },
    );
    write_cases(&desk, 90);
    let [first, dying, last] = ["first", "dying", "last"].map(|name| priced(&server, name));
    desk.run(&format!(
        "{RUN} {first} {dying} {last} both=race:dying+last --deadline 1m"
    ))
    .exits(1)
    .says("--drop dying");
    desk.refuses("resume r.db --drop dyng", "did you mean `dying`");
    desk.refuses("resume r.db --drop dying", "`both` would lose a half");
    desk.refuses("resume r.db --drop commonest", "cannot be dropped");

    let report = desk.json("resume r.db --drop dying --drop both");
    assert_eq!((names(&report).len(), &report["complete"]), (4, &json!(true)));
    assert_eq!(
        [&player(&report, "first")["calls"], &player(&report, "last")["calls"]],
        [91, 91]
    );
    assert_eq!(player(&report, "last")["score_mean"], 0.8);
    assert_eq!(report["dropped"]["calls"], server.mock.log().len() - 182);
    assert_eq!(stored_calls(&desk), server.mock.log().len());
    desk.ok("verify r.db");
    desk.refuses("resume r.db --drop last", "the run is complete");
    let spent = desk.json("resume r.db --add silent --dry-run")["spent_usd"].take();
    assert_near(
        &spent,
        182.0 * 0.000_11 + report["dropped"]["cost_usd"].as_f64().unwrap(),
    );
}

#[test]
fn dropping_a_player_leaves_the_matches_of_a_run_that_never_had_it() {
    let lines = |report: &Value| {
        let matches = report["matches"].as_array().unwrap().iter();
        let mut lines = Vec::from_iter(matches.map(|it| json!([it["seed"], it["seats"], it["hash"]]).to_string()));
        lines.sort();
        lines
    };
    for start in ["run hockey", "sweep hockey --delays 0ms,300ms", "drill dash"] {
        let desk = Desk::new();
        let mock = Mock::start(Config::default());
        let [a, b] = ["a=openai:m", "b=jev:jev-latest"].map(|model| mock.player(model));
        desk.ok(&format!("{start} {a} c=random,delay=1ms --seeds 2 --out r.db"));
        desk.ok(&format!("resume r.db --add {b} --add d=silent"));
        desk.run("resume r.db --seeds 3 --max-calls 1").exits(1);
        let report = desk.json("resume r.db --drop a --max-calls 100000");
        assert_eq!(stored_calls(&desk), mock.log().len(), "{start}");
        assert_eq!(
            lines(&report),
            lines(&desk.json(&format!("{start} c=random,delay=1ms {b} d=silent --seeds 3"))),
            "{start}"
        );
        desk.ok("verify r.db");
    }
}

#[test]
fn a_case_that_the_server_rejects_is_that_cases_failure() {
    // Each of the three in turn is the case of the warm-up, or its spare.
    for (count, rejected) in [(60, 7), (3, 0), (3, 1), (3, 2)] {
        let desk = Desk::new();
        let server = scripted(move |asked| {
            if asked.case == rejected {
                Error(400, "Nein.")
            } else {
                Right
            }
        });
        write_cases(&desk, count);
        let report = desk.json(&format!("{RUN} {}", priced(&server, "m")));
        assert_eq!(player(&report, "m")["failures"], json!({"refused": 1}));
        assert_eq!(player(&report, "m")["score_total"], count as f64 - 1.0);
        let verdict = verdict(&report);
        assert!(
            verdict.contains(&format!("line {} (", rejected + 2)) && verdict.contains("Nein."),
            "{verdict}"
        );
        desk.ok("verify r.db");
    }
}

#[test]
fn a_server_that_starts_to_reject_everything_stops_the_run_and_fails_no_case() {
    let desk = Desk::new();
    let is_mended = Arc::new(AtomicBool::new(false));
    let mended = is_mended.clone();
    let calls = AtomicUsize::new(0);
    let server = scripted(move |_| match calls.fetch_add(1, SeqCst) < 20 || mended.load(SeqCst) {
        true => Right,
        false => Error(400, "You have reached your own limit."),
    });
    write_cases(&desk, 60);
    desk.run(&format!("{RUN} {}", priced(&server, "m")))
        .exits(1)
        .says("your own limit");
    is_mended.store(true, SeqCst);
    assert_eq!(player(&desk.json("resume r.db"), "m")["score_mean"], 1.0);
}

#[test]
fn many_rejections_in_a_row_stop_the_run() {
    let desk = Desk::new();
    let answered = std::sync::OnceLock::new();
    let server = scripted(move |Asked { case, .. }| match *answered.get_or_init(|| case) == case {
        true => Right,
        false => Error(400, "too long"),
    });
    write_cases(&desk, 300);
    let ran = desk.run(&format!("{RUN} {}", server.player("m=llamacpp:m")));
    ran.exits(1).says("20 requests in a row").says("too long");
    assert!(server.mock.log().len() < 100);
}

#[test]
fn only_some_kinds_of_local_server_are_taken_to_be_free() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    write_cases(&desk, 2500);
    let estimate =
        |player: &str, flags: &str| format!("run t.csv --label team {} {flags} --dry-run", mock.player(player));
    desk.refuses(&estimate("openai:m", "--max-cost 1"), "--max-cost cannot hold it");
    desk.ok(&estimate("openai:m", "--max-cost 1 --max-calls 9"));
    desk.ok(&estimate("openai:m,price_in=0,price_out=0", "--max-cost 1"));
    let caps = |player: &str, flags: &str| {
        let estimate = desk.json(&estimate(player, flags));
        json!([estimate["cost_usd"], estimate["max_calls"]])
    };
    assert_eq!(caps("openai:m", ""), json!([null, null]));
    assert_eq!(caps("openai:m,key_env=GATEWAY_KEY", ""), json!([null, 2000]));
    assert_eq!(caps("openai:m,header_env.x-key=GATEWAY_KEY", ""), json!([null, 2000]));
    for kind in ["ollama", "lmstudio", "vllm", "llamacpp"] {
        assert_eq!(caps(&format!("{kind}:m"), "--max-cost 1"), json!([0.0, null]));
    }
}

#[test]
fn the_estimate_for_more_cases_counts_what_was_spent_and_agrees_with_the_verdict() {
    let desk = Desk::new();
    let server = scripted(|asked| {
        Scripted::right_if(asked.case % if asked.model == "a" { 7 } else { 3 } > 0 || asked.case % 4 == 0)
    });
    write_cases(&desk, 3000);
    let report = desk.json(&format!(
        "{RUN} {} {} --limit 40",
        priced(&server, "a"),
        priced(&server, "b")
    ));
    let findings = report["findings"].as_array().unwrap();
    let forecast = &findings
        .iter()
        .find(|it| it["id"] == "verdict-needs-paid-seeds")
        .unwrap()["arguments"];
    let more = forecast["more"]["arguments"]["count"].as_u64().unwrap();
    let longer = format!("resume r.db --limit {} --dry-run", 40 + more);
    desk.ok(&longer).prints(&format!(
        "about {} calls, {},",
        shotclock_wording::whole(2 * more),
        forecast["price"].as_str().unwrap()
    ));
    let spent = 82.0 * 0.000_11;
    assert_eq!(
        desk.json(&format!("{longer} --max-cost {}", spent * 0.9))["affordable_seeds"],
        0
    );
    assert_eq!(
        desk.json(&format!("{longer} --max-cost {}", spent + 0.002_3))["affordable_seeds"],
        10
    );
}

#[test]
fn an_addition_that_the_cap_refuses_leaves_an_old_file_as_it_was() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let stored = include_bytes!("../fixtures/format-1/dash.db");
    desk.write("r.db", stored);
    let add = format!(
        "resume r.db --add {},price_in=1,price_out=1",
        mock.player("new=openai:m")
    );
    desk.run(&format!("{add} --max-cost 0"))
        .exits(1)
        .says("no player was added");
    assert!(std::fs::read(desk.path("r.db")).unwrap() == stored);
}

#[test]
fn paying_twice_is_announced_beforehand() {
    let desk = Desk::new();
    let model = Mock::start(Config::default()).player("openai:gpt-6-luna");
    desk.ok(&format!("run dash {model} --clock live --dry-run"))
        .prints("paid for again");
    assert!(!desk.ok(&format!("run dash {model} --dry-run")).stdout.contains("again"));
}

#[test]
fn the_calls_of_a_second_copy_of_a_shard_count_in_the_spend() {
    let desk = Desk::new();
    let server = scripted(|_| Right);
    write_cases(&desk, 20);
    for (shard, file) in [(1, "1.db"), (2, "2.db"), (2, "again.db")] {
        desk.ok(&format!(
            "run t.csv --label team {} --shard {shard}/2 --out {file}",
            priced(&server, "m")
        ));
    }
    std::fs::copy(desk.path("1.db"), desk.path("backup.db")).unwrap();
    let report = desk.json("merge 1.db 2.db again.db backup.db --out r.db");
    let model = player(&report, "m");
    assert_eq!([&model["calls"], &model["matches"]], [33, 20]);
    assert_near(&model["cost_usd"], 33.0 * 0.000_11);
    assert_near(&model["cost_per_1000_usd"], 0.11);
    desk.ok("verify r.db");
}
