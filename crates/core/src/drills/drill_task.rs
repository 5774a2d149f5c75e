//! Drills, in which everyone answers the same single positions, and each answer is graded against the best one.

use std::sync::Arc;

use shotclock_wording::Message;

use crate::decisions::ask::Ask;
use crate::decisions::builtin::Strategy;
use crate::decisions::clock::Clock;
use crate::decisions::cue::{Channel, Cue};
use crate::decisions::input::{Failure, Input, Picks, Reply};
use crate::decisions::situation::Situation;
use crate::drills::drill::{Drill, Grade};
use crate::drills::position::DRILLED;
use crate::games::capability::Capability;
use crate::games::rules::Rules;
use crate::tasks::episode_log::{Conduct, Graded, Played};
use crate::tasks::metric::Metric;
use crate::tasks::outcome::{Figure, Outcome, Ratio, Unit};
use crate::tasks::replay::Replay;
use crate::tasks::task::{Episode, EpisodeSetup, Pending, SampleAsks, Task, TaskInfo};

const FIGURES: &[Figure] = &[
    Figure::new("regret_mean", "Regret", Unit::Mean),
    Figure::new("best_rate", "Best answers", Unit::Rate),
    Figure::new("list_place", "Place in list", Unit::Mean),
    Figure::new("first_listed", "First listed", Unit::Mean),
];

/// Returns a drill's figures, which end with the regret that came from each question and from each way of not answering.
fn figures(questions: &[&str]) -> Vec<Figure> {
    let sources = questions.iter().chain(&["late", "failed"]);
    let split = sources.map(|&source| Figure {
        key: format!("{}{source}", Drill::REGRET_FROM).into(),
        label: source.to_owned().into(),
        unit: Unit::Mean,
    });
    FIGURES.iter().cloned().chain(split).collect()
}

/// The positions of a game, as a task. An episode is one answer, and its score is that answer's regret.
#[derive(Clone)]
pub(crate) struct DrillTask {
    game: Arc<dyn Task>,
    rules: &'static Rules,
    clock: Clock,
    info: Arc<TaskInfo>,
    /// The position of the seed that the task was prepared for, which takes far longer to choose than to answer.
    position: Option<Arc<Drill>>,
}

struct DrillEpisode {
    rules: &'static Rules,
    clock: Clock,
    position: Arc<Drill>,
    reply: Option<Reply>,
}

impl DrillTask {
    pub fn new(game: Arc<dyn Task>, rules: &'static Rules, clock: Clock) -> Result<Self, Message> {
        for capability in [Capability::Solver, Capability::Rollouts] {
            rules.require(capability)?;
        }
        let metric = Metric {
            label: Some("Regret".into()),
            higher_is_better: false,
            ..Metric::unbounded(&game.info().metric.unit)
        };
        let info = TaskInfo {
            seats: 1,
            method_version: Drill::VERSION,
            metric,
            figures: figures(rules.questions),
            breakdowns: Vec::new(),
            pacing: None,
            cautions: Vec::new(),
            default_seeds: 200,
            seeds_to_try: 64,
            ..game.info().clone()
        };
        Ok(Self {
            info: Arc::new(info),
            game,
            rules,
            clock,
            position: None,
        })
    }

    fn position(&self, seed: u64) -> Result<Arc<Drill>, Message> {
        match &self.position {
            Some(position) => Ok(position.clone()),
            None => Drill::new(self.rules, &self.info.settings, seed, self.clock).map(Arc::new),
        }
    }
}

impl Task for DrillTask {
    fn info(&self) -> &TaskInfo {
        &self.info
    }

    fn sample_asks(&self, clock: Clock) -> SampleAsks {
        let mut asks = self.game.sample_asks(clock);
        asks.samples.retain(|sample| sample.channel == Channel::Move);
        let share = 1.0 / asks.samples.len() as f64;
        for sample in &mut asks.samples {
            sample.times_if_weak = share;
            sample.times_if_strong = share;
        }
        asks
    }

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message> {
        Ok(Box::new(DrillEpisode {
            rules: self.rules,
            clock: self.clock,
            position: self.position(setup.seed)?,
            reply: None,
        }))
    }

    fn prepare(&self, seed: u64) -> Result<Option<Arc<dyn Task>>, Message> {
        Ok(Some(Arc::new(Self {
            position: Some(self.position(seed)?),
            ..self.clone()
        })))
    }

