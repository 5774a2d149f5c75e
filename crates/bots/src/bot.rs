//! A bot's code, and whether it can play.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use shotclock_core::{BotMoves, BotSupport, Error, Failure, Forfeit, Result};
use shotclock_extract::extract;
use shotclock_record::{BotFile, Setup};
use shotclock_wording::{Message, message};

use crate::files::FILE_KIND;
use crate::sandbox::{Engine, SandboxError, Sandboxes, Script};

/// At a few milliseconds each, this many moves take QuickJS about a minute.
const MANY_MOVES: u64 = 20_000;

pub struct Bot {
    pub support: &'static BotSupport,
    path: String,
    /// Its script, or why its file holds none.
    script: Result<Arc<Script>, Forfeit>,
    /// Set once one of its sandboxes has had to be killed.
    pub(crate) was_killed: AtomicBool,
}

pub enum Loaded {
    Playable {
        /// What its author should know.
        note: Option<Message>,
    },
    Unplayable(Message),
}

impl Bot {
    /// Finds the code in a bot's file. It runs nothing.
    pub fn new(file: &BotFile, support: &'static BotSupport) -> Self {
        let code = match file.signature().and_then(|signature| signature.failure) {
            Some(failure) => Err(Forfeit::new(Failure::Unplayable, Message::verbatim(failure))),
            None => extract(&file.text, &support.contract),
        };
        let script = code.map(|code| {
            Arc::new(Script {
                host: support.host,
                setup: (support.setup)(&code),
            })
        });
        Self {
            support,
            path: file.path.clone(),
            script,
            was_killed: AtomicBool::new(false),
        }
    }

    /// Loads the bot, always on QuickJS, which starts at once. An error is the engine's own.
    pub fn load(&self) -> Result<Loaded, Message> {
        let mut first = BotMoves::default();
        let keep = |line| {
            first = line;
            false
        };
        match self.play(&Sandboxes::new(Engine::QuickJs), &json!({}), false, keep) {
            Ok(()) => {}
            Err(SandboxError::Bot(forfeit)) => first = forfeit.into(),
            Err(SandboxError::Engine(why)) => return Err(why),
        }
        let note = match first.forfeit {
            Some(forfeit) if forfeit.failure == Failure::Unplayable => {
                return Ok(Loaded::Unplayable(self.explain(&forfeit)));
            }
            Some(forfeit) => Some(message!("bot-while-loading", why = self.explain(&forfeit))),
            None => first.note.map(|why| message!("bot-at", place = &self.path, why)),
        };
        Ok(Loaded::Playable { note })
    }

    pub(crate) fn play(
        &self,
        sandboxes: &Sandboxes,
        deal: &Value,
        in_batches: bool,
        on_line: impl FnMut(BotMoves) -> bool,
    ) -> Result<(), SandboxError> {
        let script = self.script.clone().map_err(SandboxError::Bot)?;
        sandboxes.play(&script, deal, in_batches, on_line)
    }

    /// Puts a forfeit in words, as in `bot.md:12: TypeError: ...`.
    pub(crate) fn explain(&self, forfeit: &Forfeit) -> Message {
        let line = forfeit.line.map(|line| format!(":{line}")).unwrap_or_default();
        message!("bot-at", place = self.path.clone() + &line, why = forfeit.error.clone())
    }
}

/// Loads each of a run's bots, and returns what the user should know of them.
///
/// It refuses a bot that cannot play, unless a model wrote it: leaving out a model's failures would flatter it.
pub fn vet(setup: &Setup, engine: Engine, support: &'static BotSupport) -> Result<Vec<Message>> {
    engine.ready().map_err(Error::Input)?;
    let mut notes = Vec::new();
    let mut refusals = Vec::new();
    let mut users_bots = 0;
    for entrant in &setup.entrants {
        let Some(file) = &entrant.bot else { continue };
        match Bot::new(file, support).load().map_err(Error::Failed)? {
            Loaded::Playable { note } => {
                notes.extend(note);
                users_bots += u64::from(entrant.spec.kind == FILE_KIND);
            }
            Loaded::Unplayable(why) if entrant.group.is_some() => {
                notes.push(message!("bot-sample-scores-nothing", why))
            }
            Loaded::Unplayable(why) => refusals.push(why),
        }
    }
    let count = refusals.len() as u64;
    let and = |first, next| message!("bots-and-next", first, next);
    if let Some(reasons) = refusals.into_iter().reduce(and) {
        return Err(Error::Input(message!("bots-unplayable", count, reasons)));
    }

    let setting = setup.settings.iter().find(|(key, _)| *key == support.moves_setting);
    let moves_a_match = setting.map_or(0, |(_, moves)| moves);
    let moves = users_bots * setup.seeds * u64::from(moves_a_match);
    if engine == Engine::QuickJs && moves >= MANY_MOVES {
        let advice = match Engine::Deno.ready() {
            Ok(()) => message!("bots-choose-deno"),
            Err(_) => message!("bots-install-deno"),
        };
        notes.push(message!("bots-slow-engine", moves, advice));
    }
    Ok(notes)
}
