//! Who plays: from the specs that users write to players that can take a seat.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shotclock_core::{Builtin, Rules, Strategy, unknown};
use shotclock_players::{FUNCTION_KIND, Function, Keys, Model, Prices, Spec};

use crate::bots::{self, Bot};
use crate::hybrid::{self, Hybrid};
use crate::{BotFile, Error, Result, Setup};

const BUILTINS: [&str; 4] = ["cpu", "random", "fixed", "silent"];
/// Someone at the arena page.
const PERSON: &str = "human";
const DEFAULT_PLAYERS: [&str; 5] = ["cpu", "cpu,noise=0.3", "fixed", "random", "silent"];
const TETRIS_PLAYERS: [&str; 5] = ["cpu", "cpu,style=dellacherie", "fixed", "random", "silent"];
const MAX_PLAYERS: usize = 256;
const MAX_NAME_CHARS: usize = 80;

/// A player as a run stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    #[serde(flatten)]
    pub spec: Spec,
    pub role: Role,
    /// The model and prompt that wrote this bot. One program measures only itself, so a model is judged by its group.
    pub group: Option<String>,
    /// A bot's source, so that the run does not depend on its file.
    pub bot: Option<BotFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A model, a program or a bot: what the ranking is about.
    Model,
    /// `cpu` or a person, who show what good play scores.
    Reference,
    /// `random`, `fixed` and `silent`, which show what no skill scores.
    Control,
}

/// A player that is ready to take a seat.
pub(crate) enum Player {
    Builtin(Builtin),
    Model(Arc<Model>),
    Bot(Arc<Bot>),
    Hybrid(Hybrid),
    Person,
}

/// What models need from outside a run: it stores none of it.
#[derive(Clone)]
pub struct Supplies {
    pub keys: Keys,
    pub prices: Prices,
    /// By their players' names.
    pub functions: HashMap<String, Function>,
}

impl Supplies {
    pub fn load(prices: Option<&Path>) -> Result<Self> {
        Ok(Self { keys: Keys::load()?, prices: Prices::load(prices)?, functions: HashMap::new() })
    }

    /// The same, for these players. Refuses any of them that spells out a key, since players are stored as written.
    pub(crate) fn for_players(&self, entrants: &[Entrant]) -> Result<Self> {
        let keys = self.keys.shared_by(entrants.iter().map(|entrant| &entrant.spec));
        entrants.iter().try_for_each(|entrant| shotclock_players::require_no_key(&entrant.spec, &keys))?;
        Ok(Self { keys, ..self.clone() })
    }
}

/// The players given or, with none, those that come with Shotclock.
pub(crate) fn or_defaults(rules: &Rules, given: &[Spec]) -> Result<Vec<Spec>> {
    let parse = |specs: [&str; 5]| specs.map(str::parse).into_iter().collect::<Result<Vec<Spec>, _>>();
    Ok(match given {
        [] if bots::can_play(rules) => bots::examples().chain(parse(TETRIS_PLAYERS)?).collect(),
        [] => parse(DEFAULT_PLAYERS)?,
        _ => given.to_vec(),
    })
}

pub(crate) fn kinds() -> impl Iterator<Item = &'static &'static str> + Clone {
    BUILTINS
        .iter()
        .chain(shotclock_players::KINDS)
        .chain(&bots::KINDS)
        .chain(&hybrid::KINDS)
        .chain(&[PERSON, FUNCTION_KIND])
}

/// Checks each spec's kind, reads any bot, and gives each player a name of its own.
pub(crate) fn enter(specs: Vec<Spec>) -> Result<Vec<Entrant>> {
    let specs = bots::locate(specs, Path::new(""))?;
    if specs.len() > MAX_PLAYERS {
        return Err(Error::Input(format!("{} players are over the limit of {MAX_PLAYERS}", specs.len())));
    }
    let mut taken = HashSet::new();
    for name in specs.iter().map(|spec| &spec.name).filter(|name| !name.is_empty()) {
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(Error::Input(format!("a name is one line of up to {MAX_NAME_CHARS} characters, not {name:?}")));
        }
        if !taken.insert(name.clone()) {
            return Err(Error::Input(format!("two players are named `{name}`; rename one")));
        }
    }
    let entrant = |mut spec: Spec| {
        let role = role(&mut spec)?;
        if spec.name.is_empty() {
            let base = default_name(&spec, role);
            let mut names = (1..).map(|n| if n == 1 { base.clone() } else { format!("{base}#{n}") });
            spec.name = names.find(|name| taken.insert(name.clone())).unwrap_or(base);
        }
        let bot = BotFile::of(&spec)?;
        Ok(Entrant { spec, role, group: bot.as_ref().and_then(BotFile::group), bot })
    };
    let mut entrants: Vec<Entrant> = specs.into_iter().map(entrant).collect::<Result<_>>()?;
    for index in 0..entrants.len() {
        if entrants[index].is_hybrid() {
            // With a built-in in it, its play and its latency are not a model's.
            let of_models = Hybrid::new(&entrants[index].spec, &entrants)?.halves.map(|half| entrants[half].role)
                == [Role::Model; 2];
            entrants[index].role = if of_models { Role::Model } else { Role::Reference };
        }
    }
    Ok(entrants)
}

/// Refuses a player that would have a file read.
pub fn require_fileless(spec: &Spec) -> Result<()> {
    let fileless = || kinds().filter(|kind| **kind != bots::FILE);
    let found = fileless().any(|kind| kind.eq_ignore_ascii_case(&spec.kind));
    found.then_some(()).ok_or_else(|| Error::Input(unknown("player", &spec.kind, fileless())))
}

