use std::time::Duration;

use shotclock_core::Rng;
use shotclock_mock::{Canned, Config, Mock};

use crate::support::{Desk, Ran, player, wait_until};

const CONCURRENCY: usize = 4;

fn slow_mock() -> Mock {
    Mock::start(Config {
        latency: Duration::from_millis(5),
        ..Config::default()
    })
}

fn tournament(mock: &Mock) -> String {
    let [chat, jev] = ["chat=openai:gpt-6-luna", "jev=jev:jev-latest"].map(|model| mock.player(model));
    format!("run hockey cpu {chat},concurrency={CONCURRENCY} {jev} --seeds 8 --out r.db")
}

fn count(desk: &Desk, sql: &str) -> usize {
    desk.db("r.db").query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn twenty_kills_lose_nothing_and_repeat_only_calls_in_flight() {
    let steady = slow_mock();
    let unbroken = Desk::new().json(&tournament(&steady));
    let needed = steady.log().len();

    let (desk, mock, mut rng) = (Desk::new(), slow_mock(), Rng::new(20));
    for kill in 0..20 {
        let mut child = desk.spawn(&if kill == 0 {
            tournament(&mock)
        } else {
            "resume r.db".into()
        });
        let moment = mock.log().len() + 1 + rng.below(needed / 20);
        wait_until(|| mock.log().len() >= moment);
        std::thread::sleep(Duration::from_micros(rng.below(5000) as u64));
        child.kill().unwrap();
        assert_ne!(Ran::from(child).code, Some(0), "the run ended before kill {kill}");
    }
    assert_eq!(desk.json("resume r.db")["matches"], unbroken["matches"]);
    desk.ok("verify r.db");
    let cut_off = count(&desk, "SELECT count(*) FROM calls WHERE reply IS NULL");
    assert_eq!(
        count(&desk, "SELECT count(*) FROM replies"),
        needed,
        "a stored reply was paid for again"
    );
    assert!(cut_off <= 20 * CONCURRENCY && mock.log().len() <= needed + cut_off);
}

#[test]
fn a_resumed_match_reuses_each_stored_latency() {
    let (desk, mock) = (Desk::new(), slow_mock());
    let first = desk.json(&format!("{} --clock charged --pace 20", tournament(&mock)));
    let calls = mock.log().len();
    desk.db("r.db")
        .execute_batch("DELETE FROM seeds; DELETE FROM matches; DELETE FROM replays; DELETE FROM readings")
        .unwrap();
    assert_eq!(desk.json("resume r.db"), first);
    assert_eq!(mock.log().len(), calls);
}

#[test]
fn an_outage_stops_the_run_and_it_goes_on_afterwards() {
    let unbroken = Desk::new().json(&tournament(&slow_mock()));
    let outage = Canned::Raw {
        status: 503,
        headers: vec![("retry-after".into(), "3600".into())],
        body: "down".into(),
    };
    let canned = [vec![Canned::Answer; 250], vec![outage]].concat();
    let (desk, mock) = (
        Desk::new(),
        Mock::start(Config {
            canned,
            ..Config::default()
        }),
    );
    let stopped = desk
        .run(&format!("{} --json", tournament(&mock)))
        .exits(1)
        .says("a wait of 3600 s")
        .json();
    assert_eq!(
        player(&stopped, "cpu")["matches"],
        player(&stopped, "jev")["matches"],
        "a stopped run is balanced"
    );
    assert_eq!(desk.json("resume r.db")["matches"], unbroken["matches"]);
}

#[test]
fn retries_are_bounded_when_nothing_is_listening() {
    let gone = Mock::start(Config::default()).player("openai:m");
    Desk::new()
        .run(&format!("run hockey cpu {gone}"))
        .exits(1)
        .says("tried 4 times");
}

#[test]
fn a_run_in_progress_can_be_read_and_not_written() {
    let canned = [vec![Canned::Answer; 30], vec![Canned::Hang; CONCURRENCY]].concat();
    let (desk, mock) = (
        Desk::new(),
        Mock::start(Config {
            canned,
            ..Config::default()
        }),
    );
    let mut writer = desk.spawn(&tournament(&mock));
    wait_until(|| mock.log().len() == 30 + CONCURRENCY);
    desk.run("resume r.db").exits(1).says("another process is writing");
    assert_eq!(desk.json("report r.db")["complete"], false);
    desk.ok("verify r.db");
    writer.kill().unwrap();
    writer.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn ctrl_c_stores_the_calls_in_flight() {
    let (desk, mock) = (
        Desk::new(),
        Mock::start(Config {
            latency: Duration::from_millis(50),
            ..Config::default()
        }),
    );
    let child = desk.spawn(&tournament(&mock));
    wait_until(|| mock.log().len() >= 20);
    assert!(
        std::process::Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    Ran::from(child)
        .exits(1)
        .says("interrupted")
        .says("shotclock resume r.db");
    assert_eq!(count(&desk, "SELECT count(*) FROM replies"), mock.log().len());
    assert_eq!(count(&desk, "SELECT count(*) FROM requests"), mock.log().len());
}

/// A limit on file size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_it_goes_on_afterwards() {
    let steady = slow_mock();
    let unbroken = Desk::new().json(&tournament(&steady));
    let (desk, mock) = (Desk::new(), slow_mock());
    let script = format!(
        "trap '' XFSZ; ulimit -f 2000; exec '{}' {}",
        env!("CARGO_BIN_EXE_shotclock"),
        tournament(&mock)
    );
    let cramped = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(cramped.status.code() == Some(1) && String::from_utf8_lossy(&cramped.stderr).contains("cannot write r.db"));
    assert_eq!(desk.json("resume r.db")["matches"], unbroken["matches"]);
    assert!(mock.log().len() <= steady.log().len() + 2 * CONCURRENCY);
}
