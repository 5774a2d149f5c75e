//! Whose fault each kind of error is, and what the user is told.

use std::time::Duration;

use crate::support::*;

const GPT: &str = CHATS[0];

/// The receipt for a reply that follows a good one.
async fn receipt_in_mid_run(player: &str, reply: Canned) -> Receipt {
    let mock = Mock::start(Config {
        canned: vec![Canned::Answer, reply],
        ..Config::default()
    });
    let model = model(&mock.player(player));
    assert_eq!(attempt(&model).await.receipt.fault, None);
    attempt(&model).await.receipt
}

fn finishing_with(reason: Value, content: &str) -> Value {
    json!({"choices": [{"finish_reason": reason, "message": {"role": "assistant", "content": content}}]})
}

#[tokio::test]
async fn a_reply_that_the_server_stopped_is_the_providers_failure() {
    let draft = r#"{"move":"left"}"#;
    for reason in [
        "error",
        "network_error",
        "insufficient_system_resource",
        "abort",
        "aborted",
    ] {
        assert!(
            is_passing(&receipt_for(GPT, 200, finishing_with(json!(reason), draft)).await),
            "{reason}"
        );
        assert!(is_passing(
            &receipt_for(CHATS[1], 200, json!({"content": [], "stop_reason": reason})).await
        ));
    }
    let mut through_a_gateway = finishing_with(json!("stop"), "");
    through_a_gateway["choices"][0]["native_finish_reason"] = json!("network_error");
    for reply in [through_a_gateway, finishing_with(Value::Null, "")] {
        assert!(is_passing(&receipt_for(GPT, 200, reply).await));
    }
}

