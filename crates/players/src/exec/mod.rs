//! Players that are the user's own programs.

pub(crate) mod pool;
mod process;
