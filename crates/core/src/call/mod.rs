//! The plain values that describe a player and its calls, which a run stores.

mod price;
mod response;
mod spec;

pub use price::{Price, PriceSource, Quote};
pub use response::{Delivery, Fault, Receipt, Response, Usage, whole_microseconds};
pub use spec::{FUNCTION_KIND, Spec, is_invisible, parse_duration, plain_number, trim};
