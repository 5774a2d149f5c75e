//! Users' own chat requests.

use crate::support::*;

pub const PLAYERS: [&str; 4] = [
    "openai:gpt-4.1",
    "anthropic:claude-haiku-5-5",
    "gemini:gemini-3.6-flash",
    "ollama:smol",
];

/// A request with history, tools and a schema, and these other fields.
pub fn ask(fields: Value) -> Ask {
    let mut state: Value = serde_json::from_str(include_str!("logged_request.json")).unwrap();
    state
        .as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    let question = Question::new("answer", QuestionKind::Open, "", Vec::<(&str, &str)>::new());
    Ask {
        state,
        questions: vec![question],
        is_request: true,
        ..Ask::default()
    }
}

fn body(player: &str, fields: Value) -> Result<Value, String> {
    let requests = model(&Mock::start(Config::default()).player(player)).requests(&ask(fields));
    Ok(serde_json::from_str(&requests.map_err(|why| why.to_string())?[0].body).unwrap())
}

#[tokio::test]
async fn every_api_takes_the_request_and_its_tool_call_is_the_answer() {
    let mock = Mock::start(Config::default());
    for player in PLAYERS {
        let ask = ask(json!({}));
        let decision = decide(&model(&mock.player(player)), &ask).await;
        let Input::Answer(picks) = decision.input else {
            panic!("{player}: {:?}", decision.note)
        };
        assert_eq!(
            ask.option_ids(&picks)["answer"],
            json!({"name": "find_order", "arguments": {"order": "It seems best."}})
        );
    }
}

#[test]
fn openais_form_is_sent_as_it_is_but_for_the_players_own_options() {
    let sampling = json!({"temperature": 0.2, "seed": 3});
    let mut expected = ask(sampling.clone()).state;
    expected["model"] = "gpt-4.1".into();
    assert_eq!(body(PLAYERS[0], sampling.clone()), Ok(expected));
    let own = body("openai:gpt-6-luna,temperature=1,max_tokens=50", sampling).unwrap();
    assert_eq!(
        (
            &own["temperature"],
            &own["max_completion_tokens"],
            own.get("max_tokens")
        ),
        (&json!(1.0), &json!(50), None)
    );
    assert_eq!(
        body("llamacpp:smol", json!({"max_tokens": null})).unwrap()["max_tokens"],
        4096
    );
}

#[test]
fn what_cannot_be_said_faithfully_is_refused() {
    let image = json!({"type": "image_url", "image_url": {"url": "https://example.com/a.png"}});
    let with_parts = |parts: Value| json!({"messages": [{"role": "user", "content": parts}]});
    let [openai, anthropic, gemini, ollama] = PLAYERS;
    for (player, fields, cause) in [
        ("jev:jev-latest", json!({}), "decision model"),
        (anthropic, with_parts(json!([image])), "an image"),
        (anthropic, json!({"temperature": 0}), "anthropic-version"),
        (anthropic, json!({"logit_bias": {"1": 5}}), "logit_bias"),
        (
            "anthropic:claude-opus-5-5",
            json!({"tool_choice": "required"}),
            "tool_choice",
        ),
        (gemini, json!({"parallel_tool_calls": false}), "parallel_tool_calls"),
        (gemini, json!({"reasoning_effort": "low"}), "effort="),
        (ollama, json!({"tool_choice": "required"}), "tool_choice"),
        (
            openai,
            with_parts(json!([{"type": "input_audio"}])),
            "no cap could cover",
        ),
        ("openai:m,reason=on", json!({}), "sent as it is"),
    ] {
        assert_says(&body(player, fields).unwrap_err(), &[cause]);
    }
    let priced = model("openai:m,url=http://127.0.0.1:9/v1,price_in=1,price_out=0");
    let cost = |parts| {
        priced
            .worst_cost(&priced.requests(&ask(with_parts(parts))).unwrap()[0])
            .unwrap()
    };
    assert!(cost(json!([image, image, image])) > 2.5 * cost(json!([image])));
}
