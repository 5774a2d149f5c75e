//! A simulator's episodes as a spectator sees them. The simulator draws the pictures, so it is driven again.

use std::sync::Arc;

use shotclock_arena::stored_episode_setup;
use shotclock_broadcast::{Card, Hud, LastMove, Player, frame, stopwatch};
use shotclock_core::{EpisodeSetup, Error, Input, Layout, LiveEpisode, Observation, Replay, Result, Scene, Task, Tick};
use shotclock_record::{MatchRecord, RunFile};
use shotclock_tasks::{EpisodePlayback, SimulatorTask};
use shotclock_wording::{Language, Message, message};

use crate::video_style::{VideoStyle, probabilities};

/// The last picture stays for this long.
const FINAL_SECONDS: f64 = 1.5;
/// A simulator whose tick is an hour or a day is shown at this many ticks a second.
const SLOWEST_RATE: f64 = 1.0;
const MOST_CAPTIONS: usize = 8;

/// Stored episodes on one seed, which are known to play again as they are stored.
pub struct EpisodeShow {
    task: SimulatorTask,
    title: String,
    language: Language,
    champions: Vec<String>,
    episodes: Vec<StoredEpisode>,
}

struct StoredEpisode {
    player: Player,
    setup: EpisodeSetup,
    replay: Arc<Replay>,
    /// Each answer in words, in the order of the replay's events.
    decisions: Vec<LastMove>,
    score: f64,
    /// Whether it gives the same states when each step is one tick. If not, it is drawn only between its own steps.
    is_smooth: bool,
}

pub struct EpisodeFootage<'a> {
    show: &'a EpisodeShow,
    seconds: f64,
    playbacks: Vec<EpisodePlayback>,
    pictures: Vec<Option<(Tick, Scene)>>,
}

impl EpisodeShow {
    /// Plays each episode again, and fails unless it comes out as it is stored.
    pub fn new(
        task: SimulatorTask,
        run: &RunFile,
        title: String,
        style: &VideoStyle,
        matches: Vec<(&MatchRecord, Player)>,
    ) -> Result<Self> {
        task.require_ready()?;
        let read = |(record, player): (&MatchRecord, Player)| {
            let episode = StoredEpisode::read(&task, run, record, player);
            episode.map_err(|why| Error::Failed(message!("video-bad-episode", id = record.id.to_string(), why)))
        };
        let episodes = matches.into_iter().map(read).collect::<Result<_>>()?;
        Ok(Self {
            task,
            title,
            language: style.language,
            champions: style.champions.clone(),
            episodes,
        })
    }

    /// Returns how long the show lasts at this speed.
    pub fn seconds(&self, speed: f64) -> f64 {
        f64::from(self.last_tick()) / self.ticks_per_second() / speed + FINAL_SECONDS
    }

    pub fn start(&self) -> Result<EpisodeFootage<'_>, Message> {
        let playbacks = self
            .episodes
            .iter()
            .map(|episode| episode.play(&self.task, episode.is_smooth));
        Ok(EpisodeFootage {
            show: self,
            seconds: 0.0,
            playbacks: playbacks.collect::<Result<_, _>>()?,
            pictures: vec![None; self.episodes.len()],
        })
    }

    fn last_tick(&self) -> Tick {
        let ends = self
            .episodes
            .iter()
            .filter_map(|episode| episode.replay.observations.last());
        ends.map(|end| end.tick).max().unwrap_or(0)
    }

    fn ticks_per_second(&self) -> f64 {
        self.task.simulation.description.ticks_per_second().max(SLOWEST_RATE)
    }
}

impl StoredEpisode {
    fn read(task: &SimulatorTask, run: &RunFile, record: &MatchRecord, player: Player) -> Result<Self, Message> {
        let replay = run.replay(record.id)?.ok_or(message!("video-no-replay"))?;
        let scheduled = run
            .setup
            .scheduled_match(record.id)
            .ok_or(message!("video-unscheduled"))?;
        let asks = task.simulation.asks(&replay.observations);
        let mut decisions: Vec<LastMove> = asks
            .zip(&replay.events)
            .map(|(ask, event)| LastMove::new(&ask.questions, &event.input))
            .collect();
        let given = probabilities(run, record.id)?;
        for (ask, decision) in (1..).zip(&mut decisions) {
            if let Some(given) = given.get(&(0, ask)) {
                decision.add_probabilities(given);
            }
        }
        let mut episode = Self {
            player,
            setup: stored_episode_setup(&run.setup, &scheduled, &replay),
            decisions,
            replay: Arc::new(replay),
            score: record.seats[0].merit,
            is_smooth: false,
        };
        let tick_by_tick = episode.play(task, true)?.finish()?.replay.observations;
        let state = |observation: &Observation| (observation.tick, observation.state.clone());
        episode.is_smooth = tick_by_tick
            .iter()
            .map(state)
            .eq(episode.replay.observations.iter().map(state));
        if !episode.is_smooth {
            task.replay(&episode.setup, &episode.replay)?;
        }
        Ok(episode)
    }

