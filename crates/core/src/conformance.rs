//! The checks that every game must pass.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use crate::{Builtin, Channel, ClockKind, Cue, Game, Input, Match, Played, Replay, Rules, Strategy};

/// More than any game's longest match under its default settings.
const STEP_LIMIT: u32 = 1_000_000;

/// How many asks of a match have every option tried. The rest are only answered.
const ASKS_INSPECTED: u32 = 4;

/// Plays each built-in on each seed, and returns the first breach of the [`Game`] contract.
pub fn check(rules: &'static Rules, seeds: Range<u64>) -> Result<(), String> {
    let players = [
        Strategy::Random.into(),
        Builtin { strategy: Strategy::Random, delay: Duration::from_millis(350) },
        Strategy::Silent.into(),
        Strategy::fixed(rules, None)?.into(),
        Strategy::cpu(rules, None, 0.2)?.into(),
    ];
    for seed in seeds {
        for player in &players {
            check_match(rules, seed, player)
                .map_err(|why| format!("{}, seed {seed}, {player:?}: {why}", rules.name))?;
        }
    }
    Ok(())
}

fn check_match(rules: &'static Rules, seed: u64, player: &Builtin) -> Result<(), String> {
    let played = play(rules, seed, player, ASKS_INSPECTED)?;
    require(play(rules, seed, player, 0)? == played, "the same seed and players gave another match")?;
    let stored = serde_json::to_string(&played.replay).and_then(|json| serde_json::from_str::<Replay>(&json));
    let again = stored.map_err(|why| why.to_string())?.play(rules).map_err(|why| why.to_string())?;
    require(again == played, "the replay gave another match")?;
    played.outcomes.iter().try_for_each(|outcome| {
        require(outcome.figures.len() == rules.figures.len(), "an outcome lacks a figure")?;
        let finite = outcome.score.is_finite() && outcome.figures.iter().all(|figure| figure.0.is_finite());
        require(finite, "an outcome is not finite")
    })
}

fn play(rules: &'static Rules, seed: u64, player: &Builtin, inspected: u32) -> Result<Played, String> {
    let mut seats = ["first", "second"].map(|name| player.seat(name, seed));
    let clock = rules.clock(ClockKind::Charged);
    let mut stepper = Match::new(rules, &rules.defaults(), seed, clock, &[player.delay; 2]);
    for _ in 0..STEP_LIMIT {
        let cues = stepper.settle();
        if stepper.game().is_over() {
            return Ok(stepper.finish());
        }
        if cues.is_empty() {
            stepper.step();
        }
        for cue in cues {
            if cue.number <= inspected {
                inspect(rules, stepper.game(), &cue)?;
            }
            let reply = seats[cue.seat].reply(stepper.game(), &cue);
            stepper.reply(&cue, reply);
        }
    }
    Err("the match did not end".into())
}

fn inspect(rules: &Rules, game: &dyn Game, cue: &Cue) -> Result<(), String> {
    let (questions, menu) = (game.ask(cue).flatten(), game.menu(cue));
    require(questions.len() == menu.len(), "the ask and the menu have different questions")?;
    let first: Vec<u8> = menu.iter().filter_map(|values| values.first().copied()).collect();
    for (index, (question, values)) in questions.iter().zip(&menu).enumerate() {
        let offered: BTreeSet<u8> = question.options.iter().map(|option| option.value).collect();
        require(offered == values.iter().copied().collect(), "the ask and the menu offer different options")?;
        let ids: BTreeSet<String> = question.options.iter().map(|option| option.id.to_lowercase()).collect();
        require(ids.len() == values.len() && ids.len() > 1, "a question needs two or more distinct option ids")?;
        for &value in values {
            let mut picks = first.clone();
            picks[index] = value;
            require(game.accepts(cue, &picks), "an offered option was refused")?;
            if cue.channel == Channel::Move {
                let read = (rules.spell)(&picks).and_then(|answer| (rules.constant)(Some(&answer), cue.channel).ok());
                require(read.as_ref() == Some(&picks), "a move is not spelt as `answer=` reads it")?;
            }
            let mut copy = dyn_clone::clone_box(game);
            copy.land(cue.seat, cue.channel, &Input::Answer(picks));
            require(copy.open_asks().get(cue.seat, cue.channel) != Some(cue.number), "an answered ask stayed open")?;
            copy.step();
        }
    }
    require(!game.accepts(cue, &[]), "an answer with no picks was accepted")?;
    (0..rules.styles.len()).try_for_each(|style| {
        let best = game.solve(cue, style, 3);
        let sound = (1..=3).contains(&best.len()) && best.iter().all(|candidate| game.accepts(cue, &candidate.picks));
        require(sound && best.is_sorted_by(|a, b| a.value >= b.value), "the solver must rank answers from the menu")
    })
}

fn require(holds: bool, breach: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(breach.to_owned()) }
}
