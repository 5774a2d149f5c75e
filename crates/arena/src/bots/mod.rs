//! Tetris bots: found in files, loaded before a run, and played in sandboxes.

mod files;
mod hosts;

use std::sync::Arc;

use shotclock_core::{Failure, Forfeit, Rules};
use shotclock_games::tetris::{self, bot};
use shotclock_players::bot::{Engine, SandboxError, Sandboxes, Script};

pub use files::BotFile;
pub(crate) use files::{EXAMPLE, FILE, KINDS, Signature, examples, locate};
pub(crate) use hosts::Hosts;

use crate::report::format::count;
use crate::{Entrant, Error, Result, Setup};

/// At a few milliseconds each, this many moves take QuickJS minutes.
const MANY_MOVES: u64 = 50_000;

pub(crate) struct Bot {
    path: String,
    /// Or why the file holds none.
    script: Result<Arc<Script>, String>,
}

pub(crate) enum Loaded {
    Playable { note: Option<String> },
    Unplayable(String),
}

pub(crate) fn can_play(rules: &Rules) -> bool {
    rules.name == tetris::RULES.name
}

/// The engine that a run records: none, unless it has a bot.
pub(crate) fn engine_for(rules: &Rules, entrants: &[Entrant], wanted: Option<Engine>) -> Result<Option<Engine>> {
    match entrants.iter().find(|entrant| entrant.bot.is_some()) {
        Some(entrant) if !can_play(rules) => {
            Err(entrant.spec.error(format!("a bot plays only tetris; for {}, use `exec:COMMAND`", rules.name)).into())
        }
        found => Ok(found.map(|_| wanted.unwrap_or_default())),
    }
}

/// Refuses a run with a bot that cannot play, unless `write` saved it: leaving a model's failures out would flatter it.
pub(crate) fn vet(setup: &Setup) -> Result<Vec<String>> {
    let Some(engine) = setup.engine else { return Ok(Vec::new()) };
    engine.ready().map_err(Error::Input)?;
    let (mut notes, mut refusals, mut playing) = (Vec::new(), Vec::new(), 0);
    for (entrant, file) in setup.entrants.iter().filter_map(|entrant| Some((entrant, entrant.bot.as_ref()?))) {
        match Bot::new(file).load().map_err(Error::Failed)? {
            Loaded::Playable { note } => {
                notes.extend(note);
                playing += u64::from(entrant.spec.kind == FILE);
            }
            Loaded::Unplayable(why) if entrant.group.is_some() => notes.push(format!("{why}; this sample scores 0")),
            Loaded::Unplayable(why) => refusals.push(why),
        }
    }
    if !refusals.is_empty() {
        let bots = count(refusals.len() as u64, "bot");
        return Err(Error::Input(format!("{bots} cannot play; mend or leave out {}", refusals.join("; and "))));
    }
    let moves = playing * setup.seeds * u64::from(setup.settings[&tetris::PIECES]);
    if engine == Engine::QuickJs && moves >= MANY_MOVES {
        notes.push(format!(
            "Up to {} may take minutes; `--engine deno` is many times faster.",
            count(moves, "bot move")
        ));
    }
    Ok(notes)
}

impl Bot {
    pub fn new(file: &BotFile) -> Self {
        let script = file.code().map(|code| Arc::new(Script { host: bot::HOST, setup: bot::setup(&code) }));
        Self { path: file.path.clone(), script }
    }

    /// Always on QuickJS, since Deno does not say where a syntax error is. An error is the engine's.
    pub fn load(&self) -> Result<Loaded, String> {
        let sandboxes = Sandboxes::new(Engine::QuickJs);
        match self.script().and_then(|script| sandboxes.start(script)) {
            Ok((_, said)) => {
                Ok(Loaded::Playable { note: said.answer.as_str().map(|note| format!("{}: {note}", self.path)) })
            }
            Err(SandboxError::Bot(forfeit)) if forfeit.failure == Failure::Unplayable => {
                Ok(Loaded::Unplayable(self.explain(&forfeit)))
            }
            Err(SandboxError::Bot(forfeit)) => {
                Ok(Loaded::Playable { note: Some(format!("{}, while loading", self.explain(&forfeit))) })
            }
            Err(SandboxError::Engine(why)) => Err(why),
        }
    }

    fn script(&self) -> Result<&Arc<Script>, SandboxError> {
        self.script.as_ref().map_err(|why| SandboxError::Bot(Forfeit::new(Failure::Unplayable, why)))
    }

    /// Such as `bot.md:12: TypeError: ...`.
    fn explain(&self, forfeit: &Forfeit) -> String {
        let line = forfeit.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {}", self.path, forfeit.error)
    }
}
