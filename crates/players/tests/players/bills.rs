//! What a call costs, and what a server says about how it served it.

use std::time::Duration;

use crate::support::*;

/// The cost of a call that read a million tokens and wrote none, in thousandths of a dollar.
async fn cost(player: &str, mut reply: Value) -> Option<i64> {
    for field in ["prompt_tokens", "input_tokens"] {
        reply["usage"][field] = json!(1_000_000);
    }
    for field in ["completion_tokens", "output_tokens"] {
        reply["usage"][field] = json!(0);
    }
    reply["usageMetadata"]["promptTokenCount"] = json!(1_000_000);
    receipt_for(player, 200, reply)
        .await
        .cost_usd
        .map(|usd| (usd * 1000.0).round() as i64)
}

#[tokio::test]
async fn a_reported_cost_is_counted_whole_and_once() {
    let upstream = json!({"upstream_inference_cost": 0.5});
    let in_parts = json!({"upstream_inference_prompt_cost": 0.25, "upstream_inference_completions_cost": 0.25});
    let cases = [
        (json!({"cost": 0, "is_byok": true, "cost_details": upstream}), 500),
        (json!({"cost": 0.025, "is_byok": true, "cost_details": upstream}), 525),
        (json!({"cost": 0.025, "cost_details": upstream}), 525),
        (json!({"cost": 0, "is_byok": true, "cost_details": in_parts}), 500),
        (json!({"cost": 0.5, "is_byok": false, "cost_details": upstream}), 500),
        (json!({"cost": 0.5, "cost_details": upstream}), 500),
        (json!({"cost": {"total_cost": 0.5}}), 500),
        (json!({"estimated_cost": 0.5}), 500),
        (json!({"cost_in_usd_ticks": 5_000_000_000_u64}), 500),
    ];
    for (usage, thousandths) in cases {
        assert_eq!(
            cost("openrouter:a/b", json!({"usage": usage})).await,
            Some(thousandths),
            "{usage}"
        );
    }
}

#[tokio::test]
async fn a_reported_cost_of_zero_hides_nothing() {
    let priced = "openrouter:a/b,price_in=2,price_out=2";
    let zero = json!({"usage": {"cost": 0}});
    let fee_alone = json!({"usage": {"cost": 0.1, "is_byok": true, "cost_details": {"upstream_inference_cost": null}}});
    assert_eq!(cost(priced, zero.clone()).await, Some(2000));
    assert_eq!(cost(priced, fee_alone.clone()).await, Some(2100));
    assert_eq!(cost("openrouter:a/b", zero.clone()).await, None);
    assert_eq!(cost("openrouter:a/b", fee_alone).await, None);
    assert_eq!(cost("openrouter:a/b:free", zero).await, Some(0));
}

#[tokio::test]
async fn a_call_is_billed_at_the_tier_that_served_it() {
    let priority = "openai:gpt-6-luna,body.service_tier=priority";
    let cases = [
        (priority, json!({"service_tier": "priority"}), Some(200)),
        (priority, json!({"service_tier": "fast"}), Some(200)),
        (priority, json!({}), Some(200)),
        (priority, json!({"service_tier": "default"}), Some(100)),
        ("openai:gpt-6-luna", json!({"service_tier": "priority"}), Some(200)),
        (
            "openai:gpt-6-luna,body.service_tier=flex",
            json!({"service_tier": "flex"}),
            Some(50),
        ),
        (
            "openai:gpt-6-luna,price_in=1,price_out=1",
            json!({"service_tier": "priority"}),
            Some(1000),
        ),
        ("openai:gpt-5.4-nano", json!({"service_tier": "priority"}), None),
        ("openai:gpt-6-luna,body.service_tier=scale", json!({}), None),
        (
            "anthropic:claude-opus-5-5,body.speed=fast",
            json!({"usage": {"speed": "fast"}}),
            Some(8000),
        ),
        (
            "anthropic:claude-opus-5-5",
            json!({"usage": {"inference_geo": "us"}}),
            Some(4400),
        ),
        (
            "gemini:gemini-3.6-flash,body.serviceTier=priority",
            json!({}),
            Some(2700),
        ),
        (
            "fireworks:accounts/fireworks/models/qwen4-max,body.service_tier=priority",
            json!({}),
            Some(1875),
        ),
    ];
    for (player, reply, thousandths) in cases {
        assert_eq!(cost(player, reply.clone()).await, thousandths, "{player} {reply}");
    }
}

#[test]
fn the_cap_reserves_the_price_of_the_tier_asked_for() {
    let worst = |options: &str| {
        let model = model(&format!("openai:gpt-6-luna,url=http://127.0.0.1:9/v1{options}"));
        model
            .worst_cost(&Request {
                body: "{}".into(),
                max_output_tokens: 100,
                images: 0,
                image_bytes: 0,
            })
            .unwrap()
    };
    assert_eq!(worst(",body.service_tier=priority"), 2.0 * worst(""));
}

#[tokio::test]
async fn deepseeks_cached_tokens_cost_less() {
    assert_eq!(
        cost(
            "deepseek:deepseek-flash",
            json!({"usage": {"prompt_cache_hit_tokens": 1_000_000}})
        )
        .await,
        Some(6)
    );
}

#[tokio::test]
async fn a_servers_own_time_is_read_from_its_body_or_its_headers() {
    let quarter_second = Some(Duration::from_millis(250));
    let bodies = [
        json!({"usage": {"queue_time": 0.05, "total_time": 0.2}}),
        json!({"time_info": {"queue_time": 0.05, "total_time": 0.25}}),
        json!({"timings": {"prompt_ms": 200, "predicted_ms": 50}}),
        json!({"openrouter_metadata": {"generation_time": 250}}),
    ];
    for body in bodies {
        assert_eq!(receipt_for("openai:m", 200, body).await.server_time, quarter_second);
    }
    let headers = [
        ("openai-processing-ms", "250", quarter_second),
        ("fireworks-server-processing-time", "0.25", quarter_second),
        ("x-envoy-upstream-service-time", "250", quarter_second),
        ("server-timing", "edge; dur=9, gfet4t7; dur=250", quarter_second),
        ("server-timing", "edge; dur=9", None),
        ("openai-processing-ms", "-1", None),
    ];
    for (name, value, time) in headers {
        let mock = replying(Canned::Raw {
            status: 200,
            headers: vec![(name.into(), value.into())],
            body: "{}".into(),
        });
        assert_eq!(
            attempt(&model(&mock.player("openai:m"))).await.receipt.server_time,
            time,
            "{name}"
        );
    }
}

#[tokio::test]
async fn a_gateways_host_is_named() {
    let available = json!([{"provider": "Other", "selected": false}, {"provider": "Acme", "selected": true}]);
    for body in [
        json!({"provider": "Acme"}),
        json!({"openrouter_metadata": {"endpoints": {"available": available}}}),
    ] {
        assert_eq!(
            receipt_for("openrouter:a/b", 200, body).await.host.as_deref(),
            Some("Acme")
        );
    }
}
