//! What is sent for an ask, and what is made of the reply.

use shotclock_core::BLANK;

use crate::support::*;

fn row(ask: &Ask, index: usize) -> Value {
    let table = ask.table.as_ref().unwrap();
    let cells = table
        .columns
        .iter()
        .map(|column| (&*column.id, &*column.by_value()[1].id));
    [("situation", &*table.rows[index].id)]
        .into_iter()
        .chain(cells)
        .collect()
}

fn picks(decision: &Decision) -> &[u8] {
    let Input::Answer(picks) = &decision.input else {
        panic!("{decision:?}")
    };
    picks
}

#[test]
fn every_adapter_sends_the_same_words_and_nothing_unasked() {
    let ask = ask_of_every_kind();
    let options = ask
        .questions
        .iter()
        .flat_map(|question| &question.options)
        .flat_map(|o| [&*o.id, &*o.text]);
    let words: Vec<_> = ask
        .questions
        .iter()
        .map(|q| &*q.text)
        .chain(options)
        .chain([&*ask.brief, "120"])
        .collect();
    for player in APIS
        .map(|api| format!("{api},url=http://127.0.0.1:9"))
        .into_iter()
        .chain(["exec:cat".into()])
    {
        let body = &model(&player).requests(&ask).unwrap()[0].body;
        assert_says(body, &words);
        assert!(
            body.find("toward 600") < body.find("toward 0"),
            "{player} lost the order shown"
        );
        assert!(
            !["effort", "temperature", "thinking"]
                .iter()
                .any(|field| body.contains(field)),
            "{body}"
        );
    }
}

#[tokio::test]
async fn a_playbooks_schema_is_small_and_the_same_for_every_shuffle() {
    let mock = Mock::start(Config::default());
    for seed in [1, 2] {
        decide(&model(&mock.player(CHATS[0])), &playbook(seed)).await;
    }
    let first = sent(&mock, 0);
    let second = sent(&mock, 1);
    assert_ne!(first["messages"], second["messages"]);
    assert_eq!(
        first["response_format"].to_string(),
        second["response_format"].to_string()
    );
    assert!(first["response_format"].to_string().len() < 3000);
}

