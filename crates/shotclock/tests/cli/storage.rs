//! What a run file stores once, and what it leaves to be worked out.

use serde_json::Value;
use shotclock_mock::{Config, Mock};

use crate::old_runs::OldRuns;
use crate::support::{Desk, player};

/// Writes cases of 77 long labels, whose texts have quotes and letters of several bytes.
fn write_cases(desk: &Desk, count: usize) {
    let row = |case| {
        format!(
            "\"荷物 {case} \"\"🎁\"\" \\ is late\",a_long_name_for_the_intent_{}\n",
            case % 77
        )
    };
    desk.write(
        "t.csv",
        format!("text,intent\n{}", String::from_iter((0..count).map(row))),
    );
}

#[test]
fn what_is_constant_is_stored_once_and_the_calls_view_gives_it_whole() {
    for model in ["openai:gpt-6-luna", "jev:jev-latest"] {
        let desk = Desk::new();
        write_cases(&desk, 300);
        let mock = Mock::start(Config::default());
        desk.ok(&format!(
            "run t.csv --label intent {},concurrency=1 --out r.db",
            mock.player(model)
        ));

        let stored: Value = desk.query("SELECT json_group_array(request) FROM (SELECT * FROM calls ORDER BY id)");
        let sent: Value = mock.log().into_iter().map(|call| call.body).collect();
        assert!(stored == sent, "{model}");
        assert_eq!(desk.query::<u64>("SELECT sum(json_valid(reply)) FROM calls"), 301);
        let whole_bytes: u64 = desk.query("SELECT sum(length(request) + length(reply)) FROM calls");
        let file_bytes = desk.path("r.db").metadata().unwrap().len();
        assert!(file_bytes * 4 < whole_bytes, "{model}: {file_bytes} of {whole_bytes}");
    }
}

#[test]
fn a_stored_answer_is_graded_by_the_label_that_its_case_has_now() {
    let new = Desk::new();
    write_cases(&new, 300);
    new.ok("run t.csv --label intent --out r.db");
    for desk in [new, OldRuns(2).desk_with("cases")] {
        let report = desk.json("report r.db");
        assert!(player(&report, "commonest")["score_mean"].as_f64() < Some(0.9));
        let commonest = report["cases"]["commonest"][0].as_u64().unwrap() as u8;
        desk.db("r.db")
            .execute("UPDATE cases SET labels = ?", [[commonest]])
            .unwrap();
        assert_eq!(player(&desk.json("report r.db"), "commonest")["score_mean"], 1.0);
    }
}

#[test]
fn nothing_that_is_said_of_cases_uses_a_word_of_the_games() {
    let desk = Desk::new();
    write_cases(&desk, 80);
    let mock = Mock::start(Config::default());
    let models = format!(
        "a={} b={}",
        mock.player("jev:jev-latest"),
        mock.player("openai:gpt-6-luna")
    );
    let ran = desk.ok(&format!(
        "run t.csv --label intent {models} cascade:a+b silent --deadline 9s --out r.db"
    ));
    let mut said = ran.stderr;
    for command in ["--definitions", "--markdown", "--matches", "--match 1"] {
        said += &desk.ok(&format!("report r.db {command}")).stdout;
    }
    said += &desk.ok("verify r.db").stdout;
    // A chart's file keeps its name.
    let lines = said.lines().filter(|line| !line.starts_with("!["));
    let words = lines
        .flat_map(|line| line.split([' ', ',', '.', ':']))
        .map(str::to_lowercase);
    let of_games = ["seed", "move", "game", "strength", "match", "matche", "tick", "replay"];
    let found: Vec<String> = words
        .filter(|word| of_games.contains(&word.trim_end_matches('s')))
        .collect();
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_writer_that_waits_for_one_reader_lets_others_in() {
    let desk = Desk::new();
    desk.ok("run dash random --seeds 1 --out r.db");
    let reader = desk.db("r.db");
    reader.execute_batch("BEGIN; SELECT * FROM run").unwrap();
    let writer = desk.spawn("resume r.db --seeds 2");
    crate::support::wait_until(|| desk.path(".r.db.shotclock-lock").exists());
    for _ in 0..5 {
        assert_eq!(desk.json("report r.db")["seeds"], 1);
    }
    drop(reader);
    crate::support::Ran::from(writer).exits(0);
}
