//! Every game keeps the `Game` contract.

use std::sync::atomic::{AtomicU64, Ordering};

use shotclock_core::conformance::check;
use shotclock_core::{Capability, Rules};
use shotclock_games::hockey::{self, Hockey};
use shotclock_games::{GAMES, tetris};

#[test]
fn every_game_conforms() {
    for rules in GAMES {
        assert_eq!(check(rules, 0..4), Ok(()));
    }
}

/// The conformance suite skips what a game lacks, so this makes sure that it skips nothing here.
#[test]
fn every_game_can_be_solved_drilled_and_drawn() {
    for rules in GAMES {
        for capability in [Capability::Solver, Capability::Rollouts, Capability::Drawing] {
            assert_eq!(rules.require(capability), Ok(()));
        }
    }
}

#[test]
fn the_example_bots_come_first_among_the_default_tetris_players() {
    let examples: Vec<String> = tetris::bot::EXAMPLES
        .iter()
        .map(|(name, _)| format!("example:{name}"))
        .collect();
    assert_eq!(tetris::RULES.default_players[..examples.len()], examples);
}

static MATCHES_STARTED: AtomicU64 = AtomicU64::new(0);

/// Hockey whose serves depend on something other than the seed.
static UNSTEADY: Rules = Rules {
    start: |settings, seed| {
        Box::new(Hockey::new(
            settings,
            seed + MATCHES_STARTED.fetch_add(1, Ordering::Relaxed),
        ))
    },
    ..hockey::RULES
};

#[test]
fn a_non_deterministic_game_is_caught() {
    let breach = check(&UNSTEADY, 0..1).unwrap_err();
    assert!(
        breach.ends_with("the same seed and players gave another match"),
        "{breach}"
    );
}
