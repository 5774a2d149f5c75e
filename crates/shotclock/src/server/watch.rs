//! A match in play, over a socket: its events go down, and a person's controls come up.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use shotclock_arena::{Setup, SoFar, Stream};
use shotclock_core::Control;

use super::{Refusal, Reply, Shared};
use crate::dossier::{KeyedReading, Viewing};

const MAX_MESSAGE_BYTES: usize = 1024;

#[derive(Deserialize)]
struct Held {
    control: Control,
}

/// How much of a match the page has.
#[derive(Default)]
struct Sent {
    take: u32,
    events: usize,
    readings: usize,
}

pub async fn live(
    State(server): Shared,
    Path((name, id)): Path<(String, u64)>,
    upgrade: WebSocketUpgrade,
) -> Reply<Response> {
    let found = server.job(&name).and_then(|job| Some((job.gallery.stream(id)?, job)));
    let (stream, job) = found.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, format!("match {id} is not in play")))?;
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| relay(socket, &job.setup, stream).await.unwrap_or_default()))
}

/// Ends with the match, or when the page goes.
async fn relay(mut socket: WebSocket, setup: &Setup, stream: Arc<Stream>) -> Option<()> {
    let (mut so_far, mut sent) = (stream.watch(), Sent::default());
    so_far.mark_changed();
    loop {
        tokio::select! {
            changed = so_far.changed() => {
                changed.ok()?;
                let (messages, over) = {
                    let now = so_far.borrow_and_update();
                    (sent.catch_up(setup, stream.id, &now)?, now.over)
                };
                for message in messages {
                    socket.send(Message::text(message.to_string())).await.ok()?;
                }
                if over {
                    return socket.send(Message::Close(None)).await.ok();
                }
            }
            message = socket.recv() => {
                if let Ok(Held { control }) = serde_json::from_slice(&message?.ok()?.into_data()) {
                    stream.set_control(control);
                }
            }
        }
    }
}

impl Sent {
    fn catch_up(&mut self, setup: &Setup, id: u64, now: &SoFar) -> Option<Vec<Value>> {
        let readings = |from: usize| now.readings[from..].iter().cloned().map(KeyedReading::from).collect::<Vec<_>>();
        let (mut messages, all) =
            (Vec::new(), Self { take: now.take, events: now.replay.events.len(), readings: now.readings.len() });
        if self.take != now.take {
            let mut viewing = Viewing::blank(setup, id).ok()?;
            (viewing.replay, viewing.readings) = (Some(json!(now.replay)), readings(0));
            messages.push(json!({ "viewing": viewing }));
            (self.events, self.readings) = (all.events, all.readings);
        }
        let events = &now.replay.events[self.events..];
        messages
            .push(json!({ "events": events, "readings": readings(self.readings), "tick": now.tick, "over": now.over }));
        *self = all;
        Some(messages)
    }
}
