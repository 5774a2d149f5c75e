//! Simple players that have a favourite shot. Drills take positions from their mistakes.

use shotclock_core::Rng;

use super::menu::{Aim, CONTACTS, Menu, Move, POWERS};
use super::table::HALF_LENGTH;

/// Returns the move of one such player. `player` decides how deep it meets the puck, and where and how hard it hits.
pub fn shot(menu: &Menu, mut player: Rng) -> Move {
    let depth = -HALF_LENGTH * player.between(0.4, 0.85);
    let off_depth = |contact: &usize| (menu.contacts[*contact].puck.position.y - depth).abs();
    let contact = (0..CONTACTS).min_by(|a, b| off_depth(a).total_cmp(&off_depth(b)));
    let aim = Aim::ALL[player.below(Aim::ALL.len())];
    Move {
        power: 1 + player.below(POWERS.len() - 1) as u8,
        ..Move::at_full_power(contact.unwrap_or(0) as u8, aim)
    }
}
