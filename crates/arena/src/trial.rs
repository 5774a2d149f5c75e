//! Plays a task with built-in players, to see its asks before any is paid for.

use futures_util::FutureExt;
use rayon::prelude::*;
use serde::Serialize;
use shotclock_calls::NamedModel;
use shotclock_core::{Ask, Builtin, Channel, Cue, EpisodeSetup, Error, Result, SeatSetup, Strategy, Task};
use shotclock_players::template_uses;
use shotclock_record::Setup;

/// A template is tried on every case, since each can lack a field. Other tasks' asks are much alike.
const SEEDS_TRIED: u64 = 8;
const POSITIONS_TRIED: u64 = 64;
/// A simulator can be slow, and an episode long.
const SIMULATOR_SEEDS_TRIED: u64 = 1;
const ASKS_TRIED_IN_EPISODE: usize = 300;
/// How many asks are looked through for the first on each channel.
const FIRST_ASKS: usize = 4;

/// A request that a player would be sent.
#[derive(Clone, Debug, Serialize)]
pub struct RequestPreview {
    /// The player's name.
    pub player: String,
    /// The channel of the ask.
    pub channel: Channel,
    /// The body, exactly as it would be sent.
    pub body: String,
}

/// Refuses a player whose template fails on any ask that can be foreseen. Returns what else its user should know.
pub(crate) fn try_templates(setup: &Setup, task: &dyn Task, models: &[&NamedModel]) -> Result<Vec<String>> {
    let templated: Vec<_> = models.iter().filter(|named| named.spec.template.is_some()).collect();
    if templated.is_empty() {
        return Ok(Vec::new());
    }
    let seeds = match (&setup.cases, &setup.simulator) {
        (Some(_), _) => setup.seeds,
        (_, Some(_)) => SIMULATOR_SEEDS_TRIED,
        _ if setup.experiment.plays_whole_matches() => SEEDS_TRIED,
        _ => POSITIONS_TRIED,
    };
    let sees_pictures = templated.iter().any(|named| named.spec.sees_pictures());
    let try_seed = |seed: u64| {
        let place = || match task.case(seed) {
            Some(Ok(case)) => format!(" (for the case on line {})", case.line),
            _ => String::new(),
        };
        each_ask(setup, task, seed, sees_pictures, ASKS_TRIED_IN_EPISODE, |_, ask| {
            let tried = templated
                .iter()
                .try_for_each(|named| named.model.requests(ask).map(drop));
            tried.map_err(|why| Error::Input(format!("{why}{}", place())))
        })
    };
    let seeds = setup.first_seed..setup.first_seed + seeds.min(setup.seeds);
    if let Some(failure) = seeds.into_par_iter().find_map_first(|seed| try_seed(seed).err()) {
        return Err(failure);
    }
    let blind = templated
        .iter()
        .filter(|named| !named.spec.sees_pictures() && !template_uses(&named.spec, "state"));
    let note = |named: &&&NamedModel| {
        format!(
            "The template of `{}` never uses `state`, so that player will not see what it decides on.",
            named.spec.name
        )
    };
    Ok(blind.map(note).collect())
}

/// Returns the requests for each model's first ask on each channel, on the run's first seed.
pub(crate) fn first_requests(setup: &Setup, task: &dyn Task, models: &[&NamedModel]) -> Result<Vec<RequestPreview>> {
    let seed = setup.own_seeds().next().unwrap_or(setup.first_seed);
    let mut previews = Vec::new();
    for NamedModel { spec, model } in models {
        each_ask(setup, task, seed, spec.sees_pictures(), FIRST_ASKS, |cue, ask| {
            for request in if cue.number == 1 {
                model.requests(ask)?
            } else {
                Vec::new()
            } {
                previews.push(RequestPreview {
                    player: spec.name.clone(),
                    channel: cue.channel,
                    body: request.body,
                });
            }
            Ok(())
        })?;
    }
    Ok(previews)
}

/// Visits up to `most` of the first seat's asks on a seed. `cpu` plays the odd seeds if it can, and `random` the rest.
fn each_ask(
    setup: &Setup,
    task: &dyn Task,
    seed: u64,
    sees_pictures: bool,
    most: usize,
    mut visit: impl FnMut(&Cue, &Ask) -> Result<()>,
) -> Result<()> {
    let seat = SeatSetup {
        sees_pictures,
        ..SeatSetup::plain(setup.clock)
    };
    let seats = vec![seat; setup.seats];
    let mut episode = task.start(&EpisodeSetup { seed, seats }).map_err(Error::Failed)?;
    let cpu = task
        .rules()
        .filter(|_| seed % 2 == 1)
        .and_then(|rules| Strategy::cpu(rules, None, 0.0).ok());
    let mut player = Builtin::from(cpu.unwrap_or(Strategy::Random)).seat("trial", seed);
    let mut visited = 0;
    // An episode that has to wait is tried only as far as it gets without waiting.
    while visited < most
        && let Some(cues) = episode.next().now_or_never()
        && let cues @ [_, ..] = &cues.map_err(Error::Failed)?[..]
    {
        for cue in cues {
            let ask = episode.ask(cue);
            if cue.seat == 0 {
                visit(cue, &ask)?;
                visited += 1;
            }
            let reply = match episode.game() {
                Some(game) => player.reply(game, cue),
                None => player.reply_to(&ask),
            };
            episode.reply(cue, reply);
        }
    }
    Ok(())
}