    fn play(&self, task: &SimulatorTask, is_tick_by_tick: bool) -> Result<EpisodePlayback, Message> {
        let playback = task.playback(&self.setup, self.replay.clone())?;
        Ok(if is_tick_by_tick {
            playback.tick_by_tick()
        } else {
            playback
        })
    }

    fn card(&self, playback: &EpisodePlayback, score_label: &str, language: Language) -> Card {
        let episode = &playback.episode;
        let Replay {
            events, observations, ..
        } = &*self.replay;
        let landed = &events[..events.partition_point(|event| event.tick <= episode.tick())];
        let seen = &observations[..observations.partition_point(|observation| observation.tick <= episode.tick())];
        let facts = seen
            .last()
            .and_then(|latest| latest.state.as_object())
            .into_iter()
            .flatten();
        let failures = landed
            .iter()
            .filter(|event| matches!(event.input, Input::Failed(_)))
            .count();
        let captions = facts.filter_map(|(name, value)| Some((name.clone(), caption(value)?)));
        let decision = landed.len().checked_sub(1).and_then(|last| self.decisions.get(last));
        Card {
            player: self.player.clone(),
            score: episode.score(),
            score_decimals: if self.score.fract() == 0.0 || self.score.abs() >= 100.0 {
                0
            } else {
                2
            },
            score_label: score_label.to_owned(),
            progress: None,
            ending: None,
            latency_ms: landed
                .last()
                .map(|event| event.latency.as_secs_f64() * 1e3)
                .filter(|&ms| ms > 0.0),
            thinking: !episode.is_over() && seen.len() > landed.len(),
            decision: decision.cloned().unwrap_or(LastMove::NoneYet),
            ask: None,
            honour: None,
            captions: captions
                .take(MOST_CAPTIONS)
                .chain([(
                    message!("fact-failed-answers").in_language(language),
                    failures.to_string(),
                )])
                .collect(),
        }
    }
}

/// Writes a fact of a state, unless it is a list or an object.
fn caption(value: &serde_json::Value) -> Option<String> {
    match value {
        serde_json::Value::Number(number) if number.is_f64() => number.as_f64().map(shotclock_wording::number),
        serde_json::Value::String(text) => Some(shotclock_wording::one_line(text).into_owned()),
        serde_json::Value::Array(_) | serde_json::Value::Object(_) => None,
        other => Some(other.to_string()),
    }
}

impl EpisodeFootage<'_> {
    /// Lets this many seconds of the show pass at its normal speed.
    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
    }

    pub fn scene(&mut self) -> Result<Scene, Message> {
        let EpisodeShow {
            task,
            title,
            language,
            champions,
            episodes,
        } = self.show;
        let tick = ((self.seconds * self.show.ticks_per_second() + 1e-6) as Tick).min(self.show.last_tick());
        for (playback, picture) in self.playbacks.iter_mut().zip(&mut self.pictures) {
            playback.advance_to(tick)?;
            let reached = playback.episode.tick();
            if picture.as_ref().is_none_or(|(drawn, _)| *drawn != reached) {
                *picture = Some((reached, playback.episode.render()?));
            }
        }
        let cards = episodes.iter().zip(&self.playbacks);
        let mut hud = Hud {
            language: *language,
            title: title.clone(),
            clock: stopwatch(tick, task.simulation.description.ticks_per_second()),
            cards: cards
                .map(|(episode, playback)| episode.card(playback, &task.info().metric.unit, *language))
                .collect(),
        };
        if tick == self.show.last_tick() {
            hud.award_honours(champions, true);
        }
        let fields = self.pictures.iter().flatten().map(|(_, scene)| scene.clone());
        Ok(frame(Layout::SideBySide, &hud, fields.collect()))
    }
}
