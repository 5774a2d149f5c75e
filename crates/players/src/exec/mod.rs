//! Players that are the user's own programs.

mod group;
pub(crate) mod pool;
mod process;

#[cfg(unix)]
pub(crate) use shotclock_process::keeper;
