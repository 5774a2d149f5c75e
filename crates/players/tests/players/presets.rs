//! Each provider and model is sent a request that it accepts.

use shotclock_mock::{Outcome, Vendor};

use crate::support::*;

/// Puts a move and a playbook to a mock that must accept both, and returns the first request's body.
async fn accepted(player: &str, vendor: Vendor) -> Value {
    let mock = Mock::start(Config {
        vendor,
        ..Config::default()
    });
    let model = model(&mock.player(player));
    for ask in [small_ask(), playbook(1)] {
        decide(&model, &ask).await;
    }
    assert!(
        mock.log().iter().all(|request| request.outcome == Outcome::Answered),
        "{player}"
    );
    sent(&mock, 0)
}

#[tokio::test]
async fn effort_none_is_the_least_thinking_that_each_model_accepts() {
    const LEVEL: &str = "/generationConfig/thinkingConfig/thinking_level";
    const BUDGET: &str = "/generationConfig/thinkingConfig/thinking_budget";
    let cases = [
        ("anthropic:claude-haiku-4-5", "/thinking/type", json!("disabled")),
        ("anthropic:claude-haiku-5-5", "/thinking/type", json!("disabled")),
        ("anthropic:claude-opus-5", "/thinking/type", json!("disabled")),
        ("anthropic:claude-sonnet-5-5", "/thinking/type", json!("between_tools")),
        ("anthropic:claude-sonnet-5-6", "/output_config/effort", json!("low")),
        ("anthropic:claude-opus-5-5", "/output_config/effort", json!("low")),
        ("anthropic:claude-fable-5-2", "/output_config/effort", json!("low")),
        ("gemini:gemini-2.5-flash-lite", BUDGET, json!(0)),
        ("gemini:gemini-2.5-pro", BUDGET, json!(128)),
        ("gemini:gemini-3.5-flash-lite", LEVEL, json!("MINIMAL")),
        ("gemini:gemini-3.8-flash", LEVEL, json!("LOW")),
        ("gemini:gemini-flash-latest", LEVEL, json!("LOW")),
        ("openai:gpt-6-luna", "/reasoning_effort", json!("none")),
        ("openai:gpt-6.2-astra", "/reasoning_effort", json!("low")),
        ("groq:openai/gpt-oss-20b", "/reasoning_effort", json!("low")),
        (
            "openrouter:anthropic/claude-opus-5.5",
            "/reasoning_effort",
            json!("low"),
        ),
        ("together:a/b", "/reasoning/enabled", json!(false)),
        ("together:zai-org/GLM-5.3", "/reasoning_effort", json!("low")),
        ("together:moonshotai/Kimi-K3.1-Pro", "/reasoning_effort", json!("low")),
        (
            "fireworks:accounts/fireworks/models/glm-5p3-flash",
            "/reasoning_effort",
            json!("low"),
        ),
        ("mistral:mistral-large-4", "/reasoning_effort", json!("low")),
        ("mistral:mistral-small-latest", "/reasoning_effort", json!("none")),
        ("xai:grok-4.5", "/reasoning_effort", json!("low")),
        ("xai:grok-4.3", "/reasoning_effort", json!("none")),
        ("xai:grok-4.20-non-reasoning", "/reasoning_effort", Value::Null),
        ("mistral:ministral-8b-latest", "/reasoning_effort", Value::Null),
        ("openai:gpt-4.1", "/reasoning_effort", Value::Null),
        ("openai:gpt-5", "/reasoning_effort", json!("minimal")),
        ("openai:gpt-5-mini", "/reasoning_effort", json!("minimal")),
        ("openai:gpt-5.4", "/reasoning_effort", json!("none")),
        ("openai:o4-mini", "/reasoning_effort", json!("low")),
        ("ollama:qwen3", "/think", json!(false)),
        ("ollama:gpt-oss:20b", "/think", json!("low")),
    ];
    for (player, pointer, value) in cases {
        let body = accepted(&format!("{player},effort=none"), Vendor::Usual).await;
        assert_eq!(body.pointer(pointer).unwrap_or_default(), &value, "{player}");
    }
}

#[tokio::test]
async fn each_vendor_accepts_what_its_preset_sends() {
    accepted("groq:openai/gpt-oss-120b", Vendor::Groq).await;
    accepted("cerebras:gpt-oss-120b", Vendor::Cerebras).await;
    accepted("openrouter:anthropic/claude-haiku-5.5", Vendor::OpenRouter).await;
    accepted("openai:bedrock/us.anthropic.claude-haiku-5-5", Vendor::Usual).await;
    accepted("jev:nimble", Vendor::Usual).await;
    let deepseek = accepted("deepseek:deepseek-flash,effort=none", Vendor::DeepSeek).await;
    assert_eq!(deepseek["response_format"], json!({"type": "json_object"}));
    assert_eq!(deepseek["thinking"], json!({"type": "disabled"}));
}

#[test]
fn only_a_server_of_the_users_own_is_told_how_many_rows_to_write() {
    let cases = [
        ("ollama:m", true),
        ("openai:m", true),
        ("openai:my-sonnet", false),
        ("openrouter:a/b", false),
    ];
    for (player, is_limited) in cases {
        let model = model(&format!("{player},url=http://127.0.0.1:9/v1"));
        assert_eq!(
            model.requests(&playbook(1)).unwrap()[0].body.contains("maxItems"),
            is_limited,
            "{player}"
        );
    }
}

