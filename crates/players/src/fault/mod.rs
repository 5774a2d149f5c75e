//! Tells a provider's failures from a model's, and those that will pass from those that will not.

mod advice;
pub(crate) mod cause;
pub(crate) mod diagnosis;
pub(crate) mod server_error;
