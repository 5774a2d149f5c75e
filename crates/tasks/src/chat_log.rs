//! Reads a row that is a logged chat request in OpenAI's form, with its label or its logged response.

use serde_json::{Map, Value};
use shotclock_core::open_answer::{self, ANSWER};
use shotclock_core::{Case, CaseQuestion, CaseSet, Logged, NamedAnswer, QuestionKind};
use shotclock_wording::{Message, message};

use crate::case_file::CaseFile;
use crate::label_columns::RESPONSE;
use crate::table::{Row, Source};

const EXPECTED: &str = "expected";
const WRAPPERS: [&str; 2] = ["request", "body"];
/// Among a log's own fields, only these belong to the request.
const REQUEST_FIELDS: &str = "messages tools tool_choice parallel_tool_calls functions function_call response_format \
    temperature top_p top_k min_p stop seed frequency_penalty presence_penalty repetition_penalty logit_bias logprobs \
    top_logprobs max_tokens max_completion_tokens reasoning_effort verbosity prediction web_search_options";
/// These choose the model or its price, stream or store the reply, or name a user.
const DROPPED_FIELDS: &str = "model models service_tier stream stream_options n store metadata user safety_identifier \
    prompt_cache_key prompt_cache_retention expected response";
/// Nor is a field kept that has one of these words in its name.
const SECRET_WORDS: [&str; 10] = [
    "key",
    "apikey",
    "header",
    "headers",
    "authorization",
    "auth",
    "token",
    "secret",
    "password",
    "cookie",
];

/// Whether a file that starts with this row is a log of chat requests. Naming an input makes it a table.
pub(crate) fn is_chat(row: &Row, file: &CaseFile) -> bool {
    let wrapped = WRAPPERS
        .iter()
        .filter_map(|name| row.values.get(*name)?.get("messages"));
    file.inputs.is_empty()
        && wrapped
            .chain(row.values.get("messages"))
            .any(|messages| messages[0]["role"].is_string())
}

pub(crate) fn case_set(source: &Source, file: &CaseFile) -> Result<CaseSet, Message> {
    if file.brief.is_some() || !file.questions.is_empty() || !file.open.is_empty() {
        return Err(message!("chat-own-wording"));
    }
    let question = CaseQuestion {
        id: ANSWER.into(),
        kind: QuestionKind::Open,
        text: String::new(),
        options: Vec::new(),
    };
    Ok(CaseSet {
        file: source.file_name(),
        questions: vec![question],
        is_chat: true,
        compared: file.labels.iter().filter(|path| *path != EXPECTED).cloned().collect(),
        ..CaseSet::default()
    })
}

/// Returns `None` for a row that is no chat request, such as a log's call for an embedding.
pub(crate) fn case(Row { line, values: mut row }: Row) -> Result<Option<Case>, Message> {
    let response = row
        .get(RESPONSE)
        .filter(|response| !is_failure(response, &row))
        .and_then(open_answer::of_given);
    let expected = row.get(EXPECTED).and_then(open_answer::of_given);
    let mut request = take_request(&mut row);
    let Some(messages) = request.get_mut("messages").and_then(Value::as_array_mut) else {
        return Ok(None);
    };
    let last_answer = messages.pop_if(|last| last["role"] == "assistant");
    if messages.is_empty() || !messages.iter().all(|message| message["role"].is_string()) {
        return Ok(None);
    }
    for message in messages.iter_mut().filter_map(Value::as_object_mut) {
        // Fine-tuning files weigh their turns.
        message.shift_remove("weight");
        if message
            .get("content")
            .is_some_and(|content| content == "redacted-by-litellm")
        {
            return Err(message!("chat-redacted"));
        }
    }
    let label = expected.or_else(|| open_answer::of_given(&last_answer?));
    let named = |answer| NamedAnswer::from_iter([(ANSWER.to_owned(), answer)]);
    let logged = Logged {
        label: label.map(named),
        response: response.map(named),
    };
    let state = serde_json::to_string(&request).expect("every key is text");
    Ok(Some(Case {
        line,
        state,
        labels: vec![0],
        questions: None,
        logged: Some(logged),
    }))
}

fn is_failure(response: &Value, row: &Map<String, Value>) -> bool {
    let has_error = !response["error"].is_null() || !response["body"]["error"].is_null();
    has_error || response.as_object().is_some_and(Map::is_empty) || row.get("status").is_some_and(|it| it == "failure")
}

pub(crate) fn take_request(row: &mut Map<String, Value>) -> Map<String, Value> {
    let is_among = |name: &str, names: &str| names.split(' ').any(|listed| listed == name);
    let wrapper = WRAPPERS
        .into_iter()
        .find(|name| row.get(*name).is_some_and(|it| it["messages"].is_array()));
    let mut take_object = |name: &str| match row.get_mut(name).map(Value::take) {
        Some(Value::Object(fields)) => fields,
        _ => Map::new(),
    };
    if let Some(mut request) = wrapper.map(&mut take_object) {
        let is_secret = |name: &str| {
            name.to_lowercase()
                .split(['_', '-'])
                .any(|word| SECRET_WORDS.contains(&word))
        };
        request.retain(|name, _| !is_among(name, DROPPED_FIELDS) && !is_secret(name));
        return request;
    }
    // LiteLLM keeps everything but the messages here.
    let parameters = take_object("model_parameters");
    std::mem::take(row)
        .into_iter()
        .chain(parameters)
        .filter(|(name, _)| is_among(name, REQUEST_FIELDS))
        .collect()
}
