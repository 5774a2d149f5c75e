//! A report as text, Markdown or CSV.

pub(crate) mod csv;
pub(crate) mod markdown;
pub(crate) mod markdown_text;
pub(crate) mod text;
