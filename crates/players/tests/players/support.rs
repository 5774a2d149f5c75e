//! What the tests share.

use std::convert::Infallible;
use std::sync::Mutex;

pub use serde_json::{Value, json};
pub use shotclock_core::{Ask, Channel, Failure, Input, Match, Question, QuestionKind, Rng};
use shotclock_games::hockey::RULES;
pub use shotclock_mock::{Canned, Config, Mock};
pub use shotclock_players::{Decision, Fault, Keys, Line, Model, Prices, Receipt, Request, Response};
use shotclock_wording::Message;

pub const KEY: &str = "sk-canary-Zq81Lm4x/T7vRw2Kp9Hd5Bn3wxyz";
pub const CHATS: [&str; 3] = [
    "openai:gpt-6-luna",
    "anthropic:claude-haiku-4-5",
    "gemini:gemini-3.6-flash",
];
pub const APIS: [&str; 5] = [CHATS[0], CHATS[1], CHATS[2], "jev:jev-latest", "decisions:gpt-6-luna"];

/// Every provider's usual variable holds the canary, and so does `MY_KEY`.
pub fn keys() -> Keys {
    let providers = [
        "MY",
        "OPENAI_API",
        "ANTHROPIC_API",
        "GEMINI_API",
        "TYPESAFE_API",
        "OPENROUTER_API",
    ];
    providers
        .into_iter()
        .map(|name| (format!("{name}_KEY"), KEY.to_owned()))
        .collect()
}

pub fn try_model(player: &str) -> shotclock_core::Result<Model> {
    Model::new(&player.parse()?, &keys(), &Prices::load(None)?)
}

pub fn model(player: &str) -> Model {
    try_model(player).unwrap()
}

/// One attempt that a line made.
#[derive(Debug)]
pub struct Call {
    part: u32,
    request: Request,
    response: Response,
}

/// A response, and what the model made of it.
pub struct Attempted {
    pub response: Response,
    pub receipt: Receipt,
}

/// A line that tries again after a passing fault, and remembers every attempt.
pub struct Direct<'a> {
    model: &'a Model,
    pub calls: Mutex<Vec<Call>>,
}

impl<'a> Direct<'a> {
    pub fn to(model: &'a Model) -> Self {
        Self {
            model,
            calls: Mutex::default(),
        }
    }
}

impl Line for Direct<'_> {
    type Error = String;

    fn refuse(&self, why: Message) -> String {
        why.to_string()
    }

    async fn call(&self, part: u32, request: Request) -> Result<Response, String> {
        for _ in 0..30 {
            let response = self.model.send(&request).await;
            self.calls.lock().unwrap().push(Call {
                part,
                request: request.clone(),
                response: response.clone(),
            });
            match self.model.receipt(&request, &response).fault {
                None => return Ok(response),
                Some(Fault::Fatal(why)) => return Err(why.to_string()),
                Some(Fault::Passing { .. }) => {}
            }
        }
        Err("too many retries".into())
    }
}

/// A line that gives back what another one stored.
pub struct Stored(pub Vec<Call>);

impl Line for Stored {
    type Error = Infallible;

    fn refuse(&self, why: Message) -> Infallible {
        panic!("{why}")
    }

    async fn call(&self, part: u32, request: Request) -> Result<Response, Infallible> {
        let stored = self.0.iter().rfind(|call| call.part == part && call.request == request);
        Ok(stored.expect("the same request was made before").response.clone())
    }
}

pub async fn decide(model: &Model, ask: &Ask) -> Decision {
    model.answer(ask, &Direct::to(model)).await.unwrap()
}

/// One attempt at the first request of a small ask.
pub async fn attempt(model: &Model) -> Attempted {
    let request = &model.requests(&small_ask()).unwrap()[0];
    let response = model.send(request).await;
    let receipt = model.receipt(request, &response);
    Attempted { response, receipt }
}

pub fn replying(canned: Canned) -> Mock {
    Mock::start(Config {
        always: Some(canned),
        ..Config::default()
    })
}

pub async fn decision_on(player: &str, ask: &Ask, reply: Canned) -> Decision {
    let mock = replying(reply);
    decide(&model(&mock.player(player)), ask).await
}

pub async fn receipt_for(player: &str, status: u16, body: Value) -> Receipt {
    let mock = replying(Canned::raw(status, body));
    attempt(&model(&mock.player(player))).await.receipt
}

pub fn is_throttled(receipt: &Receipt) -> bool {
    matches!(receipt.fault, Some(Fault::Passing { throttled: true, .. }))
}

pub fn is_passing(receipt: &Receipt) -> bool {
    matches!(receipt.fault, Some(Fault::Passing { .. }))
}

#[track_caller]
pub fn fatal(receipt: Receipt) -> String {
    match receipt.fault {
        Some(Fault::Fatal(why)) => why.to_string(),
        other => panic!("not fatal: {other:?}"),
    }
}

#[track_caller]
pub fn assert_says(text: &(impl ToString + ?Sized), words: &[&str]) {
    let text = text.to_string();
    assert!(
        words.iter().all(|word| text.contains(word)),
        "{text:?} lacks some of {words:?}"
    );
}

#[track_caller]
pub fn assert_fails(decision: &Decision, failure: Failure, words: &[&str]) {
    assert_eq!(decision.input, Input::Failed(failure), "{:?}", decision.note);
    assert_says(decision.note.as_ref().unwrap(), words);
}

pub fn sent(mock: &Mock, index: usize) -> Value {
    serde_json::from_str(&mock.log()[index].body).unwrap()
}

pub fn ask_of(questions: Vec<Question>) -> Ask {
    Ask {
        brief: "You play a game.".into(),
        state: json!({"puck": 120}),
        questions,
        table: None,
        delay: None,
        is_state_last: false,
        is_request: false,
        picture: None,
    }
}

/// One question, `move`, whose options are left (0), right (1) and stay (2), shown the other way round.
pub fn small_ask() -> Ask {
    let options = [("left", "toward 0"), ("right", "toward 600"), ("stay", "")];
    let mut question = Question::new("move", QuestionKind::Choice, "Which way?", options);
    question.options.reverse();
    ask_of(vec![question])
}

pub fn ask_of_every_kind() -> Ask {
    let mut ask = small_ask();
    let levels = [("safe", "far off"), ("pressed", "close by"), ("lost", "in the mouth")];
    ask.questions.push(Question::new(
        "danger",
        QuestionKind::Score,
        "How threatened are you?",
        levels,
    ));
    let answers = [("no", "out of range"), ("yes", "in range")];
    ask.questions.push(Question::new(
        "reach",
        QuestionKind::YesNo,
        "Can you reach it?",
        answers,
    ));
    ask
}

pub fn wide_ask(options: usize) -> Ask {
    let options = (0..options).map(|number| (format!("o{number}"), ""));
    ask_of(vec![
        Question::new("move", QuestionKind::Choice, "Which?", options).shuffled(&mut Rng::new(1)),
    ])
}

pub fn hockey(seed: u64) -> Match {
    Match::new(&RULES, &RULES.defaults(), seed, RULES.clock(RULES.default_clock), &[])
}

pub fn playbook(seed: u64) -> Ask {
    let mut game = hockey(seed);
    let cue = game
        .run_to_cues()
        .into_iter()
        .find(|cue| cue.channel == Channel::Plan)
        .unwrap();
    game.game().ask(&cue)
}
