//! Golden replays pin each game's rules: `golden/GAME-vVERSION.json` holds a list of `{hash, replay}`.
//!
//! If this fails, stored matches would play out differently. Raise the game's `version`, delete its old file and run
//! `cargo test -p shotclock-games --test golden -- --ignored`, which writes only the files that are missing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::{Builtin, ClockKind, Replay, Rules, Strategy, play_builtins};
use shotclock_games::GAMES;

#[derive(Serialize, Deserialize)]
struct Golden {
    hash: String,
    replay: Replay,
}

fn path(rules: &Rules) -> PathBuf {
    PathBuf::from(format!(
        "{}/tests/golden/{}-v{}.json",
        env!("CARGO_MANIFEST_DIR"),
        rules.name,
        rules.version
    ))
}

#[test]
fn golden_replays_give_their_hashes() {
    for rules in GAMES {
        let path = path(rules);
        let json = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
        let goldens: Vec<Golden> = serde_json::from_str(&json).unwrap();
        assert!(!goldens.is_empty());
        for Golden { hash, replay } in goldens {
            assert_eq!(
                replay.play(rules).map(|played| played.hash),
                Ok(hash),
                "{}, seed {}",
                rules.name,
                replay.seed
            );
        }
    }
}

#[test]
#[ignore = "writes files"]
fn write_missing_golden_replays() {
    for &rules in GAMES.iter().filter(|rules| !path(rules).exists()) {
        let cpu = |noise| Builtin::from(Strategy::cpu(rules, None, noise).unwrap());
        let slow = Builtin {
            strategy: Strategy::Random,
            delay: Duration::from_millis(350),
        };
        let pairings = [
            [cpu(0.1), cpu(0.1)],
            [slow, cpu(0.6)],
            [Strategy::Silent.into(), Strategy::Random.into()],
        ];
        let lines = (1..).zip(&pairings).map(|(seed, [first, second])| {
            let players = [("first", first), ("second", second)];
            let clock = rules.clock(ClockKind::Charged);
            let played = play_builtins(rules, &rules.defaults(), seed, clock, &players[..rules.seats]);
            serde_json::to_string(&Golden {
                hash: played.hash,
                replay: played.replay,
            })
            .unwrap()
        });
        fs::write(
            path(rules),
            format!("[\n{}\n]\n", lines.collect::<Vec<_>>().join(",\n")),
        )
        .unwrap();
    }
}
