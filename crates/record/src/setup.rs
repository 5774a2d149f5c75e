//! Everything that decides a run's results.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shotclock_core::call::{FUNCTION_KIND, Spec};
use shotclock_core::{Breakdown, Caution, Clock, Error, Figure, Metric, Pacing, Result, Role, Settings};
use shotclock_verdict::{Contest, Group, RankedPlayer, pace_advice};
use shotclock_verdict::{Goal, Objective};
use shotclock_wording::{Message, message};

use crate::bot_file::{BotFile, prompts_differ};
use crate::shard::Shard;
use crate::source::TaskSource;

/// The kind of player that is a person at the arena page.
pub const HUMAN: &str = "human";
/// The kind of player that is a classifier trained on the user's labels.
pub const LEARNED: &str = "learned";
/// The kind of hybrid that asks both of its halves at once.
pub const RACE: &str = "race";
/// The kinds of player that are made of two others.
pub const HYBRID_KINDS: [&str; 3] = ["cascade", "coach", RACE];

/// The kinds of player that charge nothing when they run on this machine. Any other server there may be a gateway.
const FREE_SERVER_KINDS: [&str; 4] = ["ollama", "lmstudio", "vllm", "llamacpp"];

/// What is stored at the head of a run. It describes the task well enough for a report to need nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    #[serde(rename = "game")]
    pub task: String,
    #[serde(rename = "rules")]
    pub task_version: u32,
    /// What is played on each seed.
    #[serde(flatten)]
    pub source: TaskSource,
    /// In a sweep, the delays that every answer is given in turn. Otherwise everyone meets everyone.
    #[serde(rename = "delays")]
    pub sweep: Option<Vec<Duration>>,
    /// Whether the run stops once its comparisons are settled.
    pub until_decided: bool,
    /// The version of the experiment's way of setting problems and grading them.
    #[serde(default = "first_version")]
    pub method_version: u32,
    /// How many seats are scored in each match.
    pub seats: usize,
    /// What a score measures.
    pub metric: Metric,
    /// The task's own statistics.
    pub figures: Vec<Figure>,
    /// The ways in which moves can be made in a player's place.
    pub cautions: Vec<Caution>,
    /// What the task counts in order to explain a result.
    #[serde(default)]
    pub breakdowns: Vec<Breakdown>,
    /// How quick a player must be, if the task says.
    #[serde(default)]
    pub pacing: Option<Pacing>,
    pub settings: Settings,
    /// What decides when an answer lands.
    pub clock: Clock,
    /// The first seed. The others follow it.
    pub first_seed: u64,
    /// How many seeds the whole run has.
    pub seeds: u64,
    /// The part of those seeds that this file holds.
    pub shard: Shard,
    /// How many shards the file was put together from, or 1.
    pub merged_from: u64,
    /// The players. Everything else refers to them by their places in this list.
    pub entrants: Vec<Entrant>,
    /// How large the run was each time that players were added to it, earliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_stages: Vec<Stage>,
    /// The name of the JavaScript engine that runs the bots, if there are any.
    pub engine: Option<String>,
    /// The places of the players whose answers this machine computes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub local_players: Vec<usize>,
    /// What the user wants of the pick. A report may be given another.
    #[serde(default, skip_serializing_if = "Objective::is_empty")]
    pub objective: Objective,
    /// If cases arrive at random times, how many do so each second for each player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rate: Option<f64>,
}

/// Whether a player that is called is known to cost nothing, unless it was given a price.
pub fn is_free(spec: &Spec, runs_on_this_machine: bool) -> bool {
    let kind = spec.kind.as_str();
    let is_gateway = spec.switch("local").is_ok_and(|local| local == Some(false));
    ["exec", FUNCTION_KIND, LEARNED].contains(&kind) && !is_gateway
        || runs_on_this_machine && FREE_SERVER_KINDS.contains(&kind)
}

fn first_version() -> u32 {
    1
}

/// A run as it stood when players were added to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// It had this many players, who are the first entrants.
    pub players: usize,
    pub seeds: u64,
}

/// A player as a run stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The player as the user wrote it, with its name filled in.
    #[serde(flatten)]
    pub spec: Spec,
    pub role: Role,
    /// For a bot that a model wrote, the label of the group that it is rated with.
    pub group: Option<String>,
    pub bot: Option<BotFile>,
    /// Set for a cascade or a race. Those of releases up to 0.2.0 followed another rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_fast_answer: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
}

