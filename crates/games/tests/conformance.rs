//! Every game keeps the `Game` contract.

use std::sync::atomic::{AtomicU64, Ordering};

use shotclock_core::Rules;
use shotclock_core::conformance::check;
use shotclock_games::GAMES;
use shotclock_games::hockey::{self, Hockey};

#[test]
fn every_game_conforms() {
    for rules in GAMES {
        assert_eq!(check(rules, 0..4), Ok(()));
    }
}

static MATCHES_STARTED: AtomicU64 = AtomicU64::new(0);

/// Hockey whose serves depend on something other than the seed.
static UNSTEADY: Rules = Rules {
    start: |settings, seed| Box::new(Hockey::new(settings, seed + MATCHES_STARTED.fetch_add(1, Ordering::Relaxed))),
    ..hockey::RULES
};

#[test]
fn a_non_deterministic_game_is_caught() {
    let breach = check(&UNSTEADY, 0..1).unwrap_err();
    assert!(breach.ends_with("the same seed and players gave another match"), "{breach}");
}
