// Values that survive a reload. A browser may refuse storage or run out of it, and the page must work without it.
import { useState } from "preact/hooks";

/** Returns a stored value, or `fallback` if there is none. */
export function loadStored<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(localStorage.getItem(`shotclock.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Stores a value, and returns whether that worked. */
export function saveStored(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`shotclock.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

type StoredState<T> = { value: T; isSaved: boolean };

/** Keeps state in storage. It returns the state, whether the last change was saved, and a way to change part of it. */
export function useStored<T extends object>(
  key: string,
  fallback: T,
): StoredState<T> & { change(part: Partial<T>): void } {
  const [state, setState] = useState<StoredState<T>>(() => ({
    value: { ...fallback, ...loadStored(key, {}) },
    isSaved: true,
  }));
  const change = (part: Partial<T>): void =>
    setState((old) => {
      const value = { ...old.value, ...part };
      return { value, isSaved: saveStored(key, value) };
    });
  return { ...state, change };
}
