//! Every game, played through a show.

use std::time::Duration;

use shotclock_broadcast::{FRAME, LastMove, MOST_FIELDS, Player, Show, Timing};
use shotclock_core::{Badge, Builtin, ClockKind, Failure, Rules, Scene, Shape, Strategy, palette, play_builtins};
use shotclock_games::{GAMES, dash, hockey, tetris};
use shotclock_wording::Language;

const FRAME_SECONDS: f64 = 1.0 / 60.0;

fn slow(strategy: Strategy) -> Builtin {
    Builtin {
        strategy,
        delay: Duration::from_millis(100),
    }
}

/// `count` copies of one match, and its scores.
fn show(rules: &'static Rules, builtin: &Builtin, timing: Timing, count: usize) -> (Show, Vec<f64>) {
    let seats = &[("a", builtin), ("b", builtin)][..rules.seats];
    let played = play_builtins(rules, &rules.defaults(), 1, rules.clock(ClockKind::Charged), seats);
    let badge = Badge {
        name: "a name that goes on ".repeat(4),
        colour: palette::player(0),
    };
    let players = vec![
        Player {
            badge,
            kind: "test".into(),
            timing
        };
        rules.seats
    ];
    let show = Show::new(rules, "title".into(), vec![(played.replay, players); count]).unwrap();
    (show, played.outcomes.iter().map(|outcome| outcome.score).collect())
}

fn after(mut show: Show, frames: u32) -> Show {
    (0..frames).for_each(|_| show.advance(FRAME_SECONDS, 1.0));
    show
}

fn words(scene: &Scene) -> String {
    let of = |shape: &Shape| match shape {
        Shape::Text { text, .. } => format!("{text}\n"),
        Shape::Inset { scene, .. } => words(scene),
        _ => String::new(),
    };
    scene.shapes.iter().map(of).collect()
}

#[test]
fn every_game_plays_to_its_result_at_one_size() {
    for &rules in GAMES {
        let (mut show, scores) = show(
            rules,
            &slow(Strategy::cpu(rules, None, 0.3).unwrap()),
            Timing::Measured,
            1,
        );
        let size = |show: &Show| show.field(0, false).map(|field| [field.width, field.height]).unwrap();
        let first = size(&show);
        let mut previous = show.scene();
        let mut changes = 0;
        while !show.is_over() {
            show.advance(FRAME_SECONDS, 1.0);
            let scene = show.scene();
            assert!(
                size(&show) == first && scene == show.scene(),
                "{}: a size changed, or a NaN",
                rules.name
            );
            changes += u32::from(std::mem::replace(&mut previous, scene) != previous);
        }
        assert!(changes > 60, "{}", rules.name);
        assert_eq!(
            show.hud().cards.iter().map(|card| card.score).collect::<Vec<_>>(),
            scores
        );
    }
}

#[test]
fn fields_and_cards_stay_in_the_frame_and_apart() {
    for &rules in GAMES {
        for count in 1..=if rules.seats == 1 { MOST_FIELDS } else { 1 } {
            let scene = show(rules, &Strategy::Random.into(), Timing::Measured, count).0.scene();
            let bounds = scene.shapes.iter().filter_map(|shape| match shape {
                Shape::Inset {
                    at: [x, y],
                    scale,
                    scene,
                } => Some([*x, *y, x + scene.width * scale, y + scene.height * scale]),
                _ => None,
            });
            let boxes: Vec<[f32; 4]> = bounds.collect();
            assert_eq!(boxes.len(), count * (1 + rules.seats));
            for (index, a) in boxes.iter().enumerate() {
                assert!(
                    a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= FRAME[0] && a[3] <= FRAME[1],
                    "{}, {count}",
                    rules.name
                );
                assert!(
                    boxes[..index]
                        .iter()
                        .all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1])
                );
            }
        }
    }
}

#[test]
fn a_simulated_delay_is_never_called_a_latency() {
    for count in [1, 2, 4] {
        let said = |timing| {
            words(&after(show(&dash::RULES, &slow(Strategy::Random), timing, count).0, 30).scene()).to_lowercase()
        };
        let simulated = said(Timing::Simulated);
        let measured = said(Timing::Measured);
        assert!(
            simulated.contains("simulated delay") && !simulated.contains("latency"),
            "{simulated}"
        );
        assert!(measured.contains("latency") && measured.contains("100 ms") && !measured.contains("simulated"));
    }
}

