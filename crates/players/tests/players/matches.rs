//! Whole hockey matches against the strict mock.

use shotclock_core::Reply;
use shotclock_mock::Outcome;

use crate::support::*;

/// Plays both seats, and checks that stored responses give each decision again. Returns the match's hash.
pub async fn play(model: &Model) -> String {
    let mut game = hockey(1);
    loop {
        let cues = game.run_to_cues();
        if cues.is_empty() {
            let played = game.finish();
            assert!(
                played
                    .conduct
                    .iter()
                    .all(|seat| seat.decisions > 0 && seat.failures.is_empty())
            );
            return played.hash;
        }
        for cue in cues {
            let ask = game.game().ask(&cue);
            let line = Direct::to(model);
            let decision = model.answer(&ask, &line).await.unwrap();
            assert_eq!(decision.note, None);
            let stored = Stored(line.calls.into_inner().unwrap());
            assert_eq!(model.answer(&ask, &stored).await.unwrap(), decision);
            game.reply(
                &cue,
                Reply {
                    input: decision.input,
                    latency: decision.latency,
                },
            );
        }
    }
}

#[tokio::test]
async fn every_adapter_plays_a_whole_match() {
    let presets = [
        "openrouter:a/b",
        "ollama:llama3:8b",
        "azure:mine",
        "jev:typesafe-ai/jev,via=vercel",
    ];
    let more_presets = [
        "jev:jev-latest,via=openrouter",
        "xai:m",
        "mistral:m",
        "together:m",
        "fireworks:m",
        "vllm:m",
    ];
    for player in APIS.into_iter().chain(presets).chain(more_presets) {
        let mock = Mock::start(Config {
            key: Some(KEY.into()),
            ..Config::default()
        });
        play(&model(&(mock.player(player) + ",key_env=MY_KEY"))).await;
        assert!(
            mock.log().iter().all(|request| request.outcome == Outcome::Answered),
            "{player}"
        );
    }
}

#[tokio::test]
async fn provider_faults_change_no_match() {
    for player in APIS {
        let reliable = Mock::start(Config::default());
        let faulty = Mock::start(Config {
            faults: 0.3,
            ..Config::default()
        });
        assert_eq!(
            play(&model(&reliable.player(player))).await,
            play(&model(&faulty.player(player))).await
        );
        assert!(faulty.log().len() > reliable.log().len(), "{player}");
    }
}

#[tokio::test]
async fn a_receipt_has_the_model_the_tokens_and_a_cost_under_the_bound() {
    let mock = Mock::start(Config::default());
    for player in APIS {
        let model = model(&mock.player(player));
        let receipt = attempt(&model).await.receipt;
        let usage = receipt.usage.unwrap();
        let cost = model.price().unwrap().cost(usage.input_tokens, usage.output_tokens);
        assert!(
            receipt.model.is_some() && cost > 0.0 && receipt.cost_usd == Some(cost),
            "{player}: {receipt:?}"
        );
        assert!(model.worst_cost(&model.requests(&small_ask()).unwrap()[0]).unwrap() > cost);
    }
}

#[tokio::test]
async fn the_mock_turns_down_what_the_real_apis_do() {
    let mock = Mock::start(Config::default());
    for player in APIS {
        let why = fatal(
            attempt(&model(&(mock.player(player) + ",body.surprise=1")))
                .await
                .receipt,
        );
        assert_says(&why, &["HTTP 400", "surprise"]);
        let unknown = format!("{}:missing", player.split(':').next().unwrap());
        assert_says(
            &fatal(attempt(&model(&mock.player(&unknown))).await.receipt),
            &["HTTP 404", "check the model's id"],
        );
    }
}
