//! Grading a single decision. A position is taken from real play, and short rollouts give each answer a value.

use std::sync::Mutex;
use std::time::Duration;

use crate::builtin::{Builtin, Strategy};
use crate::capability::{Capability, MissingCapability, RolloutConfig, Rollouts};
use crate::clock::Clock;
use crate::cue::{Channel, Cue, Seat};
use crate::episode_log::Played;
use crate::game::Game;
use crate::game_match::Match;
use crate::input::{Input, Picks, Reply};
use crate::rng::Rng;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::stepper::validated;

/// The seat whose decisions are graded.
pub const DRILLED: Seat = 0;

/// One position and its best answer, which are the same for every player.
pub struct Drill {
    position: Position,
    valuing_rng: Rng,
    best: Picks,
    /// The answers that have been valued so far, since players often agree.
    known_values: Mutex<Vec<Valued<Input>>>,
}

/// How an answer compares with the best answer.
pub struct Grade {
    /// This is how much worse the answer is, in the unit of the game's score. It is negative if the answer is better.
    pub regret: f64,
    /// This is the match up to the ask, and then the answer's effect until the next ask.
    pub played: Played,
}

#[derive(Clone)]
struct Position {
    rules: &'static Rules,
    config: RolloutConfig,
    stepper: Match,
    cue: Cue,
}

struct Valued<T> {
    item: T,
    value: f64,
}

impl Drill {
    /// Chooses the position for a seed, and finds its best answer. `clock` should be a paused clock, because a
    /// position that arose at one speed of play is not a fair test at another.
    ///
    /// # Errors
    /// Fails if the game has no solver or no rollouts.
    pub fn new(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock) -> Result<Self, MissingCapability> {
        let mut game = (rules.start)(settings, seed);
        game.solver().ok_or(rules.lacks(Capability::Solver))?;
        let config = game.rollouts().ok_or(rules.lacks(Capability::Rollouts))?.config();
        let position = Position::choose(
            rules,
            settings,
            seed,
            Clock {
                deadline: None,
                ..clock
            },
            config,
        );

        let solver = position.game().solver().ok_or(rules.lacks(Capability::Solver))?;
        let shortlist = solver
            .solve(&position.cue, 0, config.shortlist)
            .into_iter()
            .map(|candidate| {
                let input = Input::Answer(candidate.picks.clone());
                let value = position.value(&input, Rng::stream(seed, "choosing"), config.choosing_rollouts);
                Valued {
                    item: candidate.picks,
                    value,
                }
            });
        let best = first_best(shortlist).expect("a solver gives at least one answer");
        Ok(Self {
            position,
            valuing_rng: Rng::stream(seed, "valuing"),
            best,
            known_values: Mutex::default(),
        })
    }

    /// Returns the game at the position.
    pub fn game(&self) -> &dyn Game {
        self.position.game()
    }

    /// Returns the ask that the player must answer.
    pub fn cue(&self) -> Cue {
        self.position.cue
    }

    /// Returns the best answer on the solver's shortlist.
    pub fn best(&self) -> &[u8] {
        &self.best
    }

    /// Grades a reply. A failed one counts as no move, and `cpu`'s plan does not play in its place.
    pub fn grade(&self, reply: Reply) -> Grade {
        let input = validated(self.game(), &self.position.cue, reply.input);
        let mut position = self.position.clone();
        if matches!(input, Input::Failed(_)) {
            position.stepper.leave_unaided(DRILLED);
        }
        self.grade_from(position, Reply { input, ..reply })
    }

    /// Grades a reply as run files of format 1 did, where `cpu`'s plan stood in for a failed one.
    pub fn grade_with_stand_in(&self, reply: Reply) -> Grade {
        let input = validated(self.game(), &self.position.cue, reply.input);
        self.grade_from(self.position.clone(), Reply { input, ..reply })
    }

    fn grade_from(&self, position: Position, reply: Reply) -> Grade {
        let value = match &reply.input {
            Input::Answer(picks) => self.value(picks),
            failed if position.stepper.replay().unaided.is_empty() => {
                position.value(failed, self.valuing_rng, position.config.valuing_rollouts)
            }
            failed => self.remembered_value(&position, failed.clone()),
        };
        let Position { mut stepper, cue, .. } = position;
        stepper.reply(&cue, reply);
        let earlier = stepper.events().len();
        let landed = |stepper: &Match| stepper.events()[earlier..].iter().any(|event| event.seat == DRILLED);
        while !stepper.run_to_cues().is_empty() && !landed(&stepper) {}
        Grade {
            regret: self.value(&self.best) - value,
            played: stepper.finish_as_it_stands(),
        }
    }

