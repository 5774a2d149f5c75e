//! A chat model's confidence, from the probabilities of the tokens in which it wrote its answer.
//!
//! Servers give each token's probability before the schema narrowed the choice, and some list tokens that are not in the
//! reply. So these are not the options' probabilities. They only tend to be higher when the answer is right.

use serde_json::{Value, json};
use shotclock_core::Ask;

use crate::json::items;

/// Returns how likely the chosen options' tokens were, from 0 to 1, averaged over the questions. It is `None` if the
/// reply has no logprobs. An option that cannot be found among the tokens counts as 0.
pub(crate) fn confidence(reply: &Value, ask: &Ask, picks: &[u8]) -> Option<f64> {
    let tokens = items(&reply["choices"][0]["logprobs"]["content"]);
    let answer = ask.option_ids(picks);
    if tokens.is_empty() || answer.is_empty() {
        return None;
    }
    // Each byte of the text is paired with the place of the token that it is in.
    let (text, places): (Vec<u8>, Vec<usize>) = tokens
        .iter()
        .enumerate()
        .flat_map(|(place, token)| bytes_of(token).into_iter().map(move |byte| (byte, place)))
        .unzip();
    let probability = |(question, option): (&String, &Value)| {
        let key = json!(question).to_string();
        let after_key = starts(&text, &key).next_back()? + key.len();
        let option = option.as_str()?;
        let start = after_key + starts(&text[after_key..], option).next()?;
        let spanned = &tokens[places[start]..=places[start + option.len() - 1]];
        let logprob: Option<f64> = spanned.iter().map(|token| token["logprob"].as_f64()).sum();
        Some(logprob?.exp().min(1.0))
    };
    let total: f64 = answer.iter().filter_map(probability).sum();
    Some(total / answer.len() as f64)
}

/// A token may be part of a character, and then only its `bytes` say which.
fn bytes_of(token: &Value) -> Vec<u8> {
    let bytes = serde_json::from_value(token["bytes"].clone());
    bytes.unwrap_or_else(|_| token["token"].as_str().unwrap_or_default().into())
}

fn starts<'a>(text: &'a [u8], wanted: &'a str) -> impl DoubleEndedIterator<Item = usize> + 'a {
    let windows = text.windows(wanted.len().max(1)).enumerate();
    windows
        .filter(|(_, window)| window.eq_ignore_ascii_case(wanted.as_bytes()))
        .map(|(start, _)| start)
}

#[cfg(test)]
mod tests {
    use shotclock_core::{Question, QuestionKind};

    use super::*;

    fn confidence_of(tokens: &[(&[u8], f64)], pick: u8) -> Option<f64> {
        let token = |&(bytes, chance): &(&[u8], f64)| json!({"token": "?", "bytes": bytes, "logprob": chance.ln()});
        let reply = json!({"choices": [{"logprobs": {"content": Value::from_iter(tokens.iter().map(token))}}]});
        let ask = Ask {
            questions: vec![Question::new(
                "team",
                QuestionKind::Choice,
                "",
                [("team_a", ""), ("請求", "")],
            )],
            ..Ask::default()
        };
        confidence(&reply, &ask, &[pick]).map(|confidence| (confidence * 1e6).round() / 1e6)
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
