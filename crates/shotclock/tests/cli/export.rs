//! `export`.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player};

const TICKETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tickets.csv");
const SIMULATOR: &str = concat!("'sim:python3 ", env!("CARGO_MANIFEST_DIR"), "/../../examples/robot.py'");

fn lines(desk: &Desk, flags: &str) -> Vec<Value> {
    let exported = desk.ok(&format!("export r.db {flags}")).stdout;
    exported
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The messages and the reply of each scored call.
fn conversations(desk: &Desk) -> Vec<(Value, Value)> {
    let db = desk.db("r.db");
    let mut calls = db.prepare("SELECT request, reply FROM calls WHERE match > 0").unwrap();
    let conversation = |row: &rusqlite::Row| {
        let [request, reply]: [Value; 2] = [row.get(0)?, row.get(1)?];
        let answer = serde_json::from_str(reply["choices"][0]["message"]["content"].as_str().unwrap()).unwrap();
        Ok((request["messages"].clone(), answer))
    };
    calls.query_map([], conversation).unwrap().map(Result::unwrap).collect()
}

#[test]
fn chat_lines_are_the_requests_that_the_model_was_sent() {
    let mock = Mock::start(Config {
        latency: Duration::from_millis(4),
        ..Config::default()
    });
    for (line, options, teaches_own_answers) in [
        (
            "run hockey cpu MODEL --seeds 1 --clock charged --pace 20".to_owned(),
            "",
            true,
        ),
        (
            "run tetris MODEL --seeds 1 --set pieces=6".to_owned(),
            ",reason=on",
            true,
        ),
        ("run dash MODEL --seeds 1 --pace 50".to_owned(), ",prompt=t.jinja", true),
        ("sweep dash MODEL --seeds 1 --delays 1s,2s".to_owned(), "", true),
        (format!("run {SIMULATOR} MODEL --seeds 1 --pace 40"), "", true),
        ("drill hockey MODEL --seeds 3".to_owned(), "", false),
        ("drill dash MODEL --seeds 3".to_owned(), "", false),
        (
            format!("run {TICKETS} MODEL --label team --limit 9 --set shuffle=1"),
            "",
            false,
        ),
    ] {
        let desk = Desk::new();
        desk.write("t.jinja", "{{ state | tojson }} {{ reply_form }}");
        let model = format!("{}{options}", mock.player("m=openai:m"));
        desk.ok(&format!("{} --out r.db", line.replace("MODEL", &model)));
        let stored = conversations(&desk);
        let exported = lines(&desk, "--format chat --player m");
        assert!(!exported.is_empty(), "{line}");
        for line in &exported {
            let (answer, messages) = line["messages"].as_array().unwrap().split_last().unwrap();
            let answer: Value = serde_json::from_str(answer["content"].as_str().unwrap()).unwrap();
            let is_it =
                |(sent, given): &(Value, Value)| *sent == json!(messages) && (!teaches_own_answers || *given == answer);
            assert!(stored.iter().any(is_it), "{line}");
        }
        assert_eq!(lines(&desk, "--player m").len(), stored.len(), "{line}");
    }
}

#[test]
fn a_built_in_players_asks_are_those_that_a_model_would_get() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    desk.ok(&format!(
        "drill hockey cpu {} --seeds 4 --out r.db",
        mock.player("m=openai:m")
    ));
    let asks = |player: &str| -> Vec<Value> {
        lines(&desk, &format!("--player {player}"))
            .iter()
            .map(|it| it["ask"].clone())
            .collect()
    };
    assert_eq!(asks("cpu"), asks("m"));
    assert_eq!(lines(&desk, "--format chat").len(), 4, "each position teaches once");
}

#[test]
fn each_decision_has_its_answer_its_grade_and_its_cost() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let report = desk.json(&format!(
        "drill dash {} slow=cpu,delay=2s --deadline 1s --seeds 12 --out r.db",
        mock.player("j=jev:jev-latest")
    ));
    let own = lines(&desk, "--player j");
    let total = |key: &str| own.iter().map(|line| line[key].as_f64().unwrap()).sum::<f64>();
    assert!((total("regret") + player(&report, "j")["score_total"].as_f64().unwrap()).abs() < 1e-9);
    assert!((total("cost_usd") - desk.query::<f64>("SELECT sum(cost_usd) FROM calls WHERE match > 0")).abs() < 1e-12);
    let answer = own[0]["answer"]["action"].as_str().unwrap();
    assert!(own[0]["probabilities"]["action"][answer].is_number() && own[0]["best"]["action"].is_string());
    let late = &lines(&desk, "--player slow")[0];
    assert_eq!(
        [&late["failure"], &late["latency_ms"], &late["latency_is_measured"]],
        [&json!("late"), &json!(2000.0), &json!(false)]
    );
    assert!(late["answer"]["action"].is_string());
    desk.refuses("export r.db --player slo", "did you mean `slow`?");
}

#[test]
fn an_exported_file_of_cases_runs_as_it_is() {
    let mock = Mock::start(Config::default());
    for line in [
        "run hockey cpu random --seeds 2".to_owned(),
        "run tetris cpu --seeds 1 --set pieces=40".to_owned(),
        "drill dash random --seeds 30".to_owned(),
        format!("run {SIMULATOR} {} --seeds 1", mock.player("openai:m")),
        format!("run {TICKETS} random --label team"),
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{line} --out first.db"));
        let exported = desk.ok("export first.db --format cases").stdout;
        desk.write("cases.jsonl", &exported);
        desk.ok(&format!(
            "run cases.jsonl {} --out r.db",
            mock.player("m=jev:jev-latest")
        ));
        let labelled = |state: &Value, labels: &Value| json!([state, labels]).to_string();
        let cases = exported
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let written: BTreeSet<_> = cases.map(|case| labelled(&case["state"], &case["labels"])).collect();
        let asked = lines(&desk, "--player m")
            .iter()
            .map(|it| labelled(&it["ask"]["state"], &it["best"]))
            .collect();
        assert!(!written.is_empty() && written == asked, "{line}");
    }
}
