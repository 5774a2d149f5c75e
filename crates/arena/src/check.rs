//! Tries a player's key, model and schema with one small ask.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::json;
use shotclock_core::{Ask, Input, Picture, Question, QuestionKind, Scene, palette};
use shotclock_players::{Fault, Line, Model, Receipt, Request, Response, Spec};

use crate::bots::{Bot, Loaded};
use crate::runner::runtime;
use crate::{Entrant, Result, Role, Supplies, roster};

/// Past this, most hockey shots are over before the answer lands under the charged clock.
const SLOW: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default, Serialize)]
pub struct Checkup {
    pub name: String,
    /// Why the player cannot play, with the mend.
    pub problem: Option<String>,
    /// The id of the model that replied.
    pub model: Option<String>,
    pub latency_ms: Option<f64>,
    pub cost_usd: Option<f64>,
    pub advice: Vec<String>,
}

pub fn check(specs: Vec<Spec>, supplies: &Supplies) -> Result<Vec<Checkup>> {
    let entrants = roster::enter(specs)?;
    let supplies = supplies.for_players(&entrants)?;
    let model = |entrant: &Entrant| match entrant.role {
        Role::Model if entrant.bot.is_none() && !entrant.is_hybrid() => {
            Model::new(&entrant.spec, &supplies.keys, &supplies.prices).map(Some)
        }
        _ => Ok(None),
    };
    let models: Vec<Option<Model>> = entrants.iter().map(model).collect::<Result<_, _>>()?;
    let machine = tokio::sync::Mutex::new(());
    let examine = async |(entrant, model): (&Entrant, &Option<Model>)| {
        let name = entrant.name().to_owned();
        if let Some(file) = &entrant.bot {
            return match Bot::new(file).load() {
                Ok(Loaded::Playable { note }) => Checkup { name, advice: Vec::from_iter(note), ..Checkup::default() },
                Ok(Loaded::Unplayable(why)) | Err(why) => Checkup { name, problem: Some(why), ..Checkup::default() },
            };
        }
        let Some(model) = model else {
            return Checkup {
                name,
                advice: vec!["It makes no call of its own, and needs no key.".into()],
                ..Checkup::default()
            };
        };
        // Local players share this machine, so they take turns.
        let _turn = if model.is_local() { Some(machine.lock().await) } else { None };
        let checkup = examine(model).await.unwrap_or_else(|why| Checkup { problem: Some(why), ..Checkup::default() });
        model.shut_down().await;
        Checkup { name, ..checkup }
    };
    Ok(runtime(1)?.block_on(join_all(entrants.iter().zip(&models).map(examine))))
}

async fn examine(model: &Model) -> Result<Checkup, String> {
    model.ready().map_err(|why| why.0)?;
    let ask = small_ask();
    model.requests(&ask).map_err(|why| why.0)?;
    let line = Direct { model, receipts: Mutex::default() };
    let decision = model.answer(&ask, &line).await?;
    let receipts = line.receipts.into_inner().unwrap();
    let reasoning: u32 = receipts.iter().filter_map(|receipt| Some(receipt.usage?.reasoning_tokens)).sum();

    let mut advice = Vec::new();
    let problem = match decision.input {
        Input::Failed(failure) => Some(format!(
            "its reply failed as `{}`{}",
            failure.name(),
            decision.note.map_or(String::new(), |n| format!(": {n}"))
        )),
        Input::Answer(picks) => {
            advice.extend(decision.note);
            advice.extend((picks[0] != 0).then(|| "It works, but got an easy question wrong.".to_owned()));
            None
        }
        Input::Control { .. } => None,
    };
    if reasoning > 0 {
        advice.push(format!("It spent {reasoning} tokens on reasoning; a lower `effort=` is faster and cheaper."));
    }
    if decision.latency > SLOW && problem.is_none() {
        advice
            .push("At this speed it needs `--clock paused` or a lower `--pace`; a first call is often slower.".into());
    }
    if model.price().is_none() && !model.is_local() {
        advice.push("Its price is unknown; add `price_in=` and `price_out=` so that its cost can be counted.".into());
    }
    Ok(Checkup {
        name: String::new(),
        problem,
        model: receipts.iter().find_map(|receipt| receipt.model.clone()),
        latency_ms: Some(decision.latency.as_secs_f64() * 1e3),
        cost_usd: receipts.iter().map(|receipt| receipt.cost_usd).sum(),
        advice,
    })
}

fn small_ask() -> Ask {
    let sides = [("LEFT", "towards a lower x"), ("RIGHT", "towards a higher x")];
    let gaps = [("NEAR", "under 50"), ("MIDDLE", "50 to 150"), ("FAR", "over 150")];
    let mut scene = Scene::new(400.0, 100.0, palette::NIGHT);
    scene.circle([300.0, 50.0], 30.0, palette::player(0));
    scene.circle([120.0, 50.0], 20.0, palette::INK);
    Ask {
        brief: "You move a mallet along a line.".into(),
        state: json!({ "mallet_x": 300, "puck_x": 120 }),
        questions: vec![
            Question::new("side", QuestionKind::Choice, "Which way is the puck from the mallet?", sides),
            Question::new("gap", QuestionKind::Score, "How far is the puck from the mallet?", gaps),
        ],
        table: None,
        picture: Some(Picture { scene, state: json!("the cyan mallet and the white puck are in the picture") }),
    }
}

/// A line with no retries, since a failure is what a check is there to show.
struct Direct<'a> {
    model: &'a Model,
    receipts: Mutex<Vec<Receipt>>,
}

impl Line for Direct<'_> {
    type Error = String;

    async fn call(&self, _part: u32, request: Request) -> Result<Response, String> {
        let response = self.model.send(&request).await;
        let receipt = self.model.receipt(&request, &response);
        if let Some(Fault::Passing { reason, .. } | Fault::Fatal(reason)) = receipt.fault {
            return Err(reason);
        }
        self.receipts.lock().unwrap().push(receipt);
        Ok(response)
    }
}
