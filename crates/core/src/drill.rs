//! Grades single decisions: a position from real play, and an oracle that values answers by short rollouts.

use std::sync::Mutex;
use std::time::Duration;

use crate::{Builtin, Channel, Clock, Cue, Game, Input, Match, Picks, Played, Reply, Rng, Rules, Settings, Strategy};

/// The seat whose decisions are drilled.
pub const DRILLED: usize = 0;

/// How a game's positions are drawn and valued.
#[derive(Clone, Copy, Debug)]
pub struct Oracle {
    /// The `noise` of the `cpu` whose play the positions come from.
    pub source_noise: f64,
    /// Positions come from this many of a match's first asks.
    pub source_asks: u32,
    /// How many positions are drawn, of which the one with the most at stake is kept.
    pub draws: usize,
    /// How many of the solver's answers compete to be the best.
    pub shortlist: usize,
    /// Rollouts that choose the best of the shortlist, and other rollouts that value an answer.
    pub choosing: u64,
    pub valuing: u64,
    /// A rollout ends at this many further asks, or with the first score in a head-to-head game.
    pub horizon: u32,
}

/// One position, the same for every player.
pub struct Drill {
    position: Position,
    oracle: Oracle,
    valuing: Rng,
    best: Picks,
    /// Each answer valued so far, since players often agree.
    values: Mutex<Vec<(Input, f64)>>,
}

/// How an answer compares with the best of the shortlist.
pub struct Grade {
    /// In the unit of the game's score. Below zero where the answer did better.
    pub regret: f64,
    /// The match up to the ask, then the answer, until the next ask. Nobody plays on.
    pub played: Played,
}

#[derive(Clone)]
struct Position {
    rules: &'static Rules,
    stepper: Match,
    cue: Cue,
}

impl Drill {
    /// `clock` is a paused one: a position from play at one speed is no fair test at another.
    pub fn new(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock) -> Self {
        let clock = Clock { deadline: None, ..clock };
        let oracle = (rules.start)(settings, seed).oracle();
        let stream = |purpose| Rng::stream(seed, purpose);
        // A match can be over before the first seat has had a move. Then one that follows from the seed stands in.
        let seeds = std::iter::successors(Some(seed), |&seed| Some(Rng::new(seed).next_u64() >> 11));
        let mut draws = seeds.map(|seed| Position::draw(rules, settings, seed, clock, oracle));
        let staked = |position: Position| (position.stake(oracle, stream("screening")), position);
        let position = draws.find_map(|drawn| first_best(drawn.into_iter().map(staked))).expect("the seeds never end");

        let chosen = |picks: Picks| {
            let input = Input::Answer(picks.clone());
            (position.value(oracle, &input, stream("choosing"), oracle.choosing), picks)
        };
        let shortlist = position.game().solve(&position.cue, 0, oracle.shortlist).into_iter();
        let best = first_best(shortlist.map(|candidate| chosen(candidate.picks))).expect("the solver gives an answer");
        Self { position, oracle, valuing: stream("valuing"), best, values: Mutex::default() }
    }

    pub fn game(&self) -> &dyn Game {
        self.position.game()
    }

    pub fn cue(&self) -> Cue {
        self.position.cue
    }

    pub fn best(&self) -> &[u8] {
        &self.best
    }

    /// Grades a reply. A failed one is no move: `cpu`'s plan does not play in its place.
    pub fn grade(&self, reply: Reply) -> Grade {
        let input = self.position.stepper.vetted(&self.position.cue, reply.input);
        let mut position = self.position.clone();
        if matches!(input, Input::Failed(_)) {
            position.stepper.leave_unaided(DRILLED);
        }
        self.grade_from(position, Reply { input, ..reply })
    }

    /// Grades a reply as run files of format 1 did, where `cpu`'s plan stood in for a failed one.
    pub fn grade_with_stand_in(&self, reply: Reply) -> Grade {
        let input = self.position.stepper.vetted(&self.position.cue, reply.input);
        self.grade_from(self.position.clone(), Reply { input, ..reply })
    }

