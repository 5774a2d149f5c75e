//! The code in a file as people save it: bare, or a whole chat reply. Every line keeps its number.

use std::collections::BTreeSet;
use std::ops::Range;

use shotclock_core::without_thinking;

use super::declarations::{Block, blank_prose, plain_script};

/// What a bot must define.
const ENTRIES: [&str; 2] = ["findBestMove", "calculateScore"];
/// What the host provides. A block that only mocks these up is not wanted.
const PROVIDED: [&str; 4] = ["board", "COLS", "ROWS", "getTransformedBlocks"];
const LANGUAGES: [&str; 13] = [
    "",
    "js",
    "javascript",
    "mjs",
    "cjs",
    "jsx",
    "ts",
    "tsx",
    "typescript",
    "node",
    "es6",
    "text",
    "plaintext",
];
/// More than any reply has. It bounds the search for the blocks that belong together.
const MAX_BLOCKS: usize = 200;

/// A script with the bot's code on the lines where `text` has it, and all other lines blank.
///
/// Of a reply's blocks it takes the last version of each of the two functions, and those that define what they use.
pub fn extract(text: &str) -> Result<String, String> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let answer = without_thinking(&text);
    if text.contains(ENTRIES[0]) && !answer.contains(ENTRIES[0]) {
        return Err(format!(
            "it has no JavaScript that defines `{}` outside the model's thinking",
            ENTRIES[0]
        ));
    }
    let mut lines: Vec<&str> = answer.split('\n').collect();
    let spans = code_spans(&lines);
    if spans.len() > MAX_BLOCKS {
        return Err(format!(
            "it has {} code blocks, and the limit is {MAX_BLOCKS}",
            spans.len()
        ));
    }
    let blocks: Vec<Block> = match spans.is_empty() {
        true => {
            blank_prose(&mut lines);
            vec![Block::new(0, lines.join("\n"))]
        }
        false => spans
            .into_iter()
            .map(|span| Block::new(span.start, lines[span].join("\n")))
            .collect(),
    };
    if !blocks.iter().any(|block| block.mentions(ENTRIES[0])) {
        return Err(format!("it has no JavaScript that defines `{}`", ENTRIES[0]));
    }

    let chosen: Vec<&Block> = choose(&blocks).into_iter().map(|index| &blocks[index]).collect();
    let mut script = String::new();
    let mut line = 0;
    for (place, block) in chosen.iter().enumerate() {
        let code = block.superseded_by(&chosen[place + 1..]);
        script.extend(["\n".repeat(block.first_line - line), code.clone()]);
        line = block.first_line + code.matches('\n').count();
    }
    plain_script(&script)
}

/// A fence's marks and the language after them. Models also open one at the end of a sentence.
fn fence(line: &str) -> Option<(&str, String)> {
    let start = line
        .find("```")
        .or_else(|| line.find("~~~").filter(|&at| line[..at].trim().is_empty()))?;
    let (before, rest) = line.split_at(start);
    let info = rest.trim_start_matches(['`', '~']);
    let is_comment = ["//", "/*", "*"]
        .iter()
        .any(|mark| before.trim_start().starts_with(mark));
    let language = info
        .trim()
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let stands_alone = before.trim().is_empty() || LANGUAGES[1..].contains(&info.trim()) && !is_comment;
    (stands_alone && !info.contains('`')).then(|| (&rest[..rest.len() - info.len()], language))
}

/// The lines of each block of JavaScript: in a fence, closed or not, or in a `<script>` element.
fn code_spans(lines: &[&str]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        at += 1;
        let Some((marks, language)) = fence(line) else { continue };
        let end = (at..lines.len())
            .find(|&end| lines[end].trim_start().starts_with(marks))
            .unwrap_or(lines.len());
        let inner = inner_spans(lines, at..end);
        if inner.is_empty() && LANGUAGES.contains(&language.as_str()) {
            spans.push(at..end);
        }
        spans.extend(inner);
        let reopens = lines
            .get(end)
            .and_then(|line| fence(line))
            .is_some_and(|(_, next)| !next.is_empty());
        at = end + usize::from(!reopens);
    }
    // A reply that was copied from after its opening fence has only the closing one.
    let has_code = |span: &Range<usize>| lines[span.clone()].iter().any(|line| line.contains(ENTRIES[0]));
    match spans.as_slice() {
        [] => inner_spans(lines, 0..lines.len()),
        [only] if only.end == lines.len() && !has_code(only) => std::iter::once(0..only.start - 1).collect(),
        _ => spans,
    }
}

fn opens_script(line: &str) -> bool {
    line.trim_start().starts_with("<script") && line.trim_end().ends_with('>') && !line.contains("</script")
}

/// The blocks inside HTML or Markdown: `<script>` elements, or shorter fences.
fn inner_spans(lines: &[&str], within: Range<usize>) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open = None;
    for at in within {
        let is_fence = fence(lines[at]).is_some();
        match open {
            Some(start) if is_fence || lines[at].contains("</script") => {
                spans.push(start..at);
                open = None;
            }
            None if is_fence || opens_script(lines[at]) => open = Some(at + 1),
            _ => {}
        }
    }
    spans
}

/// The blocks that make up the program, in the order of the file.
fn choose(blocks: &[Block]) -> BTreeSet<usize> {
    let last_to_define = |name: &str| {
        let is_helper = !ENTRIES.contains(&name);
        let defining = (0..blocks.len()).filter(|&index| blocks[index].defines(name));
        // A block that only calls the bot is an example of its use, and one with a gap is an outline.
        let usable = defining.filter(|&index| !(is_helper && blocks[index].only_uses(ENTRIES[0])));
        usable.max_by_key(|&index| (!blocks[index].is_outline(), index))
    };
    let first_to_mention = || blocks.iter().position(|block| block.mentions(ENTRIES[0]));
    let mut chosen: BTreeSet<usize> = last_to_define(ENTRIES[0])
        .or_else(first_to_mention)
        .into_iter()
        .chain(last_to_define(ENTRIES[1]))
        .collect();
    let mut unread: Vec<usize> = chosen.iter().copied().collect();
    while let Some(reader) = unread.pop() {
        for name in blocks[reader].free_names().filter(|name| !PROVIDED.contains(name)) {
            if !chosen.iter().any(|&index| blocks[index].defines(name))
                && let Some(index) = last_to_define(name)
            {
                chosen.insert(index);
                unread.push(index);
            }
        }
    }
    chosen
}
