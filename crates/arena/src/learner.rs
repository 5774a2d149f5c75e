//! Gets a `learned` player its examples and its embedding model, and puts asks to it once it is trained.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::call::whole_microseconds;
use shotclock_core::{Ask, Case, CaseSet, Digest, Input, Question, Reply, Result, Task, near_copy_key};
use shotclock_learned::{Embedder, Example, Learned, Lessons};
use shotclock_record::{Entrant, Entry, Reading, RunFile, Setup, Training};
use shotclock_tasks::{CaseFile, Source, read_alike};
use shotclock_wording::{Message, message};

use crate::reading::Answer;

/// Past either of these, it learns from a sample.
const MOST_EXAMPLES: usize = 100_000;
const MOST_EXAMPLE_BYTES: usize = 16 << 20;
const FEWEST_EXAMPLES: usize = 10;
/// An option that is less likely than this is left out of what a run stores.
const LEAST_STORED_CHANCE: f64 = 1e-5;

/// A `learned` player that has yet to be trained.
pub(crate) struct Learner {
    pub training: Training,
    /// Its examples as JSON, which takes far less memory than they do.
    examples: String,
    most_of_each_label: Option<usize>,
    embedder: Option<Arc<Embedder>>,
}

pub(crate) struct TrainedLearner {
    learned: Learned,
    question_ids: Vec<String>,
}

impl Learner {
    /// Finds its examples. `file` says how to read any that the `stored` run does not hold.
    pub fn new(
        entrant: &Entrant,
        setup: &Setup,
        task: &dyn Task,
        stored: Option<&RunFile>,
        file: &CaseFile,
    ) -> Result<Self> {
        let spec = &entrant.spec;
        spec.allow_only(&["examples", "train"])?;
        let set = setup
            .source
            .cases()
            .filter(|set| !set.is_open())
            .ok_or_else(|| spec.error(message!("learned-needs-cases")))?;
        let most_of_each_label = spec.value("examples", message!("wanted-limit"), |&count: &usize| count > 0)?;
        let earlier = entrant.training.clone().unwrap_or_default();
        let kept = earlier
            .text_id
            .zip(stored)
            .map(|(id, run)| run.text(id))
            .transpose()?
            .flatten();
        let (examples, mut training) = match (kept, spec.text("train")) {
            (Some(examples), _) => Ok((examples, earlier.clone())),
            (None, None) if set.is_graded_by_agreement() => sample(labelled(task), labelled(task).count() as u64),
            (None, None) => sample(task.cases(), set.count),
            (None, Some(path)) => sample_of_file(path, file, set, setup.first_seed),
        }
        .map_err(|why| spec.error(why))?;
        if earlier.text_id.is_some() && earlier.text_id != training.text_id {
            return Err(spec.error(message!("learned-file-changed")));
        }
        training.revision = earlier.revision;
        Ok(Self {
            training,
            examples,
            most_of_each_label,
            embedder: None,
        })
    }

    /// Fetches its embedding model, if it has one.
    pub fn load_model(&mut self, entrant: &Entrant) -> Result<()> {
        if let Some(name) = &entrant.spec.model {
            let embedder =
                Embedder::load(name, self.training.revision.as_deref()).map_err(|why| entrant.spec.error(why))?;
            self.training.revision = Some(embedder.revision.clone());
            self.embedder = Some(Arc::new(embedder));
        }
        Ok(())
    }

    /// What a run must store in order to train it again.
    pub fn entry(&self) -> Option<Entry> {
        Some(Entry::Text(self.training.text_id?, self.examples.clone()))
    }

    /// Trains it so that it can be scored on the cases of a task, if one is given, and otherwise on everything.
    pub fn train(
        &self,
        setup: &Setup,
        scored_on: Option<&dyn Task>,
        watch: &(dyn Fn(Message) -> Result<(), Message> + Sync),
    ) -> Result<TrainedLearner, Message> {
        let questions = setup.source.cases().map_or(&[][..], |set| &set.questions);
        let examples: Vec<Example> =
            serde_json::from_str(&self.examples).map_err(|why| Message::verbatim(why.to_string()))?;
        let fits = |example: &Example| {
            let mut labels = CaseSet::asked(&example.labels);
            example.labels.len() == questions.len()
                && labels.all(|(question, label)| usize::from(label) < questions[question].options.len())
        };
        if !examples.iter().all(fits) {
            return Err(message!("learned-file-changed"));
        }
        let scored = scored_on
            .into_iter()
            .flat_map(|task| task.cases())
            .map(|case| Ok(near_copy_key(&example(case?).state)));
        let lessons = Lessons {
            examples,
            option_counts: questions.iter().map(|question| question.options.len()).collect(),
            scored: &scored.collect::<Result<_, Message>>()?,
            most_of_each_label: self.most_of_each_label,
            embedder: self.embedder.clone(),
            seed: setup.first_seed,
        };
        Ok(TrainedLearner {
            learned: Learned::train(lessons, watch)?,
            question_ids: questions.iter().map(|it| it.id.clone()).collect(),
        })
    }
}

