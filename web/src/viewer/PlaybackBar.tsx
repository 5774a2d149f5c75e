import type { VNode } from "preact";
import { t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import type { Playback } from "./playback";
import { muted, toggleMute } from "./sound";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64];

/** Shows the controls for playing, stepping, seeking and speed. A match in progress has only those that apply. */
export function PlaybackBar({ playback, onSpeed }: { playback: Playback; onSpeed?(speed: number): void }): VNode {
  const { ticks } = playback.info;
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
      {playback.source.streamed ? (
        <span class="chip live">{playback.over ? t("Finished") : t("In play")}</span>
      ) : (
        !(playback.source.hosted && playback.over) && (
          <IconButton
            icon={playback.over ? "again" : playback.playing ? "pause" : "play"}
            label={playback.over ? t("Replay") : playback.playing ? t("Pause") : t("Play")}
            onClick={() => playback.toggle()}
          />
        )
      )}
      {ticks !== null && (
        <>
          <IconButton icon="back" label={t("Previous decision")} onClick={() => playback.step(-1)} />
          <IconButton icon="on" label={t("Next decision")} onClick={() => playback.step(1)} />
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
      <time>{playback.hud.clock.replace("turn", t("turn"))}</time>
      {playback.options.person === undefined && (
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
