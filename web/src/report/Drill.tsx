// How a drill is shown.
import type { VNode } from "preact";
import type { GradedAnswer } from "../generated/server";
import { millis, number, optionNames, t, term } from "../ui/i18n";
import { Button, type Fact, Facts, tint } from "../ui/parts";
import { latencyLabel, noAnswer } from "../viewer/PlayerPanel";
import type { Playback } from "../viewer/playback";
import { MATCHES, Replays } from "./Matches";
import { StoredMatch } from "./StoredMatch";
import type { Section, StoredProps } from "./section";

export const DRILL: Section = {
  ...MATCHES,
  result: "page-answer-id",
  hasVideo: false,
  // A score is stored as its regret negated, so that higher is always better.
  Results: (props) => (
    <Replays {...props} result="page-answer-id" score="page-regret" write={(score) => number(-score)} />
  ),
  Stored: StoredDrill,
};

function StoredDrill({ viewing, query }: StoredProps): VNode {
  const drill = viewing.drill as GradedAnswer;
  // A drill stores the reading of its graded answer alone.
  const { seat = 0, ask = 0 } = viewing.readings.at(-1) ?? {};
  const moves = viewing.replay?.events.filter(([, own, channel]) => own === seat && channel === "move");
  const [tick = drill.tick] = moves?.[ask - 1] ?? [];
  const aside = (playback?: Playback): VNode => <DrillAnswer drill={drill} playback={playback} landingTick={tick} />;
  return <StoredMatch viewing={viewing} query={query} focus={{ seat, ask, tick, player: drill.player, aside }} />;
}

type Props = { drill: GradedAnswer; playback?: Playback; landingTick: number };

/** Says who played what in a drill's replay, and compares the one graded answer with the best answer. */
function DrillAnswer({ drill, playback, landingTick }: Props): VNode {
  const { name, colour } = drill.player;
  const given = t("page-given-answer", { name });
  const facts: Fact[] = [
    drill.failure ? [given, noAnswer(drill.failure), "failed"] : [given, optionNames(drill.answer), "given"],
    [t("page-best-answer"), optionNames(drill.best)],
    [t("page-regret-in", { unit: term(drill.score_label) }), number(drill.regret)],
    [latencyLabel(drill.player), millis(drill.latency_ms)],
  ];
  const show = (tick: number, playing: boolean): void => {
    if (!playback) return;
    playback.seek(tick);
    playback.playing = playing;
  };
  return (
    <section class="panel stack drill" style={tint(colour)} aria-label={t("page-graded-answer")}>
      <div class="row apart">
        <p>{t("page-drill-lead", { name })}</p>
        {playback && (
          <div class="row">
            <Button label={t("page-watch-lead-up")} onClick={() => show(0, true)} />
            <Button label={t("page-go-to-graded")} onClick={() => show(landingTick, false)} />
          </div>
        )}
      </div>
      <Facts facts={facts} />
      <p class="quiet">{t("page-regret-note")}</p>
    </section>
  );
}
