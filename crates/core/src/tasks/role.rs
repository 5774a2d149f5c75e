//! Why a player is in a run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It is a model, a program or a bot, which is what the ranking is about.
    Model,
    /// It shows what good play scores, as `cpu` or a person does.
    Reference,
    /// It shows what no skill scores, as `random`, `fixed` and `silent` do.
    Control,
}
