//! An entrant that has been set up to play a task.

use std::sync::Arc;

use shotclock_bots::Bot;
use shotclock_calls::{NamedModel, PlayerResources};
use shotclock_core::{
    BotSupport, Builtin, CaseSet, Question, Result, Role, SimulatorDescription, Strategy, Task, unknown,
};
use shotclock_players::{DEFAULT_TIMEOUT, Spec};
use shotclock_record::{Entrant, Setup};

use crate::hybrid::Hybrid;

pub(crate) enum Player {
    Builtin(Builtin),
    Model(NamedModel),
    Bot(Arc<Bot>),
    Hybrid(Hybrid),
    Person,
}

/// Sets every entrant up. It starts no program and makes no call.
pub(crate) fn set_up_players(
    setup: &Setup,
    task: &dyn Task,
    bot_support: Option<&'static BotSupport>,
    resources: &PlayerResources,
) -> Result<Vec<Player>> {
    let entrants = &setup.entrants;
    let resources = resources.for_players(entrants)?;
    let set_up = |entrant: &Entrant| {
        let spec = &entrant.spec;
        if entrant.is_person() {
            spec.allow_only(&[])?;
            Ok(Player::Person)
        } else if entrant.is_hybrid() {
            let hybrid = Hybrid::new(spec, entrants)?;
            hybrid.require_can_play(spec, setup, task)?;
            Ok(Player::Hybrid(hybrid))
        } else if let Some(file) = &entrant.bot {
            let support = bot_support.ok_or_else(|| spec.error("no task here can be played by a bot"))?;
            Ok(Player::Bot(Arc::new(Bot::new(file, support))))
        } else if entrant.role == Role::Model {
            resources.model(&with_time_for_deadline(spec, setup)).map(Player::Model)
        } else {
            builtin(spec, task, setup).map(Player::Builtin)
        }
    };
    entrants.iter().map(set_up).collect()
}

/// The default timeout grows with the deadline, so that it cuts off no answer that would count.
fn with_time_for_deadline(spec: &Spec, setup: &Setup) -> Spec {
    let mut spec = spec.clone();
    if let Some(deadline) = setup.clock.deadline.filter(|&deadline| deadline > DEFAULT_TIMEOUT) {
        let timeout = format!("{}ms", deadline.as_millis() + 1);
        spec.options.entry("timeout".into()).or_insert(timeout);
    }
    spec
}

impl Player {
    pub fn model(&self) -> Option<NamedModel> {
        match self {
            Self::Model(model) => Some(model.clone()),
            _ => None,
        }
    }

    /// Returns the places of the players who answer for this one: a hybrid's halves, or else its own.
    pub fn answered_by(&self, own_place: usize) -> Vec<usize> {
        match self {
            Self::Hybrid(hybrid) => hybrid.halves.to_vec(),
            _ => vec![own_place],
        }
    }
}

fn builtin(spec: &Spec, task: &dyn Task, setup: &Setup) -> Result<Builtin> {
    if spec.model.is_some() {
        return Err(spec
            .error("a built-in player takes no model; put keys after a comma, as in `cpu,delay=300ms`")
            .into());
    }
    let rules = || {
        task.rules()
            .ok_or_else(|| spec.error(format!("it cannot play {}; try `random`", task.info().name)))
    };
    let strategy = match spec.kind.as_str() {
        "cpu" => {
            spec.allow_only(&["delay", "noise", "style"])?;
            let noise = spec.value("noise", "a number from 0 to 1", |share| (0.0..=1.0).contains(share))?;
            Strategy::cpu(rules()?, spec.text("style"), noise.unwrap_or(0.0)).map_err(|why| spec.error(why))?
        }
        "fixed" => {
            spec.allow_only(&["delay", "answer"])?;
            let answer = spec.text("answer");
            let strategy = match (&setup.cases, &setup.simulator) {
                (Some(cases), _) => fixed_labels(cases, answer),
                (_, Some(simulation)) => fixed_action(&simulation.description, answer),
                _ => Strategy::fixed(rules()?, answer),
            };
            strategy.map_err(|why| spec.error(why))?
        }
        "random" => {
            spec.allow_only(&["delay"])?;
            Strategy::Random
        }
        _ => {
            spec.allow_only(&[])?;
            Strategy::Silent
        }
    };
    Ok(Builtin {
        strategy,
        delay: spec.duration("delay")?.unwrap_or_default(),
    })
}

/// Gives each question its commonest label, or `answer` if that is one of its options.
fn fixed_labels(cases: &CaseSet, answer: Option<&str>) -> Result<Strategy, String> {
    let questions: Vec<Question> = cases.questions.iter().map(Question::from).collect();
    let commonest = |place: usize| cases.questions[place].option_id(cases.commonest[place]);
    by_question(&questions, commonest, "label", answer)
}

/// Gives each question its idle action, or `answer` if that is one of its options.
fn fixed_action(description: &SimulatorDescription, answer: Option<&str>) -> Result<Strategy, String> {
    let questions = &description.questions;
    let idle = |place: usize| {
        description
            .idle
            .get(&questions[place].id)
            .and_then(|id| id.as_str())
            .unwrap_or_default()
    };
    by_question(questions, idle, "option", answer)
}

fn by_question<'a>(
    questions: &'a [Question],
    usual: impl Fn(usize) -> &'a str,
    noun: &str,
    answer: Option<&str>,
) -> Result<Strategy, String> {
    if let Some(answer) = answer.filter(|answer| questions.iter().all(|question| question.option(answer).is_none())) {
        let options = questions.iter().flat_map(|question| &question.options);
        return Err(unknown(noun, answer, options.map(|option| &option.id)));
    }
    let pick = |(place, question): (usize, &'a Question)| {
        let named = answer.and_then(|answer| question.option(answer));
        let option = named.map_or_else(|| usual(place), |option| &option.id);
        (question.id.clone(), option.to_owned())
    };
    Ok(Strategy::ByQuestion(questions.iter().enumerate().map(pick).collect()))
}