#[test]
fn where_the_token_cap_counts_against_the_rate_limit_it_follows_the_effort() {
    let cases = [
        ("", 2048),
        (",effort=none", 512),
        (",effort=low", 2048),
        (",effort=high", 8192),
        (",max_tokens=9", 9),
    ];
    for kind in ["azure", "cerebras", "groq"] {
        for (options, cap) in cases {
            let request = model(&format!("{kind}:m,url=http://127.0.0.1:9{options}"))
                .requests(&small_ask())
                .unwrap();
            let body: Value = serde_json::from_str(&request[0].body).unwrap();
            assert_eq!(body["max_completion_tokens"], cap, "{kind}{options}");
        }
    }
}

fn many_questions(questions: usize, options: usize, characters: usize) -> Ask {
    let question = |number| {
        let options = (0..options).map(|option| (format!("{option:x>characters$}"), ""));
        Question::new(&format!("question_{number}"), QuestionKind::Choice, "", options)
    };
    ask_of((0..questions).map(question).collect())
}

#[tokio::test]
async fn the_default_token_cap_has_room_for_every_question() {
    let mock = Mock::start(Config::default());
    let ask = many_questions(200, 2, 30);
    for player in [
        "azure:gpt-6-luna,effort=none",
        "vllm:m",
        "ollama:m,body.options.num_ctx=9000",
    ] {
        assert_eq!(decide(&model(&mock.player(player)), &ask).await.note, None, "{player}");
    }
    let capped = decide(&model(&mock.player("vllm:m,max_tokens=512")), &ask).await;
    assert_fails(&capped, Failure::Truncated, &["max_tokens"]);
}

#[tokio::test]
async fn a_schema_keeps_as_many_lists_of_options_as_the_provider_accepts() {
    let with = |name: &str, option: &str| {
        let mut ask = small_ask();
        ask.questions.push(Question::new(
            name,
            QuestionKind::Choice,
            "",
            [(option, ""), ("other", "")],
        ));
        ask
    };
    let gpt = (CHATS[0], Vendor::Usual);
    let cerebras = ("cerebras:m", Vendor::Cerebras);
    let cases = [
        (gpt, with("size", "5\" disk"), 1, true),
        (gpt, with("size", "two\nlines"), 1, true),
        (gpt, with("size in \"", "5"), 2, false),
        (gpt, many_questions(4, 250, 3), 4, true),
        (gpt, many_questions(5, 201, 3), 4, true),
        (gpt, many_questions(1, 250, 61), 1, true),
        (gpt, many_questions(1, 251, 60), 0, true),
        (("azure:gpt-6-luna", Vendor::Usual), with("size", "5\" disk"), 1, true),
        (cerebras, many_questions(3, 200, 3), 2, true),
        (cerebras, many_questions(2, 100, 25), 1, true),
        (("llamacpp:m", Vendor::Usual), with("size", "5\" disk"), 2, true),
    ];
    for (number, ((player, vendor), ask, lists, is_strict)) in cases.into_iter().enumerate() {
        let answer = |question: &Question| (question.id.clone(), json!(question.by_value()[0].id));
        let mock = Mock::start(Config {
            vendor,
            always: Some(Canned::Text(
                Value::from_iter(ask.questions.iter().map(answer)).to_string(),
            )),
            ..Config::default()
        });
        let decision = decide(&model(&mock.player(player)), &ask).await;
        assert_eq!(decision.input, Input::Answer(vec![0; ask.questions.len()]), "{number}");
        let format = &sent(&mock, 0)["response_format"]["json_schema"];
        assert_eq!(format.to_string().matches("\"enum\"").count(), lists, "{number}");
        assert_eq!(format["strict"], is_strict, "{number}");
    }
}

#[tokio::test]
async fn together_is_asked_for_logprobs_in_its_own_way() {
    let logprobs = json!({"tokens": ["{\"move\":\"", "left", "\"}"], "token_logprobs": [-3, -0.5, -3]});
    let choice = json!({"finish_reason": "stop", "message": {"content": r#"{"move":"left"}"#}, "logprobs": logprobs});
    let mock = replying(Canned::raw(200, json!({"choices": [choice]})));
    let decision = decide(&model(&mock.player("together:a/b,logprobs=on")), &small_ask()).await;
    assert_eq!(decision.confidence, Some((-0.5_f64).exp()));
    assert_eq!(sent(&mock, 0)["logprobs"], 1);
}

#[tokio::test]
async fn a_local_preset_needs_no_key_and_no_version_in_its_url() {
    let mock = Mock::start(Config::default());
    for kind in ["ollama", "lmstudio", "vllm", "llamacpp"] {
        let model = model(&format!("{kind}:m,url={}", mock.url()));
        model.ready().unwrap();
        assert_eq!(decide(&model, &small_ask()).await.note, None);
    }
}

#[test]
fn every_suggested_player_can_be_set_up_and_has_its_price() {
    let prices = Prices::load(None).unwrap();
    let players = prices.players();
    for player in &players {
        let spec = format!("{player},url=http://127.0.0.1:9").parse().unwrap();
        assert!(
            Model::new(&spec, &Keys::default(), &prices).unwrap().price().is_some(),
            "{player}"
        );
    }
    for player in [
        "jev:cloudflare/clef,via=openrouter",
        "openrouter:x-ai/grok-4.3",
        "together:Qwen/Qwen4-Max",
    ] {
        assert!(players.iter().any(|suggested| suggested == player), "{player}");
    }
}
