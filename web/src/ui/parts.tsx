// The small pieces that every view is made of.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { css, paint } from "../engine/paint";
import type { Colour, Scene } from "../engine/types";
import { t } from "./i18n";
import { type Range, within } from "./route";

type Parent = { children?: ComponentChildren };
type Labelled<T> = { label: string; value: T; onChange(value: T): void };

export const tint = (colour: Colour): Record<string, string> => ({ "--tint": css(colour) });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function Heading({ title, lead, children }: { title: string; lead?: ComponentChildren } & Parent): VNode {
  useEffect(() => {
    document.title = `${title} · Shotclock`;
  }, [title]);
  return (
    <header class="heading">
      <div>
        <h1>{title}</h1>
        {lead && <p>{lead}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </header>
  );
}

export function Select<T extends string>(props: Labelled<T> & { options: [value: T, label: string][] }): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as T)}>
        {props.options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Text(props: Labelled<string> & { hint?: string; list?: string }): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        type="text"
        value={props.value}
        placeholder={props.hint}
        list={props.list}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** What is being typed or dragged, which takes effect only when it is let go. */
function useDraft(value: number): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(String(value));
  useEffect(() => setDraft(String(value)), [value]);
  return [draft, setDraft];
}

export function Whole({ label, value, range, onChange }: Labelled<number> & { range: Range }): VNode {
  const [draft, setDraft] = useDraft(value);
  const commit = (typed: number): void => {
    setDraft(String(within(typed, range)));
    onChange(within(typed, range));
  };
  return (
    <label class="field short">
      <span>{label}</span>
      <input
        type="number"
        min={range.min}
        max={range.max}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function Slider(props: Labelled<number> & { range: Range; step: number; unit: string }): VNode {
  const [draft, setDraft] = useDraft(props.value);
  return (
    <label class="field slider">
      <span>
        {props.label} <b>{draft + props.unit}</b>
      </span>
      <input
        type="range"
        min={props.range.min}
        max={props.range.max}
        step={props.step}
        style={{ "--share": `${(100 * Number(draft)) / props.range.max}%` }}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => props.onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function Problem({ children }: Parent): VNode | null {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}

/** Stands in for something that is still loading, or could not be loaded. */
export function Pending({ error }: { error?: string }): VNode {
  return error ? (
    <Problem>{error}</Problem>
  ) : (
    <p class="empty" role="status">
      {t("Loading…")}
    </p>
  );
}

export function NotFound(): VNode {
  return (
    <p class="empty">
      {t("There is nothing at this address.")} <a href="#/">{t("Back to the start")}</a>
    </p>
  );
}

type Paging = { offset: number; size: number; total: number; onChange(offset: number): void };

export function Pager({ offset, size, total, onChange }: Paging): VNode | null {
  if (total <= size) return null;
  return (
    <div class="row pager">
      <span>{t("{from}–{to} of {total}", { from: offset + 1, to: Math.min(offset + size, total), total })}</span>
      <button type="button" disabled={offset === 0} onClick={() => onChange(Math.max(0, offset - size))}>
        {t("Previous")}
      </button>
      <button type="button" disabled={offset + size >= total} onClick={() => onChange(offset + size)}>
        {t("Next")}
      </button>
    </div>
  );
}

/** Calls back with a canvas's width in device pixels, now and whenever it changes. */
export function watchWidth(canvas: HTMLCanvasElement, onWidth: (pixels: number) => void): () => void {
  // Painting sets the canvas's height, which an observer must not do from inside its own call.
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => onWidth(canvas.clientWidth * devicePixelRatio)),
  );
  observer.observe(canvas);
  onWidth(canvas.clientWidth * devicePixelRatio);
  return () => observer.disconnect();
}

export function Picture({ scene, label }: { scene: Scene; label: string }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    return canvas ? watchWidth(canvas, (pixels) => paint(canvas, scene, pixels)) : undefined;
  }, [scene]);
  return <canvas ref={ref} role="img" aria-label={label} />;
}

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const ICONS = {
  logo: "M12 3a9 9 0 1 1-9 9M12 12 6 6",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  again: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  back: "M6 6v12M18 6v12l-8-6z",
  on: "M18 6v12M6 6v12l8-6z",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l4 4M20 10l-4 4",
  remove: "M7 7l10 10M17 7 7 17",
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof ICONS; label: string; onClick(): void }): VNode {
  return (
    <button type="button" class="icon" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
