//! The page and its engine, as `cargo xtask web` built them. They are committed, so that installing needs only cargo.
/// The whole page, with the engine inside it.
pub const HTML: &str = include_str!("../built/page.html");

/// The service worker, which a browser takes only from a file of its own. A hosted page looks for it by name.
pub const WORKER: &str = include_str!("shotclock-offline.js");
pub const WORKER_NAME: &str = "shotclock-offline.js";

/// The page as a report that holds `json`.
pub fn with_data(json: &str) -> String {
    // JSON has `<` only inside strings, where this escape means the same and cannot end the script.
    let json = json.replace('<', "\\u003c");
    let (page, end) = HTML.split_at(HTML.rfind("</body>").unwrap_or(HTML.len()));
    format!(r#"{page}<script id="shotclock-data" type="application/json">{json}</script>{end}"#)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_text_can_end_the_data() {
        let page = super::with_data(r#"["</script><!--"]"#);
        assert!(page.contains(r#"type="application/json">["\u003c/script>\u003c!--"]</script></body>"#));
    }
}
