//! Every game keeps the `Game` contract.

use shotclock_core::conformance::check;
use shotclock_games::GAMES;

#[test]
fn every_game_conforms() {
    for rules in GAMES {
        assert_eq!(check(rules, 0..4), Ok(()));
    }
}