    fn grade_from(&self, position: Position, reply: Reply) -> Grade {
        let value = match &reply.input {
            Input::Answer(picks) => self.value(picks),
            failed => position.value(self.oracle, failed, self.valuing, self.oracle.valuing),
        };
        let Position { mut stepper, cue, .. } = position;
        stepper.reply(&cue, reply);
        let earlier = stepper.events().len();
        let landed = |stepper: &Match| stepper.events()[earlier..].iter().any(|event| event.seat == DRILLED);
        while !stepper.run_to_cues().is_empty() && !landed(&stepper) {}
        Grade { regret: self.value(&self.best) - value, played: stepper.finish_as_it_stands() }
    }

    fn value(&self, picks: &[u8]) -> f64 {
        let input = Input::Answer(picks.to_vec());
        let known = self.values.lock().unwrap().iter().find(|(known, _)| *known == input).map(|(_, value)| *value);
        known.unwrap_or_else(|| {
            let value = self.position.value(self.oracle, &input, self.valuing, self.oracle.valuing);
            self.values.lock().unwrap().push((input, value));
            value
        })
    }
}

impl Position {
    /// Plays `cpu` against itself, and keeps some of the first seat's asks, each as likely as any other.
    fn draw(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock, oracle: Oracle) -> Vec<Self> {
        let mut rng = Rng::stream(seed, "positions");
        let mut seats = ["first", "second"].map(|name| cpu(oracle.source_noise).seat(name, seed));
        let mut stepper = Match::new(rules, settings, seed, clock, &[]);
        let mut kept = Vec::new();
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            for cue in cues {
                if (cue.seat, cue.channel) == (DRILLED, Channel::Move) {
                    let position = || Self { rules, stepper: stepper.clone(), cue: *cue };
                    match rng.below(cue.number as usize) {
                        _ if cue.number > oracle.source_asks => return kept,
                        _ if kept.len() < oracle.draws => kept.push(position()),
                        place if place < oracle.draws => kept[place] = position(),
                        _ => {}
                    }
                }
                let reply = seats[cue.seat].reply(stepper.game(), cue);
                stepper.reply(cue, reply);
            }
        }
        kept
    }

    fn game(&self) -> &dyn Game {
        self.stepper.game()
    }

    /// Roughly what answering at random costs. A position where nothing matters would waste a call.
    fn stake(&self, oracle: Oracle, luck: Rng) -> f64 {
        let mean_of = |player: Builtin, answers: u64| {
            let mut seated = player.seat("screening", luck.branch(self.cue.number.into()).next_u64());
            let mut value = |answer| {
                let input = seated.reply(self.game(), &self.cue).input;
                self.value(oracle, &input, luck.branch(answer), 1)
            };
            (0..answers).map(&mut value).sum::<f64>() / answers as f64
        };
        mean_of(cpu(0.0), 2) - mean_of(Strategy::Random.into(), 4)
    }

    /// The mean worth of `input`. Rollout n has the same luck for every input, so luck cancels out of differences.
    fn value(&self, oracle: Oracle, input: &Input, luck: Rng, rollouts: u64) -> f64 {
        (0..rollouts).map(|n| self.roll_out(oracle, input, luck.branch(n))).sum::<f64>() / rollouts as f64
    }

    fn roll_out(&self, oracle: Oracle, input: &Input, luck: Rng) -> f64 {
        let mut game = dyn_clone::clone_box(self.game());
        game.redraw(luck);
        let scores = |game: &dyn Game| (0..self.rules.seats).map(|seat| game.outcome(seat).score).sum::<f64>();
        let (before, mut asks) = (scores(&*game), 0);
        let mut player = cpu(0.0).seat("", 0);
        let mut stepper = self.stepper.continued_with(game);
        stepper.reply(&self.cue, Reply { input: input.clone(), latency: Duration::ZERO });
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            asks += 1;
            if asks >= oracle.horizon || self.rules.seats > 1 && scores(stepper.game()) != before {
                break;
            }
            for cue in cues {
                let reply = player.reply(stepper.game(), cue);
                stepper.reply(cue, reply);
            }
        }
        stepper.game().worth(DRILLED)
    }
}

/// The item of the highest value. A tie goes to the earlier, which for a shortlist is the solver's choice.
fn first_best<T>(valued: impl Iterator<Item = (f64, T)>) -> Option<T> {
    valued.reduce(|kept, next| if next.0 > kept.0 { next } else { kept }).map(|(_, item)| item)
}

fn cpu(noise: f64) -> Builtin {
    Strategy::Cpu { style: 0, noise }.into()
}
