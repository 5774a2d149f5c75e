//! The standings as an article would quote them.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player, verdict};

fn record(results: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|key| results[key].as_u64().unwrap())
}

#[test]
fn models_lead_with_their_record_against_each_other() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let models = ["a=jev:a", "b=openai:b"].map(|model| mock.player(model)).join(" ");
    let report = desk.json(&format!("run hockey cpu {models} --seeds 3 --out r.db"));
    let matches = report["matches"].as_array().unwrap();
    let is_between_models = |line: &&Value| !line["seats"].as_array().unwrap().contains(&json!("cpu"));
    let mut expected = [0; 3];
    for line in matches.iter().filter(is_between_models) {
        let own = usize::from(line["seats"][1] == "a");
        let margin = line["scores"][own].as_i64().unwrap() - line["scores"][1 - own].as_i64().unwrap();
        expected[[1, 2, 0][(margin.signum() + 1) as usize]] += 1;
    }
    let [wins, losses, draws] = expected;
    assert_eq!(record(&player(&report, "a")["among_models"]), expected);
    assert_eq!(record(&player(&report, "b")["among_models"]), [losses, wins, draws]);
    let champions = [("a", wins >= losses), ("b", losses >= wins)];
    for (name, is_champion) in champions {
        assert_eq!(
            report["champions"].as_array().unwrap().contains(&json!(name)),
            is_champion
        );
    }
    assert!(
        report["verdict"][0]
            .as_str()
            .unwrap()
            .contains("against the other models")
    );
    desk.ok("report r.db")
        .prints("Player   W-L-D among models")
        .prints("lists all 18 matches");

    let closest = &matches[report["highlights"][0]["match"].as_u64().unwrap() as usize - 1];
    assert!(report["highlights"][0]["reason"] == "closest" && is_between_models(&closest));
    assert_eq!(desk.ok("report r.db --matches").stdout.matches(" v ").count(), 18);
}

#[test]
fn only_one_of_several_models_can_be_champion_and_cpu_takes_none_of_their_wins() {
    let desk = Desk::new();
    let report = desk.json("run tetris cpu example:tidy example:greedy --set pieces=200 --seeds 1");
    let champion = report["champions"][0].as_str().unwrap();
    assert_eq!(player(&report, "cpu")["wins"], 1);
    assert_eq!(record(&player(&report, champion)["among_models"]), [1, 0, 0]);
    let verdict_of_two = verdict(&report);
    assert!(verdict_of_two.starts_with(&format!("Champion by points: {champion},")));
    assert!(verdict_of_two.contains("may be luck") && !verdict_of_two.contains("told apart"));

    let alone = desk.json("run tetris cpu example:tidy --set pieces=200 --seeds 1");
    assert!(alone["champions"] == json!([]) && !verdict(&alone).contains("hampion"));
}

#[test]
fn a_model_that_cannot_compete_is_told_its_pace_before_any_match() {
    let desk = Desk::new();
    let mock = Mock::start(Config {
        latency: std::time::Duration::from_millis(30),
        ..Config::default()
    });
    // At this pace, 30 ms is 3 s of the game.
    let line = format!(
        "run hockey cpu {} --clock charged --seeds 1 --set goals=1",
        mock.player("m=jev:m")
    );
    let ran = desk
        .ok(&format!("{line} --pace 100"))
        .says("can compete at this pace. It could at `--pace ");
    ran.prints("It could at `--pace ");
    assert!(!desk.ok(&format!("{line} --pace 0.01")).stderr.contains("--pace"));
}
