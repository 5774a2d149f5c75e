//! Tries a player's key and model with one easy ask, and then with the kinds of ask that a run would send it.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::json;
use shotclock_bots::{Bot, Loaded};
use shotclock_calls::{PlayerResources, runtime};
use shotclock_core::{
    Ask, Channel, Input, Picture, Question, QuestionKind, Result, Role, Scene, SimulatorSource, Task, palette,
};
use shotclock_players::{Decision, Fault, Line, Model, Receipt, Request, Response, Spec};
use shotclock_record::Entrant;
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Message, Worded, message};

use crate::catalogue::Catalogue;
use crate::roster::enter;
use crate::source::{SimulatorCheck, check_simulator};

/// Past this, most chances in a real-time game are over before the answer lands.
const SLOW: Duration = Duration::from_millis(500);

/// What checking one player or simulator found.
#[derive(Clone, Debug, Default, Serialize, ts_rs::TS)]
pub struct CheckResult {
    pub name: String,
    /// Why it cannot play, and how to fix that.
    pub problem: Option<Worded>,
    /// The id of the model that replied.
    pub model: Option<String>,
    /// The game whose asks it was sent.
    pub game: Option<String>,
    /// How long it took over its last ask, which is a move if it got that far.
    pub latency_ms: Option<f64>,
    pub cost_usd: Option<f64>,
    /// For a simulator, whether one seed and the same actions gave the same episode.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub repeatable: Option<bool>,
    /// What else its user should know.
    pub advice: Vec<Worded>,
}

/// The largest plan and the largest move that a task asks for.
struct TaskAsks {
    task_name: String,
    asks: Vec<(Channel, Ask)>,
    /// Whether the user wrote the task, and so may have written a program that can play nothing else.
    is_users_own: bool,
}

/// Checks a simulator, and then each player with its asks.
pub fn check_with_simulator(
    name: &str,
    source: &SimulatorSource,
    options: &SimulatorOptions,
    specs: Vec<Spec>,
    catalogue: &dyn Catalogue,
    resources: &PlayerResources,
) -> Result<Vec<CheckResult>> {
    let mut result = CheckResult {
        name: name.to_owned(),
        ..CheckResult::default()
    };
    let mut tasks = Vec::new();
    match check_simulator(source, options, &resources.keys.shared_by(&specs)) {
        Ok(SimulatorCheck { task, advice }) => {
            result.repeatable = Some(task.simulation.is_repeatable);
            result.advice = advice.into_iter().map(Worded).collect();
            tasks.push(TaskAsks {
                is_users_own: true,
                ..TaskAsks::of(&task)
            });
        }
        Err(why) => result.problem = Some(Worded(why.into())),
    }
    let players = check_players(specs, &tasks, catalogue, resources)?;
    Ok([vec![result], players].concat())
}

/// Checks each player. A model gets the asks of the task that is named, or else of the first one that it can take.
pub fn check(
    specs: Vec<Spec>,
    task_name: Option<&str>,
    catalogue: &dyn Catalogue,
    resources: &PlayerResources,
) -> Result<Vec<CheckResult>> {
    let task_names = task_name.map_or_else(|| catalogue.task_names(), |name| vec![name]);
    let tasks: Vec<_> = task_names
        .into_iter()
        .map(|name| Ok(TaskAsks::of(&*catalogue.task(name, &[])?)))
        .collect::<Result<_>>()?;
    check_players(specs, &tasks, catalogue, resources)
}

fn check_players(
    specs: Vec<Spec>,
    tasks: &[TaskAsks],
    catalogue: &dyn Catalogue,
    resources: &PlayerResources,
) -> Result<Vec<CheckResult>> {
    let entrants = enter(specs, catalogue)?;
    let resources = resources.for_players(&entrants)?;
    let is_called = |entrant: &Entrant| {
        entrant.role == Role::Model && entrant.bot.is_none() && !entrant.is_hybrid() && !entrant.is_learned()
    };
    let model = |entrant: &Entrant| is_called(entrant).then(|| resources.model(&entrant.spec)).transpose();
    let models: Vec<_> = entrants.iter().map(model).collect::<Result<_>>()?;

    let machine = tokio::sync::Mutex::new(());
    let check_player = async |place: usize| {
        let entrant = &entrants[place];
        let result = match (&models[place], entrant.bot.as_ref().zip(catalogue.bot_support())) {
            (Some(named), _) => {
                // Local players share this machine, so they take turns.
                let _turn = if named.model.is_local() {
                    Some(machine.lock().await)
                } else {
                    None
                };
                let result = check_model(&named.model, tasks).await;
                named.model.shut_down().await;
                result
            }
            (_, Some((file, support))) => check_bot(&Bot::new(file, support)),
            _ => CheckResult {
                advice: vec![Worded(message!("check-no-call"))],
                ..CheckResult::default()
            },
        };
        CheckResult {
            name: entrant.name().to_owned(),
            ..result
        }
    };
    Ok(runtime(1, || {})?.block_on(join_all((0..entrants.len()).map(check_player))))
}

impl TaskAsks {
    fn of(task: &dyn Task) -> Self {
        let info = task.info();
        let samples = task.sample_asks(info.clock(info.default_clock)).samples;
        let option_count = |ask: &Ask| {
            ask.flatten()
                .iter()
                .map(|question| question.options.len())
                .sum::<usize>()
        };
        let largest = |channel: Channel| {
            let asks = samples
                .iter()
                .filter(|sample| sample.channel == channel)
                .map(|sample| &sample.ask);
            Some((channel, asks.max_by_key(|ask| option_count(ask))?.clone()))
        };
        Self {
            task_name: info.name.clone(),
            asks: [Channel::Plan, Channel::Move].into_iter().filter_map(largest).collect(),
            is_users_own: false,
        }
    }

