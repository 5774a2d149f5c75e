//! Signals lose no call, and count against no player.
#![cfg(unix)]

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, Ran, player, signal, wait_until};

fn slow_mock(millis: u64) -> Mock {
    Mock::start(Config {
        latency: Duration::from_millis(millis),
        ..Config::default()
    })
}

fn drill(mock: &Mock) -> String {
    format!(
        "drill tetris {},concurrency=8,timeout=2s --seeds 40 --out r.db --json",
        mock.player("m=openai:gpt-6-luna")
    )
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let desk = Desk::new();
    let mock = slow_mock(30);
    let mut nohup = Command::new("nohup");
    nohup
        .arg(env!("CARGO_BIN_EXE_shotclock"))
        .args(drill(&mock).split(' '))
        .current_dir(desk.path(""));
    let child = nohup.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| !mock.log().is_empty());
    signal("HUP", &[child.id()]);
    assert_eq!(Ran::from(child).exits(0).json()["complete"], true);
}

#[test]
fn repeated_requests_to_end_lose_no_call_in_flight() {
    for name in ["HUP", "TERM"] {
        let desk = Desk::new();
        let mock = slow_mock(500);
        let child = desk.spawn(&drill(&mock));
        wait_until(|| !mock.log().is_empty());
        // The second ends the run even where the tests themselves were started with hang-ups ignored.
        for name in [name, name, "TERM"] {
            signal(name, &[child.id()]);
            sleep(Duration::from_millis(20));
        }
        Ran::from(child).exits(1).says("interrupted");
        assert_eq!(desk.query::<usize>("SELECT count(*) FROM replies"), mock.log().len());
    }
}

#[test]
fn a_program_that_is_ended_with_the_whole_job_has_not_crashed() {
    let desk = Desk::new();
    let script = "import json, os, sys, time
for number, line in enumerate(sys.stdin):
    if number == 6 and not os.path.exists('pid'):
        open('draft', 'w').write(str(os.getpid())); os.rename('draft', 'pid'); time.sleep(60)
    print(json.dumps({q['id']: q['options'][0]['id'] for q in json.loads(line)['questions']}), flush=True)";
    desk.write("p.py", script);
    let child = desk.spawn("run hockey cpu 'p=exec:python3 p.py' --seeds 2 --out r.db");
    wait_until(|| desk.path("pid").exists());
    signal(
        "TERM",
        &[std::fs::read_to_string(desk.path("pid")).unwrap().parse().unwrap()],
    );
    sleep(Duration::from_millis(200));
    signal("TERM", &[child.id()]);
    Ran::from(child).exits(1).says("interrupted");
    assert_eq!(player(&desk.json("resume r.db --trust"), "p")["failures"], json!({}));
}

#[test]
fn time_for_which_shotclock_was_stopped_is_no_models_fault() {
    let desk = Desk::new();
    let mock = slow_mock(100);
    let child = desk.spawn(&drill(&mock));
    wait_until(|| mock.log().len() >= 20);
    signal("STOP", &[child.id()]);
    sleep(Duration::from_secs(3));
    signal("CONT", &[child.id()]);
    let report = Ran::from(child).exits(0).json();
    let model = player(&report, "m");
    assert_eq!((&model["failures"], &model["retry_rate"]), (&json!({}), &json!(0.0)));
    assert!(
        model["latency_ms"]["max"].as_f64() < Some(2000.0),
        "the pause was counted"
    );
    assert!(
        desk.query::<u64>("SELECT min(latency_us) FROM replies") >= 100_000,
        "the pause flattered the model"
    );
}
