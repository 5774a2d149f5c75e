import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Replay } from "../engine/types";
import { dollars, millis, t, term } from "../ui/i18n";
import { messageOf, Pager, Problem } from "../ui/parts";
import { amend, whole } from "../ui/route";
import { Stage } from "../viewer/stage";
import { Viewer } from "../viewer/Viewer";
import { Sheet } from "./Findings";
import type { Decision, Viewing } from "./types";

const DECISIONS_A_PAGE = 15;

/** A drill opens paused, where the graded answer lands. */
function stageOf(engine: WebAssembly.Module, { players, drill, ticks, readings }: Viewing, replay: Replay): Stage {
  const stage = new Stage(
    engine,
    { matches: [[replay, players]], until: drill ? ticks : undefined },
    { paused: !!drill },
  );
  stage.note(readings);
  const graded = readings.at(-1);
  if (drill && graded) {
    const moves = replay.events.filter(([, seat, channel]) => seat === graded.seat && channel === "move");
    stage.seek(moves[graded.ask - 1]?.[0] ?? drill.tick);
  }
  return stage;
}

/** A stored match, played by the engine that its run keeps. */
export function Stored(props: { engine: WebAssembly.Module; viewing: Viewing; query: URLSearchParams }): VNode {
  const { engine, viewing, query } = props;
  const decisions = viewing.log?.decisions ?? [];
  const chosen = whole(query, "decision", { default: 0, min: 0, max: decisions.length });
  const stage = useMemo(() => {
    try {
      return viewing.replay
        ? stageOf(engine, viewing, viewing.replay)
        : t("This match has not been played to its end.");
    } catch (error) {
      return t("This replay cannot be played: {why}", { why: messageOf(error) });
    }
  }, [engine, viewing]);
  useEffect(() => {
    const tick = decisions[chosen - 1]?.tick;
    if (typeof stage === "string" || typeof tick !== "number") return;
    stage.playing = false;
    stage.seek(tick);
  }, [stage, chosen]);
  return (
    <>
      {typeof stage === "string" ? <Problem>{stage}</Problem> : <Viewer stage={stage} />}
      {decisions.length > 0 && <Log viewing={viewing} decisions={decisions} chosen={chosen} query={query} />}
    </>
  );
}

function Log(props: { viewing: Viewing; decisions: Decision[]; chosen: number; query: URLSearchParams }): VNode {
  const { viewing, decisions, chosen } = props;
  const page = Math.floor(Math.max(chosen - 1, 0) / DECISIONS_A_PAGE) * DECISIONS_A_PAGE;
  const offset = whole(props.query, "from", { default: page, min: 0, max: decisions.length - 1 });
  const rows = decisions.slice(offset, offset + DECISIONS_A_PAGE).map((decision, index) => {
    const [id, player] = [offset + index + 1, viewing.players[decision.seat]];
    const time = decision.latency_ms ? millis(decision.latency_ms) : "";
    return [
      <button key={id} type="button" class="link" aria-current={id === chosen} onClick={() => amend({ decision: id })}>
        {t(decision.channel === "plan" ? "Plan {ask}" : "Move {ask}", { ask: decision.ask })}
      </button>,
      player?.name,
      time && player?.timing === "simulated" ? t("{time}, simulated", { time }) : time,
      summary(decision),
    ];
  });
  return (
    <div class="log">
      <Sheet title={t("Decisions")} columns={[[t("Ask")], [t("Player")], [t("Time"), true], [t("Answer")]]} rows={rows}>
        <Pager offset={offset} size={DECISIONS_A_PAGE} total={decisions.length} onChange={(from) => amend({ from })} />
      </Sheet>
      <Calls decision={decisions[chosen - 1]} />
    </div>
  );
}

function summary({ input, answer, channel }: Decision): string {
  if (input === null) return t("not played");
  if (typeof input === "string") return term(input.replace("_", " "));
  return answer && channel === "move" ? Object.values(answer).join(" ") : t("answered");
}

function Calls({ decision }: { decision?: Decision }): VNode {
  return (
    <section class="panel calls" aria-label={t("Request and reply")}>
      <h2>{t("Request and reply")}</h2>
      {!decision && <p class="quiet">{t("Choose a decision to see what was sent, and what came back.")}</p>}
      {decision?.calls.length === 0 && <p class="quiet">{t("No model was called for this decision.")}</p>}
      {decision?.calls.map(({ part, attempt, request, reply, fault, cost_usd }) => (
        <div key={`${part} ${attempt}`}>
          <h3>{t("Request (part {part}, attempt {attempt})", { part, attempt })}</h3>
          <pre>{request}</pre>
          <h3>
            {t("Raw reply")} · {dollars(cost_usd ?? null)}
          </h3>
          <pre>{reply ?? t("None was stored.")}</pre>
          <Problem>{fault}</Problem>
        </div>
      ))}
    </section>
  );
}