#[tokio::test]
async fn wrapping_is_forgiven_and_nothing_is_guessed() {
    let failed = Input::Failed;
    let cases = [
        (
            r#"Sure {so}: {"MOVE": " Right ", "why": {"a": 1}} Done."#,
            Input::Answer(vec![1]),
        ),
        (
            r#"{"move":"left"}?</think>{"move":"stay"} again {"move":"stay"}"#,
            Input::Answer(vec![2]),
        ),
        (r#"{"move":"left"} or {"move":"right"}"#, failed(Failure::Unparsable)),
        (r#"{"draft": {"move":"left"}, "#, failed(Failure::Unparsable)),
        (r#"{"move":["left"]}"#, failed(Failure::Unparsable)),
        ("left", failed(Failure::Unparsable)),
        (r#"{"move":"lef"}"#, failed(Failure::OffMenu)),
        (r#"{"move":0}"#, failed(Failure::OffMenu)),
        (r#"<think>{"move":"left"}"#, failed(Failure::Empty)),
        (
            r#"<|channel|>analysis<|message|>{"move":"left"}"#,
            failed(Failure::Empty),
        ),
        (r#"Let me see. [THINK]{"move":"left"}"#, failed(Failure::Unparsable)),
        (
            r#"<|channel>thought {"move":"left"}<channel|>{"move":"stay"}"#,
            Input::Answer(vec![2]),
        ),
        (r#"{"why":"no </think> here","move":"stay"}"#, Input::Answer(vec![2])),
        (
            r#"{"why":"half an emoji \ud83d","move":"stay"}"#,
            Input::Answer(vec![2]),
        ),
        (" \n", failed(Failure::Empty)),
    ];
    for (text, input) in cases {
        assert_eq!(
            decision_on(CHATS[0], &small_ask(), Canned::Text(text.into()))
                .await
                .input,
            input,
            "{text}"
        );
    }
}

#[tokio::test]
async fn a_refusal_is_the_models_failure() {
    let replies = [
        (
            CHATS[0],
            json!({"choices": [{"finish_reason": "stop", "message": {"content": null, "refusal": "No."}}]}),
        ),
        (CHATS[1], json!({"content": [], "stop_reason": "refusal"})),
        (CHATS[2], json!({"promptFeedback": {"blockReason": "OTHER"}})),
        (CHATS[2], json!({"candidates": [{"finishReason": "SAFETY"}]})),
        (APIS[4], json!({"answers": [{"type": "refusal", "name": "move"}]})),
    ];
    for (player, reply) in replies {
        assert_fails(
            &decision_on(player, &small_ask(), Canned::raw(200, reply)).await,
            Failure::Refused,
            &[],
        );
    }
}

#[tokio::test]
async fn a_playbook_keeps_its_valid_rows_over_three_tries() {
    let ask = playbook(1);
    let mut bad = row(&ask, 1);
    bad["aim"] = "moon".into();
    let first = json!({"ready": ask.questions[0].by_value()[1].id, "rows": [row(&ask, 0), bad]});
    let canned = [
        first.to_string(),
        "Sorry".into(),
        json!({"rows": [row(&ask, 2)]}).to_string(),
    ];
    let mock = Mock::start(Config {
        canned: canned.map(Canned::Text).into(),
        ..Config::default()
    });
    let decision = decide(&model(&mock.player(CHATS[0])), &ask).await;
    assert_eq!(
        picks(&decision),
        [&[1; 6][..], &[BLANK; 5], &[1; 5], &[BLANK; 85]].concat()
    );
    assert_says(&decision.note.unwrap(), &["18 of 20 rows are missing"]);
    let prompts: Vec<_> = (0..mock.log().len())
        .map(|at| sent(&mock, at)["messages"][1]["content"].to_string())
        .collect();
    assert_eq!(prompts.len(), 3);
    assert_says(&prompts[1], &["has no option `moon`"]);
    let kept = format!("- {}:", ask.table.unwrap().rows[0].id);
    assert!(prompts[0].contains(&kept) && !prompts[1].contains(&kept));
    assert!(prompts.iter().all(|prompt| prompt.len() < prompts[0].len() + 500));
}

#[tokio::test]
async fn a_playbook_is_not_tried_again_after_a_timeout() {
    let mock = replying(Canned::Hang);
    let model = model(&(mock.player(CHATS[0]) + ",timeout=50ms"));
    let line = Direct::to(&model);
    assert_fails(&model.answer(&playbook(1), &line).await.unwrap(), Failure::Timeout, &[]);
    assert_eq!(line.calls.into_inner().unwrap().len(), 1);
}

#[tokio::test]
async fn a_large_ask_is_split_to_fit_or_refused() {
    let mock = Mock::start(Config::default());
    let ask = playbook(1);
    let jev = |options: &str| model(&(mock.player("jev:jev-latest") + options));
    assert_eq!(jev("").requests(&ask).unwrap().len(), 2);
    assert_eq!(jev(",max_questions=10").requests(&ask).unwrap().len(), 11);
    assert!(
        jev(",max_bytes=4000")
            .requests(&ask)
            .unwrap()
            .iter()
            .all(|request| request.body.len() <= 4000)
    );
    let decision = decide(&jev(",max_bytes=4000"), &ask).await;
    assert!(picks(&decision).len() == 101 && !picks(&decision).contains(&BLANK) && decision.probabilities.len() == 101);
    assert_says(
        &jev(",max_bytes=500").requests(&ask).unwrap_err().to_string(),
        &["`ready` alone", "max_bytes"],
    );
    assert_says(
        &jev(",max_options=26").requests(&wide_ask(34)).unwrap_err().to_string(),
        &["34 options", "max_options"],
    );
}

#[tokio::test]
async fn every_part_is_awaited_when_one_fails() {
    let mock = Mock::start(Config {
        canned: vec![Canned::raw(401, "")],
        always: Some(Canned::Hang),
        ..Config::default()
    });
    let jev = model(&mock.player("jev:jev-latest,max_questions=1,timeout=300ms"));
    let line = Direct::to(&jev);
    assert!(jev.answer(&ask_of_every_kind(), &line).await.is_err());
    assert_eq!(line.calls.into_inner().unwrap().len(), 3);
}

#[tokio::test]
async fn a_score_is_its_likeliest_level_and_not_its_mean() {
    let cases = [
        (
            json!({"score": 1.1, "probabilities": {"0": 0.4, "1": 0.1, "2": 0.5}}),
            2,
        ),
        (
            json!({"score": 0.8, "probabilities": {"0": 0.4, "1": 0.4, "2": 0.2}}),
            1,
        ),
        (json!({"score": 1.6}), 2),
    ];
    for (danger, level) in cases {
        let reply = json!({"answers": {"move": {"choice": "stay"}, "danger": danger, "reach": {"noul": 1}}});
        let decision = decision_on("jev:jev-latest", &ask_of_every_kind(), Canned::raw(200, reply)).await;
        assert_eq!(picks(&decision), [2, level, 1]);
    }
}

#[tokio::test]
async fn a_scores_levels_are_read_as_the_server_numbers_them() {
    let decide_on = async |danger: Value| {
        let reply = json!({"answers": {"move": {"choice": "stay"}, "danger": danger, "reach": {"noul": 1}}});
        decision_on("jev:m", &ask_of_every_kind(), Canned::raw(200, reply)).await
    };
    let legend = json!({"1": "safe: far off", "2": "pressed: close by", "3": "lost: in the mouth"});
    let middle_level = [
        json!({"score": 1.9, "legend": legend, "probabilities": {"1": 0.1, "2": 0.9}}),
        json!({"score": 1.9, "legend": legend}),
        json!({"score": 1.9, "probabilities": {"1": 0.1, "2": 0.9, "3": 0}}),
        json!({"score": 0.9, "probabilities": [0.1, 0.9, 0]}),
        json!({"score": 0.9, "probabilities": {"safe: far off": 0.1, "pressed: close by": 0.9}}),
    ];
    for danger in middle_level {
        assert_eq!(picks(&decide_on(danger.clone()).await), [2, 1, 1], "{danger}");
    }
    let reversed = json!({"score": 0, "legend": {"0": "lost: in the mouth", "2": "safe: far off"}});
    assert_fails(&decide_on(reversed).await, Failure::Unparsable, &["legend"]);

    let chances = json!([{"value": 1, "label": "safe", "probability": 0.1}, {"value": 2, "probability": 0.9}]);
    let reply = json!({"answers": [{"choice": "stay"}, {"score": 1.9, "probabilities": chances}, {"choice": "yes"}]});
    assert_eq!(
        picks(&decision_on(APIS[4], &ask_of_every_kind(), Canned::raw(200, reply)).await),
        [2, 1, 1]
    );
}

#[tokio::test]
async fn chat_models_write_free_text_and_others_say_that_they_cannot() {
    let mock = Mock::start(Config {
        text: Some("<think>hm</think>```js\nbot()\n```".into()),
        ..Config::default()
    });
    for player in APIS {
        let model = model(&mock.player(player));
        let written = model.write("Write a bot.", &Direct::to(&model)).await;
        assert_eq!(model.write_request("Write a bot.").is_ok(), CHATS.contains(&player));
        assert_eq!(
            written.ok().map(|written| written.text.unwrap()).as_deref(),
            CHATS.contains(&player).then_some("```js\nbot()\n```")
        );
    }
}

#[tokio::test]
async fn letter_case_is_ignored_in_any_script_unless_it_tells_two_options_apart() {
    let options = ["Änderung", "Straße", "ΟΔΟΣ", "Éa", "éa"].map(|id| (id, ""));
    let ask = ask_of(vec![Question::new("Größe", QuestionKind::Choice, "", options)]);
    for (given, value) in [("änderung", 0), ("STRASSE", 1), ("οδος", 2), ("Éa", 3), ("éa", 4)] {
        let reply = Canned::Text(json!({"GRÖSSE": given}).to_string());
        assert_eq!(
            decision_on(CHATS[1], &ask, reply).await.input,
            Input::Answer(vec![value])
        );
    }
}

#[tokio::test]
async fn the_confidence_is_that_of_the_option_however_json_spells_it() {
    let options = ["5\" disk", "a\\b", "Änderung", "1"].map(|id| (id, ""));
    let ask = ask_of(vec![Question::new("kind", QuestionKind::Choice, "", options)]);
    let replies = [
        [r#"{"kind":""#, r#"5\" disk"#, r#""}"#],
        [r#"{"kind" : ""#, r#"a\\b"#, r#""}"#],
        [r#"{"kind":""#, r"\u00c4nderung", r#""}"#],
        [r#"{"KIND":""#, "änderung", r#"","note":"kind"}"#],
        [r#"{"kind": "#, "1", "}"],
    ];
    for pieces in replies {
        let tokens = pieces.iter().zip([-3.0, -0.5, -3.0]);
        let tokens: Value = tokens
            .map(|(token, logprob)| json!({"token": token, "logprob": logprob}))
            .collect();
        let choice = json!({"message": {"content": pieces.concat()}, "logprobs": {"content": tokens}});
        let decision = decision_on(
            "vllm:m,logprobs=on",
            &ask,
            Canned::raw(200, json!({"choices": [choice]})),
        )
        .await;
        assert_eq!(decision.confidence, Some((-0.5_f64).exp()), "{pieces:?}");
    }
}
