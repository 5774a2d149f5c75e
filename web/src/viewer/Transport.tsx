import type { VNode } from "preact";
import { t } from "../ui/i18n";
import { IconButton } from "../ui/parts";
import { muted, toggleMute } from "./sound";
import type { Stage } from "./stage";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64];

/** Play, step, scrub and speed. A match in play has only what applies to it. */
export function Transport({ stage, onSpeed }: { stage: Stage; onSpeed?(speed: number): void }): VNode {
  const { ticks } = stage.outline;
  const setSpeed = (speed: number): void => {
    stage.speed = speed;
    onSpeed?.(speed);
    stage.refresh();
  };
  const mute = (): void => {
    toggleMute();
    stage.refresh();
  };
  return (
    <div class="transport">
      {stage.bill.streamed ? (
        <span class="chip live">{stage.over ? t("Finished") : t("In play")}</span>
      ) : (
        !(stage.bill.hosted && stage.over) && (
          <IconButton
            icon={stage.over ? "again" : stage.playing ? "pause" : "play"}
            label={stage.over ? t("Replay") : stage.playing ? t("Pause") : t("Play")}
            onClick={() => stage.toggle()}
          />
        )
      )}
      {ticks !== null && (
        <>
          <IconButton icon="back" label={t("Previous decision")} onClick={() => stage.step(-1)} />
          <IconButton icon="on" label={t("Next decision")} onClick={() => stage.step(1)} />
          <input
            type="range"
            aria-label={t("Position")}
            aria-valuetext={stage.hud.clock}
            max={ticks}
            style={{ "--share": `${(100 * stage.tick) / Math.max(ticks, 1)}%` }}
            value={stage.tick}
            onInput={(event) => stage.seek(event.currentTarget.valueAsNumber)}
          />
        </>
      )}
      <time>{stage.hud.clock.replace("turn", t("turn"))}</time>
      {stage.options.person === undefined && (
        <>
          <select
            aria-label={t("Speed")}
            value={stage.speed}
            onChange={(event) => setSpeed(+event.currentTarget.value)}
          >
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed}>
                {speed}×
              </option>
            ))}
          </select>
          <button type="button" onClick={() => stage.seek(ticks ?? stage.known)}>
            {ticks === null ? t("Catch up") : t("To the end")}
          </button>
        </>
      )}
      <IconButton icon={muted ? "muted" : "sound"} label={muted ? t("Unmute") : t("Mute")} onClick={mute} />
    </div>
  );
}
