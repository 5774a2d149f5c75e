//! Pictures of games, as data.

pub(crate) mod colours;
pub(crate) mod presentation;
pub(crate) mod scene;
pub(crate) mod view;
