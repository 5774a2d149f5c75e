// A run as the server and `report --html` describe it. crates/shotclock/src/dossier.rs is the other side.
import type { Input, Player, Replay, Scene } from "../engine/types";

export type Table = {
  title: string;
  columns: { label: string; numeric: boolean }[];
  rows: string[][];
  note: string | null;
};

export type Blunder = { match: number; name: string; regret: number; answer: string; best: string };

export type Dossier = {
  title: string;
  report: { verdict: string[]; complete: boolean; seeds: number; drill?: { worst: Blunder[] } };
  conditions: string[];
  tables: Table[];
  charts: { id: string; caption: string; scene: Scene }[];
  matches_total: number;
};

export type MatchLine = { id: number; seed: number; seats: string[]; scores: number[] };

/** How a model's reply was understood, by question and option id. */
export type Reading = {
  seat: number;
  channel: string;
  ask: number;
  answer?: Record<string, string>;
  probabilities?: Record<string, Record<string, number>>;
  best?: Record<string, string>;
  note?: string;
  by?: string;
};

export type Call = {
  part: number;
  attempt: number;
  request: string;
  reply?: string;
  fault?: string | null;
  cost_usd?: number | null;
};

export type Decision = Reading & { tick: number | null; input: Input | null; latency_ms: number | null; calls: Call[] };

/** A drill's one graded decision. The answers are option ids, and `answer` is empty if the player failed. */
export type DrillResult = {
  tick: number;
  player: Player;
  answer: string;
  failure: string | null;
  best: string;
  regret: number;
  latency_ms: number;
  score_label: string;
};

export type Viewing = {
  id: number;
  title: string;
  players: Player[];
  replay: Replay | null;
  ticks: number;
  drill: DrillResult | null;
  readings: Reading[];
  log?: { decisions: Decision[] };
};

export type Embedded = { dossier: Dossier; matches: MatchLine[]; viewings: Viewing[]; engine: string };
