//! Players that are the user's own programs and functions.

mod function;
mod pool;
mod process;

pub use self::function::Function;
pub(crate) use self::function::Threads;
pub(crate) use self::pool::{PROGRAM_OPTIONS, Pool};
