import type { News } from "../engine/types";
import type { Reading, Viewing } from "../report/types";
import { Stage } from "../viewer/stage";
import { socket } from "./api";

type Message = { viewing: Viewing } | (News & { readings: Reading[] });

type Watcher = {
  /** A match that is played again from its start gets a new stage. */
  onStage(stage: Stage): void;
  onClose(): void;
};

const CONTROL_MS = 8;

/** Follows a match in play, and sends the person's controls. Returns what stops it. */
export function watch(
  path: string,
  engine: WebAssembly.Module,
  person: number | undefined,
  watcher: Watcher,
): () => void {
  const line = socket(`${path}/live`);
  let stage: Stage | undefined;
  let [joinedAt, hasCounted, sent] = [-1, false, ""];
  line.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    if ("viewing" in message) {
      const { replay, players, readings } = message.viewing;
      if (!replay) return;
      stage = new Stage(engine, { matches: [[replay, players]], streamed: true }, { person });
      [joinedAt, hasCounted, sent] = [-1, false, ""];
      stage.note(readings);
      watcher.onStage(stage);
    } else if (stage) {
      stage.note(message.readings);
      // A stopped match is `over` too, and must not be played on past its last tick.
      stage.hear({ ...message, over: false });
      if (joinedAt < 0) {
        joinedAt = message.tick;
        stage.seek(joinedAt);
      }
      // The server gives a person three seconds to get ready, once the playbook is in.
      if (person !== undefined && !hasCounted && (stage.outline.seats === 1 || stage.plan(1 - person))) {
        [stage.intro, hasCounted] = [3, true];
      }
      if (message.tick > joinedAt) [stage.intro, hasCounted] = [0, true];
    }
  };
  line.onclose = watcher.onClose;
  const timer = setInterval(() => {
    const held = stage?.control && JSON.stringify({ control: stage.control });
    if (!held || held === sent || line.readyState !== line.OPEN) return;
    line.send(held);
    sent = held;
  }, CONTROL_MS);
  return (): void => {
    clearInterval(timer);
    line.onclose = null;
    line.close();
  };
}
