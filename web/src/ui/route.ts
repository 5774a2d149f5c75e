import { useEffect, useState } from "preact/hooks";

/** The part of the URL that follows the `#`, so that every view has an address even when the page is a local file. */
export type Route = { path: string[]; query: URLSearchParams };

type Query = Record<string, string | number>;

function current(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  const decode = (part: string): string => new URLSearchParams(`=${part}`).get("") ?? "";
  return { path: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(query) };
}

/** Returns the route, and renders the component again when it changes. */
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

/** Changes the view's settings in the URL, without adding a step for the back button. */
export function updateQuery(change: Query): void {
  location.replace(linkWith(change));
}

/** Returns this view's address with other settings. An empty one is left out. */
export function linkWith(change: Query): string {
  const { path, query } = current();
  const settings = Object.entries({ ...Object.fromEntries(query), ...change });
  return link(path, Object.fromEntries(settings.filter(([, value]) => value !== "")));
}

/** Reads a whole number from the URL, and keeps it within its range. */
export function integerParam(query: URLSearchParams, key: string, range: Range): number {
  return clampToRange(Number.parseInt(query.get(key) ?? "", 10), range);
}

/** The default and the limits of a whole number. */
export type Range = { default: number; min: number; max: number };

export const SEED: Range = { default: 1, min: 0, max: 999_999_999_999 };

/** Returns the nearest whole number in the range, or the default for NaN. */
export function clampToRange(value: number, range: Range): number {
  return Number.isNaN(value) ? range.default : Math.min(range.max, Math.max(range.min, Math.round(value)));
}

/** Reads one of `options` from the URL. The first is the default. */
export function choiceParam<T extends string>(query: URLSearchParams, key: string, options: readonly T[]): T {
  return options.find((option) => option === query.get(key)) ?? (options[0] as T);
}

/** Reads where a long list's page starts. */
export const offsetParam = (query: URLSearchParams): number =>
  integerParam(query, "from", { default: 0, min: 0, max: Number.MAX_SAFE_INTEGER });
