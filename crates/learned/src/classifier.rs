//! One classifier, with everything that it learns from its examples: a vocabulary, weights and a calibration.

use std::ops::Range;

use shotclock_core::{CaseSet, Rng};

use crate::calibration::{Doubt, fit_sharpness, probabilities};
use crate::svm::Weights;
use crate::terms::Terms;
use crate::vocabulary::{Inputs, Vocabulary};

/// The vocabulary is cut so that a classifier has about this many weights at most.
const MOST_WEIGHTS: usize = 4_000_000;
/// Calibration holds out one of this many parts at a time, until it has seen enough examples.
const PARTS: usize = 5;
const ENOUGH_TO_CALIBRATE: usize = 300;

pub(crate) struct Lesson {
    pub terms: Terms,
    pub labels: Vec<u8>,
    pub near_copy_key: u64,
}

/// What all the classifiers of one player have in common.
pub(crate) struct Shape {
    /// Where each question's options are among all the options.
    pub questions: Vec<Range<usize>>,
    pub term_ids: usize,
}

pub(crate) struct Classifier {
    scorer: Scorer,
    /// For each question.
    sharpness: Vec<f64>,
    doubts: [Doubt; 2],
}

struct Scorer {
    vocabulary: Vocabulary,
    weights: Weights,
    /// For each option, the direction of its examples' embeddings. It is `None` if the option has no example.
    centres: Vec<Option<Vec<f32>>>,
}

struct Scores {
    by_option: Vec<f32>,
    /// The share of the case's terms that are known, and how near its embedding is to any option's centre.
    familiarity: [f32; 2],
}

impl Classifier {
    pub fn train(lessons: &[&Lesson], shape: &Shape) -> Self {
        let (scorer, held_out) = rayon::join(|| Scorer::train(lessons, shape), || score_held_out(lessons, shape));
        let sharpness = |(question, options): (usize, &Range<usize>)| {
            let asked = held_out
                .iter()
                .map(|(lesson, scores)| (&scores.by_option[options.clone()], usize::from(lesson.labels[question])));
            fit_sharpness(&Vec::from_iter(asked.filter(|&(scores, label)| label < scores.len())))
        };
        Self {
            scorer,
            sharpness: shape.questions.iter().enumerate().map(sharpness).collect(),
            doubts: [0, 1].map(|kind| Doubt::of(held_out.iter().map(|(_, scores)| scores.familiarity[kind]).collect())),
        }
    }

    /// Returns each option's probability, for each question.
    pub fn predict(&self, case: &Terms, shape: &Shape) -> Vec<Vec<f64>> {
        let Scores { by_option, familiarity } = self.scorer.score(case);
        let trust = f64::from(
            self.doubts[0]
                .trust(familiarity[0])
                .min(self.doubts[1].trust(familiarity[1])),
        );
        let of_question = |(options, &sharpness): (&Range<usize>, &f64)| {
            let chances = probabilities(&by_option[options.clone()], sharpness).into_iter();
            chances
                .map(|chance| trust * chance + (1.0 - trust) / options.len() as f64)
                .collect()
        };
        shape.questions.iter().zip(&self.sharpness).map(of_question).collect()
    }
}

/// Scores some of the lessons, each by a scorer that was trained on neither it nor a near copy.
fn score_held_out<'a>(lessons: &[&'a Lesson], shape: &Shape) -> Vec<(&'a Lesson, Scores)> {
    let mut scored = Vec::new();
    for part in 0..PARTS {
        let is_held_out = |lesson: &&Lesson| Rng::stream(lesson.near_copy_key, "calibration").below(PARTS) == part;
        let (held_out, rest): (Vec<_>, Vec<_>) = lessons.iter().copied().partition(is_held_out);
        let scorer = Scorer::train(&rest, shape);
        scored.extend(held_out.into_iter().map(|lesson| (lesson, scorer.score(&lesson.terms))));
        if scored.len() >= ENOUGH_TO_CALIBRATE {
            break;
        }
    }
    scored
}

impl Scorer {
    fn train(lessons: &[&Lesson], shape: &Shape) -> Self {
        let options = shape.questions.last().map_or(0, |last| last.end);
        let cases: Vec<&Terms> = lessons.iter().map(|lesson| &lesson.terms).collect();
        let vocabulary = Vocabulary::new(&cases, shape.term_ids, MOST_WEIGHTS / options);
        let weights = Weights::train(lessons.len(), [vocabulary.rows, options], |example, inputs, signs| {
            vocabulary.encode(cases[example], inputs);
            signs.fill(0.0);
            for (question, label) in CaseSet::asked(&lessons[example].labels) {
                let signs = &mut signs[shape.questions[question].clone()];
                signs.fill(-1.0);
                signs[usize::from(label)] = 1.0;
            }
        });
        let mut centres = vec![None; options];
        for Lesson { terms, labels, .. } in lessons {
            for (question, label) in CaseSet::asked(labels) {
                let centre = centres[shape.questions[question].start + usize::from(label)]
                    .get_or_insert_with(|| vec![0.0; terms.embedding.len()]);
                centre
                    .iter_mut()
                    .zip(&terms.embedding)
                    .for_each(|(sum, value)| *sum += value);
            }
        }
        centres
            .iter_mut()
            .flatten()
            .for_each(|centre| crate::embedding::normalise(centre));
        Self {
            vocabulary,
            weights,
            centres,
        }
    }

    fn score(&self, case: &Terms) -> Scores {
        let mut inputs = Inputs::with_capacity(1024);
        let known = self.vocabulary.encode(case, &mut inputs);
        let mut by_option = vec![0.0; self.centres.len()];
        self.weights.score(&inputs, &mut by_option);
        let mut nearness = 0.0_f32;
        for (score, centre) in by_option.iter_mut().zip(&self.centres) {
            match centre {
                Some(centre) => nearness = nearness.max(centre.iter().zip(&case.embedding).map(|(a, b)| a * b).sum()),
                None => *score = f32::NEG_INFINITY,
            }
        }
        Scores {
            by_option,
            familiarity: [known, nearness],
        }
    }
}
