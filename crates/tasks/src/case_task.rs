//! Labelled cases as a task. An episode is one answer to one case.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{
    Ask, Case, CaseQuestion, CaseSet, Channel, Clock, ClockKind, Cue, Episode, EpisodeLog, EpisodeSetup, Error, Figure,
    Graded, Input, Metric, Outcome, Pending, Picks, Played, Question, QuestionKind, Ratio, Reply, Result, Rng,
    SampleAsk, SampleAsks, Setting, Settings, StoredEpisode, Task, TaskInfo, Tempo, Unit,
};

use crate::case_store::CaseStore;

/// The name that every run of cases gives as its task.
pub const TASK_NAME: &str = "cases";

const SHUFFLE: Setting = Setting {
    key: "shuffle",
    default: 0,
    grows_with: None,
    range: 0..=1,
    help: "whether each case's options are shuffled",
};
/// The warm-up uses one of this many last cases. By the time that one is scored, if it ever is, no cache still holds it.
const WARM_UP_CANDIDATES: usize = 32;

/// A set of cases. Its seeds stand for the cases in order, starting from the first seed.
#[derive(Clone)]
pub struct CaseTask {
    shared: Arc<Shared>,
    /// The case of the seed that the task was prepared for.
    prepared: Option<Arc<PosedCase>>,
}

struct Shared {
    info: TaskInfo,
    set: CaseSet,
    store: CaseStore,
    first_seed: u64,
}

/// A case as players are asked it.
struct PosedCase {
    ask: Ask,
    right_answer: Picks,
}

struct CaseEpisode {
    case: Arc<PosedCase>,
    log: EpisodeLog,
    /// The answer as it was given, and whether it still counted as that answer once it had landed.
    answered: Option<(Input, bool)>,
}

impl CaseTask {
    /// Makes the task. Each setting is a key and a value.
    pub fn new(set: CaseSet, store: CaseStore, first_seed: u64, settings: &[(String, String)]) -> Result<Self> {
        let settings = Settings::new(TASK_NAME, &[SHUFFLE], settings.iter().map(|(key, value)| (key, value)));
        let metric = Metric {
            label: Some("Right and in time".into()),
            lowest: Some(0.0),
            highest: Some(1.0),
            ..Metric::unbounded("")
        };
        let info = TaskInfo {
            settings: settings.map_err(Error::Input)?,
            figures: vec![Figure::new("accuracy", "Accuracy", Unit::Rate)],
            default_clock: ClockKind::Paused,
            times_failed_attempts: true,
            ..TaskInfo::solo(TASK_NAME, Tempo::Turns(Duration::MAX), metric)
        };
        Ok(Self {
            shared: Arc::new(Shared {
                info,
                set,
                store,
                first_seed,
            }),
            prepared: None,
        })
    }

    fn posed(&self, seed: u64) -> Result<Arc<PosedCase>, String> {
        match &self.prepared {
            Some(case) => Ok(case.clone()),
            None => self.pose((seed - self.shared.first_seed) as usize).map(Arc::new),
        }
    }

    fn pose(&self, place: usize) -> Result<PosedCase, String> {
        let Shared {
            info,
            set,
            store,
            first_seed,
        } = &*self.shared;
        let case = store.get(place)?;
        let damaged = |why: &dyn std::fmt::Display| format!("the case on line {} is damaged: {why}", case.line);
        let own_questions = case
            .questions
            .as_deref()
            .map(serde_json::from_str::<Vec<CaseQuestion>>)
            .transpose();
        let own_questions = own_questions.map_err(|why| damaged(&why))?.unwrap_or_default();
        let mut rng = Rng::stream(first_seed + place as u64, "options");
        let mut questions = Vec::new();
        for (place, _) in CaseSet::asked(&case.labels) {
            let usual = set
                .questions
                .get(place)
                .ok_or_else(|| damaged(&"it has too many labels"))?;
            let question = Question::from(own_questions.iter().find(|own| own.id == usual.id).unwrap_or(usual));
            let is_shuffled = info.settings[&SHUFFLE] == 1 && question.kind == QuestionKind::Choice;
            questions.push(if is_shuffled {
                question.shuffled(&mut rng)
            } else {
                question
            });
        }
        let state = serde_json::from_str(&case.state).map_err(|why| damaged(&why))?;
        Ok(PosedCase {
            ask: Ask {
                brief: set.brief.clone(),
                state,
                questions,
                table: None,
                delay: None,
                is_state_last: true,
                picture: None,
            },
            right_answer: CaseSet::asked(&case.labels).map(|(_, label)| label).collect(),
        })
    }
}

