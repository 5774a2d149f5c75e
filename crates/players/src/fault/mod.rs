//! Tells a provider's failures from a model's, and those that will pass from those that will not.

mod advice;
mod cause;
mod diagnosis;
mod server_error;

pub(crate) use self::cause::model_failure;
pub(crate) use self::diagnosis::History;
pub(crate) use self::server_error::ServerError;
