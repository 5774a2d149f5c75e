//! Tables, as data that any format can lay out.

pub(crate) mod common;
pub(crate) mod draft;
pub(crate) mod matches;
pub(crate) mod table;