fn role(spec: &mut Spec) -> Result<Role> {
    shotclock_players::storable(spec)?;
    let kind = kinds().find(|kind| kind.eq_ignore_ascii_case(&spec.kind));
    spec.kind = kind.ok_or_else(|| Error::Input(unknown("player", &spec.kind, kinds())))?.to_string();
    Ok(match spec.kind.as_str() {
        "cpu" | PERSON => Role::Reference,
        kind if BUILTINS.contains(&kind) => Role::Control,
        _ => Role::Model,
    })
}

/// The model or kind, with the options that change how it plays.
fn default_name(spec: &Spec, role: Role) -> String {
    let base = match &spec.model {
        Some(command) if spec.kind == "exec" => {
            let script =
                command.split_whitespace().filter_map(|word| Path::new(word.trim_matches(['"', '\''])).file_name());
            let names: Vec<_> = script.map(|name| name.to_string_lossy()).collect();
            names
                .iter()
                .skip(1)
                .find(|name| name.contains('.'))
                .or(names.first())
                .map_or("exec".into(), |n| n.to_string())
        }
        Some(path) if spec.kind == bots::FILE => Path::new(path).file_stem().unwrap_or_default().display().to_string(),
        Some(name) if spec.kind == bots::EXAMPLE => format!("{}:{name}", spec.kind),
        Some(halves) if hybrid::KINDS.contains(&&*spec.kind) => format!("{}:{halves}", spec.kind),
        Some(model) => model.clone(),
        None => spec.kind.clone(),
    };
    let shown =
        spec.options.iter().filter(|(key, _)| role != Role::Model || ["effort", "below"].contains(&key.as_str()));
    let name = shown.fold(base, |name, (key, value)| format!("{name},{key}={value}"));
    name.chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect()
}

impl Entrant {
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn is_person(&self) -> bool {
        self.spec.kind == PERSON
    }

    pub fn is_hybrid(&self) -> bool {
        hybrid::KINDS.contains(&&*self.spec.kind)
    }

    /// Starts no program and makes no call.
    pub(crate) fn player(&self, setup: &Setup, rules: &Rules, supplies: &Supplies) -> Result<Player> {
        if self.is_person() {
            return Ok(self.spec.allow_only(&[]).map(|()| Player::Person)?);
        }
        if self.is_hybrid() {
            let hybrid = Hybrid::new(&self.spec, &setup.entrants)?;
            return hybrid.check_game(&self.spec, rules).map(|()| Player::Hybrid(hybrid));
        }
        if let Some(file) = &self.bot {
            return Ok(Player::Bot(Arc::new(Bot::new(file))));
        }
        match self.role {
            Role::Model if self.spec.kind == FUNCTION_KIND => {
                let function = supplies.functions.get(self.name()).cloned();
                Ok(Player::Model(Arc::new(Model::of_function(&self.spec, &supplies.keys, function)?)))
            }
            Role::Model => Ok(Player::Model(Arc::new(Model::new(&self.spec, &supplies.keys, &supplies.prices)?))),
            Role::Reference | Role::Control => builtin(&self.spec, rules).map(Player::Builtin),
        }
    }
}

impl Player {
    pub(crate) fn model(&self) -> Option<&Arc<Model>> {
        match self {
            Self::Model(model) => Some(model),
            _ => None,
        }
    }

    /// The players who answer for the player at `own_index`: a hybrid's halves, or else itself.
    pub(crate) fn called(&self, own_index: usize) -> impl Iterator<Item = usize> + use<> {
        if let Self::Hybrid(hybrid) = self { hybrid.halves.to_vec() } else { vec![own_index] }.into_iter()
    }
}

fn builtin(spec: &Spec, rules: &Rules) -> Result<Builtin> {
    if spec.model.is_some() {
        return Err(spec.error("a built-in takes no model; put keys after a comma, as in `cpu,delay=300ms`").into());
    }
    let strategy = match spec.kind.as_str() {
        "cpu" => {
            spec.allow_only(&["delay", "noise", "style"])?;
            let noise = spec.value("noise", "a number from 0 to 1", |share| (0.0..=1.0).contains(share))?;
            Strategy::cpu(rules, spec.text("style"), noise.unwrap_or(0.0))
        }
        "fixed" => spec.allow_only(&["delay", "answer"]).map(|()| Strategy::fixed(rules, spec.text("answer")))?,
        "random" => spec.allow_only(&["delay"]).map(|()| Ok(Strategy::Random))?,
        _ => spec.allow_only(&[]).map(|()| Ok(Strategy::Silent))?,
    };
    Ok(Builtin {
        strategy: strategy.map_err(|why| spec.error(why))?,
        delay: spec.duration("delay")?.unwrap_or_default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(specs: &[&str]) -> Result<Vec<String>> {
        let entrants = enter(specs.iter().map(|spec| spec.parse().unwrap()).collect())?;
        Ok(entrants.into_iter().map(|entrant| entrant.spec.name).collect())
    }

    #[test]
    fn every_player_gets_a_name_of_its_own() {
        let specs =
            ["CPU", "cpu,noise=0.1", "cpu=random", "openai:m,effort=low,timeout=1s", "exec:python3 a/bot.py -v"];
        assert_eq!(names(&specs).unwrap(), ["cpu#2", "cpu,noise=0.1", "cpu", "m,effort=low", "bot.py"]);
        assert!(names(&["a=cpu", "a=random"]).unwrap_err().to_string().contains("two players"));
    }
}