    fn value(&self, picks: &[u8]) -> f64 {
        self.remembered_value(&self.position, Input::Answer(picks.to_vec()))
    }

    fn remembered_value(&self, position: &Position, input: Input) -> f64 {
        let known = self
            .known_values
            .lock()
            .unwrap()
            .iter()
            .find(|known| known.item == input)
            .map(|known| known.value);
        known.unwrap_or_else(|| {
            let value = position.value(&input, self.valuing_rng, position.config.valuing_rollouts);
            self.known_values.lock().unwrap().push(Valued { item: input, value });
            value
        })
    }
}

impl Position {
    /// Samples some positions, and keeps the one where the answer matters most.
    fn choose(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock, config: RolloutConfig) -> Self {
        let screening_rng = Rng::stream(seed, "screening");
        let mut match_seed = seed;
        loop {
            let sampled = Self::sample(rules, settings, match_seed, clock, config).into_iter();
            let valued = sampled.map(|position| Valued {
                value: position.stake(screening_rng),
                item: position,
            });
            if let Some(position) = first_best(valued) {
                return position;
            }
            // The match ended before the drilled seat had a move, so try another that follows from the seed.
            match_seed = Rng::new(match_seed).next_u64() >> 11;
        }
    }

    /// Plays `cpu` against itself, and keeps a uniform sample of the drilled seat's asks (reservoir sampling).
    fn sample(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock, config: RolloutConfig) -> Vec<Self> {
        let mut rng = Rng::stream(seed, "positions");
        let mut seats = ["first", "second"].map(|name| cpu(config.source_noise).seat(name, seed));
        let mut stepper = Match::new(rules, settings, seed, clock, &[]);
        let mut kept = Vec::new();
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            for cue in cues {
                if cue.seat == DRILLED && cue.channel == Channel::Move {
                    if cue.number > config.source_asks {
                        return kept;
                    }
                    let position = || Self {
                        rules,
                        config,
                        stepper: stepper.clone(),
                        cue: *cue,
                    };
                    let place = rng.below(cue.number as usize);
                    if kept.len() < config.sampled_positions {
                        kept.push(position());
                    } else if place < config.sampled_positions {
                        kept[place] = position();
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

    /// Estimates what answering at random costs. A position where nothing matters would waste a call.
    fn stake(&self, rng: Rng) -> f64 {
        let mean_value = |player: Builtin, answers: u64| {
            let mut seated = player.seat("screening", rng.branch(self.cue.number.into()).next_u64());
            let values = (0..answers).map(|answer| {
                let input = seated.reply(self.game(), &self.cue).input;
                self.value(&input, rng.branch(answer), 1)
            });
            values.sum::<f64>() / answers as f64
        };
        mean_value(cpu(0.0), 2) - mean_value(Strategy::Random.into(), 4)
    }

    /// Returns the mean value of `input`. Each rollout has the same luck for every input, so luck cancels out of the
    /// difference between two inputs.
    fn value(&self, input: &Input, rng: Rng, rollouts: u64) -> f64 {
        (0..rollouts)
            .map(|index| self.roll_out(input, rng.branch(index)))
            .sum::<f64>()
            / rollouts as f64
    }

    fn roll_out(&self, input: &Input, rng: Rng) -> f64 {
        let total_score = |game: &dyn Game| (0..self.rules.seats).map(|seat| game.outcome(seat).score).sum::<f64>();
        let mut stepper = self.stepper.fork();
        rollouts_of(&mut stepper).resample(rng);
        let score_before = total_score(stepper.game());
        let mut player = cpu(0.0).seat("", 0);
        let mut asks = 0;
        stepper.reply(
            &self.cue,
            Reply {
                input: input.clone(),
                latency: Duration::ZERO,
            },
        );
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            asks += 1;
            let has_scored = self.rules.score_event.is_some() && total_score(stepper.game()) != score_before;
            if asks >= self.config.horizon || has_scored {
                break;
            }
            for cue in cues {
                let reply = player.reply(stepper.game(), cue);
                stepper.reply(cue, reply);
            }
        }
        rollouts_of(&mut stepper).value(DRILLED)
    }
}

fn rollouts_of(stepper: &mut Match) -> &mut dyn Rollouts {
    stepper
        .game_mut()
        .rollouts()
        .expect("`Drill::new` has checked that the game has rollouts")
}

/// Returns the item of the highest value. A tie goes to the earlier one, which on a shortlist is the solver's choice.
fn first_best<T>(items: impl Iterator<Item = Valued<T>>) -> Option<T> {
    items
        .reduce(|best, next| if next.value > best.value { next } else { best })
        .map(|best| best.item)
}

fn cpu(noise: f64) -> Builtin {
    Strategy::Cpu { style: 0, noise }.into()
}
