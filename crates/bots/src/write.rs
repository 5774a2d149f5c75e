//! Has chat models write bots. The calls are recorded, capped and retried as a run's are.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::json;
use shotclock_calls::{
    Account, CallSession, Caller, Halt, NamedModel, PlayerResources, Stop, price_under_cap, queues,
    require_cap_can_hold, runtime,
};
use shotclock_core::{BotSupport, Channel, Error, Result, Role};
use shotclock_players::{Quote, Spec};
use shotclock_record::{AskKey, CallLog, Caps, Entrant, Header, Shard, Signature, Writer, write_new_file};
use shotclock_wording::{count, dollars, message};

use crate::bot::{Bot, Loaded};
use crate::files::read_file;
use crate::prompt::{Prompt, short_hash};

/// A model may think for minutes over a program, and a call that is cut off is still billed.
const TIMEOUT: &str = "15m";
const BYTES_PER_TOKEN: usize = 3;
const USUAL_REPLY_TOKENS: u32 = 1500;

/// A request for bots that has been checked, and has yet to call anyone.
pub struct WriteJob {
    support: &'static BotSupport,
    writers: Vec<Entrant>,
    models: Vec<NamedModel>,
    caps: Caps,
    prompt: Prompt,
    folder: PathBuf,
    samples: Vec<Sample>,
}

/// One bot that one model is to write.
struct Sample {
    key: AskKey,
    writer: usize,
    path: PathBuf,
    signature: Signature,
    is_kept: bool,
}

/// What a [`WriteJob`] should cost.
#[derive(Debug, Serialize)]
pub struct WriteEstimate {
    /// How many bots are missing.
    pub calls: u64,
    /// Their cost with replies of the usual length, and of the longest allowed. It is `None` if any price is unknown.
    pub cost_usd: Option<[f64; 2]>,
    /// The cap in dollars.
    pub max_cost: f64,
    /// What each player's calls are counted at, by its name.
    pub prices: BTreeMap<String, Quote>,
}

#[derive(Debug, Serialize)]
pub struct WrittenBot {
    pub player: String,
    pub file: String,
    pub kept: bool,
    pub cost_usd: Option<f64>,
    /// Why it cannot play, if it cannot.
    pub problem: Option<String>,
}

impl WriteJob {
    pub fn new(
        support: &'static BotSupport,
        writers: Vec<Entrant>,
        prompt: Prompt,
        samples_each: u64,
        folder: &Path,
        caps: Caps,
        resources: &PlayerResources,
    ) -> Result<Self> {
        let resources = resources.for_players(&writers)?;
        let model = |writer: &Entrant| {
            if writer.role != Role::Model || writer.bot.is_some() || writer.is_hybrid() {
                return Err(writer.spec.error(message!("write-not-chat")));
            }
            let mut spec = writer.spec.clone();
            spec.options.entry("timeout".into()).or_insert(TIMEOUT.into());
            let model = resources.model(&spec)?;
            model.model.write_request(&prompt.text)?;
            require_cap_can_hold(&model, caps).map(|()| model)
        };
        let models = writers.iter().map(model).collect::<Result<_>>()?;
        let mut samples = Vec::new();
        for number in 1..=samples_each {
            for (index, writer) in writers.iter().enumerate() {
                // The journal stores each sample as a match, and counts those from 1.
                let id = samples.len() as u64 + 1;
                let signature = signature(&writer.spec, &prompt, number);
                samples.push(Sample::new(id, index, signature, folder)?);
            }
        }
        let mut paths = HashSet::new();
        if let Some(twin) = samples
            .iter()
            .find(|sample| !paths.insert(sample.path.to_string_lossy().to_lowercase()))
        {
            return Err(Error::Input(message!("write-same-file", path = &*twin.path)));
        }
        Ok(Self {
            support,
            writers,
            models,
            caps,
            prompt,
            folder: folder.to_owned(),
            samples,
        })
    }

    /// Fails unless every model that is to be called has its key.
    pub fn require_ready(&self) -> Result<()> {
        self.missing()
            .try_for_each(|sample| self.models[sample.writer].model.ready())
    }

    pub fn estimate(&self) -> Result<WriteEstimate> {
        let mut cost_usd = Some([0.0; 2]);
        let mut prices = BTreeMap::new();
        for NamedModel { spec, model } in self.missing().map(|sample| &self.models[sample.writer]) {
            let request = model.write_request(&self.prompt.text)?;
            let input_tokens = (request.body.len() / BYTES_PER_TOKEN) as u32;
            let output_tokens = USUAL_REPLY_TOKENS.min(request.max_output_tokens);
            cost_usd = cost_usd.and_then(|[usual, most]| {
                Some([
                    usual + model.price()?.cost(input_tokens, output_tokens),
                    most + model.worst_cost(&request)?,
                ])
            });
            prices.extend(price_under_cap(model, self.caps).map(|quote| (spec.name.clone(), quote.clone())));
        }
        let calls = self.missing().count() as u64;
        Ok(WriteEstimate {
            calls,
            cost_usd,
            max_cost: self.caps.max_cost_of(Shard::WHOLE),
            prices,
        })
    }