/// What a `learned` player is trained on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// How many cases it learns from, and how many it would if there were no limit.
    pub cases: u64,
    pub cases_available: u64,
    /// If they come from another file, the id of the text that holds them.
    pub text_id: Option<i64>,
    /// Which version of its embedding model it uses, once that has been fetched.
    pub revision: Option<String>,
}

impl Entrant {
    /// Its name, which no other player of the run has.
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn is_person(&self) -> bool {
        self.spec.kind == HUMAN
    }

    pub fn is_learned(&self) -> bool {
        self.spec.kind == LEARNED
    }

    /// Whether it is a hybrid whose stored results cannot be added to, since the rule has changed.
    pub fn follows_old_rule(&self) -> bool {
        self.is_hybrid() && self.spec.kind != "coach" && !self.keeps_fast_answer
    }

    /// Whether it is made of two other players.
    pub fn is_hybrid(&self) -> bool {
        HYBRID_KINDS.contains(&self.spec.kind.as_str())
    }
}

impl Setup {
    pub fn settings_as_typed(&self) -> Vec<(String, String)> {
        let as_typed = |(key, value): (&str, u32)| (key.to_owned(), value.to_string());
        self.settings.iter().map(as_typed).collect()
    }

    /// The task's name, followed by the experiment's if that is not a tournament. Cases go by their file's name.
    pub fn title(&self) -> Message {
        let task = self.source.title(&self.task);
        match self.sweep {
            Some(_) => message!("title-sweep", task),
            None => task,
        }
    }

    /// Applies the objective to the cases. It fails if the objective does not fit them.
    pub fn goal(&self) -> Result<Goal> {
        let players: Vec<&str> = self.entrants.iter().map(Entrant::name).collect();
        match self.source.cases() {
            Some(set) => Goal::new(&self.objective, set, &players).map_err(Error::Input),
            None if self.objective.is_empty() => Ok(Goal::default()),
            None => Err(Error::Input(message!("only-cases-objective"))),
        }
    }

    /// The place of the player that is asked again for each case with neither a label nor a logged answer, if any is.
    pub fn reference_player(&self) -> Option<usize> {
        self.source.cases().filter(|set| set.without_answer > 0)?;
        self.entrants
            .iter()
            .position(|entrant| Some(entrant.name()) == self.objective.current.as_deref())
    }

    /// How many times the player in this place is given each ask, on average.
    pub fn times_asked(&self, place: usize) -> f64 {
        let set = self.source.cases().filter(|_| self.reference_player() == Some(place));
        1.0 + set.map_or(0.0, |set| set.without_answer as f64 / set.count as f64)
    }

    /// The run as something to be ranked.
    pub fn contest(&self) -> Contest {
        let shows_prompts = prompts_differ(self.entrants.iter().filter_map(|entrant| entrant.bot.as_ref()));
        let ranked_player = |entrant: &Entrant| {
            let signature = entrant.bot.as_ref().and_then(BotFile::signature);
            let group = entrant.group.clone().zip(signature).map(|(label, signature)| Group {
                author: signature.author(),
                label: if shows_prompts { label } else { signature.player },
            });
            RankedPlayer {
                name: entrant.name().to_owned(),
                role: entrant.role,
                group,
            }
        };
        Contest {
            players: self.entrants.iter().map(ranked_player).collect(),
            metric: self.metric.clone(),
            is_head_to_head: self.seats == 2,
            drops_losers: self.source.drops_losers(),
            stops_when_decided: self.until_decided,
        }
    }

    /// What to tell a model whose usual latency keeps it from competing. A sweep sets each delay itself.
    pub fn pace_advice(&self, player: &str, latency: Duration) -> Option<Message> {
        let pacing = self.pacing.filter(|_| self.sweep.is_none())?;
        pace_advice(player, latency, self.clock, pacing)
    }

