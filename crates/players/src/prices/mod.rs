//! What models cost, and what each call is billed.

mod bill;
mod file;
mod list;
mod service;

pub(crate) use self::bill::Billing;
pub(crate) use self::list::PRICE_OPTIONS;
pub use self::list::Prices;
pub(crate) use self::service::Service;
