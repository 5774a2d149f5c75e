import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Episode } from "../episode/Episode";
import type { MatchView } from "../generated/server";
import { t } from "../ui/i18n";
import { messageOf, Problem } from "../ui/parts";
import { integerParam, updateQuery } from "../ui/route";
import { Playback } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";
import { Calls, DecisionLog } from "./DecisionLog";
import { DrillAnswer } from "./DrillAnswer";

type Opened = { playback?: Playback; error?: string };

/** Returns the tick on which a drill's graded answer lands. A drill stores the reading of that answer alone. */
function gradedTick({ drill, readings, replay }: MatchView): number {
  const graded = readings.at(-1);
  const moves = replay?.events.filter(([, seat, channel]) => seat === graded?.seat && channel === "move");
  const [tick] = (graded && moves?.[graded.ask - 1]) ?? [];
  return tick ?? drill?.tick ?? 0;
}

/** A match opens playing from its start. A drill opens paused, where its graded answer lands. */
function open(engine: WebAssembly.Module, viewing: MatchView): Opened {
  const { replay, players, drill, ticks, readings } = viewing;
  if (!replay) return { error: t("This match has not been played to its end.") };
  const reading = readings.at(-1);
  const graded = drill && reading ? { seat: reading.seat, ask: reading.ask, player: drill.player } : undefined;
  try {
    const until = drill ? ticks : undefined;
    const playback = new Playback(engine, { matches: [[replay, players]], until }, { paused: !!drill, graded });
    playback.addReadings(readings);
    if (drill) playback.seek(gradedTick(viewing));
    return { playback };
  } catch (error) {
    return { error: t("This replay cannot be played: {why}", { why: messageOf(error) }) };
  }
}

type Props = { engine: WebAssembly.Module; viewing: MatchView; query: URLSearchParams };

/** Shows a stored match, drill or episode. */
export function StoredMatch(props: Props): VNode {
  const { log, simulated } = props.viewing;
  return log && simulated ? <Episode {...props} log={log} time={simulated} /> : <StoredGame {...props} />;
}

/** Plays a game's replay with the engine that its run keeps. */
function StoredGame(props: Props): VNode {
  const { engine, viewing, query } = props;
  const decisions = viewing.log?.decisions ?? [];
  // Decisions count from 1, and 0 means that none is chosen. A drill's only decision is chosen from the start.
  const chosen = integerParam(query, "decision", { default: viewing.drill ? 1 : 0, min: 0, max: decisions.length });
  const decision = decisions[chosen - 1];
  const { playback, error } = useMemo(() => open(engine, viewing), [engine, viewing]);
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
      {viewing.drill && seat === (playback?.options.graded?.seat ?? 0) && (
        <DrillAnswer drill={viewing.drill} playback={playback} landingTick={gradedTick(viewing)} />
      )}
      {decision?.seat === seat && <Calls decision={decision} />}
    </>
  );
  return (
    <>
      <Problem>{error}</Problem>
      {playback ? (
        <Viewer playback={playback} aside={aside} onStep={chooseLanded} />
      ) : (
        viewing.players.map((_, seat) => aside(seat))
      )}
      {decisions.length > 0 && <DecisionLog viewing={viewing} decisions={decisions} chosen={chosen} query={query} />}
    </>
  );
}
