import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { MatchView } from "../generated/server";
import { t } from "../ui/i18n";
import { messageOf, Problem } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { type GradedAsk, Playback } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";
import { Calls, DecisionLog } from "./DecisionLog";
import type { StoredProps } from "./section";

/** The one ask that a replay is about, which it opens paused on, and what to show above that seat's panel. */
type Focus = GradedAsk & { tick: number; aside(playback?: Playback): VNode };

function open(
  { replay, players, ticks, readings }: MatchView,
  graded?: Focus,
): { playback?: Playback; error?: unknown } {
  if (!replay) return {};
  try {
    const playback = new Playback(
      { matches: [[replay, players]], until: graded && ticks },
      { paused: !!graded, graded },
    );
    playback.addReadings(readings);
    if (graded) playback.seek(graded.tick);
    return { playback };
  } catch (error) {
    return { error };
  }
}

export function StoredMatch({ viewing, query, focus }: StoredProps & { focus?: Focus }): VNode {
  const decisions = viewing.log?.decisions ?? [];
  // Decisions count from 1, and 0 means that none is chosen.
  const chosen = integerParam(query, "decision", { default: focus ? 1 : 0, min: 0, max: decisions.length });
  const decision = decisions[chosen - 1];
  const { playback, error } = useMemo(() => open(viewing, focus), [viewing]);
  useEffect(() => {
    const tick = decision?.tick;
    if (!playback || typeof tick !== "number") return;
    playback.playing = false;
    playback.seek(tick);
  }, [playback, chosen]);
  const chooseLanded = (): void => {
    const landed = decisions.findLastIndex(({ tick, channel }) => channel === "move" && tick === playback?.tick);
    if (decisions.length > 0) updateQuery({ decision: landed + 1, from: "" });
  };
  const aside = (seat: number): VNode => (
    <>
      {seat === focus?.seat && focus.aside(playback)}
      {decision?.seat === seat && <Calls decision={decision} />}
    </>
  );
  const problem = error ? t("page-unplayable", { why: messageOf(error) }) : t("page-unfinished");
  const players = viewing.players.map((player) => focus?.player ?? player);

  return (
    <>
      <Problem>{!playback && problem}</Problem>
      {playback ? (
        <Viewer playback={playback} aside={aside} onStep={chooseLanded} />
      ) : (
        players.map((_, seat) => aside(seat))
      )}
      <DecisionLog players={players} decisions={decisions} chosen={chosen} query={query} />
    </>
  );
}
