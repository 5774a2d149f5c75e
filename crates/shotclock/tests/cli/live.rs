//! The live clock. How well it keeps time is a benchmark's business; these check what it does.

use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock};

use crate::support::{Desk, player, wait_until};

fn results(report: &Value) -> Vec<Value> {
    report["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| json!([line["scores"], line["ticks"], line["hash"]]))
        .collect()
}

#[test]
fn built_ins_play_as_they_do_under_the_charged_clock() {
    let desk = Desk::new();
    for game in [
        "dash cpu,delay=30ms",
        "hockey cpu,delay=15ms random --set goals=1",
        "tetris cpu --set pieces=50",
    ] {
        let line = format!("run {game} --seeds 1 --pace 10");
        let live = desk.json(&format!("{line} --clock live"));
        assert_eq!(
            results(&live),
            results(&desk.json(&format!("{line} --clock charged"))),
            "{game}"
        );
        assert!(live["matches"][0]["timing"]["lateness_p99_ms"].is_f64());
        desk.ok(&format!("verify {}", live["run"]));
    }
}

#[test]
fn a_model_plays_every_game_through_a_providers_failures() {
    let mock = Mock::start(Config {
        latency: Duration::from_millis(20),
        faults: 0.2,
        ..Config::default()
    });
    let (desk, model) = (Desk::new(), mock.player("m=jev:jev-latest"));
    for game in ["dash", "hockey cpu --set goals=1", "tetris --set pieces=10"] {
        let report = desk.json(&format!("run {game} {model} --seeds 1 --clock live --pace 2"));
        assert!(
            player(&report, "m")["latency_ms"]["p50"].as_f64() >= Some(20.0),
            "{game}"
        );
        desk.ok(&format!("verify {}", report["run"]));
    }
}

#[test]
fn the_world_goes_on_without_a_player_that_hangs() {
    let mock = Mock::start(Config {
        canned: vec![Canned::Answer; 2],
        always: Some(Canned::Hang),
        ..Config::default()
    });
    let desk = Desk::new();
    let line = format!(
        "run dash {},timeout=1500ms --seeds 1 --clock live --pace 10 --out r.db",
        mock.player("m=openai:m")
    );
    let report = desk.json(&format!("{line} --deadline 200ms"));
    let played = player(&report, "m");
    assert_eq!(
        (&played["endings"], &played["failures"]),
        (&json!({ "stalled": 1 }), &json!({ "late": played["decisions"] }))
    );
    assert_eq!(
        played["latency_ms"]["max"], 1500.0,
        "a reply that comes after the match still gives its latency"
    );
    assert_eq!(
        mock.log().len(),
        3,
        "an ask that was overtaken before its turn is not paid for"
    );
    desk.ok("verify r.db");
}

#[cfg(unix)]
#[test]
fn a_match_that_cannot_keep_real_time_is_not_scored() {
    let desk = Desk::new();
    let mut child = desk.spawn("run dash cpu --seeds 1 --clock live --pace 10 --out r.db --json");
    let signal = |name: &str, id: u32| {
        drop(
            std::process::Command::new("kill")
                .args([name, &id.to_string()])
                .output(),
        )
    };
    wait_until(|| {
        signal("-STOP", child.id());
        std::thread::sleep(Duration::from_millis(250));
        signal("-CONT", child.id());
        std::thread::sleep(Duration::from_millis(150));
        child.try_wait().unwrap().is_some()
    });
    let ran = crate::support::Ran::from(child)
        .exits(1)
        .says("could not keep real time in 3 tries");
    assert_eq!(ran.json()["matches"], json!([]));
}
