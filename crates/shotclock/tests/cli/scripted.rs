//! Numbered cases, and a server whose every reply to them a test chooses.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use serde_json::{Value, json};
use shotclock_mock::Config;

use crate::relay::Relay;
use crate::support::Desk;

pub const TEAMS: [&str; 3] = ["a", "b", "c"];

/// One request for one case.
pub struct Asked<'a> {
    pub model: &'a str,
    pub case: usize,
    /// Whether this is the first time that the model is sent this case, apart from its warm-up.
    pub is_first_try: bool,
}

pub enum Scripted {
    Right,
    Wrong,
    Answer(&'static str),
    /// An error with this status and message. Status 0 drops the connection.
    Error(u16, &'static str),
}

impl Scripted {
    pub fn right_if(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong }
    }
}

/// Writes `t.csv`. Case N is on line N + 2, and its label follows from N.
pub fn write_cases(desk: &Desk, count: usize) {
    let rows: String = (0..count)
        .map(|case| format!("case {case},{}\n", TEAMS[case % 3]))
        .collect();
    desk.write("t.csv", format!("text,team\n{rows}"));
}

/// The text of a case that is no near copy of another, so that a classifier can learn from it.
pub fn worded_case(case: usize) -> String {
    format!("{} case {case}", "x".repeat(case + 1))
}

pub fn write_worded_cases(desk: &Desk, count: usize) {
    let rows: String = (0..count)
        .map(|case| format!("{},{}\n", worded_case(case), TEAMS[case % 3]))
        .collect();
    desk.write("t.csv", format!("text,team\n{rows}"));
}

/// Starts a server of chat completions. Each answer is billed for 100 tokens in and 10 out.
pub fn scripted(script: impl Fn(Asked) -> Scripted + Send + Sync + 'static) -> Relay {
    let tried_by_model = Mutex::new(HashMap::<String, HashSet<usize>>::new());
    Relay::start(Config::default(), move |request, reply| {
        let model = request["model"].as_str().unwrap();
        let case = case_in(request);
        let is_first_try = match tried_by_model.lock().unwrap().entry(model.to_owned()) {
            Entry::Occupied(mut tried) => tried.get_mut().insert(case),
            warm_up => {
                warm_up.or_default();
                false
            }
        };
        let team = match script(Asked {
            model,
            case,
            is_first_try,
        }) {
            Scripted::Right => TEAMS[case % 3],
            Scripted::Wrong => TEAMS[(case + 1) % 3],
            Scripted::Answer(team) => team,
            Scripted::Error(status, message) => {
                return *reply = json!({"status": status, "error": {"message": message}});
            }
        };
        reply["choices"][0]["message"]["content"] = json!({"team": team}).to_string().into();
        reply["usage"] = json!({"prompt_tokens": 100, "completion_tokens": 10});
    })
}

pub fn case_in(request: &Value) -> usize {
    let text = request.to_string();
    let number = |rest: &str| rest.split(['"', '\\']).next()?.parse().ok();
    text.rsplit("case ").find_map(number).unwrap()
}

/// A player whose answers cost $0.11 for 1,000.
pub fn priced(server: &Relay, name: &str) -> String {
    format!("{},price_in=1,price_out=1", unpriced(server, name))
}

pub fn unpriced(server: &Relay, name: &str) -> String {
    format!("{},concurrency=16", server.player(&format!("{name}=openai:{name}")))
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() / expected - 1.0).abs() < 1e-4,
        "{value} is not {expected}"
    );
}
