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

#[test]
fn a_broken_program_gets_typed_failures_and_leaves_no_process() {
    for (body, failure) in
        [("exit 3", "crashed"), ("exec sleep 600", "timeout"), ("while read a; do echo hi; done", "unparsable")]
    {
        let desk = Desk::new();
        desk.write("p.sh", format!("echo $$ >> pids\n{body}"));
        let timeout = if failure == "timeout" { "200ms" } else { "60s" };
        let report = desk.json(&format!("run hockey cpu 'p=exec:sh p.sh,timeout={timeout}' --seeds 1 --set goals=1"));
        let played = player(&report, "p");
        assert_eq!(played["failures"], json!({ failure: played["decisions"] }));
        for pid in std::fs::read_to_string(desk.path("pids")).unwrap().lines() {
            assert!(!std::process::Command::new("kill").args(["-0", pid]).output().unwrap().status.success());
        }
    }
}

#[test]
fn a_file_starts_no_program_without_trust() {
    let desk = Desk::new();
    desk.write("t.toml", "game = 'hockey'\nseeds = 1\nplayers = ['cpu', 'exec:touch started']");
    desk.refuses("run t.toml", "runs the command `touch started`");
    desk.ok("run t.toml --dry-run");
    desk.run("run t.toml --trust --max-calls 0 --out r.db").exits(1);
    desk.ok("report r.db");
    desk.ok("verify r.db");
    desk.refuses("resume r.db --max-calls 999", "--trust");
    assert!(!desk.path("started").exists());
    desk.ok("resume r.db --max-calls 999 --trust");
    assert!(desk.path("started").exists());
}
