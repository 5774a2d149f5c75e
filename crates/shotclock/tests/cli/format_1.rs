//! Run files that the first release made.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;
use shotclock_mock::{Config, Mock};

use crate::old_runs::{OLD_URL, OldRuns, assert_includes, point_at};
use crate::support::{Desk, player};

const RUNS: OldRuns = OldRuns(1);
const FINISHED: [&str; 5] = ["hockey", "tetris", "dash", "drill", "sweep"];

#[test]
fn each_reports_the_same_standings_and_is_left_unchanged() {
    for name in FINISHED.into_iter().chain(["stopped"]) {
        let desk = RUNS.desk_with(name);
        let mut then = RUNS.report(name);
        then.as_object_mut()
            .unwrap()
            .retain(|key, _| key != "run" && key != "verdict");
        assert_includes(&desk.json("report r.db"), &then, name);
        assert!(name == "stopped" || fs::read(desk.path("r.db")).unwrap() == RUNS.file(&format!("{name}.db")));
    }
}

#[test]
fn their_matches_verify_and_play() {
    for name in FINISHED {
        let desk = RUNS.desk_with(name);
        let matches = RUNS.report(name)["matches"].as_array().unwrap().len();
        desk.ok("report r.db --match 2");
        desk.ok("report r.db --html r.html")
            .says(&format!("with {matches} replays"));
        if name != "drill" {
            desk.ok("verify r.db").prints(&format!("Verified {matches} matches"));
            desk.ok("video r.db 2 --height 360 --out last.png");
        }
    }
}

/// A report's matches without their delay, which format 1's reports did not give.
fn matches_as_released(report: &Value) -> Vec<Value> {
    let mut matches = report["matches"].as_array().unwrap().clone();
    for line in &mut matches {
        line.as_object_mut().unwrap().remove("delay_ms");
    }
    matches
}

#[test]
fn each_can_be_lengthened_and_merged() {
    let mock = Mock::start(Config::default());
    for name in FINISHED {
        let desk = RUNS.desk_with(name);
        point_at(&desk, &mock);
        let then = RUNS.report(name);
        assert_eq!(
            matches_as_released(&desk.json("merge r.db --out copy.db")),
            matches_as_released(&then)
        );
        if name == "drill" {
            continue;
        }
        let longer = desk.json(&format!("resume r.db --seeds {}", then["seeds"].as_u64().unwrap() + 1));
        assert!(matches_as_released(&longer).starts_with(then["matches"].as_array().unwrap()));
        assert_eq!(desk.query::<i32>("PRAGMA user_version"), 3);
        desk.ok("verify r.db");
    }
}

#[test]
fn a_player_added_to_a_tournament_keeps_its_ids_and_buys_nothing_again() {
    for name in ["hockey", "tetris", "dash", "sweep"] {
        let desk = RUNS.desk_with(name);
        let mock = Mock::start(Config::default());
        point_at(&desk, &mock);
        let then = RUNS.report(name);
        let stored_calls: usize = desk.query("SELECT count(*) FROM calls");
        let report = desk.json("resume r.db --add late=random,delay=1ms --trust");
        let matches = matches_as_released(&report);
        assert!(
            then["matches"]
                .as_array()
                .unwrap()
                .iter()
                .all(|old| matches.contains(old)),
            "{name}"
        );
        assert_eq!(player(&report, "late")["matches"], report["players"][0]["matches"]);

        let calls: usize = desk.query("SELECT count(*) FROM calls");
        let repeats = format!("SELECT count(*) FROM calls WHERE attempt > 1 AND id > {stored_calls}");
        assert_eq!(
            (mock.log().len(), desk.query::<u64>(&repeats)),
            (calls - stored_calls, 0),
            "{name}"
        );
        desk.ok("verify r.db");
        desk.ok("export r.db").prints(r#""player":"late""#);
    }
    assert_eq!(
        RUNS.desk_with("drill").ok("export r.db").stdout.lines().count() as u64,
        RUNS.report("drill")["matches"].as_array().unwrap().len() as u64
    );
}

#[test]
fn the_stopped_run_asks_for_its_prices_and_buys_no_reply_again() {
    let desk = RUNS.desk_with("stopped");
    let mock = Mock::start(Config::default());
    point_at(&desk, &mock);
    // As if this release sent other settings with the same words.
    let other_settings = "UPDATE requests SET request = json_set(request, '$.max_completion_tokens', 77)";
    desk.db("r.db").execute_batch(other_settings).unwrap();
    let stored: u64 = desk.query("SELECT count(*) FROM replies");

    desk.refuses("resume r.db", "--prices");
    desk.write("prices.toml", "[openai]\ngpt-6-luna = { input = 10, output = 50 }");
    let report = desk.json("resume r.db --prices prices.toml");
    let asks: u64 = desk.query("SELECT count(*) FROM (SELECT DISTINCT match, seat, channel, ask, part FROM calls)");
    assert_eq!(mock.log().len() as u64, asks - stored);
    assert_eq!(report["complete"], true);
    assert_eq!(player(&report, "chat")["failures"], serde_json::json!({}));
    desk.ok("verify r.db");
    let at_other_prices =
        "SELECT count(*) FROM replies WHERE abs(cost_usd - (input_tokens * 10 + output_tokens * 50) / 1e6) > 1e-9";
    assert_eq!(desk.query::<u64>(at_other_prices), 0);
}

#[test]
fn the_write_journal_gives_its_bots_back_without_a_call() {
    const JOURNAL: &str = ".write-272f465d.db";
    let desk = Desk::new();
    fs::create_dir(desk.path("bots")).unwrap();
    desk.write(&format!("bots/{JOURNAL}"), RUNS.file(JOURNAL));
    // The journal is found by the player as it was written. With no call allowed, nothing can be sent to that address.
    let written = desk.json(&format!(
        "write writer=openai:gpt-6-luna,url={OLD_URL}/v1 --samples 2 --max-calls 0 --out bots"
    ));
    let bots = written["bots"].as_array().unwrap();
    let files: HashSet<_> = bots
        .iter()
        .filter(|bot| bot["problem"].is_null())
        .map(|bot| bot["file"].as_str())
        .collect();
    assert_eq!(files.len(), 2);
}

#[test]
fn the_drill_is_never_mixed_with_new_positions() {
    let desk = RUNS.desk_with("drill");
    for command in [
        "verify r.db",
        "resume r.db",
        "resume r.db --seeds 99",
        "resume r.db --add late=random",
    ] {
        desk.run(command)
            .exits(1)
            .says("method version 1, and this build has version 2");
    }
    assert_eq!(fs::read(desk.path("r.db")).unwrap(), RUNS.file("drill.db"));
}

#[test]
fn the_drill_refuses_another_deadline_and_names_no_pick() {
    let desk = RUNS.desk_with("drill");
    desk.refuses("report r.db --deadline 123ms", "run the drill again");
    assert!(desk.json("report r.db")["pick"].is_null());
}
