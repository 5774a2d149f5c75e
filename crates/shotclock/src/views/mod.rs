//! Runs and matches as the page shows them, whether they are served or saved in an HTML report.

pub mod cast;
pub mod match_view;
pub mod report_view;
pub mod saved_cases;
