//! What a block of code defines and uses, told from its lines: the code may not parse, and no engine is at hand.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)*) => {
        $($(#[$doc])* static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("it is valid"));)*
    };
}

patterns! {
    /// At the start of a line: its indent, then a declared name, or one that is put on a global or a prototype.
    DEFINITION = r"(?m)^([ \t\xA0\x{3000}]*)(?:(?:export (?:default )?)?(?:async )?(?:function\*?|class|const|let|var) +([\w$]+)|(?:(?:window|globalThis|self|exports|\w+\.prototype)\.)?([\w$]+) *= *(?:async|function|\(|[\w$]+ *(?:=>|;)))";
    LOCAL = r"\b(?:function|class|const|let|var) +([\w$]+)";
    NAME = r"[\w$]+";
    COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
    GAP = r"(?m)^\s*(?:(?://|/\*)\s*)?(?:\.\.\.|…)(?:\s|$)|\{\s*(?:/\*\s*)?(?:\.\.\.|…)[\s*/]*\}|function \w+\(\.\.\.\)";
    EXPORT_LIST = r"(?m)^[ \t]*export *\{[^}]*\};?";
    EXPORT = r"(?m)^([ \t]*)export +(?:(?:default +)?(async|function|class)|(const|let|var)|default)\b";
    /// What may start a program, and more loosely what may go on with one.
    OPENING = r#"^\s*(?:(?:function|class|const|let|var|async|export|import)\b|(?:window|globalThis|module)\.|/[/*]|#!|[;!]?\((?:function|async|\()|["']use strict)"#;
    STATEMENT = r#"^\s*(?:(?:if|else|for|while|do|try|catch|finally|switch|case|default|return|break|continue|throw|new|delete|await|yield)\b|[\w$.]+\s*(?:[-+*/%|&?]*[=(\[]|\+\+|--)|[-+(){}\[\].,;:?&|])|[;{},]\s*(?://.*)?$|\*/"#;
    IMPORT = r#"(?m)^[ \t]*import\b *[\w{*"']"#;
}

pub struct Block {
    /// Counting from 0.
    pub first_line: usize,
    code: String,
    /// Each name defined at the outermost level, with where it is declared if it has a declaration.
    defined: BTreeMap<String, Option<Range<usize>>>,
    local: BTreeSet<String>,
    names: BTreeSet<String>,
}

impl Block {
    pub fn new(first_line: usize, code: String) -> Self {
        let definitions: Vec<Captures> = DEFINITION.captures_iter(&code).collect();
        let outermost = definitions.iter().map(|found| found[1].len()).min();
        let defined = definitions
            .iter()
            .filter(|found| Some(found[1].len()) == outermost)
            .filter_map(|found| {
                Some((
                    found.get(2).or(found.get(3))?.as_str().to_owned(),
                    found.get(2).map(|name| name.range()),
                ))
            });
        let mut declared_last: Vec<_> = defined.collect();
        declared_last.sort_by_key(|(_, declaration)| declaration.is_some());
        let bare = COMMENT.replace_all(&code, " ");
        let local = LOCAL.captures_iter(&bare).map(|found| found[1].to_owned()).collect();
        let names = NAME.find_iter(&bare).map(|name| name.as_str().to_owned()).collect();
        Self {
            first_line,
            defined: declared_last.into_iter().collect(),
            local,
            names,
            code,
        }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn only_uses(&self, name: &str) -> bool {
        self.mentions(name) && !self.defines(name)
    }

    /// Whether it leaves code out, as in `// ... as before`.
    pub fn is_outline(&self) -> bool {
        GAP.is_match(&self.code)
    }

    /// The names that it mentions and nowhere declares.
    pub fn free_names(&self) -> impl Iterator<Item = &str> {
        self.names.difference(&self.local).map(String::as_str)
    }

    /// The code, with each declaration that a later block repeats renamed out of the way.
    pub fn superseded_by(&self, later: &[&Self]) -> String {
        let is_repeated = |name: &str| {
            later
                .iter()
                .any(|block| block.defined.get(name).is_some_and(Option::is_some))
        };
        let repeated = self.defined.iter().filter(|(name, _)| is_repeated(name));
        let ends: BTreeSet<usize> = repeated.filter_map(|(_, at)| Some(at.as_ref()?.end)).collect();
        let mut code = String::new();
        let mut from = 0;
        for end in ends {
            code += &format!("{}${}", &self.code[from..end], self.first_line);
            from = end;
        }
        code + &self.code[from..]
    }
}

/// Blanks the words before, between and after the functions of a reply that was copied without its fences.
pub fn blank_prose(lines: &mut [&str]) {
    let mut is_outside = true;
    let mut is_prose = false;
    for line in lines
        .iter_mut()
        .filter(|line| !line.trim().is_empty() && !line.starts_with("<!--"))
    {
        is_prose = is_outside && !OPENING.is_match(line) && (is_prose || !STATEMENT.is_match(line));
        is_outside = is_prose || ["}", "};"].contains(&line.trim_end());
        if is_prose {
            *line = "";
        }
    }
}

/// A module's text as a script, line for line.
pub fn plain_script(code: &str) -> Result<String, String> {
    let code = if code.starts_with("#!") {
        code.replacen("#!", "//", 1)
    } else {
        code.to_owned()
    };
    let line_breaks = |found: &Captures| found[0].replace(|c| c != '\n', "");
    let bare = COMMENT.replace_all(&code, line_breaks);
    if let Some(found) = IMPORT.find(&bare) {
        let line = 1 + bare[..found.start()].matches('\n').count();
        return Err(format!("line {line} imports a module, and a bot has none to import"));
    }
    let unexported = |found: &Captures| {
        format!(
            "{}{}",
            &found[1],
            found
                .get(2)
                .or(found.get(3))
                .map_or("module.exports =", |word| word.as_str())
        )
    };
    Ok(EXPORT
        .replace_all(&EXPORT_LIST.replace_all(&code, line_breaks), unexported)
        .into_owned())
}
