//! A task that is not a game. It has one question, negative scores, and no solver or picture.

use std::time::Duration;

use shotclock_core::{
    Ask, Clock, Cue, Episode, EpisodeLog, EpisodeSetup, Input, Metric, Outcome, Pending, Played, Question,
    QuestionKind, Reply, SampleAsks, Situation, Task, TaskInfo, Tempo,
};
use shotclock_wording::Message;

/// Paying costs as much as the seed. Going round, or failing to answer, costs 100.
pub struct Toll(TaskInfo);

struct Crossing {
    log: EpisodeLog,
    toll: f64,
    ask: Ask,
    cost: Option<f64>,
}

impl Toll {
    pub fn new() -> Self {
        let tempo = Tempo::Turns(Duration::from_secs(1));
        Self(TaskInfo::solo("toll", tempo, Metric::unbounded("coins")))
    }
}

fn ask(toll: f64) -> Ask {
    let options = [("PAY", "pay the toll"), ("DETOUR", "go round")];
    Ask {
        brief: "Cross the river cheaply.".into(),
        state: toll.into(),
        questions: vec![Question::new("way", QuestionKind::Choice, "Which way?", options)],
        ..Ask::default()
    }
}

impl Task for Toll {
    fn info(&self) -> &TaskInfo {
        &self.0
    }

    fn sample_asks(&self, _: Clock) -> SampleAsks {
        SampleAsks::repeating(ask(0.0), 1.0)
    }

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message> {
        Ok(Box::new(Crossing {
            log: self.0.log(setup),
            toll: setup.seed as f64,
            ask: ask(setup.seed as f64),
            cost: None,
        }))
    }
}

impl Episode for Crossing {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        Box::pin(async { Ok(Vec::from_iter(self.cost.is_none().then(|| self.log.next_cue(0)))) })
    }

    fn situation(&self) -> Situation<'_> {
        Situation::Ask(&self.ask)
    }

    fn reply(&mut self, cue: &Cue, reply: Reply) {
        let pays = self.log.land(cue, reply).input == Input::Answer(vec![0]);
        self.cost = Some(if pays { self.toll } else { 100.0 });
    }

    fn finish(self: Box<Self>) -> Played {
        let outcome = Outcome {
            score: -self.cost.unwrap(),
            ending: "crossed",
            figures: Vec::new(),
        };
        self.log.finish(1, vec![outcome])
    }
}
