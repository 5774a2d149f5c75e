//! Marks for a provider's cache, and the tokens that it reads and writes there.

use crate::support::*;

/// The body that the strict mock accepts from a player.
async fn body_of(player: &str, ask: &Ask) -> Value {
    let mock = Mock::start(Config::default());
    assert_eq!(decide(&model(&mock.player(player)), ask).await.note, None);
    sent(&mock, 0)
}

#[tokio::test]
async fn the_system_message_is_marked_for_claude_and_for_gpt_from_5_6() {
    let claude = json!([{"type": "text", "text": "You play a game.", "cache_control": {"type": "ephemeral"}}]);
    let gpt = json!([{"type": "text", "text": "You play a game.", "prompt_cache_breakpoint": {"mode": "explicit"}}]);
    let unmarked = json!("You play a game.");
    let cases = [
        ("anthropic:claude-haiku-5-5", &claude),
        ("openrouter:anthropic/claude-haiku-5.5", &claude),
        ("anthropic:my-alias,cache=on", &claude),
        ("openai:gpt-5.6-luna", &gpt),
        ("azure:gpt-6-luna", &gpt),
        ("openrouter:openai/gpt-6.1-sol", &gpt),
        ("anthropic:claude-haiku-5-5,cache=off", &unmarked),
        ("anthropic:glm", &unmarked),
        ("openai:gpt-5.5", &unmarked),
        ("openai:gpt-5-2025-08-07", &unmarked),
        ("azure:gpt-35-turbo", &unmarked),
        ("groq:openai/gpt-oss-20b", &unmarked),
        ("vllm:qwen-claude-distilled", &unmarked),
    ];
    for (player, system) in cases {
        let body = body_of(player, &small_ask()).await;
        assert_eq!(
            body.get("system").unwrap_or(&body["messages"][0]["content"]),
            system,
            "{player}"
        );
        assert_eq!(
            body["prompt_cache_options"]["mode"] == "explicit",
            *system == gpt,
            "{player}"
        );
    }
}

#[tokio::test]
async fn a_system_message_that_lists_shuffled_options_is_not_marked() {
    for is_state_last in [false, true] {
        let ask = Ask {
            is_state_last,
            ..wide_ask(3)
        };
        assert_eq!(body_of(CHATS[1], &ask).await["system"].is_string(), is_state_last);
    }
}

#[tokio::test]
async fn every_providers_count_of_cached_tokens_is_read() {
    let completion = |more: Value| {
        let mut usage = json!({"prompt_tokens": 900, "completion_tokens": 5});
        usage.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        json!({"usage": usage})
    };
    let cases = [
        (
            CHATS[0],
            completion(json!({"prompt_tokens_details": {"cached_tokens": 800}})),
        ),
        ("deepseek:m", completion(json!({"prompt_cache_hit_tokens": 800}))),
        ("together:m", completion(json!({"cached_tokens": 800}))),
        ("mistral:m", completion(json!({"num_cached_tokens": 800}))),
        (
            "llamacpp:m",
            json!({"usage": {"prompt_tokens": 900, "completion_tokens": 5}, "timings": {"cache_n": 800}}),
        ),
        (
            "ollama:m",
            json!({"prompt_eval_count": 900, "eval_count": 5, "prompt_eval_cached_count": 800}),
        ),
        (
            CHATS[1],
            json!({"usage": {"input_tokens": 100, "output_tokens": 5, "cache_read_input_tokens": 800}}),
        ),
        (
            CHATS[2],
            json!({"usageMetadata": {"promptTokenCount": 900, "cachedContentTokenCount": 800}}),
        ),
        (
            APIS[4],
            json!({"usage": {"input_tokens": 900, "output_tokens": 5, "input_tokens_details": {"cached_tokens": 800}}}),
        ),
    ];
    for (player, reply) in cases {
        let usage = receipt_for(player, 200, reply).await.usage.unwrap();
        assert_eq!((usage.input_tokens, usage.cached_tokens), (900, 800), "{player}");
    }
}

#[tokio::test]
async fn a_write_to_the_cache_costs_a_quarter_more_even_at_a_price_of_the_users_own() {
    let price = "price_in=1000000,price_out=0";
    let cases = [
        (
            CHATS[1],
            json!({"input_tokens": 100, "output_tokens": 5, "cache_creation_input_tokens": 800}),
        ),
        (
            CHATS[0],
            json!({"prompt_tokens": 900, "completion_tokens": 5, "prompt_tokens_details": {"cache_write_tokens": 800}}),
        ),
        (
            "openai:claude-haiku-4-5",
            json!({"prompt_tokens": 900, "completion_tokens": 5, "cache_creation_input_tokens": 800}),
        ),
    ];
    let priced = |player: &str| model(&format!("{player},{price},url=http://127.0.0.1:9"));
    let plain = priced("openai:m");
    let request = &plain.requests(&small_ask()).unwrap()[0];
    for (player, usage) in cases {
        let receipt = receipt_for(&format!("{player},{price}"), 200, json!({"usage": usage})).await;
        assert_eq!(receipt.cost_usd, Some(100.0 + 800.0 * 1.25), "{player}");
        assert_eq!(
            priced(player).worst_cost(request),
            plain.worst_cost(request).map(|usd| usd * 1.25)
        );
    }
}
