import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./parts";

/** The last value that was loaded, and the error if the last attempt failed. */
export type Loaded<T> = { value?: T; error?: string };

const SHORTEST_PAUSE_MS = 40;
/** What is typed is acted on after a pause of this length. */
export const TYPING_PAUSE_MS = 250;

/**
 * Calls `load` whenever `inputs` change. If `every` is given, it also reloads after pauses that grow to that many ms,
 * so that a short job is seen to finish promptly. The last value stays until the next arrives.
 */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[], every?: number): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const began = performance.now();
    const refresh = async (): Promise<void> => {
      const next: Loaded<T> = await load().then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (!isWanted) return;
      setLoaded(({ value }) => ({ value, ...next }));
      if (every) timer = setTimeout(refresh, Math.min(every, SHORTEST_PAUSE_MS + (performance.now() - began) / 10));
    };
    refresh();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return loaded;
}

/** Runs what a button asks for, and says whether that is under way or has failed. */
export function useAction(): { busy: boolean; error: string; run(action: () => Promise<unknown>): void } {
  const [state, setState] = useState({ busy: false, error: "" });
  const run = (action: () => Promise<unknown>): void => {
    setState({ busy: true, error: "" });
    action().then(
      () => setState({ busy: false, error: "" }),
      (error) => setState({ busy: false, error: messageOf(error) }),
    );
  };
  return { ...state, run };
}

/** Returns what is being typed, as it stood at the last pause. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
