//! `resume --add`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, names, player, verdict};

const TICKETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tickets.csv");

/// Each match without its id, in a form that no order of the players changes.
fn matches(report: &Value) -> Vec<String> {
    let without_id = |it: &Value| json!([it["seed"], it["seats"], it["scores"], it["hash"]]).to_string();
    let mut matches: Vec<String> = report["matches"].as_array().unwrap().iter().map(without_id).collect();
    matches.sort();
    matches
}

fn by_id(report: &Value) -> BTreeMap<u64, Value> {
    report["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["id"].as_u64().unwrap(), it.clone()))
        .collect()
}

fn bodies(mock: &Mock) -> Vec<String> {
    let mut bodies: Vec<String> = mock.log().into_iter().map(|received| received.body).collect();
    bodies.sort();
    bodies
}

#[test]
fn players_added_later_give_the_matches_and_the_calls_of_one_whole_run() {
    let cases = format!("run {TICKETS} --label team");
    for (start, length) in [
        ("run hockey", "--seeds"),
        ("run tetris --set pieces=8", "--seeds"),
        ("run dash --clock paused --set decision_ticks=60", "--seeds"),
        ("drill hockey", "--seeds"),
        ("sweep hockey --delays 0ms,300ms", "--seeds"),
        ("sweep dash --delays 1s,2s", "--seeds"),
        (&cases, "--limit"),
    ] {
        let players = |mock: &Mock| ["a=openai:m", "b=jev:jev-latest"].map(|model| mock.player(model));
        let once = Mock::start(Config::default());
        let [a, b] = players(&once);
        let whole = Desk::new().json(&format!("{start} {a} c=random,delay=1ms {b} d=silent {length} 3"));

        let desk = Desk::new();
        let mock = Mock::start(Config::default());
        let [a, b] = players(&mock);
        let mut report = desk.json(&format!("{start} {a} c=random,delay=1ms {length} 1 --out r.db"));
        for step in [
            format!("--add {b} {length} 2"),
            "--add d=silent".into(),
            format!("{length} 3"),
            format!("--add {b}"),
        ] {
            let before = by_id(&std::mem::replace(
                &mut report,
                desk.json(&format!("resume r.db {step}")),
            ));
            let after = by_id(&report);
            assert!(
                before.iter().all(|(id, line)| after[id] == *line),
                "{start}: an id changed"
            );
        }
        assert_eq!(matches(&report), matches(&whole), "{start}");
        assert_eq!(bodies(&mock), bodies(&once), "{start}");
        assert_eq!(BTreeSet::from_iter(names(&report)), BTreeSet::from_iter(names(&whole)));
        for name in ["a", "b", "c", "d"] {
            let figures = |report| {
                let player = player(report, name);
                (
                    player["wins"].clone(),
                    player["score_mean"].clone(),
                    player["rating"]["low"].as_f64().map(|low| (low * 1e3).round()),
                )
            };
            assert_eq!(figures(&report), figures(&whole), "{start}: {name}");
        }
        desk.ok("verify r.db");
    }
}

#[test]
fn the_standings_stay_until_the_newcomer_has_caught_up() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let before = desk.json(&format!(
        "run {TICKETS} {} --label team --out r.db",
        mock.player("old=openai:m")
    ));
    let add = format!("resume r.db --add {}", mock.player("new=jev:jev-latest"));
    assert_eq!(desk.json(&format!("{add} --dry-run"))["calls"], 61);
    let during = desk.run(&format!("{add} --max-calls 80 --json")).exits(1).json();
    assert_eq!(
        (&during["players"], &during["matches"]),
        (&before["players"], &before["matches"])
    );
    assert_eq!(
        (&during["complete"], &during["incomplete"][0]["name"]),
        (&json!(false), &json!("new"))
    );
    assert_eq!(during["incomplete"][0]["calls"], mock.log().len() - 61);
    assert!(verdict(&during).contains("new is incomplete"));
    desk.ok("report r.db --html r.html");
    desk.ok("verify r.db");

    let after = desk
        .ok(&format!("{add} --max-calls 200 --json"))
        .says("`new` is in the run already")
        .json();
    assert_eq!(
        (&after["complete"], names(&after).len(), mock.log().len()),
        (&json!(true), 4, 122)
    );
}

