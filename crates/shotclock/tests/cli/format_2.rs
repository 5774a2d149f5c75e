//! Run files that the second release made.
//!
//! `cases` has a played cascade, rows with identical input, and 503s that were retried. `stopped` has a template, and
//! reached its cap of calls. In `tournament`, `chat` was added later.

use std::fs;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::old_runs::{OldRuns, assert_includes, point_at};
use crate::support::{Desk, player};

const RUNS: OldRuns = OldRuns(2);
const ALL: [&str; 5] = ["cases", "stopped", "simulator", "drill", "tournament"];
/// The parts of a report that a later release may word differently.
const WORDING: [&str; 5] = ["run", "verdict", "findings", "explanations", "columns"];

fn desk_with(name: &str) -> Desk {
    let desk = RUNS.desk_with(name);
    desk.write("counter.py", include_str!("../fixtures/counter.py"));
    desk
}

fn only(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|&key| (key, object[key].clone())).collect()
}

#[test]
fn each_reports_the_same_results_and_is_left_unchanged() {
    for name in ALL {
        let desk = desk_with(name);
        let now = desk.json("report r.db");
        let then = RUNS.report(name);
        let results = only(&then, &["complete", "seeds", "seeds_planned", "matches"]);
        assert_includes(&now, &results, name);
        for old in then["players"].as_array().unwrap() {
            let results = only(old, &["score_mean", "failures", "decided_by", "calls", "input_tokens"]);
            assert_includes(player(&now, old["name"].as_str().unwrap()), &results, name);
        }
        desk.ok("report r.db --match 2");
        desk.ok("report r.db --html r.html");
        desk.ok("verify r.db --trust");
        assert!(
            fs::read(desk.path("r.db")).unwrap() == RUNS.file(&format!("{name}.db")),
            "{name}"
        );
    }
}

#[test]
fn whole_matches_report_every_figure_as_they_did() {
    for name in ["simulator", "tournament"] {
        let mut then = RUNS.report(name);
        // That release called itself 0.1.0, like the one before it.
        then["version"] = json!("0.2.0");
        then.as_object_mut()
            .unwrap()
            .retain(|key, _| !WORDING.contains(&key.as_str()));
        assert_includes(&desk_with(name).json("report r.db"), &then, name);
    }
}

#[test]
fn each_exports_every_decision() {
    for name in ALL {
        let exported = desk_with(name).ok("export r.db").stdout;
        let lines: Vec<Value> = exported
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        for old in RUNS.report(name)["players"].as_array().unwrap() {
            let is_own_move = |line: &&Value| line["player"] == old["name"] && line["channel"] == "move";
            assert_eq!(
                json!(lines.iter().filter(is_own_move).count()),
                old["decisions"],
                "{name}"
            );
        }
    }
}

#[test]
fn each_resumes_and_buys_no_stored_reply_again() {
    for (name, more, seeds) in [
        ("cases", "--limit 20", 20),
        ("stopped", "--max-calls 99", 16),
        ("simulator", "--seeds 3", 3),
        ("drill", "--seeds 5", 5),
        ("tournament", "--seeds 2", 2),
    ] {
        let desk = desk_with(name);
        let mock = Mock::start(Config::default());
        point_at(&desk, &mock);
        let stored: usize = desk.query("SELECT count(*) FROM calls");

        let report = desk.json(&format!("resume r.db --trust {more}"));
        assert_includes(&report, &json!({"complete": true, "seeds": seeds}), name);
        let matches = report["matches"].as_array().unwrap();
        assert!(
            matches.starts_with(RUNS.report(name)["matches"].as_array().unwrap()),
            "{name}"
        );
        desk.ok("verify r.db --trust");

        let calls: usize = desk.query("SELECT count(*) FROM calls");
        let bought_again: usize = desk.query(&format!(
            "SELECT count(*) FROM calls new JOIN calls old USING (match, seat, channel, ask, part, called)
             WHERE new.id > {stored} AND old.id <= {stored} AND match > 0"
        ));
        assert!(calls > stored, "{name}");
        assert_eq!((mock.log().len(), bought_again), (calls - stored, 0), "{name}");
    }
}

#[test]
fn the_stopped_run_goes_on_with_its_own_template() {
    let desk = desk_with("stopped");
    let mock = Mock::start(Config::default());
    point_at(&desk, &mock);
    desk.ok("resume r.db --trust --max-calls 99");
    let worded: u64 = desk.query("SELECT count(*) FROM calls WHERE match > 0 AND request LIKE '%A customer wrote%'");
    assert_eq!(worded, 16);
    desk.ok("export r.db --format chat --player chat")
        .prints("A customer wrote");
}
