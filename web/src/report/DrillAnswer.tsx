import type { VNode } from "preact";
import type { GradedAnswer } from "../generated/server";
import { millis, t, term } from "../ui/i18n";
import { tint } from "../ui/parts";
import { noAnswer } from "../viewer/PlayerPanel";
import type { Playback } from "../viewer/playback";

type Props = { drill: GradedAnswer; playback?: Playback; landingTick: number };

/** Says who played what in a drill's replay, and compares the one graded answer with the best answer. */
export function DrillAnswer({ drill, playback, landingTick }: Props): VNode {
  const { name, colour, timing } = drill.player;
  const time = millis(drill.latency_ms);
  const show = (tick: number, playing: boolean): void => {
    if (!playback) return;
    playback.seek(tick);
    playback.playing = playing;
  };
  return (
    <section class="panel stack drill" style={tint(colour)} aria-label={t("Graded answer")}>
      <div class="row apart">
        <p>
          {t("Built-in players led up to this position. {name} then gave one answer, and only that is graded.", {
            name,
          })}
        </p>
        {playback && (
          <div class="row">
            <button type="button" onClick={() => show(0, true)}>
              {t("Watch the lead-up")}
            </button>
            <button type="button" onClick={() => show(landingTick, false)}>
              {t("Go to the graded answer")}
            </button>
          </div>
        )}
      </div>
      <dl>
        <div>
          <dt>{t("{name}'s answer", { name })}</dt>
          {drill.failure ? <dd class="failed">{noAnswer(drill.failure)}</dd> : <dd class="given">{drill.answer}</dd>}
        </div>
        <div>
          <dt>{t("The best answer")}</dt>
          <dd>{drill.best}</dd>
        </div>
        <div>
          <dt>{t("Regret ({unit})", { unit: term(drill.score_label) })}</dt>
          <dd>{drill.regret.toFixed(2)}</dd>
        </div>
        <div>
          <dt>{timing === "measured" ? t("Latency") : t("Simulated delay")}</dt>
          <dd>{time}</dd>
        </div>
      </dl>
      <p class="quiet">{t("Regret is how much less the answer is expected to score than the best answer.")}</p>
    </section>
  );
}
