//! Faults that other clients of these APIs have had reported against them.

use std::time::Duration;

use shotclock_players::Usage;

use crate::support::*;

const GPT: &str = CHATS[0];
const GEMINI: &str = CHATS[2];

async fn jev_says(ask: &Ask, choice: &str, probabilities: Value) -> Decision {
    let answers = json!({"answers": {"move": {"type": "choice", "choice": choice, "probabilities": probabilities}}});
    decision_on("jev:jev-latest", ask, Canned::raw(200, answers)).await
}

#[tokio::test]
async fn case_01_probabilities_may_total_099() {
    let decision = jev_says(&small_ask(), "left", json!({"left": 0.8, "stay": 0.14, "right": 0.05})).await;
    assert_eq!((decision.input, decision.note), (Input::Answer(vec![0]), None));
    assert_eq!(decision.probabilities, [[0.14, 0.05, 0.8]]);
}

#[tokio::test]
async fn case_02_the_tolerance_grows_with_the_options_but_zeros_fail() {
    let spread = |first: f64, rest: f64| {
        (0..40)
            .map(|n| (format!("o{n}"), if n == 0 { first } else { rest }))
            .collect()
    };
    let wide = jev_says(&wide_ask(40), "o0", spread(0.18, 0.02)).await;
    assert_eq!(
        (wide.input, wide.note, wide.probabilities[0].len()),
        (Input::Answer(vec![0]), None, 40)
    );
    let narrow = jev_says(&small_ask(), "left", json!({"left": 0.96})).await;
    assert_eq!((narrow.input, narrow.probabilities.len()), (Input::Answer(vec![0]), 0));
    assert_fails(
        &jev_says(&wide_ask(40), "o0", spread(0.0, 0.0)).await,
        Failure::Unparsable,
        &["probability of 0"],
    );
}

#[tokio::test]
async fn case_03_a_choice_against_its_probabilities_is_flagged_but_a_tie_is_not() {
    let odd = jev_says(&small_ask(), "left", json!({"left": 0.1, "right": 0.9, "stay": 0})).await;
    assert_eq!(odd.input, Input::Answer(vec![0]));
    assert_says(&odd.note.unwrap(), &["not its likeliest"]);
    assert_eq!(
        jev_says(&small_ask(), "left", json!({"left": 0.5, "right": 0.5, "stay": 0}))
            .await
            .note,
        None
    );
}

#[tokio::test]
async fn case_04_too_large_a_grammar_is_not_resent_and_a_table_avoids_it() {
    let mock = Mock::start(Config::default());
    let claude = model(&mock.player(CHATS[1]));
    let flat = ask_of(playbook(1).flatten().to_vec());
    assert_says(
        &claude.answer(&flat, &Direct::to(&claude)).await.unwrap_err(),
        &["too large", "schema=off"],
    );
    assert_eq!(mock.log().len(), 1);
    assert_eq!(decide(&claude, &playbook(1)).await.note, None);
}

#[tokio::test]
async fn case_05_haiku_4_5_gets_no_effort() {
    let mock = Mock::start(Config::default());
    let haiku = mock.player(CHATS[1]);
    assert_says(
        &try_model(&format!("{haiku},effort=low")).err().unwrap().to_string(),
        &["takes no `effort`"],
    );
    assert_eq!(attempt(&model(&haiku)).await.receipt.fault, None);
    let forced = model(&format!("{haiku},body.output_config.effort=low"));
    assert_says(&fatal(attempt(&forced).await.receipt), &["remove `effort`"]);
}

