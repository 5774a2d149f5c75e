// The one contest in play. It outlives the view, so that leaving the view loses nothing.
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../ui/parts";
import { loadStored, saveStored } from "../ui/stored";
import { type ContestProgress, type ContestSettings, contest, type Result } from "./contest";

const STORAGE_KEY = "tetris-result";

/** `unsaved` is a result that the browser would not store. */
type State = { progress?: ContestProgress; error?: string; unsaved?: Result };

let state: State = {};
let running: AbortController | undefined;
let onChange = (): void => {};

function update(next: State): void {
  state = { unsaved: state.unsaved, ...next };
  onChange();
}

export function stopContest(): void {
  running?.abort();
  update({});
}

export async function startContest(replies: string[], settings: ContestSettings): Promise<void> {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  const show = (next: State): void => void (signal.aborted || update(next));
  show({ progress: { done: 0, total: replies.length * settings.seeds, hanging: [] } });
  try {
    const result = await contest(replies, settings, signal, (progress) => show({ progress }));
    show({ unsaved: saveStored(STORAGE_KEY, { result }) ? undefined : result });
  } catch (error) {
    show({ error: messageOf(error) });
  }
}

const lastResult = (): Result | undefined => state.unsaved ?? loadStored<{ result?: Result }>(STORAGE_KEY, {}).result;

/** Follows the contest, and the last result of any tab. */
export function useContest(): State & { result?: Result } {
  const [shown, setShown] = useState(() => ({ ...state, result: lastResult() }));
  useEffect(() => {
    onChange = (): void => setShown(({ result }) => ({ ...state, result: state.progress ? result : lastResult() }));
    const follow = (event: StorageEvent): void => void (event.key?.endsWith(STORAGE_KEY) && onChange());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);
  return shown;
}
