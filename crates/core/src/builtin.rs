use std::time::Duration;

use crate::{Channel, Clock, Cue, Failure, Game, Input, Match, Picks, Played, Reply, Rng, Rules, Settings, unknown};

/// The margin between the solver's two best answers that gives a confidence of a half.
const EVEN_MARGIN: f64 = 0.1;

/// A player that needs no model. Its latency is exactly its `delay`, so its results repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Builtin {
    pub strategy: Strategy,
    pub delay: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Strategy {
    /// The reference solver, with a share of its moves made at random.
    Cpu {
        style: usize,
        noise: f64,
    },
    Random,
    Fixed {
        plan: Picks,
        moves: Picks,
    },
    Silent,
}

impl Strategy {
    pub fn cpu(rules: &Rules, style: Option<&str>, noise: f64) -> Result<Self, String> {
        let style = style.map_or(Ok(0), |name| {
            let found = rules.styles.iter().position(|style| style.eq_ignore_ascii_case(name));
            found.ok_or_else(|| unknown(&format!("{} style", rules.name), name, rules.styles))
        })?;
        Ok(Self::Cpu { style, noise })
    }

    pub fn fixed(rules: &Rules, answer: Option<&str>) -> Result<Self, String> {
        let on = |channel| (rules.constant)(answer, channel);
        Ok(Self::Fixed { moves: on(Channel::Move)?, plan: on(Channel::Plan)? })
    }
}

impl From<Strategy> for Builtin {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, delay: Duration::ZERO }
    }
}

/// A built-in player in one match.
#[derive(Clone, Debug)]
pub struct Seated {
    player: Builtin,
    rng: Rng,
}

impl Builtin {
    /// Chance comes from the seed and the name, so two like players differ and each repeats.
    pub fn seat(&self, name: &str, seed: u64) -> Seated {
        Seated { player: self.clone(), rng: Rng::stream(seed, name) }
    }
}

impl Seated {
    pub fn delay(&self) -> Duration {
        self.player.delay
    }

    pub fn reply(&mut self, game: &dyn Game, cue: &Cue) -> Reply {
        let input = match &self.player.strategy {
            Strategy::Silent => Input::Failed(Failure::Empty),
            Strategy::Random => self.random(game, cue),
            Strategy::Fixed { plan, .. } if cue.channel == Channel::Plan => Input::Answer(plan.clone()),
            Strategy::Fixed { moves, .. } => Input::Answer(moves.clone()),
            Strategy::Cpu { noise, .. } if cue.channel == Channel::Move && self.rng.unit() < *noise => {
                self.random(game, cue)
            }
            Strategy::Cpu { style, .. } => Input::Answer(game.solve(cue, *style, 1).swap_remove(0).picks),
        };
        Reply { input, latency: self.player.delay }
    }

    /// From 0 to 1, the margin between the two best options as the solver sees them. It knows nothing of its own
    /// noise. The controls have none.
    pub fn confidence(&self, game: &dyn Game, cue: &Cue) -> Option<f64> {
        let Strategy::Cpu { style, .. } = self.player.strategy else { return None };
        let best = game.solve(cue, style, 2);
        let margin = best.get(1).map(|second| best[0].value - second.value);
        Some(margin.map_or(1.0, |margin| margin / (margin + EVEN_MARGIN)))
    }

    fn random(&mut self, game: &dyn Game, cue: &Cue) -> Input {
        Input::Answer(game.menu(cue).iter().map(|values| values[self.rng.below(values.len())]).collect())
    }
}

/// Plays one match between named built-ins, in seat order.
pub fn play_builtins(
    rules: &'static Rules,
    settings: &Settings,
    seed: u64,
    clock: Clock,
    players: &[(&str, &Builtin)],
) -> Played {
    let mut seats: Vec<Seated> = players.iter().map(|(name, player)| player.seat(name, seed)).collect();
    let delays: Vec<Duration> = seats.iter().map(Seated::delay).collect();
    let mut stepper = Match::new(rules, settings, seed, clock, &delays);
    loop {
        let cues = stepper.run_to_cues();
        if cues.is_empty() {
            return stepper.finish();
        }
        for cue in cues {
            let reply = seats[cue.seat].reply(stepper.game(), &cue);
            stepper.reply(&cue, reply);
        }
    }
}