#[tokio::test]
async fn other_servers_finish_reasons_mean_what_openais_do() {
    let cases = [
        (json!("model_length"), Input::Failed(Failure::Truncated)),
        (
            json!("model_context_window_exceeded"),
            Input::Failed(Failure::Truncated),
        ),
        (json!("sensitive"), Input::Failed(Failure::Refused)),
        (json!("eos"), Input::Answer(vec![0])),
        (Value::Null, Input::Answer(vec![0])),
    ];
    for (reason, input) in cases {
        let reply = Canned::raw(200, finishing_with(reason, r#"{"move":"left"}"#));
        assert_eq!(decision_on(GPT, &small_ask(), reply).await.input, input);
    }
}

#[tokio::test]
async fn an_error_about_one_prompt_or_output_is_the_models_failure_and_may_be_billed() {
    let cut_off = "max completion tokens reached before generating a valid document";
    let from_host = json!({"raw": r#"{"error":{"code":"json_validate_failed"}}"#, "provider_name": "Groq"});
    let cases = [
        (
            400,
            json!({"code": "json_validate_failed", "message": "No", "failed_generation": "{"}),
            Failure::Unparsable,
        ),
        (
            400,
            json!({"code": "json_validate_failed", "message": "No", "failed_generation": cut_off}),
            Failure::Truncated,
        ),
        (400, json!({"code": "output_parse_failed"}), Failure::Unparsable),
        (
            400,
            json!({"code": 400, "message": "Provider returned error", "metadata": from_host}),
            Failure::Unparsable,
        ),
        (400, json!({"code": "content_filter"}), Failure::Refused),
        (400, json!({"code": "cyber_policy"}), Failure::Refused),
        (400, json!({"code": "1301"}), Failure::Refused),
        (
            400,
            json!({"message": "Content Exists Risk", "code": "invalid_request_error"}),
            Failure::Refused,
        ),
        (
            403,
            json!({"code": 403, "metadata": {"error_type": "content_policy_violation"}}),
            Failure::Refused,
        ),
        (403, json!("Content violates usage guidelines."), Failure::Refused),
        (
            200,
            json!({"code": 403, "metadata": {"error_type": "refusal"}}),
            Failure::Refused,
        ),
    ];
    for (status, error, failure) in cases {
        let body = json!({"error": error});
        assert_fails(
            &decision_on(GPT, &small_ask(), Canned::raw(status, &body)).await,
            failure,
            &[],
        );
        let receipt = receipt_for(GPT, status, body).await;
        assert_eq!(receipt.fault, None);
        assert_eq!(receipt.cost_usd, None);
    }
}

#[tokio::test]
async fn credit_that_calls_in_flight_have_reserved_is_throttling() {
    let metadata = json!({"reason": "in_flight_budget_exhausted", "headers": {"Retry-After": "120"}});
    let receipt = receipt_for(
        GPT,
        402,
        json!({"error": {"code": 402, "message": "Wait", "metadata": metadata}}),
    )
    .await;
    assert!(is_throttled(&receipt));
    assert!(matches!(receipt.fault, Some(Fault::Passing { wait, .. }) if wait == Some(Duration::from_secs(120))));
    assert!(is_throttled(
        &receipt_for(GPT, 498, json!({"error": {"message": "Flex is full"}})).await
    ));
}

#[tokio::test]
async fn a_hosts_own_quota_is_not_the_users_bill() {
    let metadata = json!({"raw": r#"{"error":{"code":"insufficient_quota","message":"Slow down"}}"#});
    assert!(is_throttled(
        &receipt_for(GPT, 429, json!({"error": {"code": 429, "metadata": metadata}})).await
    ));
}

#[tokio::test]
async fn a_set_up_fault_stops_at_once_with_its_own_advice() {
    let message = |text: &str| json!({"error": {"message": text}});
    let from_host = json!({"raw": r#"{"message":"'maxItems' is not valid in a schema"}"#, "provider_name": "Acme"});
    let behind_gateway = json!({"error": {"message": "Provider returned error", "metadata": from_host}});
    let cases = [
        (
            429,
            json!({"error": {"type": "rate_limit_error", "code": "1113"}}),
            "billing",
        ),
        (
            429,
            json!({"error": {"type": "exceeded_current_quota_error"}}),
            "billing",
        ),
        (400, json!({"error": {"type": "budget_exceeded"}}), "billing"),
        (
            403,
            json!({"error": "Your team has used all available credits."}),
            "billing",
        ),
        (429, message("Your prepayment credits are depleted."), "billing"),
        (
            200,
            json!({"base_resp": {"status_code": 1008, "status_msg": "insufficient balance"}}),
            "billing",
        ),
        (429, json!({"error": {"code": "1310"}}), "quota is used up"),
        (
            429,
            message("Rate limit reached on tokens per day (TPD): Limit 9"),
            "quota is used up",
        ),
        (
            429,
            message("Rate limit reached on requests per day (RPD): Limit 9"),
            "quota is used up",
        ),
        (
            400,
            message("`logprobs` is not supported with this model"),
            "remove `logprobs`",
        ),
        (400, message("unknown field `cache_control`"), "cache=off"),
        (
            429,
            json!({"message": "Tokens per day limit exceeded"}),
            "quota is used up",
        ),
        (
            429,
            message("Request too large for this model on tokens per min"),
            "lower `max_tokens`",
        ),
        (400, json!({"error": "Incorrect API key provided"}), "key_env="),
        (400, message("This response_format type is unavailable"), "schema=off"),
        (
            404,
            message("No endpoints found that can handle the requested parameters"),
            "schema=off",
        ),
        (400, behind_gateway.clone(), "Acme said: 'maxItems' is not valid"),
        (400, behind_gateway, "schema=off"),
        (
            400,
            json!({"error": {"message": "No", "metadata": {"hint": "see this"}}}),
            r#"{"hint":"see this"}"#,
        ),
        (
            400,
            json!({"error": {"type": "exceed_context_size_error"}}),
            "larger context",
        ),
        (400, message("\"small\" does not support thinking"), "remove `effort`"),
    ];
    for (status, body, advice) in cases {
        assert_says(&fatal(receipt_for(GPT, status, body).await), &[advice]);
    }
}

#[tokio::test]
async fn a_url_without_its_version_is_named() {
    let mock = Mock::start(Config::default());
    let why = fatal(attempt(&model(&format!("openai:m,url={}", mock.url()))).await.receipt);
    assert_says(&why, &["HTTP 404", "`url`", "must end in /v1"]);
}

#[tokio::test]
async fn a_foreign_200_is_a_wrong_set_up_at_first_and_an_outage_later() {
    let cases = [
        ("<html>Sign in</html>", "check `url`"),
        (r#"{"error":"Unexpected endpoint"}"#, "check `url`"),
        (r#"{"message":{"content":"hi"},"done":true}"#, "check `url`"),
        ("data: {}\n\ndata: [DONE]\n\n", "turn streaming off"),
    ];
    for (body, advice) in cases {
        let mock = replying(Canned::raw(200, body));
        assert_says(&fatal(attempt(&model(&mock.player(GPT))).await.receipt), &[advice]);
        assert!(
            is_passing(&receipt_in_mid_run(GPT, Canned::raw(200, body)).await),
            "{body}"
        );
    }
}

#[tokio::test]
async fn a_server_that_has_only_ever_failed_is_given_up_on_early() {
    let failures = [
        Canned::raw(500, "out of memory"),
        Canned::raw(200, json!({"choices": []})),
        Canned::Reset,
    ];
    for failure in failures {
        for (good_replies, attempts) in [(0, 5), (1, 31)] {
            let canned = vec![Canned::Answer; good_replies];
            let mock = Mock::start(Config {
                canned,
                always: Some(failure.clone()),
                ..Config::default()
            });
            let model = model(&mock.player(GPT));
            while model.answer(&small_ask(), &Direct::to(&model)).await.is_ok() {}
            assert_eq!(mock.log().len(), attempts, "{failure:?}");
        }
    }
}

#[tokio::test]
async fn harmless_oddities_do_not_spoil_a_reply() {
    let replies = [
        r#"{"choices":[{"finish_reason":"stop","message":{"content":"\ud83d {\"move\":\"left\"}"}}]}"#,
        "\u{feff}{\"choices\":[{\"message\":{\"content\":\"{\\\"move\\\":\\\"left\\\"}\"}}]}",
        r#"{"error":{"message":"","code":0},"choices":[{"message":{"content":"{\"move\":\"left\"}"}}]}"#,
        r#"{"choices":[{"message":{"content":[{"type":"thinking","text":"{\"a\":1}"},{"text":"{\"move\":\"left\"}"}]}}]}"#,
    ];
    for reply in replies {
        assert_eq!(
            decision_on(GPT, &small_ask(), Canned::raw(200, reply)).await.input,
            Input::Answer(vec![0])
        );
    }
}
