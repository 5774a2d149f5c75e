//! The forms that an exported line can take.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use serde_json::{Value, json};
use shotclock_core::Ask;
use shotclock_core::open_answer::{self, ANSWER};
use shotclock_core::{Error, Result, unknown};
use shotclock_players::{ChatPrompt, Messages, Spec, is_chat_model};
use shotclock_record::{Entrant, RunFile};
use shotclock_tasks::DEFAULT_BRIEF;
use shotclock_wording::{Message, message};

use super::decisions::{ExportedDecision, each_decision};
use crate::catalogue::Catalogue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportFormat {
    #[default]
    Decisions,
    /// The messages that a chat model is sent, and the answer to learn.
    Chat,
    /// A labelled case, as a logged request.
    Cases,
}

#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    /// The form of each line.
    pub format: ExportFormat,
    /// The names of the players whose decisions are wanted. With none, everyone's are.
    pub players: Vec<String>,
    /// A template for every chat line, in place of each player's own.
    pub prompt: Option<PathBuf>,
}

/// How one player's chat lines are worded.
struct Wording {
    own: ChatPrompt,
    /// A line must not ask for a reason that its answer lacks.
    without_reason: ChatPrompt,
}

impl FromStr for ExportFormat {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Message> {
        match name.trim().to_lowercase().as_str() {
            "decisions" => Ok(Self::Decisions),
            "chat" => Ok(Self::Chat),
            "cases" => Ok(Self::Cases),
            _ => Err(unknown("format", name, ["decisions", "chat", "cases"])),
        }
    }
}

/// Writes the lines, and returns how many there are. A reader that has seen enough, such as `head`, is no error.
pub fn export(run: &RunFile, catalogue: &dyn Catalogue, options: &ExportOptions, out: &mut impl Write) -> Result<u64> {
    if options.prompt.is_some() && options.format != ExportFormat::Chat {
        return Err(Error::Input(message!("export-prompt-unused")));
    }
    let entrants = &run.setup.entrants;
    let places = places_of(&options.players, entrants)?;
    let wordings = entrants.iter().map(|entrant| Wording::of(entrant, options));
    let wordings = wordings.collect::<Result<Vec<_>>>()?;
    let has_labels = run.truths()?.without_label < run.setup.seeds;
    let mut lines = 0;
    let mut write_failure = None;
    // Everyone gets the same ask of a case or a position, and one lesson from it is enough.
    let mut lessons_of_seed = (0, HashSet::new());
    let visited = each_decision(run, catalogue, &places, |decision| {
        let line = match options.format {
            ExportFormat::Decisions => serde_json::to_string(decision).ok(),
            _ if decision.is_unlabelled_case && has_labels => None,
            ExportFormat::Chat => chat_line(decision, &wordings[decision.place]).map_err(Error::Input)?,
            ExportFormat::Cases => case_line(decision, run.setup.source.cases().is_some()),
        };
        if lessons_of_seed.0 != decision.seed {
            lessons_of_seed = (decision.seed, HashSet::new());
        }
        let is_new =
            |line: &String| options.format == ExportFormat::Decisions || lessons_of_seed.1.insert(line.clone());
        let Some(line) = line.filter(is_new) else { return Ok(()) };
        lines += 1;
        writeln!(out, "{line}").map_err(|why| Error::Failed(Message::verbatim(write_failure.insert(why).to_string())))
    });
    match write_failure.or_else(|| out.flush().err()) {
        Some(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(lines),
        Some(why) => Err(Error::Failed(message!("export-cannot-write", why))),
        None => visited.map(|()| lines),
    }
}

fn places_of(names: &[String], entrants: &[Entrant]) -> Result<Vec<usize>> {
    if names.is_empty() {
        return Ok((0..entrants.len()).collect());
    }
    let place = |name: &String| {
        let found = entrants.iter().position(|entrant| entrant.name() == name);
        found.ok_or_else(|| Error::Input(unknown("player", name, entrants.iter().map(Entrant::name))))
    };
    names.iter().map(place).collect()
}

impl Wording {
    /// Another kind of player's template writes no messages, so such a player gets the default one.
    fn of(entrant: &Entrant, options: &ExportOptions) -> Result<Self> {
        let mut spec = if is_chat_model(&entrant.spec) {
            entrant.spec.clone()
        } else {
            Spec::default()
        };
        spec.name = entrant.name().to_owned();
        if let Some(path) = &options.prompt {
            spec.options.insert("prompt".into(), path.display().to_string());
            shotclock_players::read_template(&mut spec)?;
        }
        let own = ChatPrompt::of(&spec)?;
        spec.options.remove("reason");
        Ok(Self {
            own,
            without_reason: ChatPrompt::of(&spec)?,
        })
    }
}

fn chat_line(decision: &ExportedDecision, wording: &Wording) -> Result<Option<String>, Message> {
    if decision.ask.is_request {
        return Ok(decision.lesson().map(|picks| answered_request(&decision.ask, &picks)));
    }
    let reason = decision.reason.as_deref().filter(|_| decision.has_taught_itself());
    let prompt = if reason.is_some() {
        &wording.own
    } else {
        &wording.without_reason
    };
    let Some(reply) = decision
        .lesson()
        .and_then(|picks| prompt.reply(&decision.ask, &picks, reason))
    else {
        return Ok(None);
    };
    let Messages { system, user } = prompt.messages(&decision.ask)?;
    let messages = [("system", system), ("user", user), ("assistant", reply)].into_iter();
    let messages = messages.filter(|(_, content)| !content.is_empty());
    let messages: Value = messages
        .map(|(role, content)| json!({"role": role, "content": content}))
        .collect();
    Ok(Some(json!({ "messages": messages }).to_string()))
}

/// A user's own request with its answer as the last message, as a file for fine-tuning has it.
fn answered_request(ask: &Ask, picks: &[u8]) -> String {
    let answer = ask.option_ids(picks).remove(ANSWER).unwrap_or_default();
    let last = open_answer::as_message(&answer, "call");
    let mut line = ask.state.as_object().cloned().unwrap_or_default();
    line.retain(|name, _| ["messages", "tools", "parallel_tool_calls"].contains(&name.as_str()));
    line.get_mut("messages")
        .and_then(Value::as_array_mut)
        .into_iter()
        .for_each(|messages| messages.push(last.clone()));
    Value::from(line).to_string()
}

/// A playbook is no case.
fn case_line(decision: &ExportedDecision, is_case: bool) -> Option<String> {
    let mut ask = decision.ask.table.is_none().then(|| decision.ask.clone())?;
    // A file has one brief, and each seat of a game has its own.
    if !is_case && ask.brief != DEFAULT_BRIEF {
        ask.state = json!({"brief": std::mem::replace(&mut ask.brief, DEFAULT_BRIEF.into()), "state": ask.state});
        if let Some(delay) = ask.delay {
            ask.state["answer_delay_ticks"] = delay.answer_delay_ticks.into();
            ask.state["tick_ms"] = delay.tick_ms.into();
        }
    }
    let answer = ask.option_ids(&decision.lesson()?);
    Some(shotclock_tasks::case_line(&ask, answer, !decision.is_unlabelled_case))
}
