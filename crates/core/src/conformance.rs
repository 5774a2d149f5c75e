//! The checks that every game must pass.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use crate::decisions::builtin::{Builtin, Strategy};
use crate::decisions::clock::ClockKind;
use crate::decisions::cue::{Channel, Cue};
use crate::decisions::input::Input;
use crate::games::game::Game;
use crate::games::game_match::Match;
use crate::games::rules::Rules;
use crate::rng::Rng;
use crate::tasks::episode_log::Played;
use crate::tasks::outcome::Unit;
use crate::tasks::replay::Replay;

/// More than any game's longest match under its default settings.
const STEP_LIMIT: u32 = 1_000_000;

/// Every option is tried on this many of a match's first asks. The rest are only answered.
const ASKS_INSPECTED: u32 = 4;

/// Checks what the rules declare, and plays each built-in player on each seed.
///
/// # Errors
/// Returns the first way in which the game breaks the contract of [`Game`] or [`Rules`].
pub fn check(rules: &'static Rules, seeds: Range<u64>) -> Result<(), String> {
    check_declarations(rules).map_err(|why| format!("{}: {why}", rules.name))?;
    let mut players = vec![
        Strategy::Random.into(),
        Builtin {
            strategy: Strategy::Random,
            delay: Duration::from_millis(350),
        },
        Strategy::Silent.into(),
        Strategy::fixed(rules, None).map_err(|why| why.to_string())?.into(),
    ];
    if !rules.styles.is_empty() {
        players.push(Strategy::cpu(rules, None, 0.2).map_err(|why| why.to_string())?.into());
    }
    for seed in seeds {
        for player in &players {
            check_match(rules, seed, player)
                .map_err(|why| format!("{}, seed {seed}, {player:?}: {why}", rules.name))?;
        }
    }
    Ok(())
}

fn check_declarations(rules: &Rules) -> Result<(), String> {
    let mut game = (rules.start)(&rules.defaults(), 0);
    require(
        game.solver().is_none() == rules.styles.is_empty(),
        "a game must have styles exactly if it has a solver",
    )?;
    let has_controls = game.human_control().is_some();
    require(
        has_controls == rules.controls.is_some(),
        "a game must declare controls exactly if a person can play it",
    )?;
    let asks_for_plan = game.open_asks().get(0, Channel::Plan).is_some();
    require(
        asks_for_plan == rules.asks_for_plan,
        "`asks_for_plan` does not agree with the game's first asks",
    )?;
    for key in rules.cautions.iter().flat_map(|caution| caution.figure_keys.iter()) {
        let is_total = rules
            .figures
            .iter()
            .any(|figure| figure.key == *key && figure.unit == Unit::Total);
        require(
            is_total,
            "a caution names a figure that is not one of the game's totals",
        )?;
    }
    Ok(())
}

fn check_match(rules: &'static Rules, seed: u64, player: &Builtin) -> Result<(), String> {
    let played = play(rules, seed, player, ASKS_INSPECTED)?;
    require(
        play(rules, seed, player, 0)? == played,
        "the same seed and players gave another match",
    )?;

    let json = serde_json::to_string(&played.replay).map_err(|why| why.to_string())?;
    let stored: Replay = serde_json::from_str(&json).map_err(|why| why.to_string())?;
    let replayed = stored.play(rules).map_err(|why| why.to_string())?;
    require(replayed == played, "the replay gave another match")?;

    let parts: usize = (rules.breakdowns)().iter().map(|breakdown| breakdown.parts.len()).sum();
    require(
        played.counts.iter().all(|counts| counts.len() == parts),
        "the counts do not fit the game's breakdowns",
    )?;
    for outcome in &played.outcomes {
        require(
            outcome.figures.len() == rules.figures.len(),
            "an outcome lacks a figure",
        )?;
        let is_finite = outcome.score.is_finite() && outcome.figures.iter().all(|figure| figure.sum.is_finite());
        require(is_finite, "an outcome is not finite")?;
    }
    Ok(())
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
                check_ask(rules, stepper.game(), &cue)?;
                check_solver(rules, stepper.game(), &cue)?;
            }
            let reply = seats[cue.seat].reply(stepper.game(), &cue);
            stepper.reply(&cue, reply);
        }
    }
    Err("the match did not end".into())
}

fn check_ask(rules: &Rules, game: &dyn Game, cue: &Cue) -> Result<(), String> {
    let ask = game.ask(cue);
    let questions = ask.flatten();
    let menu = game.menu(cue);
    require(
        questions.len() == menu.len(),
        "the ask and the menu have different questions",
    )?;
    let ids = questions.iter().map(|question| question.id.as_str());
    require(
        cue.channel == Channel::Plan || ids.eq(rules.questions.iter().copied()),
        "a move has other questions than the rules declare",
    )?;
    let first_options: Vec<u8> = menu.iter().filter_map(|values| values.first().copied()).collect();
    for (index, (question, values)) in questions.iter().zip(&menu).enumerate() {
        let offered: BTreeSet<u8> = question.options.iter().map(|option| option.value).collect();
        require(
            offered == values.iter().copied().collect(),
            "the ask and the menu offer different options",
        )?;
        let ids: BTreeSet<String> = question.options.iter().map(|option| option.id.to_lowercase()).collect();
        require(
            ids.len() == values.len() && ids.len() > 1,
            "a question needs two or more distinct option ids",
        )?;
        for &value in values {
            let mut picks = first_options.clone();
            picks[index] = value;
            check_answer(rules, game, cue, picks)?;
        }
    }
    require(!game.accepts(cue, &[]), "an answer with no picks was accepted")
}

fn check_answer(rules: &Rules, game: &dyn Game, cue: &Cue, picks: Vec<u8>) -> Result<(), String> {
    require(game.accepts(cue, &picks), "an offered option was refused")?;
    if cue.channel == Channel::Move {
        let read_back = (rules.spell)(&picks).and_then(|answer| (rules.constant)(Some(&answer), cue.channel).ok());
        require(
            read_back.as_ref() == Some(&picks),
            "a move is not spelt as `answer=` reads it",
        )?;
    }
    let mut copy = dyn_clone::clone_box(game);
    copy.land(cue.seat, cue.channel, &Input::Answer(picks));
    require(
        copy.open_asks().get(cue.seat, cue.channel) != Some(cue.number),
        "an answered ask stayed open",
    )?;
    copy.step();
    Ok(())
}

fn check_solver(rules: &Rules, game: &dyn Game, cue: &Cue) -> Result<(), String> {
    let Some(solver) = game.solver() else { return Ok(()) };
    let by_rule = solver.rule_of_thumb(cue, Rng::new(cue.number.into()));
    require(
        cue.channel == Channel::Plan || by_rule.is_none_or(|picks| game.accepts(cue, &picks)),
        "a rule of thumb gave an answer that is not on the menu",
    )?;
    for style in 0..rules.styles.len() {
        let best = solver.solve(cue, style, 3);
        require(
            (1..=3).contains(&best.len()),
            "the solver gave no answer, or more than it was asked for",
        )?;
        let is_on_menu = best.iter().all(|candidate| game.accepts(cue, &candidate.picks));
        require(is_on_menu, "the solver gave an answer that is not on the menu")?;
        require(
            best.is_sorted_by(|a, b| a.value >= b.value),
            "the solver's answers are not in order of value",
        )?;
    }
    Ok(())
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}
