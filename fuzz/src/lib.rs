//! What the fuzzer runs. No target sends anything or starts a program.

use std::convert::Infallible;
use std::sync::LazyLock;
use std::time::Duration;

use futures_util::FutureExt;
use shotclock_core::{Ask, Channel, ClockKind, Cue, Input, Match, Replay};
use shotclock_games::hockey;
use shotclock_players::{Delivery, Keys, Line, Model, Prices, Request, Response, Spec};
use shotclock_wording::Message;

/// Panics on a name that is no target's.
pub fn target(name: &str) -> fn(&str) {
    match name {
        "spec" => spec,
        "extract" => extract,
        "reply" => reply,
        "replay" => replay,
        _ => panic!("`{name}` is not spec, extract, reply or replay"),
    }
}

fn model(spec: &Spec) -> Option<Model> {
    static PRICES: LazyLock<Prices> = LazyLock::new(|| Prices::load(None).unwrap());
    Model::new(spec, &Keys::default(), &PRICES).ok()
}

fn spec(text: &str) {
    if let Ok(spec) = text.parse::<Spec>() {
        assert!(!spec.kind.is_empty());
        shotclock_players::trust_needed(&spec);
        model(&spec);
    }
}

fn extract(text: &str) {
    if let Ok(script) = shotclock_extract::extract(text, &shotclock_games::tetris::bot::CONTRACT) {
        assert!(
            script.matches('\n').count() <= text.matches(['\n', '\r']).count(),
            "lines keep their numbers"
        );
    }
}

/// Answers every request with the same response.
struct Canned(Response);

impl Line for Canned {
    type Error = Infallible;

    fn refuse(&self, why: Message) -> Infallible {
        panic!("a default template failed: {why}")
    }

    async fn call(&self, _: u32, _: Request) -> Result<Response, Infallible> {
        Ok(self.0.clone())
    }
}

/// The first character picks the adapter, and the rest is the reply.
fn reply(text: &str) {
    static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
        let kinds = ["openai", "anthropic", "gemini", "jev", "decisions"];
        let served = kinds.map(|kind| format!("{kind}:m,url=http://127.0.0.1:1"));
        let players = served.into_iter().chain(["exec:unused".to_owned()]);
        players.map(|player| model(&player.parse().unwrap()).unwrap()).collect()
    });
    static ASKED: LazyLock<(Match, Cue, Ask)> = LazyLock::new(|| {
        let rules = &hockey::RULES;
        let mut stepper = Match::new(rules, &rules.defaults(), 1, rules.clock(ClockKind::Paused), &[]);
        let mut cues = std::iter::repeat_with(|| stepper.run_to_cues()).flatten();
        let cue = cues.find(|cue| cue.channel == Channel::Move).unwrap();
        let ask = stepper.game().ask(&cue);
        (stepper, cue, ask)
    });
    let mut chars = text.chars();
    let model = &MODELS[chars.next().map_or(0, |first| first as usize % MODELS.len())];
    let (stepper, cue, ask) = &*ASKED;
    let response = |status| {
        let delivery = Delivery::Http(status);
        let body = chars.as_str().to_owned();
        Response::new(delivery, body, Duration::ZERO)
    };
    let request = model.requests(ask).unwrap().remove(0);
    for status in [200, 400, 429] {
        let receipt = model.receipt(&request, &response(status));
        assert!(receipt.cost_usd.is_none_or(|cost| cost >= 0.0));
    }
    let Ok(decision) = model
        .answer(ask, &Canned(response(200)))
        .now_or_never()
        .expect("nothing is waited for");
    if let Input::Answer(picks) = &decision.input {
        assert!(stepper.game().accepts(cue, picks));
    }
    assert!(
        decision
            .probabilities
            .iter()
            .flatten()
            .all(|chance| (0.0..=1.0).contains(chance))
    );
}

fn replay(text: &str) {
    let Ok(replay) = serde_json::from_str::<Replay>(text) else {
        return;
    };
    if let Some(played) = shotclock_games::find(&replay.game)
        .ok()
        .and_then(|rules| replay.play(rules).ok())
    {
        assert_eq!(played.replay.events, replay.events);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn every_seed_and_past_find_passes() {
        for folder in fs::read_dir("corpus").unwrap().map(Result::unwrap) {
            let target = super::target(folder.file_name().to_str().unwrap());
            for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
                println!("{}", file.path().display());
                target(&String::from_utf8_lossy(&fs::read(file.path()).unwrap()));
            }
        }
    }
}
