//! Each result is credited to the player that caused it.

use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock};

use crate::bots::{FIND, SCORE};
use crate::support::{Desk, player, verdict};

#[test]
fn the_answer_that_a_match_ends_on_is_counted() {
    let desk = Desk::new();
    let report = desk.json("run dash never=cpu,delay=11s quick=cpu,delay=100ms --seeds 3 --out r.db");
    let never = player(&report, "never");
    assert_eq!(
        (&never["decisions"], &never["failures"]),
        (&json!(3), &json!({"late": 3}))
    );
    assert_eq!(never["latency_ms"]["max"], 11_000.0);
    assert_eq!(
        player(&report, "quick")["failures"],
        json!({}),
        "nothing is late for a level that is cleared"
    );
    desk.ok("report r.db --match 1").prints("failed: late");
    desk.ok("verify r.db");
}

#[test]
fn a_failed_answer_in_a_drill_is_no_move() {
    let desk = Desk::new();
    let mock = Mock::start(Config {
        always: Some(Canned::Text("no idea".into())),
        ..Config::default()
    });
    let players = format!("{} random late=cpu,delay=20s", mock.player("mute=openai:m"));
    let report = desk.json(&format!("drill hockey {players} --deadline 10s --seeds 80 --out r.db"));
    assert_eq!(player(&report, "mute")["rating"], player(&report, "late")["rating"]);
    assert!(
        verdict(&report).contains("mute does worse than the control random"),
        "{}",
        verdict(&report)
    );
    desk.ok("verify r.db");
}

#[test]
fn a_drills_listing_shows_only_the_graded_answer() {
    let desk = Desk::new();
    let report = desk.json("drill hockey mine=random --seeds 6 --out r.db");
    for line in report["matches"].as_array().unwrap() {
        let listing = desk.json(&format!("report r.db --match {}", line["id"]));
        let decisions = listing["decisions"].as_array().unwrap();
        assert!(decisions.len() == 1 && decisions[0]["answer"].is_object() && decisions[0]["best"].is_object());
        assert_eq!(
            listing["regret"].as_f64(),
            line["scores"][0].as_f64().map(|score| -score)
        );
    }
    desk.ok("report r.db --match 1")
        .prints("mine has a regret of")
        .prints("best answer: ");
}

#[test]
fn a_deadline_from_a_file_does_not_turn_slowness_into_judgement_in_a_sweep() {
    let desk = Desk::new();
    desk.write(
        "models.toml",
        "game = 'hockey'\ndeadline = '400ms'\nplayers = ['slow=cpu,delay=450ms', 'cpu', 'random']",
    );
    let report = desk.json("sweep models.toml --pace 0.3 --think-time 400ms --delays 100ms,250ms,400ms --seeds 10");
    let curves = report["sweep"]["curves"].as_array().unwrap();
    let slow = curves.iter().find(|curve| curve["name"] == "slow").unwrap();
    assert_eq!([&slow["lost_to_judgement"], &slow["lost_to_slowness"]], [0.0, 10.0]);
}

#[test]
fn two_models_saved_under_one_name_are_not_pooled() {
    let desk = Desk::new();
    let mock = Mock::start(Config {
        text: Some(format!("{SCORE}\n{FIND}")),
        ..Config::default()
    });
    for (folder, model) in [
        ("a", "openai:one"),
        ("b", "openai:two"),
        ("c", "openai:two,effort=high"),
    ] {
        desk.ok(&format!(
            "write {} --samples 2 --out {folder}",
            mock.player(&format!("m={model}"))
        ));
    }
    let report = desk.json("run tetris a b c --seeds 1 --set pieces=5");
    let contenders = report["contenders"].as_array().unwrap();
    let authors: Vec<_> = contenders
        .iter()
        .map(|group| group["name"].as_str().unwrap().split(" by ").nth(1))
        .collect();
    assert_eq!(
        authors,
        ["openai:one", "openai:two", "openai:two,effort=high"].map(Some)
    );
}

#[test]
fn side_by_side_in_a_sweep_shows_one_seed_at_one_delay() {
    let desk = Desk::new();
    desk.ok("sweep dash fixed --delays 0ms,300ms --seeds 2 --out r.db");
    desk.ok("video r.db 3 --side-by-side --at 0.5s --height 360 --out all.png");
    desk.ok("video r.db 3,4 --at 0.5s --height 360 --out listed.png");
    assert!(std::fs::read(desk.path("all.png")).unwrap() == std::fs::read(desk.path("listed.png")).unwrap());
}

#[test]
fn verify_finds_a_clock_that_was_edited() {
    let time = |millis: u64| json!({"secs": 0, "nanos": millis * 1_000_000});
    let cases: [(&str, &str, Value); 7] = [
        ("--clock charged", "kind", json!("paused")),
        ("--clock charged", "kind", json!("live")),
        ("--clock charged", "pace", json!(0.5)),
        ("--clock charged", "deadline", time(100)),
        ("--clock paused", "kind", json!("charged")),
        ("--clock paused", "think_time", time(50)),
        ("--clock paused --deadline 100ms", "deadline", Value::Null),
    ];
    for (flags, field, value) in cases {
        let desk = Desk::new();
        desk.ok(&format!("run hockey cpu cpu,delay=200ms --seeds 1 {flags} --out r.db"));
        desk.ok("verify r.db");
        let edit = format!("UPDATE run SET setup = json_set(setup, '$.clock.{field}', json('{value}'))");
        desk.db("r.db").execute_batch(&edit).unwrap();
        desk.run("verify r.db").exits(1).says("clock");
    }
}

#[test]
fn help_states_one_default_for_seeds() {
    for (command, default) in [("run", 20), ("drill", 200)] {
        let help = Desk::new().ok(&format!("{command} --help")).stdout;
        let stated = [20, 200, 1000].map(|seeds| help.contains(&format!("[default: {seeds}]")));
        assert_eq!(stated, [20, 200, 1000].map(|seeds| seeds == default), "{help}");
    }
}
