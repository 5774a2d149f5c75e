// The client of `shotclock serve`. crates/shotclock/src/server is the other side.
import { t } from "../ui/i18n";

/** The server's access token. It is present only when the server gave out this page. */
export const token = location.protocol === "http:" ? new URLSearchParams(location.search).get("token") : null;

/** An API key's variable, the kinds of player that use it, and whether it is set. */
export type Key = { variable: string; kinds: string[]; present: boolean };
/** What the server can offer. */
export type Info = { folder: string; video: boolean; keys: Key[]; models: string[] };

/** What one small call to a model showed. */
export type CheckResult = { name: string; problem: string | null; latency_ms: number | null; advice: string[] };

/** What a run is expected to cost. */
export type Estimate = { matches: number; calls: number; cost_usd: number | null; text: string };

/** One run in the list of runs. */
export type RunLine = {
  name: string;
  title: string;
  clock: string;
  players: string[];
  seeds: number;
  seeds_planned: number;
  complete: boolean;
  running: boolean;
  modified_ms: number;
};

/** A match that is being played. `person` is a person's seat. */
export type Playing = { id: number; seed: number; seats: string[]; person: number | null };

/** How far a run has got. */
export type Status = {
  running: boolean;
  matches_done: number;
  matches: number;
  calls: number;
  spent_usd: number;
  trouble: string | null;
  stopped: string | null;
  playing: Playing[];
};

/** Returns the API path of a run. */
export const runPath = (name: string): string => `runs/${encodeURIComponent(name)}`;

async function send(path: string, body?: object): Promise<Response> {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const request = { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error(
      t("The server does not answer. Start `shotclock serve` again, and open the address that it prints."),
    );
  });
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type") === "application/json";
  throw new Error(isOurs ? (await response.json()).error : await response.text());
}

/** Sends a GET, or a POST if there is a body, and returns the JSON reply. */
export async function api<T>(path: string, body?: object): Promise<T> {
  return (await send(path, body)).json();
}

/** Downloads a file from the API. */
export async function file(path: string): Promise<Blob> {
  return (await send(path)).blob();
}

/** Opens a WebSocket to the API. */
export function socket(path: string): WebSocket {
  return new WebSocket(`ws://${location.host}/api/${path}?token=${token}`);
}