    /// Gets and saves every bot that is missing. Returns those that are there now, and why it stopped early if it did.
    pub fn write(&self, halt: &Halt, on_saved: impl Fn(&Path)) -> Result<(Vec<WrittenBot>, Option<Stop>)> {
        // The same players and prompt find the same journal, whatever the samples and the caps.
        let name = short_hash(&json!([self.writers, self.prompt.text]).to_string());
        let journal = self.folder.join(format!(".write-{name}.db"));
        let writer = Writer::open_or_create(&journal, &Header::of_writing(&self.writers, self.caps))?;
        let models: Vec<_> = self.models.iter().cloned().map(Some).collect();
        let thread = runtime(1, || {})?;
        let session = CallSession::open(writer, &models, self.caps, Shard::WHOLE, |_| None, halt)?;

        let write_all = async |(index, queue)| {
            let caller = Caller::new(&session.context, &self.models[index], &queue, index);
            let write_one = async |sample: &Sample| {
                let account = Account::new(sample.key, sample.writer);
                let written = caller.model.write(&self.prompt.text, &caller.line(&account)).await?;
                let note = written.note.map(|note| note.to_string()).unwrap_or_default();
                let failure = written
                    .text
                    .as_ref()
                    .err()
                    .map(|it| format!("the model's reply failed as `{}`: {note}", it.name()));
                let text = Signature {
                    failure,
                    ..sample.signature.clone()
                }
                .sign(&written.text.unwrap_or_default());
                save(&sample.path, &text)
                    .map(|()| on_saved(&sample.path))
                    .map_err(|stop| halt.raise(stop))
            };
            let mut samples = self.missing().filter(|sample| sample.writer == index);
            let Some(first) = samples.next() else { return Ok(()) };
            // A model's first call goes alone, since it shows whether the server keeps to the token cap.
            write_one(first).await?;
            join_all(samples.map(&write_one))
                .await
                .into_iter()
                .collect::<Result<(), Stop>>()
        };
        let queues = queues(Shard::WHOLE, false, &models).into_iter().flatten().enumerate();
        let outcome: Result<(), Stop> = thread.block_on(join_all(queues.map(write_all))).into_iter().collect();
        let stop = session.close().and(outcome).err();
        Ok((self.written_bots(&journal)?, stop))
    }

    fn missing(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| !sample.is_kept)
    }

    fn written_bots(&self, journal: &Path) -> Result<Vec<WrittenBot>> {
        let mut costs = HashMap::new();
        CallLog::open(journal, self.writers.len())?.each_call(|call| {
            if let Some(usd) = call.most_cost_usd() {
                *costs.entry(call.key).or_default() += usd;
            }
        })?;
        let written_bot = |sample: &Sample| {
            let file = read_file(&sample.path)?;
            let problem = match Bot::new(&file, self.support).load().map_err(Error::Failed)? {
                Loaded::Unplayable(why) => Some(why.to_string()),
                Loaded::Playable { .. } => None,
            };
            Ok(WrittenBot {
                player: sample.signature.player.clone(),
                file: file.path,
                kept: sample.is_kept,
                cost_usd: costs.get(&sample.key).copied(),
                problem,
            })
        };
        self.samples
            .iter()
            .filter(|sample| sample.path.exists())
            .map(written_bot)
            .collect()
    }
}

fn signature(spec: &Spec, prompt: &Prompt, sample: u64) -> Signature {
    let shapes_replies = |key: &str| ["effort", "temperature"].contains(&key) || key.starts_with("body");
    Signature {
        player: spec.name.clone(),
        model: format!("{}:{}", spec.kind, spec.model.as_deref().unwrap_or_default()),
        options: spec
            .options
            .clone()
            .into_iter()
            .filter(|(key, _)| shapes_replies(key))
            .collect(),
        prompt: prompt.hash.clone(),
        sample,
        failure: None,
    }
}

impl Sample {
    fn new(id: u64, writer: usize, signature: Signature, folder: &Path) -> Result<Self> {
        let Signature {
            player, prompt, sample, ..
        } = &signature;
        let stem = player.replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        let path = folder.join(format!("{}-{prompt}-{sample}.md", stem.trim_start_matches(['.', '-'])));
        let is_kept = path.symlink_metadata().is_ok();
        if is_kept && !read_file(&path)?.signature().is_some_and(|own| own.fulfils(&signature)) {
            return Err(Error::Input(message!("write-not-ours", player, path = &*path)));
        }
        Ok(Self {
            key: AskKey {
                match_id: id,
                seat: 0,
                channel: Channel::Plan,
                ask: 1,
            },
            writer,
            path,
            signature,
            is_kept,
        })
    }
}

/// The file appears whole or not at all, since a part of one would be kept and played as the model's work.
fn save(path: &Path, text: &str) -> Result<(), Stop> {
    let saved = write_new_file(path, text.as_bytes());
    saved.map_err(|why| Stop::Fault(message!("write-cannot-save", path, why)))
}

impl fmt::Display for WriteEstimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let calls = count(self.calls, "call");
        let cap = dollars(self.max_cost);
        match self.cost_usd.map(|costs| costs.map(dollars)) {
            _ if self.calls == 0 => writeln!(f, "Estimate: no calls, since every bot is there already.")?,
            Some([usual, most]) => writeln!(
                f,
                "Estimate: {calls}, about {usual}, or {most} if every reply runs to its limit; the cap is {cap}."
            )?,
            None => writeln!(f, "Estimate: {calls}, cost unknown; the cap is {cap}.")?,
        }
        self.prices
            .iter()
            .try_for_each(|(name, quote)| writeln!(f, "  {name}: {}", shotclock_calls::explain_price(quote)))
    }
}
