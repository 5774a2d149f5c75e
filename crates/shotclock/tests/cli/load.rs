//! Cases that arrive at a rate.

use std::time::Duration;

use shotclock_mock::{Config, Mock};

use crate::scripted::{Scripted, priced, scripted, write_cases};
use crate::support::{Desk, player};

#[test]
fn a_queue_at_the_server_counts_and_concurrency_does_not_apply() {
    let desk = Desk::new();
    write_cases(&desk, 60);
    let mock = Mock::start(Config {
        latency: Duration::from_millis(50),
        slots: Some(1),
        ..Config::default()
    });
    let model = mock.player("m=openai:m") + ",concurrency=1";
    let report = desk.json(&format!(
        "run t.csv {model} --label team --deadline 500ms --rate 200 --out r.db"
    ));
    assert!(player(&report, "m")["within_deadline"].as_f64().unwrap() < 0.6);
    assert!(player(&report, "m")["rate_reached"].as_f64().unwrap() > 20.0);
    desk.ok("report r.db").prints("with 200 a second asked for");
}

#[test]
fn a_rate_limit_makes_answers_late_and_does_not_stop_the_run() {
    let desk = Desk::new();
    write_cases(&desk, 30);
    let warm_up = std::sync::OnceLock::new();
    let server = scripted(move |asked| match *warm_up.get_or_init(|| asked.case) {
        first if asked.case % 3 == (first + 1) % 3 => Scripted::Error(429, "slow down"),
        _ => Scripted::Right,
    });
    let report = desk.json(&format!(
        "run t.csv {} --label team --deadline 1s --rate 100",
        priced(&server, "m")
    ));
    assert_eq!(player(&report, "m")["failures"]["timeout"], 10);
}

#[test]
fn each_local_model_answers_all_of_its_cases_in_one_turn() {
    let desk = Desk::new();
    write_cases(&desk, 80);
    let mock = Mock::start(Config::default());
    let changes_of_model = |options: &str, out: &str| {
        let [a, b] = ["a", "b"].map(|name| mock.player(&format!("{name}=openai:{name}")) + options);
        let report = desk.json(&format!("run t.csv {a} {b} --label team --rate 400 --out {out}"));
        assert!(report["complete"] == true);
        let sql = "SELECT sum(called != before) FROM (SELECT called, lag(called) OVER (ORDER BY id) AS before FROM calls WHERE match > 0)";
        desk.db(out).query_row(sql, [], |row| row.get::<_, u64>(0)).unwrap()
    };
    assert_eq!(changes_of_model("", "local.db"), 1);
    assert!(changes_of_model(",local=off", "gateway.db") > 20);
}

#[test]
fn a_cap_under_a_rate_leaves_whole_cases() {
    let desk = Desk::new();
    write_cases(&desk, 100);
    let mock = Mock::start(Config::default());
    let [a, b] = ["a", "b"].map(|name| mock.player(&format!("{name}=openai:{name}")));
    let stopped = desk
        .run(&format!(
            "run t.csv {a} {b} --label team --rate 500 --max-calls 60 --json"
        ))
        .exits(1)
        .json();
    assert!(stopped["seeds"].as_u64().unwrap() >= 25 && mock.log().len() <= 60);
}

#[test]
fn a_gateway_on_this_machine_is_never_taken_to_be_free() {
    let desk = Desk::new();
    write_cases(&desk, 9);
    let mock = Mock::start(Config::default());
    let [own, gateway] = ["own", "gateway"].map(|name| mock.player(&format!("{name}=vllm:m")));
    let report = desk.json(&format!("run t.csv {own} {gateway},local=off --label team"));
    assert_eq!(player(&report, "own")["cost_per_1000_usd"], 0.0);
    assert!(player(&report, "gateway")["cost_per_1000_usd"].is_null());
}