    /// The same run with this many seeds in all, if a number is given.
    pub fn lengthened(&self, seeds: Option<u64>) -> Result<Self> {
        let flag = self.source.length_flag();
        match seeds
            .unwrap_or(self.seeds)
            .min(self.source.most_seeds().unwrap_or(u64::MAX))
        {
            seeds if seeds >= self.seeds => Ok(Self { seeds, ..self.clone() }),
            _ => Err(Error::Input(message!("resume-shorter", flag, length = self.seeds))),
        }
    }

    /// The same run as it stood before players were last added, if any were.
    pub fn before_last_addition(&self) -> Option<Self> {
        let mut earlier = self.clone();
        let stage = earlier.earlier_stages.pop()?;
        earlier.seeds = stage.seeds;
        earlier.entrants.truncate(stage.players);
        earlier.local_players.retain(|&place| place < stage.players);
        earlier.engine = earlier
            .engine
            .filter(|_| earlier.entrants.iter().any(|entrant| entrant.bot.is_some()));
        Some(earlier)
    }

    /// The same run without the player in this place.
    pub fn without(&self, place: usize) -> Self {
        let moved_up = |count: usize| count - usize::from(count > place);
        let mut setup = self.clone();
        let dropped = setup.entrants.remove(place);
        setup.objective.current.take_if(|current| current == dropped.name());
        let others = self.local_players.iter().filter(|&&local| local != place);
        setup.local_players = others.map(|&local| moved_up(local)).collect();
        let mut players_later = setup.entrants.len();
        setup.earlier_stages.clear();
        for &Stage { players, seeds } in self.earlier_stages.iter().rev() {
            let players = moved_up(players);
            if players < players_later && setup.matches_among(players) > 0 {
                setup.earlier_stages.insert(0, Stage { players, seeds });
                players_later = players;
            }
        }
        let has_bots = setup.entrants.iter().any(|entrant| entrant.bot.is_some());
        setup.engine = setup.engine.filter(|_| has_bots);
        setup
    }

    /// Whether the player in this place is known to cost nothing, unless it was given a price.
    pub fn is_free(&self, place: usize) -> bool {
        let entrant = &self.entrants[place];
        entrant.role != Role::Model
            || entrant.bot.is_some()
            || is_free(&entrant.spec, self.local_players.contains(&place))
    }

    /// Whether each stage has enough players for the seats, and fewer than the next.
    pub(crate) fn has_valid_stages(&self) -> bool {
        let present = Stage {
            players: self.entrants.len(),
            seeds: self.seeds,
        };
        let stages: Vec<Stage> = self.earlier_stages.iter().copied().chain([present]).collect();
        stages[0].players >= self.seats && stages.is_sorted_by(|a, b| a.players < b.players && a.seeds <= b.seeds)
    }

    /// How a hybrid names the entrant in this place. A comma would end the hybrid's model, so such a name is replaced.
    pub fn name_as_half(&self, place: usize) -> String {
        let name = self.entrants[place].name();
        if name.contains([',', '，', '、']) {
            format!("@{}", place + 1)
        } else {
            name.to_owned()
        }
    }

    /// The stored name of the first thing that would make another run's results differ from this one's.
    pub fn first_difference_from(&self, other: &Self) -> Option<String> {
        // These only say how results are shown, and their wording can change from one release to the next.
        let mut other = json!(Self {
            figures: self.figures.clone(),
            cautions: self.cautions.clone(),
            breakdowns: self.breakdowns.clone(),
            pacing: self.pacing,
            local_players: self.local_players.clone(),

            ..other.clone()
        });
        let own = json!(self);
        // Any copies that were left out show in the number of cases.
        for key in ["copies", "label_counts", "merged_spellings"] {
            if let Some(value) = other.pointer_mut(&format!("/cases/{key}")) {
                value.clone_from(&own["cases"][key]);
            }
        }
        // A model's revision is not known until a run is played.
        for place in 0..self.entrants.len() {
            let pointer = format!("/entrants/{place}/training/revision");
            if let Some((value, own)) = other.pointer_mut(&pointer).zip(own.pointer(&pointer))
                && (value.is_null() || own.is_null())
            {
                value.clone_from(own);
            }
        }
        let differing = own
            .as_object()?
            .iter()
            .filter(|(key, value)| other[key] != **value)
            .map(|(key, _)| key.clone());
        // The metric follows from the task and its settings, which are what the user gave.
        differing.min_by_key(|key| key == "metric")
    }
}
