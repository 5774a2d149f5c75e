//! The user's files are left alone, and the user's keys stay out of ours.

use std::fs;

use shotclock_mock::{Config, Mock};

use crate::support::Desk;

const KEY: &str = "correct-horse-battery-staple";

fn run_holds(desk: &Desk, text: &str) -> bool {
    fs::read(desk.path("r.db"))
        .unwrap()
        .windows(text.len())
        .any(|bytes| bytes == text.as_bytes())
}

#[test]
fn files_beside_a_run_are_left_alone() {
    let desk = Desk::new();
    let neighbours = ["Cargo.lock", "Cargo.draft", "merged.lock", "merged.draft"];
    neighbours.iter().for_each(|name| desk.write(name, "mine"));
    desk.ok("run dash fixed --seeds 1 --out Cargo");
    desk.ok("resume Cargo --seeds 2");
    desk.ok("merge Cargo --out merged");
    assert_eq!(
        neighbours.map(|name| fs::read_to_string(desk.path(name)).unwrap()),
        ["mine"; 4]
    );
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), neighbours.len() + 2);

    desk.write("notes-journal", "mine");
    desk.refuses("run dash fixed --out notes", "notes-journal exists");
}

#[test]
fn a_player_cannot_spell_out_a_key_whatever_its_variable_is_called() {
    let mock = Mock::start(Config::default());
    for variable in ["MY_APIKEY", "HORSE"] {
        let mut desk = Desk::new();
        desk.env.push((variable, KEY.into()));
        let sender = format!("{},key_env={variable}", mock.player("openai:a"));
        desk.refuses(
            &format!("run hockey cpu {sender},header.X-Team={KEY}"),
            "looks like a key",
        );
        desk.refuses(
            &format!("run hockey {sender} {},header.X-Team={KEY}", mock.player("openai:b")),
            "looks like a key",
        );
    }
    assert!(mock.log().is_empty());
}

#[cfg(unix)]
#[test]
fn a_key_that_a_program_prints_is_not_stored() {
    let mock = Mock::start(Config::default());
    let sender = format!("{},key_env=HORSE", mock.player("openai:a"));
    let cases = [
        ("my_key", KEY, "cpu"),
        ("apiToken2", KEY, "cpu"),
        ("HORSE", KEY, &sender),
        ("X", "q8Zr41LmTv7Rw2Kp9Hd5", "cpu"),
    ];
    for (variable, value, opponent) in cases {
        let mut desk = Desk::new();
        desk.env.push((variable, value.into()));
        desk.write(
            "p.sh",
            format!(r#"while read ask; do echo "{{\"debug\": \"${variable}\"}}"; done"#),
        );
        desk.ok(&format!(
            "run hockey {opponent} 'exec:sh p.sh' --seeds 1 --set goals=1 --out r.db"
        ));
        assert!(run_holds(&desk, "[redacted]") && !run_holds(&desk, value), "{variable}");
    }
}
