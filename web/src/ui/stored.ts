// Values that survive a reload. A browser may refuse storage or run out of it, and the page must work without it.
import { useEffect, useState } from "preact/hooks";

const storageKey = (key: string): string => `shotclock.${key}`;

/** Returns a stored value, or `fallback` if there is none. */
export function loadStored<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(localStorage.getItem(storageKey(key)) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Stores a value, and returns whether that worked. */
export function saveStored(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

type StoredState<T> = { value: T; isSaved: boolean };

/** A change to part of a value, or a function that makes one from the latest value. */
type Change<T> = Partial<T> | ((latest: T) => Partial<T>);

/**
 * Keeps state in storage, in step with other tabs. It returns the state, whether the last change was saved, and a way
 * to change part of it.
 */
export function useStored<T extends object>(
  key: string,
  fallback: T,
): StoredState<T> & { change(part: Change<T>): void } {
  const [state, setState] = useState<StoredState<T>>(() => ({
    value: { ...fallback, ...loadStored(key, {}) },
    isSaved: true,
  }));
  // Storage may hold another tab's changes. It is behind this tab only if the last save failed.
  const latest = ({ value, isSaved }: StoredState<T>): T => (isSaved ? { ...value, ...loadStored(key, {}) } : value);
  useEffect(() => {
    const follow = (event: StorageEvent): void => {
      if (event.key === storageKey(key)) setState((old) => ({ ...old, value: latest(old) }));
    };
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);
  const change = (part: Change<T>): void =>
    setState((old) => {
      const before = latest(old);
      const value = { ...before, ...(typeof part === "function" ? part(before) : part) };
      return { value, isSaved: saveStored(key, value) };
    });
  return { ...state, change };
}

const editsInThisTab = new Map<string, object>();

/**
 * Keeps a form that starts a paid run. What was entered in this tab outlasts the view even if the browser refuses
 * storage, and another tab cannot change it, since that might lift a cap unseen.
 */
export function useForm<T extends object>(key: string, blank: T): [T, (part: Partial<T>) => void] {
  const stored = useStored(key, blank);
  const change = (part: Partial<T>): void => {
    editsInThisTab.set(key, { ...editsInThisTab.get(key), ...part });
    stored.change(part);
  };
  return [{ ...stored.value, ...editsInThisTab.get(key) }, change];
}
