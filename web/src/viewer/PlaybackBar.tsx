import type { VNode } from "preact";
import { Track } from "../ui/fields";
import { t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { Button } from "../ui/parts";
import type { Playback } from "./playback";
import { muted, toggleMute } from "./sound";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64];

type Props = { playback: Playback; onStep?(): void; onSpeed?(speed: number): void };

/** Shows the controls for playing, stepping, seeking and speed. A match in progress has only those that apply. */
export function PlaybackBar({ playback, onStep, onSpeed }: Props): VNode {
  const { ticks } = playback.info;
  const hasPerson = playback.options.person !== undefined;
  const step = (direction: 1 | -1): void => {
    playback.step(direction);
    onStep?.();
  };
  const setSpeed = (speed: number): void => {
    playback.speed = speed;
    onSpeed?.(speed);
    playback.refresh();
  };
  const mute = (): void => {
    toggleMute();
    playback.refresh();
  };
  return (
    <div class="playback-bar">
      {(hasPerson ? !playback.over : !playback.source.streamed) && (
        <IconButton
          icon={playback.over ? "again" : playback.isMoving ? "pause" : "play"}
          label={playback.over ? t("page-replay") : playback.isMoving ? t("page-pause") : t("page-play")}
          onClick={() => playback.toggle()}
        />
      )}
      {playback.source.streamed && (
        <span class="chip live">{playback.over ? t("page-finished") : t("page-in-play")}</span>
      )}
      {ticks !== null && (
        <>
          <IconButton icon="back" label={t("page-previous-decision")} onClick={() => step(-1)} />
          <IconButton icon="on" label={t("page-next-decision")} onClick={() => step(1)} />
          <Track
            aria-label={t("page-position")}
            aria-valuetext={playback.hud.clock}
            max={ticks}
            value={playback.tick}
            onDrag={(tick) => playback.seek(tick)}
          />
        </>
      )}
      <time>{!(hasPerson && playback.over) && playback.hud.clock}</time>
      {!hasPerson && (
        <>
          <select
            aria-label={t("page-speed")}
            value={playback.speed}
            onChange={(event) => setSpeed(+event.currentTarget.value)}
          >
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed}>
                {speed}×
              </option>
            ))}
          </select>
          <Button
            label={ticks === null ? t("page-catch-up") : t("page-to-end")}
            onClick={() => playback.seek(ticks ?? playback.known)}
          />
        </>
      )}
      <IconButton icon={muted ? "muted" : "sound"} label={muted ? t("page-unmute") : t("page-mute")} onClick={mute} />
    </div>
  );
}
