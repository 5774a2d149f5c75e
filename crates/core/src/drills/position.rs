//! Choosing a drill's position from imperfect play, and valuing an answer there by rollouts.

use std::time::Duration;

use crate::decisions::builtin::{Builtin, SeatedBuiltin, Strategy};
use crate::decisions::clock::Clock;
use crate::decisions::cue::{Channel, Cue, Seat};
use crate::decisions::input::{Input, Reply};
use crate::games::capability::{RolloutConfig, Rollouts};
use crate::games::game::Game;
use crate::games::game_match::Match;
use crate::games::rules::Rules;
use crate::rng::Rng;
use crate::tasks::settings::Settings;

/// The seat whose decisions are graded.
pub const DRILLED: Seat = 0;

const SOUND: Strategy = Strategy::Cpu { style: 0, noise: 0.0 };

/// A match that has stopped at one of the drilled seat's asks.
#[derive(Clone)]
pub(crate) struct Position {
    rules: &'static Rules,
    pub config: RolloutConfig,
    pub stepper: Match,
    pub cue: Cue,
}

/// A player that follows a rule of thumb if it has one, and is otherwise a built-in player.
struct StandIn {
    rule: Option<Rng>,
    builtin: SeatedBuiltin,
}

impl StandIn {
    fn new(rule: Option<Rng>, strategy: Strategy, mut rng: Rng) -> Self {
        Self {
            rule,
            builtin: Builtin::from(strategy).seat("", rng.next_u64()),
        }
    }

    fn reply(&mut self, game: &dyn Game, cue: &Cue) -> Reply {
        let rule = self.rule.filter(|_| cue.channel == Channel::Move);
        match rule.and_then(|rule| game.solver()?.rule_of_thumb(cue, rule)) {
            Some(picks) => at_once(Input::Answer(picks)),
            None => self.builtin.reply(game, cue),
        }
    }
}

impl Position {
    /// Samples some positions, and keeps the one where imperfect players lose the most.
    pub fn choose(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock, config: RolloutConfig) -> Self {
        let screening_rng = Rng::stream(seed, "screening");
        let mut match_seed = seed;
        loop {
            let sampled = Self::sample(rules, settings, match_seed, clock, config);
            if let Some(position) = first_best(sampled, |position| position.stake(screening_rng)) {
                return position;
            }
            // The match ended before the drilled seat had a move, so try another that follows from the seed.
            match_seed = Rng::new(match_seed).next_u64() >> 11;
        }
    }

    /// Plays a match, and keeps a uniform sample of the drilled seat's asks (reservoir sampling).
    fn sample(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock, config: RolloutConfig) -> Vec<Self> {
        let mut rng = Rng::stream(seed, "positions");
        let mut seats = ["first", "second"].map(|name| {
            let rule = (rng.unit() < config.rule_source_share).then(|| Rng::stream(seed, name));
            let strategy = Strategy::Cpu {
                style: rng.below(rules.styles.len()),
                noise: config.source_noise,
            };
            StandIn::new(rule, strategy, Rng::stream(seed, name))
        });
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

    pub fn game(&self) -> &dyn Game {
        self.stepper.game()
    }

    /// Estimates how much the panel loses here against `cpu`. A position where nothing matters would waste a call.
    fn stake(&self, rng: Rng) -> f64 {
        let answer_of = |mut player: StandIn| player.reply(self.game(), &self.cue).input;
        let panellist = |place: usize| {
            let own_rng = rng.branch(self.cue.number.into()).branch(place as u64);
            let rule = (place < self.config.panel_rules).then_some(own_rng);
            answer_of(StandIn::new(rule, Strategy::Random, own_rng))
        };
        let sound = answer_of(StandIn::new(None, SOUND, rng));
        let panel_size = self.config.panel_rules + self.config.panel_random;
        let mut mistakes: Vec<Input> = (0..panel_size)
            .map(panellist)
            .filter(|answer| *answer != sound)
            .collect();

        let value = |input: &Input| self.value(input, rng, self.config.screening_rollouts);
        let sound_value = value(&sound);
        let mut total = 0.0;
        while let Some(mistake) = mistakes.pop() {
            let copies = mistakes.extract_if(.., |other| *other == mistake).count();
            total += (1 + copies) as f64 * (sound_value - value(&mistake));
        }
        total
    }

    /// Returns the mean value of `input`. Each rollout has the same luck for every input, so luck cancels out of the
    /// difference between two inputs.
    pub fn value(&self, input: &Input, rng: Rng, rollouts: u64) -> f64 {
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
        let mut player_rng = rng.branch(u64::MAX);
        let rule = (player_rng.unit() < self.config.rule_rollout_share).then_some(player_rng);
        let mut player = StandIn::new(rule, SOUND, player_rng);
        let mut asks = 0;
        stepper.reply(&self.cue, at_once(input.clone()));
        while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
            asks += 1;
            let has_scored = self.rules.has_goals && total_score(stepper.game()) != score_before;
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
pub(crate) fn first_best<T>(items: Vec<T>, value: impl Fn(&T) -> f64) -> Option<T> {
    let valued = items.into_iter().map(|item| (value(&item), item));
    let best = valued.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, item)| item)
}

fn at_once(input: Input) -> Reply {
    Reply {
        input,
        latency: Duration::ZERO,
    }
}
