//! Separates a model's thinking from its answer.
//!
//! A server that does not know a model's marks leaves its thinking in the text of the reply. The thinking often holds
//! drafts that the model went on to reject, so none of it may be read as an answer or as a bot's code.

/// How one family of models marks its thinking.
struct Marks {
    open: &'static [&'static str],
    close: &'static [&'static str],
}

const FAMILIES: &[Marks] = &[
    // DeepSeek, Qwen, GLM and many others.
    Marks {
        open: &["<think>"],
        close: &["</think>"],
    },
    Marks {
        open: &["<thinking>"],
        close: &["</thinking>"],
    },
    Marks {
        open: &["<thought>"],
        close: &["</thought>"],
    },
    Marks {
        open: &["<reasoning>"],
        close: &["</reasoning>"],
    },
    Marks {
        open: &["<seed:think>"],
        close: &["</seed:think>"],
    },
    Marks {
        open: &["<mm:think>"],
        close: &["</mm:think>"],
    },
    Marks {
        open: &["<longcat_think>"],
        close: &["</longcat_think>"],
    },
    // Mistral.
    Marks {
        open: &["[THINK]"],
        close: &["[/THINK]"],
    },
    // Kimi.
    Marks {
        open: &["◁think▷"],
        close: &["◁/think▷"],
    },
    Marks {
        open: &["<|open|>think<|sep|>"],
        close: &["<|open|>response<|sep|>"],
    },
    // Cohere.
    Marks {
        open: &["<|START_THINKING|>"],
        close: &["<|END_THINKING|>"],
    },
    // OpenThinker.
    Marks {
        open: &["<|begin_of_thought|>"],
        close: &["<|end_of_thought|>"],
    },
    // Gemma.
    Marks {
        open: &["<|channel>"],
        close: &["<channel|>"],
    },
    // gpt-oss. A server that drops special tokens runs the two words of the last header together.
    Marks {
        open: &["<|channel|>analysis", "<|channel|>commentary"],
        close: &["<|channel|>final", "assistantfinal"],
    },
    // Inkling.
    Marks {
        open: &["<|content_thinking|>"],
        close: &["<|content_text|>"],
    },
    // Muse.
    Marks {
        open: &["to=self<|message|>"],
        close: &["to=user<|message|>"],
    },
];

/// Tokens that those families put around the answer itself.
const WRAPPERS: &[&str] = &[
    "<|start|>assistant",
    "<|constrain|>json",
    "<|message|>",
    "<|end|>",
    "<|return|>",
    "<|eot|>",
    "<|message_model|>",
    "<|end_message|>",
    "<|close|>response<|sep|>",
    "<|START_RESPONSE|>",
    "<|END_RESPONSE|>",
    "<|START_TEXT|>",
    "<|END_TEXT|>",
    "<|begin_of_solution|>",
    "<|end_of_solution|>",
];

/// Returns a model's text without its thinking. Line breaks are kept, so every remaining line has its old number.
///
/// Thinking that is never closed runs to the end of the text. If the first mark is a closing one, the server's template
/// wrote the opening mark, so the thinking began with the text.
pub fn without_thinking(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    let mut has_seen_a_mark = false;
    let mut is_in_comment = false;
    while let Some(character) = rest.chars().next() {
        // A bot's code may mention a mark in a comment or a string.
        let token = Token::at_start_of(rest).filter(|token| !is_in_comment && !is_quoted(&kept, &rest[token.length..]));
        let Some(token) = token else {
            is_in_comment = character != '\n' && (is_in_comment || rest.starts_with("// "));
            kept.push(character);
            rest = &rest[character.len_utf8()..];
            continue;
        };
        rest = &rest[token.length..];
        match token.role {
            Role::Opens(family) => {
                let (thinking, after) = split_at_close(rest, family);
                kept.extend(thinking.matches('\n'));
                rest = after;
                has_seen_a_mark = true;
            }
            Role::Closes if !has_seen_a_mark => {
                kept.retain(|character| character == '\n');
                has_seen_a_mark = true;
            }
            Role::Closes | Role::Wraps => {}
        }
    }
    kept
}

struct Token {
    role: Role,
    length: usize,
}

enum Role {
    Opens(&'static Marks),
    Closes,
    Wraps,
}

impl Token {
    fn at_start_of(text: &str) -> Option<Self> {
        for family in FAMILIES {
            if let Some(length) = leading_length(text, family.open) {
                return Some(Self {
                    role: Role::Opens(family),
                    length,
                });
            }
            if let Some(length) = leading_length(text, family.close) {
                return Some(Self {
                    role: Role::Closes,
                    length,
                });
            }
        }
        leading_length(text, WRAPPERS).map(|length| Self {
            role: Role::Wraps,
            length,
        })
    }
}

/// The length of whichever of `marks` the text starts with.
fn leading_length(text: &str, marks: &[&str]) -> Option<usize> {
    marks
        .iter()
        .find(|mark| text.starts_with(**mark))
        .map(|mark| mark.len())
}

/// Splits a text into what comes before the family's first closing mark and what comes after it.
fn split_at_close<'a>(text: &'a str, family: &Marks) -> (&'a str, &'a str) {
    for (position, _) in text.char_indices() {
        if let Some(length) = leading_length(&text[position..], family.close) {
            return (&text[..position], &text[position + length..]);
        }
    }
    (text, "")
}

/// Whether a token that has these texts on either side stands between quotes. A code fence is not a quote.
fn is_quoted(before: &str, after: &str) -> bool {
    !after.starts_with("```")
        && ['"', '\'', '`']
            .iter()
            .any(|&quote| before.ends_with(quote) && after.starts_with(quote))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_familys_thinking_is_removed_whether_opened_closed_or_both() {
        for family in FAMILIES {
            for open in family.open {
                for close in family.close {
                    assert_eq!(without_thinking(&format!("{open}draft{close}answer")), "answer");
                    assert_eq!(without_thinking(&format!("draft{close}answer")), "answer");
                    assert_eq!(without_thinking(&format!("Well, {open}draft")), "Well, ");
                }
            }
        }
    }

    #[test]
    fn whole_replies_leave_only_the_answer() {
        let replies = [
            "<|channel|>analysis<|message|>no<|end|><|start|>assistant<|channel|>final<|message|>yes<|return|>",
            "<|start|>assistant<|channel|>final <|constrain|>json<|message|>yes",
            "analysisnoassistantfinalyes",
            "<|channel>thought\nno<channel|>yes",
            "<|START_THINKING|>no<|END_THINKING|><|START_RESPONSE|>yes<|END_RESPONSE|>",
            "<|content_thinking|>no<|end_message|><|message_model|><|content_text|>yes<|end_message|>",
            " to=self<|message|>no<|eom|><|start|>assistant to=user<|message|>yes<|eot|>",
            "<think>no</think><think>no again</think>yes</think>",
            "yes<think>on second thoughts",
        ];
        for reply in replies {
            assert_eq!(without_thinking(reply).trim(), "yes", "{reply}");
        }
    }

    #[test]
    fn lines_keep_their_numbers() {
        assert_eq!(without_thinking("<think>\na\n</think>b\nc"), "\n\nb\nc");
        assert_eq!(without_thinking("```\na\n```</think>```js"), "\n\n```js");
    }

    #[test]
    fn a_mark_that_code_only_mentions_is_kept() {
        let code = "const tag = '</think>'; // not a <think> block\nlet x = \"[THINK]\";";
        assert_eq!(without_thinking(code), code);
    }
}
