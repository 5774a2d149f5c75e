import type { ControlMessage, LiveMessage } from "../generated/server";
import { Playback } from "../viewer/playback";
import { socket } from "./api";

type Watcher = {
  /** A match that is played again from its start gets a new playback. */
  onPlayback(playback: Playback): void;
  onClose(): void;
};

const CONTROL_MS = 8;

/**
 * Follows a match that the server is playing, and sends it a person's controls. It returns a function that stops this.
 */
export function watch(
  path: string,
  engine: WebAssembly.Module,
  person: number | undefined,
  watcher: Watcher,
): () => void {
  const connection = socket(`${path}/live`);
  let playback: Playback | undefined;
  let joinedAt = -1;
  let hasCounted = false;
  let sent = "";
  connection.onmessage = ({ data }) => {
    const message: LiveMessage = JSON.parse(data);
    if ("viewing" in message) {
      const { replay, players, readings } = message.viewing;
      if (!replay) return;
      playback = new Playback(engine, { matches: [[replay, players]], streamed: true }, { person });
      joinedAt = -1;
      hasCounted = false;
      sent = "";
      playback.addReadings(readings);
      watcher.onPlayback(playback);
    } else if (playback) {
      playback.addReadings(message.readings);
      // A stopped match is `over` too, and must not be played on past its last tick.
      playback.receive({ ...message, over: false });
      if (joinedAt < 0) {
        joinedAt = message.tick;
        playback.seek(joinedAt);
      }
      // The server gives a person three seconds to get ready, once the opponent's plan is in.
      if (person !== undefined && !hasCounted && (!playback.info.asks_for_plan || playback.plan(1 - person))) {
        playback.intro = 3;
        hasCounted = true;
      }
      if (message.tick > joinedAt) {
        playback.intro = 0;
        hasCounted = true;
      }
    }
  };
  connection.onclose = watcher.onClose;
  const timer = setInterval(() => {
    const held = playback?.control && JSON.stringify({ control: playback.control } satisfies ControlMessage);
    if (!held || held === sent || connection.readyState !== connection.OPEN) return;
    connection.send(held);
    sent = held;
  }, CONTROL_MS);
  return (): void => {
    clearInterval(timer);
    connection.onclose = null;
    connection.close();
  };
}
