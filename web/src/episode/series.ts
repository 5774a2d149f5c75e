// Turns an episode's decisions into the lines and bars of its timeline.

import type { LoggedDecision, Observed } from "../generated/server";

const MOST_FACTS = 8;

/** Values over time, as pairs of a tick and a value. */
export type Series = { name: string; points: [number, number][] };

/** Stretches of ticks that share a label. */
export type Spans = Map<string, [from: number, to: number][]>;

/** Returns the sum of the rewards up to each state. */
export function runningScore(states: Observed[]): [number, number][] {
  let score = 0;
  return states.map(({ tick, reward }) => {
    score += reward;
    return [tick, score];
  });
}

/** Returns the first few numbers in a state, by their paths. */
function numbersIn(state: unknown, path = "", found = new Map<string, number>()): Map<string, number> {
  if (typeof state === "number" || typeof state === "boolean") found.set(path, Number(state));
  for (const [key, value] of typeof state === "object" && state ? Object.entries(state) : []) {
    if (found.size === MOST_FACTS) break;
    numbersIn(value, path ? `${path}.${key}` : key, found);
  }
  return found;
}

/** Returns a series for each of the first few numbers in the states. */
export function facts(states: Observed[]): Series[] {
  const byName = new Map<string, Series>();
  for (const { tick, state } of states) {
    for (const [name, value] of numbersIn(state)) {
      if (!byName.has(name) && byName.size < MOST_FACTS) byName.set(name, { name, points: [] });
      byName.get(name)?.points.push([tick, value]);
    }
  }
  return [...byName.values()];
}

function addSpan(spans: Spans, label: string, from: number, to: number): void {
  const earlier = spans.get(label) ?? [];
  earlier.push([from, to]);
  spans.set(label, earlier);
}

/** Returns when each answer was in force. One that is not held lasts for its landing tick alone. */
export function answersInForce(decisions: LoggedDecision[], lastTick: number, isHeld: boolean): Spans {
  const spans: Spans = new Map();
  const landed = decisions.filter(({ answer, tick }) => answer && tick !== null && tick < lastTick);
  landed.forEach(({ answer, tick }, place) => {
    const from = tick ?? 0;
    const to = isHeld ? (landed[place + 1]?.tick ?? lastTick) : from + 1;
    addSpan(spans, Object.values(answer ?? {}).join(" "), from, to);
  });
  return spans;
}

/** Returns the ticks for which each ask waited, by whether it was answered. */
export function waits(decisions: LoggedDecision[]): Spans {
  const spans: Spans = new Map();
  for (const { observed, tick, input } of decisions) {
    const from = observed?.tick ?? 0;
    const hasFailed = typeof input === "string";
    // A failure is worth seeing even if it took no time.
    addSpan(spans, hasFailed ? "failed" : "answered", from, Math.max(tick ?? from, from + Number(hasFailed)));
  }
  return spans;
}
