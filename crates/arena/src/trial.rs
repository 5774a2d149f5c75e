//! Plays a task with built-in players, to see its asks before any is paid for.

use futures_util::FutureExt;
use rayon::prelude::*;
use serde::Serialize;
use shotclock_calls::NamedModel;
use shotclock_core::{Ask, Builtin, Channel, Cue, EpisodeSetup, Error, Result, SeatSetup, Strategy, Task};
use shotclock_players::template_uses;
use shotclock_record::Setup;
use shotclock_wording::{Message, message};

const ASKS_TRIED_IN_EPISODE: usize = 300;
/// How many asks are looked through for the first on each channel.
const FIRST_ASKS: usize = 4;

/// A request that a player would be sent.
#[derive(Clone, Debug, Serialize)]
pub struct RequestPreview {
    pub player: String,
    pub channel: Channel,
    /// The body, exactly as it would be sent.
    pub body: String,
}

/// Refuses a player whose template fails on any ask that can be foreseen, or to which a logged request cannot be put.
/// Returns what else its user should know.
pub(crate) fn try_templates(setup: &Setup, task: &dyn Task, models: &[&NamedModel]) -> Result<Vec<Message>> {
    let is_chat = setup.source.cases().is_some_and(|set| set.is_chat);
    let templated: Vec<_> = models
        .iter()
        .filter(|named| is_chat || named.spec.template.is_some())
        .collect();
    if templated.is_empty() {
        return Ok(Vec::new());
    }

    let sees_pictures = templated.iter().any(|named| named.spec.sees_pictures());
    let try_seed = |seed: u64| {
        each_ask(setup, task, seed, sees_pictures, ASKS_TRIED_IN_EPISODE, |_, ask| {
            let tried = templated
                .iter()
                .try_for_each(|named| named.model.requests(ask).map(drop));
            tried.map_err(|why| Error::Input(task.locate(seed, why.into())))
        })
    };
    let seeds = setup.first_seed..setup.first_seed + setup.seeds.min(task.info().seeds_to_try);
    if let Some(failure) = seeds.into_par_iter().find_map_first(|seed| try_seed(seed).err()) {
        return Err(failure);
    }
    let blind = templated
        .iter()
        .filter(|named| !named.spec.sees_pictures() && !template_uses(&named.spec, "state"));
    let note = |named: &&&NamedModel| message!("template-ignores-state", name = &named.spec.name);
    Ok(blind.map(note).collect())
}

/// Returns the requests for each model's first ask on each channel, on the run's first seed.
pub(crate) fn first_requests(setup: &Setup, task: &dyn Task, models: &[&NamedModel]) -> Result<Vec<RequestPreview>> {
    let seed = setup.own_seeds().next().unwrap_or(setup.first_seed);
    let mut previews = Vec::new();
    for NamedModel { spec, model } in models {
        each_ask(setup, task, seed, spec.sees_pictures(), FIRST_ASKS, |cue, ask| {
            if cue.number == 1 {
                previews.extend(model.requests(ask)?.into_iter().map(|request| RequestPreview {
                    player: spec.name.clone(),
                    channel: cue.channel,
                    body: request.body,
                }));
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
    let cpu = task.cpu(None, 0.0).ok().filter(|_| seed % 2 == 1);
    let mut player = Builtin::from(cpu.unwrap_or(Strategy::Random)).seat("trial", seed);
    let mut visited = 0;
    // An episode that has to wait is tried only as far as it gets without waiting.
    while visited < most
        && let Some(cues) = episode.next().now_or_never()
        && let cues @ [_, ..] = &cues.map_err(Error::Failed)?[..]
    {
        for cue in cues {
            if cue.seat == 0 {
                visit(cue, &episode.situation().ask(cue))?;
                visited += 1;
            }
            let reply = episode.situation().reply_of(&mut player, cue);
            episode.reply(cue, reply);
        }
    }
    Ok(())
}
