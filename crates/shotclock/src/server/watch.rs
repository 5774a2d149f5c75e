//! A match in play, over a socket. Its events go to the page, and a person's controls come back.

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use shotclock_arena::{LiveMatch, MatchSoFar};
use shotclock_core::{Control, Event, Tick};
use shotclock_record::Setup;
use shotclock_wording::message;

use super::reply::{Refusal, Reply};
use super::state::SharedServer;
use crate::views::match_view::{KeyedReading, MatchView};

const MAX_MESSAGE_BYTES: usize = 1024;

#[derive(Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum ControlMessage {
    /// What the person's controls now say.
    Control(Control),
    /// Whether the match is to wait for the person.
    Paused(bool),
}

#[derive(Serialize, ts_rs::TS)]
#[serde(untagged)]
pub enum LiveMessage {
    /// The match so far. It comes first, and again whenever the match starts over.
    Start { viewing: Box<MatchView> },
    /// What has happened since the last message.
    Update {
        events: Vec<Event>,
        readings: Vec<KeyedReading>,
        tick: Tick,
        paused: bool,
        over: bool,
    },
}

/// How much of a match the page has been sent.
#[derive(Default)]
struct Sent {
    take: u32,
    events: usize,
    readings: usize,
}

pub async fn live(
    State(server): SharedServer,
    Path((name, id)): Path<(String, u64)>,
    upgrade: WebSocketUpgrade,
) -> Reply<Response> {
    let not_in_play = || {
        Refusal(
            StatusCode::NOT_FOUND,
            message!("server-not-in-play", id = id.to_string()),
        )
    };
    let job = server.job(&name).ok_or_else(not_in_play)?;
    let live_match = job.live_matches.get(id).ok_or_else(not_in_play)?;
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        relay(socket, &job.setup, &live_match).await;
        // A person whose page has gone cannot play.
        live_match.set_paused(true);
    }))
}

/// Runs until the match ends or the page goes.
async fn relay(mut socket: WebSocket, setup: &Setup, live_match: &LiveMatch) -> Option<()> {
    let mut so_far = live_match.watch();
    let mut sent = Sent::default();
    so_far.mark_changed();
    loop {
        tokio::select! {
            changed = so_far.changed() => {
                changed.ok()?;
                let messages = sent.catch_up(setup, live_match.scheduled.id, &so_far.borrow_and_update())?;
                for message in messages {
                    socket.send(Message::text(json!(message).to_string())).await.ok()?;
                    if matches!(message, LiveMessage::Update { over: true, .. }) {
                        return socket.send(Message::Close(None)).await.ok();
                    }
                }
            }
            message = socket.recv() => {
                match serde_json::from_slice(&message?.ok()?.into_data()) {
                    Ok(ControlMessage::Control(control)) => live_match.set_control(control),
                    Ok(ControlMessage::Paused(paused)) => live_match.set_paused(paused),
                    Err(_) => {}
                }
            }
        }
    }
}

impl Sent {
    /// Returns the messages that bring the page up to `now`.
    fn catch_up(&mut self, setup: &Setup, id: u64, now: &MatchSoFar) -> Option<Vec<LiveMessage>> {
        let readings_from = |first: usize| {
            now.readings[first..]
                .iter()
                .cloned()
                .map(|(key, reading)| KeyedReading { key, reading })
                .collect()
        };
        let everything = || Self {
            take: now.take,
            events: now.replay.events.len(),
            readings: now.readings.len(),
        };
        let mut messages = Vec::new();
        if self.take != now.take {
            let mut view = MatchView::unplayed(setup, id).ok()?;
            view.replay = Some(now.replay.clone());
            view.readings = readings_from(0);
            messages.push(LiveMessage::Start {
                viewing: Box::new(view),
            });
            *self = everything();
        }
        messages.push(LiveMessage::Update {
            events: now.replay.events[self.events..].to_vec(),
            readings: readings_from(self.readings),
            tick: now.tick,
            paused: now.paused,
            over: now.over,
        });
        *self = everything();
        Some(messages)
    }
}