#[tokio::test]
async fn case_06_gemini_gets_the_same_advice_for_either_wording() {
    for message in [
        "The constraint has too many states for serving.",
        "Request contains an invalid argument.",
    ] {
        let error = json!({"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}});
        assert_says(&fatal(receipt_for(GEMINI, 400, error).await), &["smaller schema"]);
    }
}

#[tokio::test]
async fn case_07_thinking_that_uses_every_token_is_truncation_and_is_billed() {
    let reply = json!({
        "candidates": [{"content": {"role": "model"}, "finishReason": "MAX_TOKENS"}],
        "usageMetadata": {"promptTokenCount": 80, "thoughtsTokenCount": 2999},
    });
    let decision = decision_on(GEMINI, &small_ask(), Canned::raw(200, &reply)).await;
    assert_fails(&decision, Failure::Truncated, &["max_tokens", "effort"]);
    let receipt = receipt_for(GEMINI, 200, reply).await;
    assert_eq!(
        receipt.usage,
        Some(Usage {
            input_tokens: 80,
            output_tokens: 2999,
            reasoning_tokens: 2999,
            ..Usage::default()
        })
    );
    assert_eq!(receipt.cost_usd, Some((80.0 * 1.5 + 2999.0 * 7.5) / 1e6));
}

#[tokio::test]
async fn case_08_gemini_waits_a_fractional_delay_unless_the_quota_is_daily() {
    let error = |quota: &str| {
        let details = json!([{"violations": [{"quotaId": quota}]}, {"retryDelay": "12.5s"}]);
        json!({"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": "Quota", "details": details}})
    };
    let fault = receipt_for(GEMINI, 429, error("GenerateRequestsPerMinutePerProject"))
        .await
        .fault;
    let wait = Some(Duration::from_millis(12_500));
    assert_eq!(passing(fault), ("HTTP 429: Quota".into(), wait, true));
    assert_says(
        &fatal(receipt_for(GEMINI, 429, error("GenerateRequestsPerDayPerProject")).await),
        &["daily"],
    );
}

#[tokio::test]
async fn case_09_gpt_gets_the_new_cap_and_no_temperature() {
    let mock = Mock::start(Config::default());
    assert_eq!(
        attempt(&model(&mock.player("openai:gpt-5.4"))).await.receipt.fault,
        None
    );
    let body = sent(&mock, 0);
    assert!(body["max_completion_tokens"].is_number() && body.get("temperature").is_none());
    for (option, param) in [
        ("temperature=0", "`temperature`"),
        ("token_field=max_tokens", "`max_tokens`"),
    ] {
        let player = mock.player(&format!("openai:gpt-5.4,{option}"));
        assert_says(
            &fatal(attempt(&model(&player)).await.receipt),
            &[&format!("parameter {param}")],
        );
    }
}

#[tokio::test]
async fn case_10_other_servers_get_the_old_cap_and_a_deadline() {
    let mock = Mock::start(Config::default());
    for player in ["ollama:llama3,max_tokens=2", "openai:smol,max_tokens=2"] {
        assert_fails(
            &decide(&model(&mock.player(player)), &small_ask()).await,
            Failure::Truncated,
            &[],
        );
    }
    let ignored = decision_on("ollama:llama3,timeout=50ms", &small_ask(), Canned::Hang).await;
    assert_fails(&ignored, Failure::Timeout, &["50ms"]);
}

#[tokio::test]
async fn case_11_spent_credit_stops_the_run() {
    let errors = [
        (429, json!({"type": "insufficient_quota"})),
        (429, json!({"code": "project_spend_limit_exceeded"})),
        (
            429,
            json!({"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}),
        ),
        (402, json!({"message": "Pay up"})),
    ];
    for (status, error) in errors {
        assert_says(
            &fatal(receipt_for(GPT, status, json!({"error": error})).await),
            &["add credit"],
        );
    }
}

#[tokio::test]
async fn case_12_an_error_inside_a_200_takes_its_own_status() {
    let on_top = |code: u16| json!({"error": {"code": code, "message": "upstream"}});
    assert!(is_throttled(&receipt_for("openrouter:a/b", 200, on_top(429)).await));
    assert_says(
        &fatal(receipt_for("openrouter:a/b", 200, on_top(401)).await),
        &["HTTP 401: upstream"],
    );
    let message = json!({"content": r#"{"move":"left"}"#});
    let choice = json!({"finish_reason": "error", "message": message, "error": {"code": 503, "message": "gone"}});
    let fault = receipt_for("openrouter:a/b", 200, json!({"choices": [choice]}))
        .await
        .fault;
    assert_eq!(passing(fault), ("HTTP 503: gone".into(), None, false));
}

#[tokio::test]
async fn case_13_a_200_with_no_reply_in_it_is_the_providers_fault() {
    for player in APIS {
        for body in [json!({"choices": []}), json!({}), json!([]), json!("<html>")] {
            let always = Some(Canned::raw(200, body));
            let mock = Mock::start(Config {
                canned: vec![Canned::Answer],
                always,
                ..Config::default()
            });
            let model = model(&mock.player(player));
            assert_eq!(attempt(&model).await.receipt.fault, None);
            let receipt = attempt(&model).await.receipt;
            assert!(
                matches!(&receipt.fault, Some(Fault::Passing { reason, .. }) if reason.to_string().contains("malformed"))
            );
            assert_eq!(receipt.cost_usd, None);
        }
    }
}

#[tokio::test]
async fn case_14_a_think_block_and_a_fence_are_unwrapped() {
    let text = "<think>Maybe {\"move\":\"left\"} or {x}</think>\n```json\n{\"move\":\"right\"}\n```";
    for player in CHATS {
        assert_eq!(
            decision_on(player, &small_ask(), Canned::Text(text.into())).await.input,
            Input::Answer(vec![1])
        );
    }
}

#[tokio::test]
async fn case_15_an_answer_left_in_the_reasoning_is_named_and_not_used() {
    let message = json!({"content": "", "reasoning_content": r#"{"move":"left"}"#});
    let reply = Canned::raw(200, json!({"choices": [{"finish_reason": "stop", "message": message}]}));
    let decision = decision_on("openai:qwen", &small_ask(), reply).await;
    assert_fails(&decision, Failure::Empty, &["`reasoning_content`", "turn thinking off"]);
}

#[tokio::test]
async fn case_16_a_rate_limit_worded_as_spent_quota_is_retried() {
    let message = "You exceeded your current quota, please check your plan and billing details.";
    let google = json!({"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": message}});
    assert!(is_throttled(&receipt_for(GEMINI, 429, google.clone()).await));
    assert!(is_throttled(&receipt_for(GPT, 429, json!([google])).await));
    assert!(is_throttled(
        &receipt_for(GPT, 429, json!({"error": "INSUFFICIENT QUOTA", "message": message})).await
    ));
}

#[tokio::test]
async fn usage_that_cannot_be_true_is_no_bill() {
    let openai = |usage| json!({"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}], "usage": usage});
    let claude =
        |usage| json!({"content": [{"type": "text", "text": "{}"}], "stop_reason": "end_turn", "usage": usage});
    let gemini = |usage| json!({"candidates": [{"content": {"parts": [{"text": "{}"}]}, "finishReason": "STOP"}], "usageMetadata": usage});
    let replies = [
        (
            CHATS[0],
            openai(json!({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0})),
        ),
        (
            CHATS[0],
            openai(json!({"prompt_tokens": -1, "completion_tokens": -1, "total_tokens": -1})),
        ),
        (CHATS[0], openai(json!({"prompt_tokens": 90}))),
        (
            CHATS[0],
            openai(json!({"prompt_tokens": 90, "completion_tokens": 0, "total_tokens": 90})),
        ),
        (
            CHATS[0],
            openai(json!({"prompt_tokens": 9, "completion_tokens": 6, "prompt_tokens_details": {"cached_tokens": 90}})),
        ),
        (CHATS[1], claude(json!({"input_tokens": 0, "output_tokens": 0}))),
        (CHATS[1], claude(json!({"input_tokens": 90, "output_tokens": -1}))),
        (CHATS[1], claude(json!({"input_tokens": 90}))),
        (
            CHATS[2],
            gemini(json!({"promptTokenCount": 0, "candidatesTokenCount": 0})),
        ),
        (CHATS[2], gemini(json!({"promptTokenCount": 90}))),
        (
            APIS[3],
            json!({"answers": {}, "usage": {"input_tokens": 0, "output_tokens": 0}}),
        ),
    ];
    for (player, reply) in replies {
        let receipt = receipt_for(player, 200, reply.clone()).await;
        assert_eq!((receipt.cost_usd, receipt.usage), (None, None), "{reply}");
    }
    let by_total = receipt_for(CHATS[0], 200, openai(json!({"prompt_tokens": 90, "total_tokens": 100}))).await;
    assert_eq!(by_total.usage.unwrap().output_tokens, 10);
}

/// A passing fault's reason, its wait, and whether it throttles.
#[track_caller]
fn passing(fault: Option<Fault>) -> (String, Option<Duration>, bool) {
    match fault {
        Some(Fault::Passing {
            reason,
            wait,
            throttled,
        }) => (reason.to_string(), wait, throttled),
        other => panic!("not passing: {other:?}"),
    }
}
