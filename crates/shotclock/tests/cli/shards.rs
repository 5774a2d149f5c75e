use serde_json::json;
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player};

#[test]
fn three_shards_merged_are_the_run_of_one_process() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let model = mock.player("m=openai:gpt-6-luna");
    for line in [
        format!("run hockey cpu {model},concurrency=7 random"),
        format!("drill dash {model} cpu"),
    ] {
        let (line, name) = (format!("{line} --seeds 7 --seed 40"), &line[..3]);
        let (whole, calls_before) = (desk.json(&line), mock.log().len());
        let shards = [1, 2, 3].map(|index| desk.json(&format!("{line} --shard {index}/3 --out {name}{index}.db")));
        assert_eq!(
            shards.each_ref().map(|shard| (&shard["seeds"], &shard["complete"])),
            [
                (&json!(3), &json!(true)),
                (&json!(2), &json!(true)),
                (&json!(2), &json!(true))
            ]
        );
        assert!(
            shards
                .iter()
                .all(|shard| player(shard, "m")["concurrency"].as_u64() <= Some(3))
        );
        desk.ok(&format!("verify {name}2.db"));

        let merged = desk
            .ok(&format!(
                "merge {name}3.db {name}1.db {name}2.db {name}1.db --out {name}.db --json"
            ))
            .says("another copy of shard 1/3")
            .json();
        assert_eq!(
            (&merged["matches"], &merged["contenders"]),
            (&whole["matches"], &whole["contenders"])
        );
        let played = player(&merged, "m");
        assert_eq!(
            (
                &played["calls"],
                played["latency_by_shard_ms"].as_array().unwrap().len()
            ),
            (&json!(mock.log().len() - calls_before), 3)
        );
        desk.ok(&format!("verify {name}.db"));
        desk.ok(&format!("report {name}.db")).prints("Latency by shard");
    }
}

#[test]
fn shards_divide_the_cap_and_a_merged_run_can_be_finished() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let line = format!("drill hockey {} --seeds 40", mock.player("m=openai:gpt-6-luna"));
    assert_eq!(desk.json(&format!("{line} --shard 1/4 --dry-run"))["max_cost"], 1.25);
    for index in [1, 2] {
        desk.run(&format!("{line} --shard {index}/2 --max-calls 21 --out {index}.db"))
            .exits(1);
    }
    assert!((15..=21).contains(&mock.log().len()));
    desk.ok("merge 1.db 2.db --out all.db").says("unfinished");
    let finished = desk.json("resume all.db --max-calls 99");
    assert_eq!(
        mock.log().len(),
        40 + 2 * 2,
        "each position once, and each shard's warm-up"
    );
    assert_eq!(finished["matches"], desk.json(&line)["matches"]);
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let desk = Desk::new();
    for (more, name) in [
        ("--shard 1/3", "a"),
        ("--shard 2/3 --set goals=2", "b"),
        ("--shard 2/2", "c"),
        ("--shard 1/2", "d"),
    ] {
        desk.ok(&format!("run hockey cpu random --seeds 3 {more} --out {name}.db"));
    }
    desk.refuses("merge a.db --out out.db", "missing shards: 2/3 and 3/3");
    desk.refuses("merge a.db b.db --out out.db", "differ in `settings`");
    desk.refuses("merge a.db c.db --out out.db", "differ in `shard`");
    desk.refuses("merge c.db d.db --out a.db", "never overwritten");
    desk.refuses("run hockey --shard 0/3", "I from 1 to N");
    desk.refuses("run hockey --shard 1/3 --until-decided", "--shard");
    assert!(!desk.path("out.db").exists());
}
