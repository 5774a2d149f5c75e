//! Has chat models write Tetris bots. The calls are journalled, capped and retried as a run's are.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::json;
use shotclock_core::{Channel, Digest, unknown};
use shotclock_games::tetris::{self, bot::PROMPTS};
use shotclock_players::{Model, Quote, Spec, read_text};

use crate::bots::{Bot, Loaded, Signature};
use crate::calls::{Account, CallSession, Caller, queues};
use crate::estimate::{explain_price, price_under_cap};
use crate::report::format::{count, dollars};
use crate::runner::runtime;
use crate::store::{AskKey, RunFile, Writer, write_new_file};
use crate::{BotFile, Caps, Entrant, Error, Halt, Options, Result, Role, Setup, Stop, Supplies};

/// What a journal has in place of a game's name, so that nothing takes it for a run to be played.
pub(crate) const GAME: &str = "write";
/// A model may think for minutes over a program, and a call that is cut off is still billed.
const TIMEOUT: &str = "15m";
const BYTES_PER_TOKEN: usize = 3;
const USUAL_REPLY_TOKENS: u32 = 1500;

#[derive(Clone, Debug, Serialize)]
pub struct Prompt {
    pub text: String,
    pub hash: String,
}

/// An order for bots that has been checked, and has yet to call anyone.
pub struct Commission {
    /// A sample takes the place of a seed.
    setup: Setup,
    models: Vec<Arc<Model>>,
    caps: Caps,
    prompt: Prompt,
    folder: PathBuf,
    orders: Vec<Order>,
}

/// One bot to be written.
struct Order {
    key: AskKey,
    player: usize,
    path: PathBuf,
    signature: Signature,
    kept: bool,
}

#[derive(Debug, Serialize)]
pub struct WriteEstimate {
    pub calls: u64,
    /// With replies of the usual length, and of the longest allowed. `None` if any price is unknown.
    pub cost_usd: Option<[f64; 2]>,
    pub max_cost: f64,
    /// What each player's calls are counted at, by its name.
    pub prices: BTreeMap<String, Quote>,
}

#[derive(Debug, Serialize)]
pub struct Sample {
    pub player: String,
    pub file: String,
    /// Whether it was in the folder already.
    pub kept: bool,
    pub cost_usd: Option<f64>,
    /// Why it cannot play.
    pub problem: Option<String>,
}

impl Prompt {
    /// A built-in prompt by name, or a file's text.
    pub fn find(name: Option<&str>) -> Result<Self> {
        let name = name.unwrap_or(PROMPTS[0].0);
        let text = match PROMPTS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, text)) => (*text).to_owned(),
            None if Path::new(name).exists() || name.contains(['.', '/', '\\']) => read_text(name.as_ref())?,
            None => return Err(Error::Input(unknown("prompt", name, PROMPTS.iter().map(|(name, _)| name)))),
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n").trim().to_owned();
        if text.is_empty() || text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err(Error::Input(format!("{name} holds no prompt in UTF-8; save it as that")));
        }
        Ok(Self { hash: short_hash(&text), text })
    }
}

