//! What the user wants of the pick, and the short report that says it.

use serde_json::json;

use crate::scripted::{Scripted, assert_near, priced, scripted, write_cases};
use crate::support::{Desk, player, verdict};

/// `wide` misses a fifth of the cases labelled c, `keen` three tenths of those labelled a, and `dear` none.
fn run(players: &[&str], flags: &str) -> Desk {
    let desk = Desk::new();
    write_cases(&desk, 300);
    let server = scripted(|asked| match (asked.model, asked.case % 3, asked.case / 3 % 10) {
        ("wide", 2, 0..2) | ("keen", 0, 0..3) => Scripted::Wrong,
        _ => Scripted::Right,
    });
    let spec = |name: &&str| {
        priced(&server, name).replace("price_in=1", if *name == "dear" { "price_in=9" } else { "price_in=1" })
    };
    let players = Vec::from_iter(players.iter().map(spec)).join(" ");
    desk.ok(&format!("run t.csv {players} --label team --out r.db {flags}"));
    desk
}

#[test]
fn a_run_remembers_its_objective_and_a_report_can_change_it() {
    let desk = run(&["wide", "keen"], "--require 'recall(c)>=95%' --current wide");
    let report = desk.json("report r.db");
    assert_eq!(
        (&report["pick"]["player"], &report["pick"]["late"]),
        (&json!("keen"), &json!(0.0))
    );
    assert_eq!(
        player(&report, "wide")["by_label"]["c"],
        json!({"cases": 100, "recall": 0.8, "precision": 1.0})
    );
    assert_near(&player(&report, "wide")["by_label"]["a"]["precision"], 100.0 / 120.0);
    assert!(verdict(&report).contains("wide does not meet `recall(c)>=95%` (at 80.0%"));
    assert!(verdict(&report).contains("Switching from wide changes the score by -3.3 points"));
    desk.ok("report r.db --require 'recall(team.C)＞＝９９％'")
        .prints("but not yet across the interval");
    desk.ok("report r.db --require none")
        .prints("Use wide")
        .prints("nothing needs to change");

    let weighted = desk.json("report r.db --require none --weight c=10");
    assert_eq!(weighted["pick"]["player"], "keen");
    assert_near(&weighted["pick"]["score"]["value"], 1.0 - 30.0 / 1200.0);
    assert_near(&player(&weighted, "wide")["score_mean"], 1.0 - 200.0 / 1200.0);

    let unmet = desk.run("report r.db --require 'score>=99%' --json").exits(3).json();
    assert!(unmet["pick"].is_null() && verdict(&unmet).contains("keen does not meet `score>=99%`"));
}

#[test]
fn an_objective_that_does_not_fit_is_refused_before_any_call() {
    let desk = Desk::new();
    write_cases(&desk, 9);
    for (flags, cause) in [
        ("--require score", "put it in quotes"),
        ("--require 'score>=0.9'", "is not a requirement"),
        ("--require 'late>=1%'", "is not a requirement"),
        ("--require 'recall(d)>=9%'", "label"),
        ("--weight a=0", "LABEL=N"),
        ("--margin 0.02", "write two points as 2%"),
        ("--current nobody", "player"),
    ] {
        desk.refuses(&format!("run t.csv random --label team {flags}"), cause);
    }
    desk.refuses("run dash --margin 1%", "for a file of cases");
    desk.refuses("run dash --rate 5", "for a file of cases");
}

#[test]
fn the_report_is_short_unless_the_full_one_is_asked_for() {
    let desk = run(&["wide", "keen", "dear", "twin"], "--deadline 30s --current dear");
    let short = desk
        .ok("report r.db")
        .prints("The choices")
        .prints("Load was not measured");
    assert!(short.stdout.lines().count() <= 40 && !short.stdout.contains("By label"));
    desk.ok("report r.db --full").prints("By label").prints("is ahead of");
    let markdown = desk.ok("report r.db --markdown").stdout;
    assert_eq!(
        (markdown.matches("![").count(), markdown.matches("| --- |").count()),
        (2, 1)
    );
}

#[test]
fn a_run_stops_once_the_cheaper_of_equal_models_will_do() {
    let desk = run(&["dear", "twin"], "--until-decided --margin 5%");
    let report = desk.json("report r.db");
    assert!(report["seeds"].as_u64().unwrap() < 150);
    assert_eq!(report["pick"]["player"], "twin");
}
