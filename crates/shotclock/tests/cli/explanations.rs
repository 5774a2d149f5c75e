//! Each player here has one planted weakness, which its explanation must name.

use serde_json::Value;
use shotclock_core::BreakdownKind;
use shotclock_mock::{Config, Mock};
use shotclock_wording::{Language, Message, message};

use crate::support::{Desk, player};

/// Plays dash well, except that it never jumps at an enemy.
const BLIND_TO_ENEMIES: &str = r#"
import json, sys
for line in sys.stdin:
    things = json.loads(line)["state"]["upcoming_obstacles"]
    near = [it for it in things if it["type"] in ("gap", "wall", "stairs") and -it["width"] < it["distance"] < 80]
    print(json.dumps({"action": "JUMP" if near else "SPRINT"}), flush=True)
"#;

fn paragraph(report: &Value, name: &str) -> String {
    let explanations = report["explanations"].as_array().unwrap();
    let own = explanations
        .iter()
        .find(|explanation| explanation["player"] == name)
        .unwrap();
    let sentences: Vec<&str> = own["sentences"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str)
        .collect();
    sentences.join(" ")
}

/// Requires a player's paragraph to hold these words, and `cpu`'s not to.
#[track_caller]
fn assert_names(report: &Value, name: &str, words: &str) {
    assert!(paragraph(report, name).contains(words), "{}", paragraph(report, name));
    assert!(
        !paragraph(report, "cpu").contains(words),
        "{}",
        paragraph(report, "cpu")
    );
}

#[test]
fn always_late_is_named_in_every_game() {
    for (game, words) in [
        ("hockey", "goals, to slow answers (100%)"),
        ("dash", "runs, by answering late (100%)"),
        ("tetris --set pieces=60", "by topping out after late answers (100%)"),
    ] {
        let report = Desk::new().json(&format!("run {game} cpu slow=cpu,delay=2s --deadline 400ms --seeds 6"));
        assert_names(&report, "slow", words);
        assert_names(&report, "slow", "100% of its answers were late.");
    }
}

#[test]
fn an_answer_that_lands_too_late_to_help_is_blamed_on_its_lateness() {
    let desk = Desk::new();
    let hockey = desk.json("run hockey cpu slow=cpu,delay=260ms --clock charged --seeds 10");
    assert_names(&hockey, "slow", "goals, to slow answers (");
    let dash = desk.json("run dash cpu slow=cpu,delay=1200ms --seeds 10");
    assert_names(
        &dash,
        "slow",
        "involved an answer that took over 267 ms of game time (100%)",
    );
}

#[test]
fn always_the_first_contact_is_named_in_matches_and_in_a_drill() {
    let desk = Desk::new();
    let matches = desk.json("run hockey cpu first=fixed,answer=C1 --seeds 10");
    assert_names(&matches, "first", "goals, to choosing a hit out of reach (");
    assert_names(
        &matches,
        "first",
        "favoured the first contact (100%), aiming at the centre (100%)",
    );
    assert_eq!(
        player(&matches, "cpu")["breakdowns"]["goals_conceded"]["out_of_reach"],
        0
    );
    let first = player(&matches, "first");
    let causes = first["breakdowns"]["goals_conceded"].as_object().unwrap();
    assert_eq!(
        causes.values().filter_map(Value::as_f64).sum::<f64>(),
        first["score_against"]
    );

    let drill = desk.json("drill hockey first=fixed,answer=C1 slow=cpu,delay=1s --seeds 30 --out r.db");
    assert!(paragraph(&drill, "first").starts_with("Its regret came from its choice of `contact`"));
    let stats = player(&drill, "first")["stats"].as_object().unwrap();
    let parts = stats.iter().filter(|(key, _)| key.starts_with("regret_from_"));
    let total: f64 = parts.map(|(_, part)| part.as_f64().unwrap()).sum();
    assert!((total - stats["regret_mean"].as_f64().unwrap()).abs() < 1e-9);
    let regraded = desk.json("report r.db --deadline 400ms");
    assert_eq!(
        paragraph(&regraded, "slow"),
        "Its regret came from late answers (100%)."
    );
}