impl Commission {
    pub fn new(options: &Options, prompt: Prompt, samples: u64, folder: &Path, supplies: &Supplies) -> Result<Self> {
        let options = Options { game: Some(tetris::RULES.name.into()), seeds: Some(samples), ..options.clone() };
        let setup = Setup { game: GAME.into(), ..Setup::new(&options)? };
        let supplies = supplies.for_players(&setup.entrants)?;
        let model = |entrant: &Entrant| {
            if entrant.role != Role::Model || entrant.bot.is_some() {
                return Err(entrant.spec.error("it writes no text; use a chat model").into());
            }
            let mut spec = entrant.spec.clone();
            spec.options.entry("timeout".into()).or_insert(TIMEOUT.into());
            let model = Model::new(&spec, &supplies.keys, &supplies.prices)?;
            model.write_request(&prompt.text)?;
            options.caps.can_hold(&spec, &model).map(|()| Arc::new(model))
        };
        let models = setup.entrants.iter().map(model).collect::<Result<_>>()?;
        let fixtures = setup.seed_range().flat_map(|sample| setup.fixtures(sample));
        let order =
            |id, sample, player: usize| Order::new(id, player, &setup.entrants[player].spec, sample, &prompt, folder);
        let orders: Vec<Order> = fixtures.map(|it| order(it.id, it.seed, it.players[0])).collect::<Result<_>>()?;
        let mut paths = HashSet::new();
        if let Some(twin) = orders.iter().find(|order| !paths.insert(order.path.to_string_lossy().to_lowercase())) {
            return Err(Error::Input(format!("two players would write {}; rename one", twin.path.display())));
        }
        Ok(Self { setup, models, caps: options.caps, prompt, folder: folder.to_owned(), orders })
    }

    /// Whether every model that is to be called has its key.
    pub fn ready(&self) -> Result<()> {
        Ok(self.wanted().try_for_each(|order| self.models[order.player].ready())?)
    }

    pub fn estimate(&self) -> Result<WriteEstimate> {
        let mut cost_usd = Some([0.0; 2]);
        for model in self.wanted().map(|order| &self.models[order.player]) {
            let request = model.write_request(&self.prompt.text)?;
            let (input, output) =
                (request.body.len() / BYTES_PER_TOKEN, USUAL_REPLY_TOKENS.min(request.max_output_tokens));
            let own = model.price().map(|price| price.cost(input as u32, output)).zip(model.worst_cost(&request));
            cost_usd = cost_usd.zip(own).map(|(total, own)| [total[0] + own.0, total[1] + own.1]);
        }
        Ok(WriteEstimate {
            calls: self.wanted().count() as u64,
            cost_usd,
            max_cost: self.caps.limit(self.setup.shard).usd,
            prices: self
                .wanted()
                .filter_map(|order| {
                    Some((order.signature.player.clone(), price_under_cap(&self.models[order.player], self.caps)?))
                })
                .collect(),
        })
    }

    /// Gets and saves every bot that is missing. Returns those that are there now, and why it stopped early if it did.
    pub fn fulfil(&self, halt: &Halt, saved: impl Fn(&Path)) -> Result<(Vec<Sample>, Option<Stop>)> {
        // The same players and prompt find the same journal, whatever the samples and the caps.
        let name = short_hash(&json!([self.setup.entrants, self.prompt.text]).to_string());
        let journal = self.folder.join(format!(".write-{name}.db"));
        let writer =
            if journal.exists() { Writer::open(&journal) } else { Writer::create(&journal, &self.setup, self.caps) }?;
        let models = self.models.iter().cloned().map(Some).collect();
        let calling = runtime(1)?;
        let exchange = CallSession::open(RunFile::open(&journal)?, writer, self.caps, models, halt)?;

        let players = || self.setup.entrants.iter().zip(&self.models);
        let specs: Vec<_> = players().map(|(entrant, model)| Some((&entrant.spec, &**model))).collect();
        let queues = queues(self.setup.shard, &specs).into_iter().flatten();
        let caller = |(player, ((entrant, model), queue)): (_, ((&Entrant, _), _))| {
            Caller::new(&exchange.context, model, &queue, player, entrant.name())
        };
        let callers: Vec<_> = players().zip(queues).enumerate().map(caller).collect();
        let place = async |order: &Order| {
            let caller = &callers[order.player];
            let account = Account::new(order.key, order.player);
            let written = caller.model.write(&self.prompt.text, &caller.line(&account)).await?;
            let failure = written.text.as_ref().err().map(|failure| {
                format!("the model's reply failed as `{}`: {}", failure.name(), written.note.unwrap_or_default())
            });
            let text = Signature { failure, ..order.signature.clone() }.sign(&written.text.unwrap_or_default());
            save(&order.path, &text).map(|()| saved(&order.path)).map_err(|stop| halt.raise(stop))
        };
        // A model's first call goes alone, since it shows whether the server keeps to the token cap.
        let place_all = async |player: usize| {
            let mut orders = self.wanted().filter(|order| order.player == player);
            let Some(first) = orders.next() else { return Ok(()) };
            place(first).await?;
            join_all(orders.map(&place)).await.into_iter().collect::<Result<(), Stop>>()
        };
        let placed: Result<(), Stop> =
            calling.block_on(join_all((0..callers.len()).map(place_all))).into_iter().collect();
        drop(callers);
        let stop = exchange.close().and(placed).err();
        Ok((self.samples(&RunFile::open(&journal)?)?, stop))
    }

