//! A chat model's confidence, from the probabilities of the tokens in which it wrote its answer.
//!
//! Servers give each token's probability before the schema narrowed the choice, and some list tokens that are not in the
//! reply. So these are not the options' probabilities. They only tend to be higher when the answer is right.

use std::ops::Range;

use serde_json::Value;
use shotclock_core::{Ask, Question};

use super::answer::pick;
use crate::json::leading_value;
use crate::text::is_same_name;

/// One token of a reply.
pub(crate) struct Logprob {
    pub bytes: Vec<u8>,
    pub logprob: Option<f64>,
}

/// A field of a JSON object in a reply's text.
struct Field {
    name: String,
    value: Value,
    /// Where the value is written, without its quotes.
    span: Range<usize>,
}

/// Returns how likely the chosen options' tokens were, from 0 to 1, averaged over the questions. It is `None` if the
/// reply has no logprobs. An option that cannot be found among the tokens counts as 0.
pub(crate) fn confidence(tokens: &[Logprob], ask: &Ask, picks: &[u8]) -> Option<f64> {
    if tokens.is_empty() || picks.is_empty() {
        return None;
    }
    // Each byte of the text is paired with the place of the token that it is in.
    let (mut text, mut places) = (Vec::new(), Vec::new());
    for (place, token) in tokens.iter().enumerate() {
        text.extend(&token.bytes);
        places.resize(text.len(), place);
    }
    let fields: Vec<Field> = (0..text.len()).filter_map(|start| field_at(&text, start)).collect();
    let probability = |(question, &picked): (&Question, &u8)| {
        let is_answer =
            |field: &&Field| is_same_name(&field.name, &question.id) && pick(question, &field.value) == Ok(picked);
        let spanned = &places[fields.iter().rfind(is_answer)?.span.clone()];
        let spanned = &tokens[*spanned.first()?..=*spanned.last()?];
        let logprob: Option<f64> = spanned.iter().map(|token| token.logprob).sum();
        Some(logprob?.exp().min(1.0))
    };
    let total: f64 = ask.questions.iter().zip(picks).filter_map(probability).sum();
    Some(total / picks.len() as f64)
}

fn field_at(text: &[u8], start: usize) -> Option<Field> {
    if text[start] != b'"' || text[..start].ends_with(b"\\") {
        return None;
    }
    let (name, name_length) = leading_value(&text[start..])?;
    let rest = text[start + name_length..].trim_ascii_start();
    let rest = rest.strip_prefix(b":")?.trim_ascii_start();
    let (value, length) = leading_value(rest)?;
    let value_start = text.len() - rest.len();
    let quote = usize::from(value.is_string());
    Some(Field {
        name: name.as_str()?.to_owned(),
        value,
        span: value_start + quote..value_start + length - quote,
    })
}

#[cfg(test)]
mod tests {
    use shotclock_core::QuestionKind;

    use super::*;

    fn confidence_of(tokens: &[(&[u8], f64)], pick: u8) -> Option<f64> {
        let token = |&(bytes, chance): &(&[u8], f64)| Logprob {
            bytes: bytes.into(),
            logprob: Some(chance.ln()),
        };
        let tokens = Vec::from_iter(tokens.iter().map(token));
        let ask = Ask {
            questions: vec![Question::new(
                "team",
                QuestionKind::Choice,
                "",
                [("team_a", ""), ("請求", "")],
            )],
            ..Ask::default()
        };
        confidence(&tokens, &ask, &[pick]).map(|confidence| (confidence * 1e6).round() / 1e6)
    }

    #[test]
    fn only_the_tokens_of_the_chosen_option_count() {
        let opening: [(&[u8], f64); 3] = [
            (b"```", 0.1),
            (br#"{"reason":"team_a fits","#, 0.1),
            (br#""team":"#, 0.1),
        ];
        let with = |rest: &[(&[u8], f64)], pick| confidence_of(&[&opening, rest].concat(), pick);
        assert_eq!(with(&[(b" \"te", 0.5), (b"am_a", 0.8), (b"\"}", 0.1)], 0), Some(0.4));
        let (start, end) = "請求".as_bytes().split_at(2);
        assert_eq!(
            with(&[(b"\"", 0.1), (start, 0.5), (end, 0.5), (b"\"}", 0.1)], 1),
            Some(0.25)
        );
        assert_eq!(with(&[(b"\"other\"}", 0.9)], 0), Some(0.0));
        assert_eq!(confidence_of(&[], 0), None);
    }
}
