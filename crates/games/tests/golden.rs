//! Golden replays pin each game's rules: `golden/GAME-vVERSION.json` holds a list of `{hash, replay}`.
//!
//! If this fails, stored matches would play out differently. Raise the game's `version`, keep the old rules as its
//! `previous`, and run `cargo test -p shotclock-games --test golden -- --ignored`, which writes only the files that are
//! missing. Every version keeps its file, since runs hold its replays.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::{Builtin, ClockKind, Replay, Rules, Strategy, play_builtins};
use shotclock_games::{GAMES, dash};

#[derive(Serialize, Deserialize)]
struct Golden {
    hash: String,
    replay: Replay,
}

fn path(rules: &Rules, version: u32) -> PathBuf {
    let folder = env!("CARGO_MANIFEST_DIR");
    format!("{folder}/tests/golden/{}-v{version}.json", rules.name).into()
}

#[test]
fn the_golden_replays_of_every_version_give_their_hashes() {
    for rules in GAMES {
        for version in 1..=rules.version {
            let path = path(rules, version);
            let json = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
            let goldens: Vec<Golden> = serde_json::from_str(&json).unwrap();
            assert!(!goldens.is_empty());
            for Golden { hash, replay } in goldens {
                let played = replay.play(rules).map(|played| played.hash);
                assert_eq!(
                    (replay.rules, played),
                    (version, Ok(hash)),
                    "{}, seed {}",
                    rules.name,
                    replay.seed
                );
            }
        }
    }
}

#[test]
fn a_replay_is_played_by_the_rules_of_its_own_version() {
    static CHANGED: Rules = Rules {
        version: dash::RULES.version + 1,
        previous: Some(&dash::RULES),
        start: |settings, seed| (dash::RULES.start)(settings, seed + 1),
        ..dash::RULES
    };
    static FORGETFUL: Rules = Rules {
        previous: None,
        ..CHANGED
    };
    let json = fs::read_to_string(path(&dash::RULES, 1)).unwrap();
    let Golden { hash, replay } = serde_json::from_str::<Vec<_>>(&json).unwrap().remove(0);
    assert_eq!(replay.play(&CHANGED).unwrap().hash, hash);
    assert_eq!(replay.play(&FORGETFUL).unwrap_err().id, "replay-other-rules");
}

#[test]
#[ignore = "writes files"]
fn write_missing_golden_replays() {
    for &rules in GAMES.iter().filter(|rules| !path(rules, rules.version).exists()) {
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
            path(rules, rules.version),
            format!("[\n{}\n]\n", lines.collect::<Vec<_>>().join(",\n")),
        )
        .unwrap();
    }
}