impl Task for CaseTask {
    fn info(&self) -> &TaskInfo {
        &self.shared.info
    }

    fn sample_asks(&self, _clock: Clock) -> SampleAsks {
        let store = &self.shared.store;
        // A case that cannot be read stops the run when its turn comes.
        let ask_at = |place| self.pose(place).ok().map(|case| case.ask);
        let sample = |ask| SampleAsk {
            channel: Channel::Move,
            ask,
            times_if_weak: 1.0,
            times_if_strong: 1.0,
        };
        let mut typical = store.places_of_typical(WARM_UP_CANDIDATES).into_iter();
        SampleAsks {
            samples: Vec::from_iter(typical.next().and_then(ask_at).map(sample)),
            spare: typical.next().and_then(ask_at),
            largest: ask_at(store.place_of_largest()),
        }
    }

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, String> {
        Ok(Box::new(CaseEpisode {
            case: self.posed(setup.seed)?,
            log: self.info().log(setup),
            answered: None,
        }))
    }

    fn prepare(&self, seed: u64) -> Result<Option<Arc<dyn Task>>, String> {
        Ok(Some(Arc::new(Self {
            prepared: Some(self.posed(seed)?),
            ..self.clone()
        })))
    }

    fn case(&self, seed: u64) -> Option<Result<Case, String>> {
        Some(self.shared.store.get((seed - self.shared.first_seed) as usize))
    }

    fn play_again<'a>(&'a self, setup: &'a EpisodeSetup, stored: StoredEpisode<'a>) -> Pending<'a, Played> {
        Box::pin(async move {
            let mut episode = self.start(setup)?;
            let input = stored.graded_input.ok_or("it has no answer")?;
            for cue in episode.next().await? {
                episode.reply(
                    &cue,
                    Reply {
                        input: input.clone(),
                        latency: stored.slowest_latency,
                    },
                );
            }
            let played = episode.finish();
            if played.replay != *stored.replay {
                return Err("its replay is not of its stored answer".into());
            }
            Ok(played)
        })
    }
}

impl Episode for CaseEpisode {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        let cues = Vec::from_iter(self.answered.is_none().then(|| self.log.next_cue(0)));
        Box::pin(std::future::ready(Ok(cues)))
    }

    fn ask(&self, _cue: &Cue) -> Cow<'_, Ask> {
        Cow::Borrowed(&self.case.ask)
    }

    fn reply(&mut self, cue: &Cue, reply: Reply) {
        let given = reply.input.clone();
        let is_in_time = self.log.land(cue, reply).input == given;
        self.answered = Some((given, is_in_time));
    }

    fn finish(self: Box<Self>) -> Played {
        let (input, is_in_time) = self.answered.expect("an episode is finished only after its last reply");
        let is_right = matches!(&input, Input::Answer(picks) if *picks == self.case.right_answer);
        let outcome = |counts: bool| Outcome {
            score: f64::from(u8::from(counts)),
            ending: "graded",
            figures: vec![Ratio::of(is_right)],
        };
        let played = self.log.finish(1, vec![outcome(is_right && is_in_time)]);
        Played {
            graded: Some(Graded {
                input,
                in_time: outcome(is_right),
                if_late: outcome(false),
            }),
            ..played
        }
    }
}