#[test]
fn a_player_with_nothing_left_to_play_needs_no_program_and_no_trust() {
    let desk = Desk::new();
    desk.write(
        "first.py",
        "for line in __import__('sys').stdin: print('{\"team\": \"billing\"}', flush=True)",
    );
    desk.ok(&format!(
        "run {TICKETS} 'exec:python3 first.py' --label team --out r.db"
    ));
    std::fs::remove_file(desk.path("first.py")).unwrap();
    assert_eq!(desk.json("resume r.db --add silent")["complete"], true);
}

#[test]
fn the_same_model_a_month_later_is_compared_for_drift() {
    let desk = Desk::new();
    let mock = Mock::start(Config {
        latency: Duration::from_millis(1),
        ..Config::default()
    });
    let model = |name: &str| format!("{},effort=low", mock.player(&format!("{name}=openai:m")));
    desk.ok(&format!(
        "run {TICKETS} {} --label team --limit 5 --out r.db",
        model("then")
    ));
    let backdate =
        "UPDATE requests SET sent = '2001-02-03T04:05:06.000Z'; UPDATE run SET created = '2001-02-03T04:05:06Z'";
    desk.db("r.db").execute_batch(backdate).unwrap();
    let report = desk.json(&format!("resume r.db --add {}", model("now")));
    let verdict = verdict(&report);
    assert!(
        verdict.contains("then and now are one model with the same options, called on different days"),
        "{verdict}"
    );
    assert!(
        verdict.contains("latencies were measured on different days (2001-02-03 and 20"),
        "{verdict}"
    );
    assert_eq!(player(&report, "then")["options"]["effort"], "low");

    desk.ok("report r.db --html r.html");
    let formats =
        ["--full", "--full --markdown", "--csv", "--json"].map(|flag| desk.ok(&format!("report r.db {flag}")).stdout);
    for text in formats
        .into_iter()
        .chain([std::fs::read_to_string(desk.path("r.html")).unwrap()])
    {
        assert!(
            ["2001-02-03", "effort", env!("CARGO_PKG_VERSION")]
                .iter()
                .all(|fact| text.contains(fact))
        );
    }
}

#[test]
fn shards_that_each_add_a_player_merge() {
    let desk = Desk::new();
    let whole = desk.json("run hockey cpu random silent --seeds 4");
    for shard in [1, 2] {
        desk.ok(&format!(
            "run hockey cpu random --seeds 4 --shard {shard}/2 --out {shard}.db"
        ));
        desk.ok(&format!("resume {shard}.db --add silent"));
    }
    assert_eq!(matches(&desk.json("merge 1.db 2.db --out r.db")), matches(&whole));
    desk.ok("verify r.db");
}

#[test]
fn a_player_that_cannot_join_is_refused_and_changes_nothing() {
    let desk = Desk::new();
    desk.ok("run hockey cpu random --until-decided --out decided.db");
    desk.refuses("resume decided.db --add silent", "--until-decided");
    desk.ok("run hockey cpu random --seeds 1 --out r.db");
    let stored = std::fs::read(desk.path("r.db")).unwrap();
    desk.refuses("resume r.db --add cpu=silent", "two players are named `cpu`");
    desk.refuses("resume r.db --add example:tidy", "a bot plays only");
    desk.refuses(
        "resume r.db --add anthropic:claude-haiku-4-5,url=http://127.0.0.1:9,prompt=missing.jinja",
        "cannot read",
    );
    assert_eq!(std::fs::read(desk.path("r.db")).unwrap(), stored);
}
