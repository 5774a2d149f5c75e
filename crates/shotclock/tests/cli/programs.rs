//! `exec:` players.
#![cfg(unix)]

use serde_json::json;

use crate::support::{Desk, player};

#[test]
fn the_example_program_plays_whole_matches() {
    let desk = Desk::new();
    desk.write("player.py", include_str!("../../../../examples/player.py"));
    let report = desk.json("run hockey cpu 'exec:python3 player.py' --seeds 2 --out r.db");
    let played = player(&report, "player.py");
    assert_eq!([&played["matches"], &played["failures"]], [&json!(4), &json!({})]);
    desk.ok("verify r.db");
}

/// Each way of failing, as a shell command, with its name.
const FAILURES: [(&str, &str); 3] = [
    ("exit 3", "crashed"),
    ("exec sleep 600", "timeout"),
    ("echo hi", "unparsable"),
];

fn broken_program(failure: &str) -> String {
    let timeout = if failure == "timeout" { "500ms" } else { "60s" };
    format!("run hockey cpu 'p=exec:sh p.sh,timeout={timeout}' --seeds 1 --set goals=1 --out r.db")
}

#[test]
fn a_program_that_breaks_gets_typed_failures_and_leaves_no_process() {
    for (command, failure) in FAILURES {
        let desk = Desk::new();
        let answer_once = "if [ ! -e answered ]; then touch answered; echo '{}'; continue; fi";
        desk.write(
            "p.sh",
            format!("echo $$ >> pids\nwhile read ask; do {answer_once}; {command}; done"),
        );
        let report = desk.json(&broken_program(failure));
        let played = player(&report, "p");
        assert_eq!(played["failures"], json!({ failure: played["decisions"] }));
        for pid in std::fs::read_to_string(desk.path("pids")).unwrap().lines() {
            assert!(
                !std::process::Command::new("kill")
                    .args(["-0", pid])
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
    }
}

#[test]
fn a_program_that_never_answers_stops_the_run_until_it_is_fixed() {
    for (command, failure) in FAILURES {
        let desk = Desk::new();
        desk.write("p.sh", format!("while read ask; do {command}; done"));
        desk.run(&broken_program(failure)).exits(1).says("never gave an answer");
        assert_eq!(desk.query::<u64>("SELECT count(*) FROM matches"), 0);
        desk.write("p.sh", "while read ask; do echo '{}'; done");
        desk.ok("resume r.db --trust");

        desk.write("p.sh", format!("while read ask; do {command}; done"));
        desk.run("resume r.db --trust --seeds 2")
            .exits(1)
            .says("never gave an answer");
        assert_eq!(desk.query::<u64>("SELECT count(*) FROM matches"), 2);
    }
}

#[test]
fn a_program_in_a_toml_file_is_found_beside_the_file() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("study")).unwrap();
    desk.write("study/player.py", include_str!("../../../../examples/player.py"));
    desk.write(
        "study/t.toml",
        "game = 'hockey'\nseeds = 1\nplayers = ['cpu', 'exec:python3 player.py']",
    );
    assert_eq!(
        player(&desk.json("run study/t.toml --trust --out r.db"), "player.py")["failures"],
        json!({})
    );
    assert_eq!(
        player(&desk.json("resume r.db --seeds 2 --trust"), "player.py")["failures"],
        json!({})
    );
}

#[test]
fn a_file_starts_no_program_without_trust() {
    let desk = Desk::new();
    desk.write(
        "t.toml",
        "game = 'hockey'\nseeds = 1\nplayers = ['cpu', 'exec:touch started']",
    );
    desk.refuses("run t.toml", "runs the command `touch started`");
    desk.ok("run t.toml --dry-run");
    desk.run("run t.toml --trust --max-calls 0 --out r.db").exits(1);
    desk.ok("report r.db");
    desk.ok("verify r.db");
    desk.refuses("resume r.db --max-calls 999", "--trust");
    assert!(!desk.path("started").exists());
    desk.run("resume r.db --max-calls 999 --trust")
        .says("never gave an answer");
    assert!(desk.path("started").exists());
}
