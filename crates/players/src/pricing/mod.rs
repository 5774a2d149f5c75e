//! What models cost, and what each call is billed.

pub(crate) mod bill;
mod file;
pub(crate) mod list;
pub(crate) mod price;
pub(crate) mod service;