    fn require_fit(&self, model: &Model) -> Result<&Self, Message> {
        self.asks
            .iter()
            .try_for_each(|(_, ask)| model.requests(ask).map(drop))?;
        Ok(self)
    }
}

fn check_bot(bot: &Bot) -> CheckResult {
    match bot.load() {
        Ok(Loaded::Playable { note }) => CheckResult {
            advice: Vec::from_iter(note.map(Worded)),
            ..CheckResult::default()
        },
        Ok(Loaded::Unplayable(why)) | Err(why) => CheckResult {
            problem: Some(Worded(why)),
            ..CheckResult::default()
        },
    }
}

async fn check_model(model: &Model, tasks: &[TaskAsks]) -> CheckResult {
    let line = DirectLine {
        model,
        receipts: Mutex::default(),
    };
    let mut result = CheckResult::default();
    result.problem = send_asks(&line, tasks, &mut result).await.err().map(Worded);
    let receipts = line.receipts.into_inner().unwrap();
    if receipts.is_empty() {
        return result;
    }
    result.model = receipts.iter().find_map(|receipt| receipt.model.clone());
    result.cost_usd = receipts.iter().map(|receipt| receipt.cost_usd).sum();

    let reasoning_tokens = receipts
        .iter()
        .filter_map(|receipt| Some(receipt.usage?.reasoning_tokens))
        .max()
        .unwrap_or(0);
    if reasoning_tokens > 0 {
        result.advice.push(Worded(message!(
            "check-reasoning",
            reasoning_tokens = u64::from(reasoning_tokens)
        )));
    }
    if result.problem.is_none() && result.latency_ms > Some(SLOW.as_secs_f64() * 1e3) {
        result.advice.push(Worded(message!("check-slow")));
    }
    if model.price().is_none() && !model.is_local() {
        result.advice.push(Worded(message!("check-no-price")));
    }
    result
}

/// Sends the asks one after another, and stops at the first that fails.
async fn send_asks(line: &DirectLine<'_>, tasks: &[TaskAsks], result: &mut CheckResult) -> Result<(), Message> {
    let model = line.model;
    model.ready()?;
    let easy_ask = easy_ask();
    model.requests(&easy_ask)?;
    let task = tasks
        .iter()
        .map(|task| task.require_fit(model))
        .reduce(|first, next| first.clone().or(next).or(first))
        .transpose()?;

    let plays_only_its_task = model.is_program() && task.is_some_and(|task| task.is_users_own);
    if !plays_only_its_task && send(line, &easy_ask, result).await?.first() != Some(&0) {
        result.advice.push(Worded(message!("check-easy-question")));
    }
    let Some(TaskAsks { task_name, asks, .. }) = task else {
        return Ok(());
    };
    result.game = Some(task_name.clone());
    for (channel, ask) in asks {
        let what = if *channel == Channel::Plan {
            message!("check-playbook")
        } else {
            message!("check-move")
        };
        let sent = send(line, ask, result).await;
        sent.map_err(|why| message!("check-large-ask", task = task_name, what, why))?;
    }
    Ok(())
}

async fn send(line: &DirectLine<'_>, ask: &Ask, result: &mut CheckResult) -> Result<Vec<u8>, Message> {
    let Decision {
        input, latency, note, ..
    } = line.model.answer(ask, line).await?;
    result.latency_ms = Some(latency.as_secs_f64() * 1e3);
    match input {
        Input::Answer(picks) => {
            result
                .advice
                .extend(note.map(Worded).filter(|note| !result.advice.contains(note)));
            Ok(picks)
        }
        Input::Failed(failure) => {
            let why = note.map_or(message!("check-failed"), |note| message!("check-failed-because", note));
            Err(why.with("failure", failure.name()))
        }
        Input::Control { .. } => Ok(Vec::new()),
    }
}

/// Returns an ask whose first question has its first option as the obvious answer.
fn easy_ask() -> Ask {
    let sides = [("LEFT", "towards a lower x"), ("RIGHT", "towards a higher x")];
    let gaps = [("NEAR", "under 50"), ("MIDDLE", "50 to 150"), ("FAR", "over 150")];
    let mut scene = Scene::new(400.0, 100.0, palette::NIGHT);
    scene.circle([300.0, 50.0], 30.0, palette::player(0));
    scene.circle([120.0, 50.0], 20.0, palette::INK);
    Ask {
        brief: "You move a mallet along a line.".into(),
        state: json!({ "mallet_x": 300, "puck_x": 120 }),
        questions: vec![
            Question::new(
                "side",
                QuestionKind::Choice,
                "Which way is the puck from the mallet?",
                sides,
            ),
            Question::new("gap", QuestionKind::Score, "How far is the puck from the mallet?", gaps),
        ],
        picture: Some(Picture {
            scene,
            state: json!("the cyan mallet and the white puck are in the picture"),
        }),
        ..Ask::default()
    }
}

/// Makes calls with no retries, since a failure is what a check is there to show.
struct DirectLine<'a> {
    model: &'a Model,
    receipts: Mutex<Vec<Receipt>>,
}

impl Line for DirectLine<'_> {
    type Error = Message;

    fn refuse(&self, why: Message) -> Message {
        why
    }

    async fn call(&self, _part: u32, request: Request) -> Result<Response, Message> {
        let response = self.model.send(&request).await;
        let receipt = self.model.receipt(&request, &response);
        if let Some(Fault::Passing { reason, .. } | Fault::Fatal(reason)) = receipt.fault {
            return Err(reason);
        }
        self.receipts.lock().unwrap().push(receipt);
        Ok(response)
    }
}