/// Whether a task has enough different cases to learn from.
pub(crate) fn can_learn(task: &dyn Task) -> bool {
    has_enough(labelled(task).flatten().map(example))
}

fn labelled(task: &dyn Task) -> impl Iterator<Item = Result<Case, Message>> {
    task.cases()
        .filter(|case| case.as_ref().map_or(true, |case| case.logged.is_none()))
}

fn has_enough(mut examples: impl Iterator<Item = impl std::borrow::Borrow<Example>>) -> bool {
    let mut keys = HashSet::new();
    examples.any(|example| keys.insert(near_copy_key(&example.borrow().state)) && keys.len() >= FEWEST_EXAMPLES)
}

fn example(case: Case) -> Example {
    Example {
        state: serde_json::from_str(&case.state).unwrap_or_default(),
        labels: case.labels,
    }
}

/// Takes the first of some cases, which are in a random order.
fn sample(
    cases: impl Iterator<Item = Result<Case, Message>>,
    cases_available: u64,
) -> Result<(String, Training), Message> {
    let mut examples = Vec::new();
    let mut bytes = 0;
    for case in cases.take(MOST_EXAMPLES) {
        let case = case?;
        bytes += case.state.len();
        if bytes > MOST_EXAMPLE_BYTES {
            break;
        }
        examples.push(example(case));
    }
    if !has_enough(examples.iter()) {
        return Err(message!("learned-too-few", fewest = FEWEST_EXAMPLES));
    }
    let training = Training {
        cases: examples.len() as u64,
        cases_available,
        ..Training::default()
    };
    Ok((serde_json::to_string(&examples).expect("every key is text"), training))
}

fn sample_of_file(path: &str, file: &CaseFile, set: &CaseSet, seed: u64) -> Result<(String, Training), Message> {
    let cases = read_alike(&Source::Path(path.into()), file, set, seed)?;
    let count = cases.len() as u64;
    let (examples, training) = sample(cases.into_iter().map(Ok), count)?;
    let mut digest = Digest::default();
    digest.bytes(examples.as_bytes());
    Ok((
        examples,
        Training {
            text_id: Some(digest.value() as i64),
            ..training
        },
    ))
}

impl TrainedLearner {
    pub fn answer(&self, ask: &Ask) -> Result<Answer, Message> {
        let prediction = self.learned.predict(&ask.state)?;
        let mut reading = Reading::default();
        let pick = |question: &Question| {
            let chances = &prediction.chances[self.question_ids.iter().position(|id| *id == question.id)?];
            // A logged request may offer only some of the options.
            let mut offered: Vec<_> = question
                .options
                .iter()
                .map(|option| (option, chances[usize::from(option.value)] + f64::MIN_POSITIVE))
                .collect();
            offered.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.value.cmp(&b.0.value)));
            let total: f64 = offered.iter().map(|(_, chance)| chance).sum();
            let likely = offered
                .iter()
                .take_while(|(_, chance)| chance / total >= LEAST_STORED_CHANCE)
                .count();
            let stored = offered
                .iter()
                .take(likely.max(2))
                .map(|(option, chance)| (option.id.clone(), (chance / total * 1e6).round() / 1e6));
            reading.probabilities.insert(question.id.clone(), stored.collect());
            Some(offered.first()?.0.value)
        };
        let picks = ask
            .questions
            .iter()
            .map(pick)
            .collect::<Option<Vec<u8>>>()
            .ok_or(message!("learned-needs-cases"))?;
        reading.answer = ask.option_ids(&picks);
        let latency = whole_microseconds(prediction.latency).max(Duration::from_micros(1));
        Ok(Answer {
            reply: Reply {
                input: Input::Answer(picks),
                latency,
            },
            reading: Some(reading),
        })
    }
}
