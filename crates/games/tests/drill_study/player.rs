//! The players of the study.

use std::time::Duration;

use serde_json::Value;
use shotclock_core::{Ask, Builtin, Cue, Game, Input, Reply, Rules, SeatedBuiltin, Strategy};

/// A player that sees what a model sees and nothing else. It returns an option's id for each question.
pub type Rule = fn(&Ask) -> Vec<String>;

pub struct Field {
    pub rules: &'static Rules,
    /// The first is `cpu`.
    pub built_in: Vec<Player>,
    /// The way of choosing positions was adjusted while looking at these players' regrets.
    pub tuning: Vec<Player>,
    /// These players' regrets were first seen after that, so the manual quotes them.
    pub held_out: Vec<Player>,
}

#[derive(Clone)]
pub struct Player {
    pub name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    BuiltIn(Builtin),
    Rule(Rule),
}

pub enum Seated {
    BuiltIn(SeatedBuiltin),
    Rule(Rule),
}

impl Player {
    pub fn rule(name: &str, rule: Rule) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Rule(rule),
        }
    }

    /// Returns `cpu`, the same with each of these amounts of noise and in each of these styles, and the controls.
    pub fn built_in(rules: &Rules, noises: &[f64], styles: &[&str]) -> Vec<Self> {
        let player = |name: String, strategy: Strategy| Self {
            name,
            kind: Kind::BuiltIn(strategy.into()),
        };
        let cpu = |name, style, noise| player(name, Strategy::cpu(rules, style, noise).unwrap());
        let mut players = vec![cpu("cpu".into(), None, 0.0)];
        players.extend(
            noises
                .iter()
                .map(|&noise| cpu(format!("cpu,noise={noise}"), None, noise)),
        );
        players.extend(
            styles
                .iter()
                .map(|&style| cpu(format!("cpu,style={style}"), Some(style), 0.0)),
        );
        players.push(player("fixed".into(), Strategy::fixed(rules, None).unwrap()));
        players.push(player("random".into(), Strategy::Random));
        players.push(player("silent".into(), Strategy::Silent));
        players
    }

    pub fn is_rule(&self) -> bool {
        matches!(self.kind, Kind::Rule(_))
    }

    pub fn seat(&self, seed: u64) -> Seated {
        match &self.kind {
            Kind::BuiltIn(builtin) => Seated::BuiltIn(builtin.seat(&self.name, seed)),
            Kind::Rule(rule) => Seated::Rule(*rule),
        }
    }
}

impl Seated {
    pub fn reply(&mut self, game: &dyn Game, cue: &Cue) -> Reply {
        let rule = match self {
            Self::BuiltIn(builtin) => return builtin.reply(game, cue),
            Self::Rule(rule) => rule,
        };
        let ask = game.ask(cue);
        let questions = ask.flatten();
        let picks = questions.iter().zip(rule(&ask));
        Reply {
            input: Input::Answer(
                picks
                    .map(|(question, id)| question.option(&id).unwrap().value)
                    .collect(),
            ),
            latency: Duration::ZERO,
        }
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// Returns the whole numbers in an option's text or id.
pub fn numbers_in(text: &str) -> Vec<f64> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Returns the first of the items that cost the least.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> T {
    items.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap()
}
