// The small pieces that every view is made of.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { css, paint } from "../engine/paint";
import type { Colour, Scene } from "../generated/engine";
import { t } from "./i18n";

type Parent = { children?: ComponentChildren };

/** Returns the style that gives an element a player's colour. */
export const tint = (colour: Colour): Record<string, string> => ({ "--tint": css(colour) });

/** Returns the text of anything that was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Ignores the second click of a double click, which lands on whatever the first has put under the pointer. */
export function once(action: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) action();
  };
}

/** Does the same as `once` for a button that submits its form. */
export function submitOnce(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

/** Shows a view's heading, and sets the document's title. */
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

/** Shows an error, if there is one. */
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

/** Is shown at an address that has no view. */
export function NotFound(): VNode {
  return (
    <p class="empty">
      {t("There is nothing at this address.")} <a href="#/">{t("Back to the start")}</a>
    </p>
  );
}

type Paging = { offset: number; size: number; total: number; onChange(offset: number): void };

/** Shows buttons for moving through a long list, a page at a time. */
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

/** Shows a scene that does not move, such as a chart.  */
export function Picture({ scene, label }: { scene: Scene; label: string }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    return canvas ? watchWidth(canvas, (pixels) => pixels > 0 && paint(canvas, scene, pixels)) : undefined;
  }, [scene]);
  return <canvas ref={ref} role="img" aria-label={label} />;
}

/** Has the browser save a file. */
export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
