//! Labelled cases as a task. An episode is one answer to one case.

use std::sync::Arc;

use serde_json::Value;
use shotclock_core::{
    Ask, CASE_CUE, CASE_TEMPO, Case, CaseQuestion, CaseSet, Channel, Clock, ClockKind, Cue, Episode, EpisodeSetup,
    Error, Figure, Input, Metric, Pending, Picks, Played, Question, QuestionKind, Reply, Result, Rng, SampleAsk,
    SampleAsks, Setting, Settings, Situation, Strategy, Task, TaskInfo, Unit, grade_case,
};
use shotclock_wording::{Message, message};

use crate::case_store::CaseStore;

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
    prepared: Option<Arc<Ask>>,
}

struct Shared {
    info: TaskInfo,
    set: CaseSet,
    store: CaseStore,
    first_seed: u64,
}

struct CaseEpisode {
    case: Arc<Ask>,
    clock: Clock,
    reply: Option<Reply>,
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
            // Each case can lack a field that a template needs.
            seeds_to_try: set.count,
            ..TaskInfo::solo(TASK_NAME, CASE_TEMPO, metric)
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

    fn case(&self, seed: u64) -> Result<Case, Message> {
        self.shared.store.get((seed - self.shared.first_seed) as usize)
    }

    fn posed(&self, seed: u64) -> Result<Arc<Ask>, Message> {
        match &self.prepared {
            Some(case) => Ok(case.clone()),
            None => self.pose((seed - self.shared.first_seed) as usize).map(Arc::new),
        }
    }

    fn pose(&self, place: usize) -> Result<Ask, Message> {
        let Shared {
            info,
            set,
            store,
            first_seed,
        } = &*self.shared;
        let case = store.get(place)?;
        let damaged = |why: Message| message!("case-damaged", line = case.line.to_string(), why);
        let own_questions = case
            .questions
            .as_deref()
            .map(serde_json::from_str::<Vec<CaseQuestion>>)
            .transpose();
        let own_questions = own_questions
            .map_err(|why| damaged(Message::verbatim(why.to_string())))?
            .unwrap_or_default();
        let mut rng = Rng::stream(first_seed + place as u64, "options");
        let mut questions = Vec::new();
        for (place, _) in CaseSet::asked(&case.labels) {
            let usual = set
                .questions
                .get(place)
                .ok_or_else(|| damaged(message!("case-too-many-labels")))?;
            let question = Question::from(own_questions.iter().find(|own| own.id == usual.id).unwrap_or(usual));
            let is_shuffled = info.settings[&SHUFFLE] == 1 && question.kind == QuestionKind::Choice;
            questions.push(if is_shuffled {
                question.shuffled(&mut rng)
            } else {
                question
            });
        }
        let state = serde_json::from_str(&case.state).map_err(|why| damaged(Message::verbatim(why.to_string())))?;
        Ok(Ask {
            brief: set.brief.clone(),
            state,
            questions,
            is_state_last: true,
            is_request: set.is_chat,
            ..Ask::default()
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
        let ask_at = |place| self.pose(place).ok();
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

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message> {
        Ok(Box::new(CaseEpisode {
            case: self.posed(setup.seed)?,
            clock: setup.seats[0].clock,
            reply: None,
        }))
    }

    fn prepare(&self, seed: u64) -> Result<Option<Arc<dyn Task>>, Message> {
        Ok(Some(Arc::new(Self {
            prepared: Some(self.posed(seed)?),
            ..self.clone()
        })))
    }

    fn fixed(&self, answer: Option<&str>) -> Result<Strategy, Message> {
        let set = &self.shared.set;
        if set.is_open() {
            let asked = vec![0; set.questions.len()];
            let given = answer.map(|text| set.read_label(&asked, text)).transpose()?;
            let moves = given
                .and_then(|given| set.picks(&asked, &given))
                .unwrap_or_else(|| set.commonest.clone());
            return Ok(Strategy::Fixed {
                plan: Picks::new(),
                moves,
            });
        }
        let questions: Vec<Question> = set.questions.iter().map(Question::from).collect();
        let commonest = |place: usize| set.questions[place].option_id(set.commonest[place]);
        Strategy::by_question(&questions, commonest, "label", answer)
    }

    fn cases(&self) -> Box<dyn Iterator<Item = Result<Case, Message>> + '_> {
        Box::new((0..self.shared.set.count as usize).map(|place| self.shared.store.get(place)))
    }

    fn lacks_answer(&self, seed: u64) -> bool {
        self.case(seed).is_ok_and(|case| case.lacks_answer())
    }

    fn locate(&self, seed: u64, why: Message) -> Message {
        match self.case(seed) {
            Ok(case) => message!("case-located", why, line = case.line.to_string()),
            Err(_) => why,
        }
    }
}

impl Episode for CaseEpisode {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        let cues = Vec::from_iter(self.reply.is_none().then_some(CASE_CUE));
        Box::pin(std::future::ready(Ok(cues)))
    }

    fn situation(&self) -> Situation<'_> {
        Situation::Ask(&self.case)
    }

    fn reply(&mut self, _cue: &Cue, reply: Reply) {
        self.reply = Some(reply);
    }

    fn finish(self: Box<Self>) -> Played {
        let reply = self.reply.expect("an episode is finished only after its last reply");
        // Only the answer is stored. It is graded when it is read, since its label can change.
        let mut played = grade_case(false, reply, self.clock);
        if let Some(graded) = &mut played.graded {
            graded.answer = Some(match &graded.input {
                Input::Answer(picks) => self.case.option_ids(picks).into(),
                _ => Value::Null,
            });
        }
        played
    }
}
