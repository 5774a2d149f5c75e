//! Cases with no labels, and labels that are given after a run.

use serde_json::{Value, json};

use crate::chat_logs::{payer, paying, with, write_rows};
use crate::relay::Relay;
use crate::scripted::{Scripted, TEAMS, assert_near, priced, scripted, write_cases};
use crate::support::{Desk, player, verdict};

fn at_price(server: &Relay, name: &str, price: u32) -> String {
    format!(
        "{},concurrency=16,price_in={price},price_out={price}",
        server.player(&format!("{name}=openai:{name}"))
    )
}

/// Fills in a printed sheet. `label` gets each row's place and the number in its text.
fn fill_in(desk: &Desk, flags: &str, label: impl Fn(usize, usize) -> String) -> usize {
    let sheet = desk.ok(&format!("label r.db {flags}")).stdout;
    let mut filled = String::from("case,label\n");
    let mut count = 0;
    for (place, row) in sheet.lines().skip(1).enumerate() {
        let number = row
            .split("case ")
            .nth(1)
            .unwrap()
            .split(',')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        filled += &format!(
            "{},\"{}\"\n",
            row.split(',').next().unwrap(),
            label(place, number).replace('"', "\"\"")
        );
        count += 1;
    }
    desk.write("sheet.csv", filled);
    desk.ok("label r.db sheet.csv");
    count
}

#[test]
fn the_cheapest_model_that_agrees_is_picked_until_labels_show_a_better_one() {
    let desk = Desk::new();
    let server = payer(|model, case| case + usize::from(model != "good" && case % 10 == 0));
    write_rows(&desk, 300, |_, row| row);
    let players = [("old", 10), ("cheap", 1), ("good", 20)]
        .map(|(name, price)| at_price(&server, name, price))
        .join(" ");
    let run = format!("run log.jsonl {players} --current old --margin 5% --out r.db");
    assert_eq!(desk.json(&format!("{run} --dry-run"))["calls"], 1203);
    let report = desk.json(&run);
    assert_eq!(
        (&report["pick"]["player"], &player(&report, "old")["calls"]),
        (&json!("cheap"), &json!(601))
    );
    assert_near(&player(&report, "old")["cost_per_1000_usd"], 1.1);
    assert!(verdict(&report).contains("old agrees with its own other answer on 100%"));
    for language in ["en", "ja"] {
        let text = desk
            .ok(&format!("report r.db --full --lang {language}"))
            .stdout
            .to_lowercase();
        assert!(
            ["accuracy", "is right", "正解率"]
                .iter()
                .all(|word| !text.contains(word)),
            "{text}"
        );
    }
    assert_eq!(desk.json("report r.db --current none")["pick"], Value::Null);

    let truth = |case: usize| json!({"name": "pay", "arguments": {"amount": case}}).to_string();
    assert_eq!(
        fill_in(&desk, "", |place, case| if place == 3 || place > 25 {
            String::new()
        } else {
            truth(case)
        }),
        30
    );
    let report = desk.json("report r.db");
    assert_eq!(
        report["cases"]["labelling"],
        json!({"disputed": 30, "labelled": 25, "skipped": 1})
    );
    assert_eq!(
        (&report["pick"]["player"], &report["cases"]["graded_by"]),
        (&json!("good"), &json!("agreement"))
    );
    assert!(verdict(&report).contains("good is ahead of old, by about 10.0 points"));

    fill_in(&desk, "--all", |_, case| truth(case));
    let report = desk.json("report r.db");
    assert_eq!(
        (
            &report["cases"]["graded_by"],
            &player(&report, "old")["stats"]["accuracy"]
        ),
        (&json!("labels"), &json!(0.9))
    );
    assert_eq!(server.mock.log().len(), 1203);
}

#[test]
fn shards_a_rate_and_stopping_early_work_with_no_labels() {
    let desk = Desk::new();
    let server = payer(|model, case| case + usize::from(model == "poor" && case % 2 == 0));
    write_rows(&desk, 900, |case, row| {
        if case % 2 == 0 {
            with(row, json!({"response": paying(case)}))
        } else {
            row
        }
    });
    let players = [("old", 10), ("cheap", 2), ("poor", 1)]
        .map(|(name, price)| at_price(&server, name, price))
        .join(" ");
    let run = format!("run log.jsonl {players} --current old --margin 10%");
    let stopped = desk.json(&format!("{run} --until-decided --out d.db"));
    assert!(
        stopped["seeds"].as_u64() < Some(200) && stopped["pick"]["player"] == "cheap",
        "{}",
        verdict(&stopped)
    );
    for shard in 1..=2 {
        desk.ok(&format!(
            "{run} --limit 60 --rate 400 --shard {shard}/2 --out {shard}.db"
        ));
    }
    let merged = desk.json("merge 1.db 2.db --out r.db");
    assert_eq!(
        (&merged["seeds"], &player(&merged, "cheap")["score_mean"]),
        (&json!(60), &json!(1.0))
    );
}

#[test]
fn a_table_with_no_labels_takes_its_options_from_toml_and_never_sends_its_responses() {
    let desk = Desk::new();
    let rows = (0..30).map(|case| format!("case {case},{}\n", TEAMS[case % 3].to_uppercase()));
    desk.write("t.csv", format!("text,response\n{}", String::from_iter(rows)));
    desk.write("t.toml", "cases = 't.csv'\n[questions.team]\noptions = ['a', 'b', 'c']");
    let server = scripted(|asked| Scripted::right_if(asked.case >= 3));
    let report = desk.json(&format!("run t.toml {} --out r.db", priced(&server, "m")));
    assert_eq!(
        (&report["cases"]["sent"], &player(&report, "m")["score_mean"]),
        (&json!(["text"]), &json!(0.9))
    );
    assert!(report["pick"].is_null() && verdict(&report).contains("--current"));
    desk.write("again.jsonl", desk.ok("export r.db --format cases").stdout);
    assert_eq!(
        desk.json("run again.jsonl random --out again.db")["cases"]["graded_by"],
        "agreement"
    );
    desk.refuses("resume r.db --add learned", "too few cases");
    fill_in(&desk, "--all", |_, case| TEAMS[case % 3].into());
    assert_eq!(player(&desk.json("report r.db"), "m")["by_label"]["a"]["recall"], 0.9);
}

#[test]
fn a_bad_label_is_corrected_for_no_call_and_the_old_one_is_kept() {
    let desk = Desk::new();
    write_cases(&desk, 20);
    let server = scripted(|asked| Scripted::right_if(asked.case != 4));
    desk.ok(&format!("run t.csv {} --label team --out r.db", priced(&server, "m")));
    desk.ok("label r.db")
        .prints("case,text,answer 1,answer 2,answer 3,label\n")
        .prints(",case 4,b,c,,\n");
    desk.write("bad.csv", "case,label\n1,a\n2,d");
    desk.refuses("label r.db bad.csv", "line 3");
    assert_eq!(fill_in(&desk, "", |_, _| "C".into()), 1);
    let report = desk.json("report r.db");
    assert_eq!(
        (&player(&report, "m")["score_mean"], &report["cases"]["changed_labels"]),
        (&json!(1.0), &json!(1))
    );
    assert_eq!(desk.query::<u64>("SELECT count(*) FROM given_labels"), 1);
    assert_eq!(desk.query::<Vec<u8>>("SELECT labels FROM cases WHERE line = 6"), [1]);
    desk.ok("verify r.db");
}
