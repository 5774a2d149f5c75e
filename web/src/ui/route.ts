import { useEffect, useState } from "preact/hooks";

/** What follows the `#`, so that every view has a URL on any host, and on none. */
export type Route = { path: string[]; query: URLSearchParams };

type Query = Record<string, string | number>;

function current(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  const decode = (part: string): string => new URLSearchParams(`=${part}`).get("") ?? "";
  return { path: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = (): void => setRoute(current());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export function link(path: (string | number)[], query: Query = {}): string {
  const search = String(new URLSearchParams(query as Record<string, string>));
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Changes the view's settings in the URL, with no step for the back button. */
export function amend(change: Query): void {
  const { path, query } = current();
  location.replace(link(path, { ...Object.fromEntries(query), ...change }));
}

/** A whole number from the URL, kept within its range. */
export function whole(query: URLSearchParams, key: string, range: Range): number {
  return within(Number.parseInt(query.get(key) ?? "", 10), range);
}

export type Range = { default: number; min: number; max: number };

export const SEED: Range = { default: 1, min: 0, max: 999_999_999_999 };

export function within(value: number, range: Range): number {
  return Number.isNaN(value) ? range.default : Math.min(range.max, Math.max(range.min, Math.round(value)));
}

/** One of `options` from the URL, or the first. */
export function oneOf<T extends string>(query: URLSearchParams, key: string, options: readonly T[]): T {
  return options.find((option) => option === query.get(key)) ?? (options[0] as T);
}
