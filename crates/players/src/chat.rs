//! Asks and prompts for models that write text.

use std::time::Duration;

use shotclock_core::{Ask, BLANK, Failure, Picks, Question};

use crate::prompt::{ROW_ID, ROWS, schema, wording};
use crate::reply::{Flaw, Object, after_thinking, delivered, field, pick, sole_object};
use crate::tuning::Tuning;
use crate::wire::{ChatApi, Prompt};
use crate::{Decision, Line, Request, Response, Written};

const PLAN_TRIES: u32 = 3;
/// Few enough that a retry is hardly longer than the first try, which a small context has to hold.
const FAULTS_FED_BACK: usize = 3;
/// Token caps for one move, with room to think. Plans and free text get twice as much.
const LOCAL_TOKENS: u32 = 2048;
const REMOTE_TOKENS: u32 = 8192;

pub(crate) struct Chat {
    pub api: &'static dyn ChatApi,
    pub tuning: Tuning,
    pub is_local: bool,
}

impl Chat {
    pub fn first_request(&self, ask: &Ask) -> Request {
        self.request(&Sheet::new(ask), &[])
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        let is_plan = ask.table.is_some();
        let (mut sheet, mut flaws, mut latency) = (Sheet::new(ask), Vec::new(), Duration::ZERO);
        for part in 0..if is_plan { PLAN_TRIES } else { 1 } {
            let response = line.call(part, self.request(&sheet, &flaws)).await?;
            latency += response.latency;
            flaws = match self.text(&response).and_then(|text| sole_object(&text)) {
                Ok(object) => sheet.fill(&object),
                Err(flaw) => vec![flaw],
            };
            if flaws.first().is_none_or(|flaw| flaw.failure == Failure::Timeout) {
                break;
            }
        }
        let picks = sheet.plain.into_iter().chain(sheet.rows.concat()).collect();
        Ok(Decision::settle(picks, is_plan, flaws.into_iter().next(), latency))
    }

    pub fn write_request(&self, prompt: &str) -> Request {
        self.encode(Prompt { system: None, user: prompt, png: None, schema: None, max_tokens: self.token_cap(true) })
    }

    pub fn written(&self, response: &Response) -> Written {
        let text = self.text(response);
        let note = text.as_ref().err().map(|flaw| flaw.note.clone());
        Written { text: text.map_err(|flaw| flaw.failure), note, latency: response.latency }
    }

    fn request(&self, sheet: &Sheet, flaws: &[Flaw]) -> Request {
        let ask = sheet.ask;
        let rows = ask.table.iter().flat_map(|table| &table.rows).zip(&sheet.rows);
        let open: Vec<_> = rows.filter(|(_, picks)| picks.contains(&BLANK)).map(|(row, _)| row).collect();
        let picture = ask.picture.as_ref().filter(|_| self.tuning.looks);
        let png = picture.map(|picture| shotclock_raster::png(&picture.scene, 1.0));
        let mut user = wording(ask, picture.map_or(&ask.state, |picture| &picture.state), &open);
        if !flaws.is_empty() {
            user += "\n\nYour last reply had faults. Its valid rows are kept, and no longer listed above.";
            user.extend(flaws.iter().take(FAULTS_FED_BACK).map(|flaw| format!("\n- {}", feedback(flaw))));
        }
        let schema = self.tuning.schema.then(|| schema(ask, self.api.bounds_arrays()));
        let system = Some(ask.brief.as_str()).filter(|brief| !brief.is_empty());
        self.encode(Prompt {
            system,
            user: &user,
            png: png.as_deref(),
            schema,
            max_tokens: self.token_cap(ask.table.is_some()),
        })
    }

    fn encode(&self, prompt: Prompt) -> Request {
        let image_bytes = prompt.png.map_or(0, |png| png.len().div_ceil(3) * 4);
        Request {
            max_output_tokens: prompt.max_tokens,
            image_bytes,
            body: self.tuning.finish(self.api.body(&self.tuning, prompt)),
        }
    }

    fn token_cap(&self, is_long: bool) -> u32 {
        let for_a_move = if self.is_local { LOCAL_TOKENS } else { REMOTE_TOKENS };
        self.tuning.max_tokens.unwrap_or(if is_long { 2 * for_a_move } else { for_a_move })
    }

    fn text(&self, response: &Response) -> Result<String, Flaw> {
        match after_thinking(&self.api.text(&delivered(response)?)?) {
            "" => Err(Flaw::new(Failure::Empty, "the reply has no answer in it")),
            text => Ok(text.to_owned()),
        }
    }
}

/// A flaw in words for the model, which can do nothing about the user's options.
fn feedback(flaw: &Flaw) -> String {
    match flaw.failure {
        Failure::Truncated => "it was cut off for length; write compact JSON".into(),
        Failure::Empty | Failure::Refused => "it gave no answer".into(),
        _ => format!("{:.100}", flaw.note),
    }
}

/// The picks so far. The first valid answer to a question or a row stands.
struct Sheet<'a> {
    ask: &'a Ask,
    plain: Picks,
    rows: Vec<Picks>,
}

impl<'a> Sheet<'a> {
    fn new(ask: &'a Ask) -> Self {
        let rows = ask.table.as_ref().map(|table| vec![vec![BLANK; table.columns.len()]; table.rows.len()]);
        Self { ask, plain: vec![BLANK; ask.questions.len()], rows: rows.unwrap_or_default() }
    }

    /// Takes what is valid in a reply, and says what is wrong with whatever is still open.
    fn fill(&mut self, reply: &Object) -> Vec<Flaw> {
        let read = |object: Option<&Object>, question: &Question| pick(question, field(object, &question.id));
        let mut flaws = Vec::new();
        for (question, slot) in self.ask.questions.iter().zip(&mut self.plain).filter(|(_, slot)| **slot == BLANK) {
            read(Some(reply), question).map_or_else(|flaw| flaws.push(flaw), |value| *slot = value);
        }
        let Some(table) = &self.ask.table else { return flaws };
        let given = field(Some(reply), ROWS).as_array().into_iter().flatten().map(|row| row.as_object());
        let mut missing = Vec::new();
        for (row, slot) in table.rows.iter().zip(&mut self.rows).filter(|(_, slot)| slot.contains(&BLANK)) {
            let is_this = |id: &str| id.trim().eq_ignore_ascii_case(&row.id);
            let versions = given.clone().filter(|given| field(*given, ROW_ID).as_str().is_some_and(is_this));
            let readings = versions.map(|given| table.columns.iter().map(|column| read(given, column)).collect());
            match readings.reduce(Result::<Picks, Flaw>::or) {
                Some(Ok(picks)) => *slot = picks,
                Some(Err(flaw)) => flaws.push(Flaw::new(flaw.failure, format!("row `{}`: {}", row.id, flaw.note))),
                None => missing.push(row.id.as_str()),
            }
        }
        if !missing.is_empty() {
            let note = format!("{} of {} rows are missing: {}", missing.len(), table.rows.len(), missing.join(", "));
            flaws.push(Flaw::new(Failure::Unparsable, note));
        }
        flaws
    }
}