#[test]
fn never_jumping_at_enemies_is_named() {
    let desk = Desk::new();
    desk.write("blind.py", BLIND_TO_ENEMIES);
    let report = desk.json("run dash cpu 'blind=exec:python3 blind.py' --clock paused --seeds 20");
    assert_names(&report, "blind", "runs, by running into an enemy without jumping (");
}

#[test]
fn tetris_shows_its_mix_of_clears_and_its_score_race() {
    let desk = Desk::new();
    let report = desk.json("run tetris cpu safe=cpu,style=dellacherie --set pieces=205 --seeds 3 --out r.db");
    assert_names(&report, "safe", "lines, in singles (");
    assert!(paragraph(&report, "cpu").contains("lines, in tetrises ("));
    let cpu = player(&report, "cpu");
    assert_eq!(
        cpu["breakdowns"]["score_race"]["100"].as_f64(),
        cpu["score_total"].as_f64()
    );
    desk.ok("report r.db --markdown")
        .prints("r-charts/race.png")
        .prints("r-charts/gains.png")
        .prints("### safe");
}

#[test]
fn every_column_is_defined_in_every_format() {
    let mock = Mock::start(Config::default());
    let models = ["a=jev:a", "b=openai:gpt-6-luna"]
        .map(|model| mock.player(model))
        .join(" ");
    for command in [
        "run hockey --set goals=1 --deadline 5s",
        "run dash",
        "run tetris --set pieces=20 example:greedy",
        "drill hockey",
        "sweep hockey --set goals=1 --delays 0ms,100ms",
        "run cases.csv --label team",
    ] {
        let desk = Desk::new();
        desk.write("cases.csv", "text,team\na,x\nb,y\nc,x\n");
        let length = if command.contains("cases") { "" } else { "--seeds 2" };
        let report = desk.json(&format!("{command} {models} silent {length} --out r.db"));
        let text = desk.ok("report r.db --definitions").stdout;
        let markdown = desk.ok("report r.db --full --markdown").stdout.replace('\\', "");
        for column in report["columns"].as_array().unwrap() {
            let definition = column["definition"].as_str().unwrap();
            assert!(definition.ends_with('.'), "{command}: {column}");
            assert!(
                text.contains(definition) && markdown.contains(definition),
                "{command}: {column}"
            );
        }
    }
}

#[test]
fn everything_that_a_game_declares_is_worded_in_both_languages() {
    // A key that has no wording of its own is quoted in its place.
    let assert_worded = |message: Message, key: &str| {
        let message = message.with("key", key).with("part", "?").with("label", "?");
        for language in [Language::English, Language::Japanese] {
            let text = message.in_language(language);
            assert!(!text.contains('?') && !text.contains(key), "{key}: {text}");
        }
    };
    for rules in shotclock_games::GAMES {
        for figure in rules.figures {
            assert_worded(message!("definition-figure"), &figure.key);
        }
        for breakdown in (rules.breakdowns)().iter().filter(|it| it.kind != BreakdownKind::Race) {
            for key in breakdown.parts.iter().map(|part| format!("{}-{part}", breakdown.key)) {
                assert_worded(message!("part-name"), &key);
                if breakdown.kind == BreakdownKind::Setbacks {
                    assert_worded(message!("heading-part"), &key);
                    assert_worded(message!("definition-part"), &key);
                }
            }
        }
    }
}

#[test]
fn a_wide_table_of_figures_fits_a_terminal() {
    let text = Desk::new()
        .ok("run hockey --seeds 2")
        .prints("Touch error (deg)")
        .stdout;
    let play = &text[text.find("\nPlay\n").unwrap()..];
    assert!(play.lines().all(|line| line.chars().count() <= 100), "{play}");
}
