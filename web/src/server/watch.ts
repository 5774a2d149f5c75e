import type { ControlMessage, LiveMessage } from "../generated/server";
import { COUNTDOWN_SECONDS, Playback } from "../viewer/playback";
import { socket } from "./api";

type Watcher = {
  /** A match that is played again from its start gets a new playback. */
  onPlayback(playback: Playback): void;
  onClose(): void;
};

const CONTROL_MS = 8;

/** The person had this seat in their last match. They start at the bottom. */
let lastSeat = 0;

/**
 * Follows a match that the server is playing, and sends it a person's controls. It returns a function that stops this.
 */
export function watch(path: string, person: number | undefined, watcher: Watcher): () => void {
  const connection = socket(`${path}/live`);
  const endsHaveChanged = person !== undefined && person !== lastSeat;
  lastSeat = person ?? lastSeat;
  let playback: Playback | undefined;
  let lastTick: number | undefined;
  let hasCounted = false;
  let sent = "";
  const send = (message: ControlMessage): void => {
    if (connection.readyState === connection.OPEN) connection.send(JSON.stringify(message));
  };
  const requestPause = (paused: boolean): void => send({ paused });
  connection.onmessage = ({ data }) => {
    const message: LiveMessage = JSON.parse(data);
    if ("viewing" in message) {
      const { replay, players, readings } = message.viewing;
      if (!replay) return;
      const options = { person, endsHaveChanged, requestPause };
      playback = new Playback({ matches: [[replay, players]], streamed: true }, options);
      lastTick = undefined;
      hasCounted = false;
      sent = "";
      playback.addReadings(readings);
      watcher.onPlayback(playback);
    } else if (playback) {
      playback.addReadings(message.readings);
      // A stopped match is `over` too, and must not be played on past its last tick.
      playback.receive({ ...message, over: false });
      if (lastTick === undefined) playback.seek(message.tick);
      playback.isHeldByServer = message.paused;
      // The server counts down once the person is ready and the opponent's plan is in.
      if (message.paused || message.tick > (lastTick ?? message.tick)) {
        playback.intro = 0;
        hasCounted = !message.paused;
      } else if (person !== undefined && !hasCounted && (!playback.info.asks_for_plan || playback.plan(1 - person))) {
        playback.intro = COUNTDOWN_SECONDS;
        hasCounted = true;
      }
      lastTick = message.tick;
    }
  };
  connection.onclose = watcher.onClose;
  const timer = setInterval(() => {
    const control = playback?.control;
    if (!control || String(control) === sent) return;
    send({ control });
    sent = String(control);
  }, CONTROL_MS);
  return (): void => {
    clearInterval(timer);
    connection.onclose = null;
    connection.close();
  };
}
