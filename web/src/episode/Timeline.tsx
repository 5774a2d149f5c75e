// An episode from its first tick to its last: its score, states, answers and latencies, one above another.

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { catalogue, colour } from "../engine/builtIn";
import { css } from "../engine/paint";
import type { LoggedDecision, Observed, SimulatedTime } from "../generated/server";
import { language, millis, number, t } from "../ui/i18n";
import { answersInForce, facts, runningScore, type Spans, waits } from "./series";

type Props = {
  decisions: LoggedDecision[];
  states: Observed[];
  time: SimulatedTime;
  /** The cursor stands on this tick. */
  tick: number;
  onChoose(tick: number): void;
};

/** Shows an episode's timeline. Pointing at it chooses a tick. */
export function Timeline({ decisions, states, time, tick, onChoose }: Props): VNode {
  const lastTick = Math.max(states.at(-1)?.tick ?? 0, 1);
  const lanes = useMemo(
    () => <Lanes decisions={decisions} states={states} time={time} lastTick={lastTick} />,
    [states, language],
  );
  const choose = (event: PointerEvent): void => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    if (event.buttons) onChoose(((event.clientX - left) / width) * lastTick);
  };
  return (
    <div class="lanes">
      <div class="timeline" onPointerDown={choose} onPointerMove={choose}>
        {lanes}
        <div class="cursor" style={{ left: `${(100 * tick) / lastTick}%` }} />
        <div class="row apart quiet">
          <span>0</span>
          <span>{t("page-timeline-length", { ticks: lastTick, time: millis(time.tick_ms) })}</span>
        </div>
      </div>
    </div>
  );
}

function Lanes(props: {
  decisions: LoggedDecision[];
  states: Observed[];
  time: SimulatedTime;
  lastTick: number;
}): VNode {
  const { decisions, states, lastTick } = props;
  const answers = answersInForce(decisions, lastTick, props.time.holds_actions);
  const labels = [...answers.keys()].sort();
  const colourOf = (label: string): string => css(colour(labels.indexOf(label)));
  const legend = labels.slice(0, catalogue.colours.length).map((label) => (
    <span key={label} translate={false} style={{ color: colourOf(label) }}>
      ■ {label}
    </span>
  ));
  const latencies = decisions.map(({ observed, latency_ms }): [number, number] => [
    observed?.tick ?? 0,
    latency_ms ?? 0,
  ]);
  const waitColour = (label: string): string => (label === "failed" ? "var(--bad)" : "var(--muted)");
  return (
    <>
      <Line name={t("page-score-so-far")} points={runningScore(states)} lastTick={lastTick} isMain />
      <Bars name={t("page-answer-in-force")} note={legend} spans={answers} colourOf={colourOf} lastTick={lastTick} />
      <Bars
        name={t("page-waiting-for-answer")}
        note={t("page-failures-are-red")}
        spans={waits(decisions)}
        colourOf={waitColour}
        lastTick={lastTick}
      />
      {latencies.some(([, ms]) => ms > 0) && (
        <Line name={t("page-time")} points={latencies} lastTick={lastTick} write={millis} />
      )}
      {facts(states).map(({ name, points }) => (
        <Line key={name} name={<code translate={false}>{name || "state"}</code>} points={points} lastTick={lastTick} />
      ))}
    </>
  );
}

type LaneProps = { name: ComponentChildren; note: ComponentChildren; lastTick: number; height: number };

function Lane({ name, note, lastTick, height, children }: LaneProps & { children: ComponentChildren }): VNode {
  return (
    <div class="lane">
      <div class="row apart">
        <h3>{name}</h3>
        <span class="row quiet">{note}</span>
      </div>
      <svg
        viewBox={`0 0 ${lastTick} 1`}
        preserveAspectRatio="none"
        style={{ height: `${height}px` }}
        aria-hidden="true"
      >
        {children}
      </svg>
    </div>
  );
}

type LineProps = Pick<LaneProps, "name" | "lastTick"> & {
  points: [number, number][];
  isMain?: boolean;
  write?(value: number): string;
};

function Line({ name, points, lastTick, isMain, write = number }: LineProps): VNode {
  const low = points.reduce((least, [, value]) => Math.min(least, value), Number.POSITIVE_INFINITY);
  const high = points.reduce((most, [, value]) => Math.max(most, value), Number.NEGATIVE_INFINITY);
  const y = (value: number): number => (high > low ? 0.95 - (0.9 * (value - low)) / (high - low) : 0.5);
  const range = high > low ? t("page-range", { low: write(low), high: write(high) }) : write(low);
  return (
    <Lane name={name} note={range} lastTick={lastTick} height={isMain ? 64 : 28}>
      <polyline class={isMain ? "main" : ""} points={points.map(([tick, value]) => `${tick},${y(value)}`).join(" ")} />
    </Lane>
  );
}

function Bars(props: Omit<LaneProps, "height"> & { spans: Spans; colourOf(label: string): string }): VNode {
  return (
    <Lane {...props} height={14}>
      {[...props.spans].map(([label, spans]) => (
        <path
          key={label}
          fill={props.colourOf(label)}
          d={spans.map(([from, to]) => `M${from} 0H${to}V1H${from}z`).join("")}
        />
      ))}
    </Lane>
  );
}
