//! What both the page's contest and a run's report say about bots.

use crate::message;
use crate::message::Message;

pub fn forfeits<'a>(bot: &str, games: u64, causes: impl Iterator<Item = (&'a str, u64)> + Clone) -> Option<Message> {
    let names = causes.clone().map(|(cause, _)| message!("bots-cause", failure = cause));
    Some(message!(
        "bots-forfeits",
        bot = bot,
        games = games,
        forfeits = causes.map(|(_, games)| games).sum::<u64>(),
        causes = names.reduce(|first, next| message!("bots-causes", first = first, next = next))?,
    ))
}
