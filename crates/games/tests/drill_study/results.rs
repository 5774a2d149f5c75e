//! Plays the matches and the drill that the study compares.

use shotclock_core::{ClockKind, Drill, Match, Played, Rules};

use crate::player::Player;

/// Nothing was tuned on the seeds from this one up.
pub const UNSEEN_SEED: u64 = 1_000_000;

/// How some players did, in matches and in a drill.
pub struct Results {
    pub players: Vec<Player>,
    /// For each player and opponent, one entry for each seed. A solo game has one opponent, who is nobody.
    pub matches: Vec<Vec<Vec<SeedResult>>>,
    /// Each player's regret in each position.
    pub regrets: Vec<Vec<f64>>,
}

/// One player's matches on one seed against one opponent.
#[derive(Clone, Copy, Default)]
pub struct SeedResult {
    pub score: f64,
    /// Head to head, 1 for each win and a half for each draw.
    pub points: f64,
    /// A model would make a call for each move and each plan.
    pub calls: f64,
}

impl Results {
    pub fn measure(rules: &'static Rules, players: Vec<Player>, first_seed: u64, seeds: u64, positions: u64) -> Self {
        let opponents = if rules.seats == 1 { 1 } else { players.len() };
        let mut matches = vec![vec![vec![SeedResult::default(); seeds as usize]; opponents]; players.len()];
        let lineups = (0..players.len()).flat_map(|first| (0..opponents).map(move |second| [first, second]));
        for lineup in lineups.filter(|[first, second]| rules.seats == 1 || first != second) {
            for seed in 0..seeds {
                let played = play(rules, lineup.map(|player| &players[player]), first_seed + seed);
                let score = |seat: usize| played.outcomes.get(seat).map_or(0.0, |outcome| outcome.score);
                for seat in 0..rules.seats {
                    let result = &mut matches[lineup[seat]][lineup[1 - seat]][seed as usize];
                    result.score += score(seat);
                    result.points += f64::from(score(seat).total_cmp(&score(1 - seat)) as i8 + 1) / 2.0;
                    result.calls += played.replay.all_events().filter(|event| event.seat == seat).count() as f64;
                }
            }
        }
        let mut regrets = vec![Vec::new(); players.len()];
        for seed in first_seed..first_seed + positions {
            let drill = Drill::new(rules, &rules.defaults(), seed, rules.clock(ClockKind::Paused)).unwrap();
            for (player, regrets) in players.iter().zip(&mut regrets) {
                regrets.push(drill.grade(player.seat(seed).reply(drill.game(), &drill.cue())).regret);
            }
        }
        Self {
            players,
            matches,
            regrets,
        }
    }

    pub fn is_solo(&self) -> bool {
        self.matches[0].len() == 1
    }

    /// Returns a player's results in the matches that compare it with another.
    pub fn against(&self, player: usize, other: usize) -> &[SeedResult] {
        &self.matches[player][if self.is_solo() { 0 } else { other }]
    }

    /// Returns the mean score in a solo game, and otherwise the share of the points in a round robin.
    pub fn strength(&self, player: usize) -> f64 {
        let results = || self.matches[player].iter().flatten();
        if self.is_solo() {
            return mean(results().map(|result| result.score));
        }
        let played = 2 * (self.players.len() - 1) * self.matches[player][0].len();
        results().map(|result| result.points).sum::<f64>() / played as f64
    }

    /// Returns a player's score as a share of `cpu`'s. Head to head, those are the scores of their own matches.
    pub fn share_of_cpu(&self, player: usize) -> f64 {
        let score = |player, other| mean(self.against(player, other).iter().map(|result| result.score));
        if player == 0 {
            1.0
        } else {
            score(player, 0) / score(0, player)
        }
    }

    pub fn regret(&self, player: usize) -> f64 {
        mean(self.regrets[player].iter().copied())
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn play(rules: &'static Rules, players: [&Player; 2], seed: u64) -> Played {
    let mut seats = players.map(|player| player.seat(seed));
    let mut game_match = Match::new(rules, &rules.defaults(), seed, rules.clock(ClockKind::Paused), &[]);
    while let cues @ [_, ..] = &game_match.run_to_cues()[..] {
        for cue in cues {
            let reply = seats[cue.seat].reply(game_match.game(), cue);
            game_match.reply(cue, reply);
        }
    }
    game_match.finish()
}
