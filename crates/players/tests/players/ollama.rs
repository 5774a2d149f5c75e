//! Ollama's own API.

use std::time::Duration;

use crate::pictures::dash_ask;
use crate::support::*;

#[tokio::test]
async fn a_prompt_one_token_over_the_context_is_refused_by_name() {
    let mock = Mock::start(Config::default());
    let usage = attempt(&model(&mock.player("ollama:m"))).await.receipt.usage.unwrap();
    let with_context = |tokens| model(&mock.player(&format!("ollama:m,body.options.num_ctx={tokens}")));
    assert_eq!(attempt(&with_context(usage.input_tokens)).await.receipt.fault, None);
    let why = fatal(attempt(&with_context(usage.input_tokens - 1)).await.receipt);
    assert_says(&why, &["exceeds the context length", "OLLAMA_CONTEXT_LENGTH"]);
}

#[tokio::test]
async fn every_form_of_url_reaches_it() {
    let mock = Mock::start(Config::default());
    for prefix in ["", "/proxy"] {
        for path in ["", "/", "/v1", "/v1/", "/v1/chat/completions", "/api", "/api/chat"] {
            attempt(&model(&format!("ollama:m,url={}{prefix}{path}", mock.url()))).await;
            assert_eq!(mock.log().pop().unwrap().path, format!("{prefix}/api/chat"), "{path}");
        }
    }
}

#[tokio::test]
async fn it_samples_and_takes_options_as_its_chat_completions_do() {
    let mock = Mock::start(Config::default());
    let body_with = async |options: &str| {
        assert_eq!(
            attempt(&model(&mock.player(&format!("ollama:m{options}"))))
                .await
                .receipt
                .fault,
            None
        );
        sent(&mock, mock.log().len() - 1)
    };
    let plain = body_with("").await;
    assert_eq!(
        plain["options"],
        json!({"num_predict": 2048, "temperature": 1.0, "top_p": 1.0})
    );
    assert_eq!([&plain["truncate"], &plain["shift"]], [false, false]);
    assert!(plain["format"].is_object() && plain.get("think").is_none());

    let tuned =
        body_with(",temperature=0,max_tokens=9,token_field=max_tokens,body.seed=7,body.top_p=0.5,body.stop=END").await;
    assert_eq!(
        tuned["options"],
        json!({"num_predict": 9, "temperature": 0.0, "top_p": 0.5, "seed": 7, "stop": ["END"]})
    );
    for (options, field, value) in [
        (",effort=high", "think", json!("high")),
        (",body.reasoning_effort=none", "think", json!(false)),
        (",body.reasoning.effort=low", "think", json!("low")),
        (",schema=off", "format", Value::Null),
        (",body.response_format.type=json_object", "format", json!("json")),
    ] {
        assert_eq!(body_with(options).await[field], value, "{options}");
    }
}

#[tokio::test]
async fn it_sees_pictures_and_gives_a_confidence_and_its_own_time() {
    let mock = Mock::start(Config::default());
    let looking = model(&mock.player("ollama:m,observe=image,logprobs=on"));
    assert_eq!(decide(&looking, &dash_ask()).await.confidence, Some((-0.5_f64).exp()));
    assert!(sent(&mock, 0)["messages"][1]["images"][0].is_string());
    let receipt = attempt(&model(&mock.player("ollama:m"))).await.receipt;
    assert_eq!(receipt.server_time, Some(Duration::from_millis(30)));
}

#[tokio::test]
async fn a_reply_that_is_unfinished_or_all_thinking_is_no_answer() {
    let unfinished = json!({"message": {"content": r#"{"move":"left"}"#}, "done": false});
    assert!(is_passing(&receipt_for("ollama:m", 200, unfinished).await));
    let thinking = json!({"message": {"content": "", "thinking": "Hm."}, "done": true, "done_reason": "stop"});
    let decision = decision_on("ollama:m", &small_ask(), Canned::raw(200, thinking)).await;
    assert_fails(&decision, Failure::Empty, &["effort=none"]);
}

#[test]
fn a_requests_words_are_the_same_through_either_api_and_differ_with_the_picture() {
    let words = |kind: &str, ask: &Ask| {
        let model = model(&format!("{kind}:m,url=http://127.0.0.1:9,observe=image"));
        Request::words_in(&model.requests(ask).unwrap()[0].body)
    };
    let mut ask = dash_ask();
    let first = words("ollama", &ask);
    assert_eq!(first, words("vllm", &ask));
    ask.picture.as_mut().unwrap().scene.shapes.clear();
    assert_ne!(first, words("ollama", &ask));
}
