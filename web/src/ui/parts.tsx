// The small pieces that every view is made of.
import type { ButtonHTMLAttributes, ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { css, paint } from "../engine/paint";
import type { Colour, Message, Scene } from "../generated/engine";
import { say, t } from "./i18n";
import { updateQuery } from "./route";

type Parent = { children?: ComponentChildren };

/** Returns the style that gives an element a player's colour. */
export const tint = (colour: Colour): Record<string, string> => ({ "--tint": css(colour) });

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? say(error.cause as Message) : error.message;
}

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

/** A button that submits no form. */
export function Button({ label, ...rest }: { label: string } & ButtonHTMLAttributes): VNode {
  return (
    <button type="button" {...rest}>
      {label}
    </button>
  );
}

export function LinkButton({ label, href, isPrimary }: { label: string; href: string; isPrimary?: boolean }): VNode {
  return (
    <a class={isPrimary ? "button primary" : "button"} href={href}>
      {label}
    </a>
  );
}

export const notes = (lines: string[]): VNode[] =>
  lines.map((line) => (
    <p key={line} class="quiet">
      {line}
    </p>
  ));

export type Fact = [label: string, value: ComponentChildren, valueClass?: string];

export function Facts({ facts, look }: { facts: Fact[]; look?: "totals" | "facts" }): VNode {
  return (
    <dl class={look}>
      {facts.map(([label, value, valueClass], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd class={valueClass}>{value}</dd>
        </div>
      ))}
    </dl>
  );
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

export function Problem({ children }: Parent): VNode | null {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}

/** Scrolls an element into view whenever `news` changes to something. */
export function useRevealed<T extends HTMLElement>(news: unknown): RefObject<T | null> {
  const ref = useRef<T>(null);
  useEffect(() => {
    if (news) ref.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return ref;
}

/** A problem with what the person has just asked for, which comes into view by itself. */
export function Failure({ children }: { children?: string | null }): VNode | null {
  const ref = useRevealed<HTMLParagraphElement>(children);
  return children ? (
    <p ref={ref} class="problem" role="alert">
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
      {t("page-loading")}
    </p>
  );
}

export function NotFound(): VNode {
  return (
    <p class="empty">
      {t("page-not-found")} <a href="#/">{t("page-back-to-start")}</a>
    </p>
  );
}

/** Moves through a long list a page at a time, by `from` in the URL. */
export function Pager(props: { offset: number; size: number; total: number; onTurn?(): void }): VNode | null {
  const { offset, size, total } = props;
  useEffect(() => {
    if (total > 0 && offset >= total) updateQuery({ from: Math.floor((total - 1) / size) * size });
  }, [offset, total]);
  if (total <= size || offset >= total) return null;
  const turn = (from: number): void => {
    updateQuery({ from });
    props.onTurn?.();
  };
  return (
    <div class="row pager">
      <span>{t("page-pager", { from: offset + 1, to: Math.min(offset + size, total), total })}</span>
      <Button label={t("page-previous")} disabled={offset === 0} onClick={() => turn(Math.max(0, offset - size))} />
      <Button label={t("page-next")} disabled={offset + size >= total} onClick={() => turn(offset + size)} />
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

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Has the browser save a scene as a PNG file, with two pixels to each px, as `report --markdown` does. */
export function savePicture(scene: Scene, name: string): void {
  const canvas = document.createElement("canvas");
  paint(canvas, scene, 2 * scene.width);
  canvas.toBlob((image) => image && download(image, name));
}
