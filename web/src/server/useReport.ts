import { useRef } from "preact/hooks";
import type { RunStatus, ServedReport } from "../generated/server";
import { language } from "../ui/i18n";
import { type Loaded, useLoaded } from "../ui/loading";
import { api } from "./api";

const POLL_MS = 700;
/** While a run is in play, the pause between reports is at least this many times what the last one took. */
const REST_FACTOR = 10;

/** Follows a run. Its report is slow to build, so that is fetched again only when the run has moved on, or the language or the questions have changed. */
export function useReport(path: string, questions: string): Loaded<ServedReport> {
  const last = useRef<{ run: ServedReport; restsUntil: number; asked: string }>(undefined);
  const asked = `${language} ${questions}`;
  const follow = async (): Promise<ServedReport> => {
    if (last.current?.asked === asked) {
      const { run, restsUntil } = last.current;
      const status = await api<RunStatus>(`${path}/status`);
      const hasMoved = status.matches_done !== run.status.matches_done;
      const isResting = status.running && performance.now() < restsUntil;
      if (status.running === run.status.running && (!hasMoved || isResting)) return { ...run, status };
    }

    const began = performance.now();
    const run = await api<ServedReport>(`${path}?${questions}`);
    const ended = performance.now();
    last.current = { run, restsUntil: ended + REST_FACTOR * (ended - began), asked };
    return run;
  };
  return useLoaded(follow, [asked], POLL_MS);
}
