//! Trains as many classifiers as it takes for no case to be answered by one that saw it, or a near copy of it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{CaseSet, Rng, near_copy_key};
use shotclock_wording::{Message, message};

use crate::classifier::{Classifier, Lesson, Shape};
use crate::embedding::Embedder;
use crate::terms::{TermIds, text_of};

/// More folds leave each classifier more examples, which matters only while they are few.
const FOLDS_OF_FEW: usize = 10;
const FOLDS_OF_MANY: usize = 5;
const FEW_EXAMPLES: usize = 5000;

/// A case to learn from.
#[derive(Serialize, Deserialize)]
pub struct Example {
    pub state: Value,
    /// The right option of each question, as a [`Case`](shotclock_core::Case) has it.
    pub labels: Vec<u8>,
}

/// What to learn, and from what.
pub struct Lessons<'a> {
    pub examples: Vec<Example>,
    /// How many options each question has.
    pub option_counts: Vec<usize>,
    /// The near-copy keys of the cases that will be scored, which must be kept from the classifiers that answer them.
    pub scored: &'a HashSet<u64>,
    pub most_of_each_label: Option<usize>,
    pub embedder: Option<Arc<Embedder>>,
    pub seed: u64,
}

pub struct Learned {
    classifiers: Vec<Classifier>,
    shape: Shape,
    term_ids: TermIds,
    embedder: Option<Arc<Embedder>>,
    seed: u64,
}

pub struct Prediction {
    /// For each question, the probability of each option.
    pub chances: Vec<Vec<f64>>,
    pub latency: Duration,
}

/// Is told what is being done, and fails if the work is to stop.
type Watcher<'a> = &'a (dyn Fn(Message) -> Result<(), Message> + Sync);

impl Learned {
    pub fn train(given: Lessons, watch: Watcher) -> Result<Self, Message> {
        let Lessons {
            examples,
            scored,
            embedder,
            seed,
            ..
        } = given;
        let mut term_ids = TermIds::default();
        let embeddings = embedder
            .as_ref()
            .map_or(Ok(Vec::new()), |embedder| embed_all(embedder, &examples, watch))?;
        let mut embeddings = embeddings.into_iter();
        let lesson = |Example { state, labels }| {
            let mut terms = term_ids.add(&state);
            terms.embedding = embeddings.next().unwrap_or_default();
            Lesson {
                terms,
                labels,
                near_copy_key: near_copy_key(&state),
            }
        };
        let lessons: Vec<Lesson> = examples.into_iter().map(lesson).collect();
        let ranges = given
            .option_counts
            .iter()
            .scan(0, |end, count| Some(std::mem::replace(end, *end + count)..*end));
        let shape = Shape {
            questions: ranges.collect(),
            term_ids: term_ids.count(),
        };

        let usual_folds = if lessons.len() <= FEW_EXAMPLES {
            FOLDS_OF_FEW
        } else {
            FOLDS_OF_MANY
        };
        let overlap = lessons
            .iter()
            .filter(|lesson| scored.contains(&lesson.near_copy_key))
            .count();
        // If few examples are like a scored case, one classifier can do without all of those.
        let folds = (usual_folds * overlap).div_ceil(lessons.len().max(1)).max(1);
        let train_fold = |fold: usize| {
            watch(message!("learned-training"))?;
            let is_hidden = |key: u64| scored.contains(&key) && fold_of(key, seed, folds) == fold;
            let allowed = lessons.iter().filter(|lesson| !is_hidden(lesson.near_copy_key));
            Ok(Classifier::train(
                &first_of_each_label(allowed, given.most_of_each_label),
                &shape,
            ))
        };
        let classifiers = (0..folds)
            .into_par_iter()
            .map(train_fold)
            .collect::<Result<_, Message>>()?;
        Ok(Self {
            classifiers,
            shape,
            term_ids,
            embedder,
            seed,
        })
    }

    /// Answers one case, with nothing cached. Only the choice of its classifier is left out of the time.
    pub fn predict(&self, state: &Value) -> Result<Prediction, Message> {
        let classifier = match &self.classifiers[..] {
            [only] => only,
            several => &several[fold_of(near_copy_key(state), self.seed, several.len())],
        };
        let started = Instant::now();
        let mut terms = self.term_ids.find(state);
        if let Some(embedder) = &self.embedder {
            terms.embedding = embedder.embed(&text_of(state))?;
        }
        Ok(Prediction {
            chances: classifier.predict(&terms, &self.shape),
            latency: started.elapsed(),
        })
    }
}

/// A case's fold follows from its own words alone, so that no label has a say in who learns from whom.
fn fold_of(near_copy_key: u64, seed: u64, folds: usize) -> usize {
    Rng::stream(seed, "folds").branch(near_copy_key).below(folds)
}

fn first_of_each_label<'a>(lessons: impl Iterator<Item = &'a Lesson>, most: Option<usize>) -> Vec<&'a Lesson> {
    let Some(most) = most else { return lessons.collect() };
    let mut counts = HashMap::new();
    let has_room = |lesson: &&Lesson| {
        let has_room = CaseSet::asked(&lesson.labels).all(|label| counts.get(&label) < Some(&most));
        CaseSet::asked(&lesson.labels).for_each(|label| *counts.entry(label).or_insert(0) += usize::from(has_room));
        has_room
    };
    lessons.filter(has_room).collect()
}

fn embed_all(embedder: &Embedder, examples: &[Example], watch: Watcher) -> Result<Vec<Vec<f32>>, Message> {
    let done = AtomicUsize::new(0);
    let embed = |example: &Example| {
        watch(message!(
            "learned-embedding",
            done = done.fetch_add(1, Ordering::Relaxed),
            all = examples.len()
        ))?;
        embedder.embed(&text_of(&example.state))
    };
    // These are plain threads, since one of rayon's would take on more texts while it waited, until its stack ran out.
    let share = examples.len().div_ceil(rayon::current_num_threads()).max(1);
    thread::scope(|scope| {
        let workers: Vec<_> = examples
            .chunks(share)
            .map(|part| scope.spawn(|| Vec::from_iter(part.iter().map(&embed))))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|_| vec![Err(message!("embedding-other-kind"))])
            })
            .collect()
    })
}