    fn cpu(&self, style: Option<&str>, noise: f64) -> Result<Strategy, Message> {
        self.game.cpu(style, noise)
    }

    fn fixed(&self, answer: Option<&str>) -> Result<Strategy, Message> {
        self.game.fixed(answer)
    }
}

impl Episode for DrillEpisode {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        let cues = Vec::from_iter(self.reply.is_none().then(|| self.position.cue()));
        Box::pin(std::future::ready(Ok(cues)))
    }

    fn situation(&self) -> Situation<'_> {
        Situation::Game(self.position.game())
    }

    fn reply(&mut self, _cue: &Cue, reply: Reply) {
        self.reply = Some(reply);
    }

    fn finish(mut self: Box<Self>) -> Played {
        let reply = self
            .reply
            .take()
            .expect("an episode is finished only after its last reply");
        self.grade(reply)
    }

    fn best_answer(&self, _cue: &Cue) -> Option<Picks> {
        Some(self.position.best().to_vec())
    }
}

impl DrillEpisode {
    fn grade(&self, reply: Reply) -> Played {
        let late_reply = Reply {
            input: reply.input.overdue(),
            ..reply
        };
        let in_time = self.grade_as_it_is(reply.clone());
        // An answer that took no time meets every deadline, so its rollouts for being late are saved.
        let if_late = if reply.latency.is_zero() {
            in_time.clone()
        } else {
            self.grade_as_it_is(late_reply)
        };
        let is_late = self.clock.is_late(self.rules.tempo, reply.latency);
        let graded = Graded {
            input: reply.input,
            answer: None,
            in_time: in_time.outcomes[0].clone(),
            if_late: if_late.outcomes[0].clone(),
        };
        Played {
            graded: Some(graded),
            ..if is_late { if_late } else { in_time }
        }
    }

    fn grade_as_it_is(&self, reply: Reply) -> Played {
        let cue = self.position.cue();
        let latency = reply.latency;
        let Grade { regret, played } = self.position.grade(reply);
        let input = self.landed_input(&played.replay);
        let [list_place, first_listed] = match &input {
            Input::Answer(picks) => list_bias(&self.position.game().ask(&cue), picks),
            _ => Default::default(),
        };
        let mut figures = vec![Ratio::of(regret), Ratio::of(regret <= 0.0), list_place, first_listed];
        figures.extend(self.regret_by_source(&input, regret).into_iter().map(Ratio::of));
        let mut conduct = Conduct::default();
        conduct.count(&input, latency);
        Played {
            outcomes: vec![Outcome {
                score: regret,
                ending: "graded",
                figures,
            }],
            conduct: vec![conduct],
            ..played
        }
    }

    /// Splits a regret in the order of [`figures`].
    fn regret_by_source(&self, input: &Input, regret: f64) -> Vec<f64> {
        let unanswered = vec![0.0; self.rules.questions.len()];
        match input {
            Input::Answer(picks) => [self.position.regret_by_question(picks), vec![0.0, 0.0]].concat(),
            _ if input.is_slowness() => [unanswered, vec![regret, 0.0]].concat(),
            _ => [unanswered, vec![0.0, regret]].concat(),
        }
    }

    /// Returns the graded input as it stands in a replay. One that the game ended without is late.
    fn landed_input(&self, replay: &Replay) -> Input {
        let mut moves = replay
            .events
            .iter()
            .filter(|event| event.seat == DRILLED && event.channel == Channel::Move);
        let graded = moves.nth(self.position.cue().number as usize - 1);
        graded.map_or(Input::Failed(Failure::Late), |event| event.input.clone())
    }
}

/// Measures how an answer favours places in the shuffled lists of options. It returns the pick's place, from 0 for the
/// first to 1 for the last, and the first options that were picked over the number that chance would give.
fn list_bias(ask: &Ask, picks: &[u8]) -> [Ratio; 2] {
    let mut list_place = Ratio::default();
    let mut first_listed = Ratio::default();
    for (question, pick) in ask
        .questions
        .iter()
        .zip(picks)
        .filter(|(question, _)| question.is_shuffled)
    {
        if let Some(place) = question.options.iter().position(|option| option.value == *pick) {
            let options = question.options.len() as f64;
            list_place += Ratio::of(place as f64 / (options - 1.0));
            first_listed += Ratio::new(f64::from(u8::from(place == 0)), 1.0 / options);
        }
    }
    [list_place, first_listed]
}
