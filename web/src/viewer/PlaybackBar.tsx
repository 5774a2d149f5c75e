import type { VNode } from "preact";
import { t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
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
          label={playback.over ? t("Replay") : playback.isMoving ? t("Pause") : t("Play")}
          onClick={() => playback.toggle()}
        />
      )}
      {playback.source.streamed && <span class="chip live">{playback.over ? t("Finished") : t("In play")}</span>}
      {ticks !== null && (
        <>
          <IconButton icon="back" label={t("Previous decision")} onClick={() => step(-1)} />
          <IconButton icon="on" label={t("Next decision")} onClick={() => step(1)} />
          <input
            type="range"
            aria-label={t("Position")}
            aria-valuetext={playback.hud.clock}
            max={ticks}
            style={{ "--share": `${(100 * playback.tick) / Math.max(ticks, 1)}%` }}
            value={playback.tick}
            onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
          />
        </>
      )}
      <time>{!(hasPerson && playback.over) && playback.hud.clock}</time>
      {!hasPerson && (
        <>
          <select
            aria-label={t("Speed")}
            value={playback.speed}
            onChange={(event) => setSpeed(+event.currentTarget.value)}
          >
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed}>
                {speed}×
              </option>
            ))}
          </select>
          <button type="button" onClick={() => playback.seek(ticks ?? playback.known)}>
            {ticks === null ? t("Catch up") : t("To the end")}
          </button>
        </>
      )}
      <IconButton icon={muted ? "muted" : "sound"} label={muted ? t("Unmute") : t("Mute")} onClick={mute} />
    </div>
  );
}
