//! Programs that answer, and programs that misbehave.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use shotclock_core::BLANK;
use tempfile::TempDir;

use crate::support::*;

const LEFT: &str = r#"echo '{"move":"left"}'"#;
/// Starts a child of its own, and notes both process ids.
const SPAWN: &str = "sleep 100 & echo $$ $! >>pids";

/// A shell script that runs in a folder of its own.
struct Script(TempDir);

impl Script {
    fn new(body: &str) -> Self {
        let script = Self(TempDir::new().unwrap());
        fs::write(
            script.file("my player.sh"),
            format!("cd '{}'\n{body}\n", script.0.path().display()),
        )
        .unwrap();
        script
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn player(&self) -> String {
        format!("exec:sh '{}'", self.file("my player.sh").display())
    }

    fn pids(&self) -> Vec<String> {
        fs::read_to_string(self.file("pids"))
            .unwrap()
            .split_whitespace()
            .map(str::to_owned)
            .collect()
    }

    async fn assert_all_gone(&self) {
        let is_alive = |pid: &String| {
            let state = Command::new("ps")
                .args(["-o", "stat=", "-p", pid])
                .output()
                .unwrap()
                .stdout;
            state.trim_ascii().first().is_some_and(|&state| state != b'Z')
        };
        for _ in 0..500 {
            if !self.pids().iter().any(is_alive) {
                return;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("some of {:?} are still running", self.pids());
    }
}

#[tokio::test]
async fn the_example_plays_a_whole_match() {
    let model = model(&format!(
        "exec:python3 '{}/../../examples/player.py'",
        env!("CARGO_MANIFEST_DIR")
    ));
    model.ready().unwrap();
    crate::matches::play(&model).await;
    model.shut_down().await;
}

#[tokio::test]
async fn a_program_that_misbehaves_gets_a_typed_failure_and_is_replaced() {
    let cases = [
        (
            "printf 'bad\\033[0m\\nnews' >&2; exit 3",
            Failure::Crashed,
            "3). Its stderr ends: bad [0m news",
        ),
        ("sleep 100", Failure::Timeout, "flushed"),
        ("echo rubbish; sleep 100", Failure::Unparsable, "rubbish"),
        ("cat /dev/zero", Failure::Truncated, "2 MiB"),
    ];
    for (behaviour, failure, words) in cases {
        let script = Script::new(&format!(
            "read ask; [ -e pids ] && {LEFT} && exit\n{SPAWN}\n{behaviour}"
        ));
        let model = model(&(script.player() + ",timeout=1s"));
        assert_fails(&decide(&model, &small_ask()).await, failure, &[words]);
        script.assert_all_gone().await;
        assert_eq!(decide(&model, &small_ask()).await.input, Input::Answer(vec![0]));
    }
}

#[tokio::test]
async fn a_second_line_is_never_the_next_answer() {
    let script = Script::new(r#"while read ask; do printf '\n{"move":"left"}\r\n{"move":"right"}\n'; done"#);
    let model = model(&script.player());
    for _ in 0..3 {
        assert_eq!(decide(&model, &small_ask()).await.input, Input::Answer(vec![0]));
    }
}

#[tokio::test]
async fn processes_are_reused_up_to_the_limit_and_end_with_the_player() {
    let script = Script::new(&format!(
        "{SPAWN}; head -c 300000 /dev/zero >&2; while read a; do {LEFT}; done; : >done"
    ));
    let model = model(&(script.player() + ",concurrency=2"));
    let ask = small_ask();
    let decisions = futures_util::future::join_all((0..8).map(|_| decide(&model, &ask))).await;
    assert!(
        decisions
            .iter()
            .all(|decision| decision.input == Input::Answer(vec![0]))
    );
    assert_eq!(script.pids().len(), 4);
    model.shut_down().await;
    assert!(script.file("done").exists());
    script.assert_all_gone().await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn start_up_is_not_billed_and_is_bounded() {
    let script = Script::new(&format!("sleep 1; read ask; {LEFT}"));
    let patient = model(&(script.player() + ",timeout=900ms,startup=30s"));
    assert_eq!(decide(&patient, &small_ask()).await.input, Input::Answer(vec![0]));
    let hasty = model(&(script.player() + ",startup=50ms"));
    assert_fails(&decide(&hasty, &small_ask()).await, Failure::Timeout, &["`startup`"]);
}

#[tokio::test]
async fn probabilities_are_kept_and_a_plan_may_be_partial() {
    let script = Script::new(r#"read a; echo '{"move":{"choice":"left","probabilities":{"left":0.75,"stay":0.25}}}'"#);
    assert_eq!(
        decide(&model(&script.player()), &small_ask()).await.probabilities,
        [[0.25, 0.0, 0.75]]
    );
    let ask = playbook(1);
    let first: Value = ask.flatten()[..8]
        .iter()
        .map(|q| (q.id.clone(), q.by_value()[0].id.clone()))
        .collect();
    let script = Script::new(&format!("read a; echo '{first}'"));
    assert_eq!(
        decide(&model(&script.player()), &ask).await.input,
        Input::Answer([&[0; 6][..], &[BLANK; 95]].concat())
    );
}

#[tokio::test]
async fn a_programs_output_is_redacted() {
    for behaviour in [
        format!("echo {KEY}"),
        format!("echo {KEY} >&2"),
        format!(r#"echo '{{"move":"{KEY}"}}'"#),
    ] {
        let script = Script::new(&format!("read ask; {behaviour}"));
        let body = attempt(&model(&script.player())).await.response.body;
        assert!(body.contains("[redacted]") && !body.contains("canary"), "{body}");
    }
}

#[tokio::test]
async fn a_missing_program_stops_the_run() {
    let model = model("exec:no-such-program-here");
    assert_says(
        &model.ready().unwrap_err().to_string(),
        &["cannot find", "no-such-program-here"],
    );
    assert_says(&fatal(attempt(&model).await.receipt), &["cannot start"]);
}

/// Runs itself again, as the parent that gets killed.
#[tokio::test]
async fn nothing_outlives_a_killed_parent() {
    if let Ok(player) = env::var("DOOMED_PLAYER") {
        let model = model(&player);
        decide(&model, &small_ask()).await;
        println!("\nanswered");
        return tokio::time::sleep(Duration::from_secs(60)).await;
    }
    let script = Script::new(&format!("{SPAWN}; read ask; {LEFT}; sleep 100"));
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["nothing_outlives_a_killed_parent", "--nocapture"])
        .env("DOOMED_PLAYER", script.player());
    let mut parent = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines();
    let answered = lines.any(|line| line.unwrap() == "answered");
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert!(answered);
    script.assert_all_gone().await;
}
