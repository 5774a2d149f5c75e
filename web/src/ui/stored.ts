import { useState } from "preact/hooks";

// A browser may refuse storage, or run out of it. The page then works without.

export function recall<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(localStorage.getItem(`shotclock.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`shotclock.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** State that survives a reload, a way to change part of it, and whether the last change was kept. */
export function useStored<T extends object>(key: string, fallback: T): [T, (change: Partial<T>) => void, boolean] {
  const [[value, kept], set] = useState<[T, boolean]>(() => [{ ...fallback, ...recall(key, {}) }, true]);
  const change = (part: Partial<T>): void =>
    set(([old]) => {
      const next = { ...old, ...part };
      return [next, remember(key, next)];
    });
  return [value, change, kept];
}