    fn wanted(&self) -> impl Iterator<Item = &Order> {
        self.orders.iter().filter(|order| !order.kept)
    }

    fn samples(&self, journal: &RunFile) -> Result<Vec<Sample>> {
        let mut costs = HashMap::new();
        journal.each_call(|call| {
            if let Some(usd) = call.cost_usd().or(call.reserved_usd) {
                *costs.entry(call.key).or_default() += usd;
            }
        })?;
        let sample = |order: &Order| {
            let file = BotFile::read(&order.path)?;
            let problem = match Bot::new(&file).load().map_err(Error::Failed)? {
                Loaded::Unplayable(why) => Some(why),
                Loaded::Playable { .. } => None,
            };
            let (player, cost_usd) = (order.signature.player.clone(), costs.get(&order.key).copied());
            Ok(Sample { player, file: file.path, kept: order.kept, cost_usd, problem })
        };
        self.orders.iter().filter(|order| order.path.exists()).map(sample).collect()
    }
}

impl Order {
    fn new(id: u64, player: usize, spec: &Spec, sample: u64, prompt: &Prompt, folder: &Path) -> Result<Self> {
        let model = format!("{}:{}", spec.kind, spec.model.as_deref().unwrap_or_default());
        let shapes_replies = |key: &str| ["effort", "temperature"].contains(&key) || key.starts_with("body");
        let options = spec.options.clone().into_iter().filter(|(key, _)| shapes_replies(key)).collect();
        let signature =
            Signature { player: spec.name.clone(), model, options, prompt: prompt.hash.clone(), sample, failure: None };
        let stem: String = spec.name.chars().map(|c| if c.is_alphanumeric() || c == '.' { c } else { '-' }).collect();
        let path = folder.join(format!("{}-{}-{sample}.md", stem.trim_start_matches(['.', '-']), prompt.hash));
        let kept = path.symlink_metadata().is_ok();
        if kept && !BotFile::read(&path)?.signature().is_some_and(|own| own.fulfils(&signature)) {
            let why = "is another's work and is never overwritten; choose another --out or another name";
            return Err(spec.error(format!("{} {why}", path.display())).into());
        }
        Ok(Self {
            key: AskKey { match_id: id, seat: 0, channel: Channel::Plan, ask: 1 },
            player,
            path,
            signature,
            kept,
        })
    }
}

/// The file appears whole or not at all, since a part of one would be kept and played as the model's work.
fn save(path: &Path, text: &str) -> Result<(), Stop> {
    let cannot = |why| Stop::Fault(format!("cannot write {}: {why}; the reply is safe in the journal", path.display()));
    write_new_file(path, text.as_bytes()).map_err(cannot)
}

fn short_hash(text: &str) -> String {
    let mut digest = Digest::default();
    digest.bytes(text.as_bytes());
    digest.hex()[..8].to_owned()
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.text)
    }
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
        for (name, quote) in &self.prices {
            let price = if quote.source == shotclock_players::PriceSource::Assumed { "cost unknown" } else { "billed" };
            writeln!(f, "  {name}: {price}{}", explain_price(quote))?;
        }
        Ok(())
    }
}