#[test]
fn a_decision_shows_when_it_lands_and_not_before() {
    let (start, _) = show(
        &dash::RULES,
        &slow(Strategy::fixed(&dash::RULES, None).unwrap()),
        Timing::Simulated,
        1,
    );
    let [before, landed] = [5, 6].map(|frames| after(start.clone(), frames).hud().cards.remove(0));
    assert_eq!(
        (before.decision, before.thinking, landed.thinking),
        (LastMove::NoneYet, true, false)
    );
    assert!(matches!(&landed.decision, LastMove::Answered(picks) if picks[0].id == "JUMP"));

    let silent = show(&dash::RULES, &Strategy::Silent.into(), Timing::Simulated, 1)
        .0
        .hud()
        .cards
        .remove(0);
    assert_eq!(silent.decision, LastMove::Failed(Failure::Empty));
}

#[test]
fn the_clock_stands_still_for_a_second_on_a_goal() {
    let (mut show, _) = show(&hockey::RULES, &Strategy::Random.into(), Timing::Simulated, 1);
    while show.goals() == 0 {
        show = after(show, 1);
    }
    let [held, resumed] = [55, 70].map(|frames| after(show.clone(), frames));
    assert!(held.hud().clock == show.hud().clock && words(&held.scene()).contains("\nGOAL\n"));
    assert!(resumed.hud().clock != show.hud().clock && !words(&resumed.scene()).contains("\nGOAL\n"));
}

#[test]
fn only_a_goal_pauses_the_picture() {
    static QUIET: Rules = Rules {
        has_goals: false,
        ..hockey::RULES
    };
    let (mut show, scores) = show(&QUIET, &Strategy::Random.into(), Timing::Simulated, 1);
    assert!(scores.iter().sum::<f64>() > 1.0);
    while show.is_playing() {
        assert!(!show.is_paused() && show.goals() == 0);
        show.advance(FRAME_SECONDS, 1.0);
    }
}

#[test]
fn a_frame_in_japanese_has_no_english() {
    let allowed = ["a", "name", "that", "goes", "on", "test", "title", "ms", "px", "s"];
    for &rules in GAMES {
        for strategy in [
            Strategy::Random,
            Strategy::Silent,
            Strategy::cpu(rules, None, 0.0).unwrap(),
        ] {
            let (mut show, _) = show(rules, &slow(strategy), Timing::Simulated, 1);
            show.language = Language::Japanese;
            while !show.is_over() {
                show.advance(0.2, 1.0);
                let said = words(&show.scene());
                // Ids are in capitals or have digits, and a name that is cut short ends in an ellipsis.
                let is_word = |word: &&str| word.contains(char::is_lowercase) && word.chars().all(char::is_alphabetic);
                let pieces = said.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '…');
                let english: Vec<&str> = pieces.filter(is_word).filter(|word| !allowed.contains(word)).collect();
                assert!(english.is_empty(), "{}: {english:?}", rules.name);
            }
        }
    }
}

#[test]
fn boards_side_by_side_fill_the_frame_and_keep_their_names() {
    let name = "anthropic:claude-haiku-4-5,effort=low";
    let rules = &tetris::RULES;
    let played = play_builtins(
        rules,
        &rules.defaults(),
        1,
        rules.clock(ClockKind::Paused),
        &[("a", &Strategy::Random.into())],
    );
    let player = Player {
        badge: Badge {
            name: name.into(),
            colour: palette::player(0),
        },
        kind: "test".into(),
        timing: Timing::Measured,
    };
    for count in 3..=MOST_FIELDS {
        let matches = vec![(played.replay.clone(), vec![player.clone()]); count];
        let scene = Show::new(rules, String::new(), matches).unwrap().scene();
        assert_eq!(words(&scene).replace('\n', "").matches(name).count(), count);
        let area = |shape: &Shape| match shape {
            Shape::Inset { scale, scene, .. } => scene.width * scene.height * scale * scale,
            _ => 0.0,
        };
        let share = scene.shapes.iter().map(area).sum::<f32>() / (FRAME[0] * FRAME[1]);
        assert!(share > 0.6, "{count} boards fill {share}");
    }
}

#[test]
fn probabilities_are_shown_and_the_champion_only_at_the_end() {
    let (mut show, _) = show(
        &dash::RULES,
        &Strategy::fixed(&dash::RULES, None).unwrap().into(),
        Timing::Measured,
        1,
    );
    let given = serde_json::json!({"action": {"JUMP": 0.62, "IDLE": 0.38}});
    show.set_probabilities(0, [((0, 1), given.as_object().unwrap().clone())].into());
    show.champions = vec![show.hud().cards[0].player.badge.name.clone()];
    let first = words(&show.scene());
    assert!(first.contains("JUMP\n62%") && first.contains("IDLE\n38%") && !first.contains("CHAMPION"));
    show.skip_to(u32::MAX);
    let last = words(&show.scene());
    assert!(last.contains("RUN CHAMPION") && !last.contains("62%"));
}
