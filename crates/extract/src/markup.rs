//! Takes away the marks that Markdown, HTML and chat pages put around code. Every line keeps its number.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Declares regular expressions that are compiled on first use.
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)*) => {
        $($(#[$doc])* static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("it is valid"));)*
    };
}
pub(crate) use patterns;

patterns! {
    QUOTE = r"^ {0,3}(?:> ?)+";
    /// A fence and its language. Models also put one at the end of a sentence, or of a line of code.
    FENCE = r"(?:`{3,}|^\s*(?:~{3,}|``|'{3}|｀｀｀))[ \t]?([\w+#]*)";
    SCRIPT_START = r"(?i)^.*<script\b[^>]*>";
    SCRIPT_END = r"(?i)</script>.*$";
    /// A code block's language and buttons, which some pages run into its first line.
    LABEL = r"(?i)^\s*(?:javascript|typescript|jsx?|tsx?|copy code|copy|edit|コードをコピーする|コピーする|コピー|編集する)+((?:function|const|let|var|class|async|export|interface|type) |/[/*]|.use strict)";
}

const OWN_LANGUAGES: [&str; 9] = ["", "js", "javascript", "mjs", "cjs", "jsx", "ts", "tsx", "typescript"];
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{2060}'];

/// A reply without its marks.
pub struct Document {
    pub text: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub start: usize,
    /// It had a fence or a script tag, which ends a block of code.
    pub is_border: bool,
    /// The last fence named another language. Pages guess that name, so it may be wrong.
    pub is_foreign: bool,
}

impl Document {
    pub fn new(reply: &str) -> Self {
        let reply = reply
            .replace(INVISIBLE, "")
            .replace(['\u{a0}', '\u{2028}', '\u{2029}'], " ");
        let mut text = String::new();
        let mut lines = Vec::new();
        let mut is_foreign = false;
        let mut is_quoted = false;
        for line in reply.split('\n') {
            // A line of code may start with `>` too, but not straight after a blank line.
            let may_be_quoted = is_quoted || text.is_empty() || text.ends_with("\n\n") || FENCE.is_match(line);
            is_quoted = may_be_quoted && QUOTE.is_match(line);
            let line = if is_quoted {
                QUOTE.replace(line, "")
            } else {
                line.into()
            };
            let unmarked = without_borders(&line, &mut is_foreign);
            lines.push(Line {
                start: text.len(),
                is_border: unmarked != line,
                is_foreign,
            });
            text += &LABEL.replace(&unmarked, "$1");
            text.push('\n');
        }
        Self { text, lines }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    /// Returns the offset at which a line starts, or the end of the text if there is no such line.
    pub fn start_of(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.text.len(), |line| line.start)
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.start_of(line)..self.start_of(line + 1)]
    }
}

fn without_borders(line: &str, is_foreign: &mut bool) -> String {
    let is_comment = ["//", "/*", "* "]
        .iter()
        .any(|mark| line.trim_start().starts_with(mark));
    let mut line = line.to_owned();
    if is_comment && !line.trim_end().ends_with("```") {
        return line;
    }
    if let Some(fence) = FENCE.captures(&line) {
        let language = fence[1].to_lowercase();
        let is_code = ["function", "const"].iter().any(|word| language.ends_with(word));
        *is_foreign = !is_code && !OWN_LANGUAGES.contains(&language.as_str());
        let unfenced = FENCE.replace(&line, if is_code { "$1" } else { "" });
        line = unfenced.replace("```", "").trim_end().to_owned();
    }
    if SCRIPT_START.is_match(&line) {
        *is_foreign = false;
    }
    SCRIPT_END.replace(&SCRIPT_START.replace(&line, ""), "").into_owned()
}
