//! Air hockey for two players, who answer five multiple-choice questions each time the puck enters their half.
//!
//! An answer is a [`menu::Move`]. It becomes a [`plan::Plan`], which the [`motor`] follows on the [`physics::Rink`].
//! `docs/games/hockey.md` has the rules.

pub mod approach;
mod draw;
mod explanation;
pub mod flight;
mod game;
pub mod menu;
pub mod motor;
pub mod physics;
pub mod plan;
pub mod playbook;
mod rule_of_thumb;
mod rules;
pub mod side;
mod solver;
mod state;
mod stats;
pub mod table;
pub mod vector;
mod wording;

pub use rules::RULES;
pub use state::Hockey;
