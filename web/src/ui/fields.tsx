// Labelled form fields.
import type { InputHTMLAttributes, TargetedEvent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { choiceParam, clampToRange, integerParam, type Range, updateQuery } from "./route";

/** A field's value, and where its changes go. */
type Bound<T> = { value: T; onChange(value: T): void };
type Labelled<T> = Bound<T> & { label: string };
type Options<T> = [value: T, label: string][];

/** Binds a field to a whole number in the URL. */
export function integerInUrl(query: URLSearchParams, key: string, range: Range): Bound<number> & { range: Range } {
  return { range, value: integerParam(query, key, range), onChange: (value) => updateQuery({ [key]: value }) };
}

/** Binds a field to a choice in the URL. The first of `allowed` is the default. */
export function choiceInUrl<T extends string>(query: URLSearchParams, key: string, allowed: readonly T[]): Bound<T> {
  return { value: choiceParam(query, key, allowed), onChange: (value) => updateQuery({ [key]: value }) };
}

export type Binding = { text(key: string): Bound<string>; flag(key: string): Bound<boolean> };

/** Binds fields to the options of a run, which the server takes as text. */
export function bind(options: Record<string, string>, onChange: (next: Record<string, string>) => void): Binding {
  const set = (key: string) => (value: string | boolean) => onChange({ ...options, [key]: String(value) });
  return {
    text: (key) => ({ value: options[key] ?? "", onChange: set(key) }),
    flag: (key) => ({ value: options[key] === "true", onChange: set(key) }),
  };
}

export function Select<T extends string>(props: Labelled<T> & { options: Options<T> }): VNode {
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

/** Takes one item on each line. */
export function Lines(props: Labelled<string> & { hint: string }): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      <textarea
        rows={2}
        value={props.value}
        placeholder={props.hint}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: Labelled<boolean>): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Holds what is being typed or dragged, which takes effect only when the user has finished. */
function useDraft(value: number): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(String(value));
  useEffect(() => setDraft(String(value)), [value]);
  return [draft, setDraft];
}

/** Reads a number as people type it, such as 1,000 or full-width digits. Anything else is NaN. */
export function typedNumber(text: string): number {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/,(?=\d{3})/g, "");
  return /^\d+(\.\d*)?$/.test(plain) ? Number(plain) : Number.NaN;
}

/** It is a text field, because a browser's own field for numbers drops full-width digits. */
export function IntegerField({ label, value, range, onChange }: Labelled<number> & { range: Range }): VNode {
  const [draft, setDraft] = useDraft(value);
  const commit = (typed: number): void => {
    const next = clampToRange(typed, { ...range, default: value });
    setDraft(String(next));
    onChange(next);
  };
  const step = (event: KeyboardEvent): void => {
    const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (change && !event.isComposing) commit(typedNumber(draft) + change);
  };
  return (
    <label class="field short">
      <span>{label}</span>
      <input
        type="text"
        role="spinbutton"
        inputMode="numeric"
        aria-valuemin={range.min}
        aria-valuemax={range.max}
        aria-valuenow={value}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={step}
        onChange={(event) => commit(typedNumber(event.currentTarget.value))}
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
      <Track
        min={props.range.min}
        max={props.range.max}
        step={props.step}
        value={Number(draft)}
        onDrag={(value) => setDraft(String(value))}
        onChange={(event) => props.onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

type TrackProps = { value: number; max: number; onDrag(value: number): void };

/** A bare slider, which is filled up to its value. */
export function Track({
  onDrag,
  value,
  ...rest
}: TrackProps & Pick<InputHTMLAttributes, "min" | "step" | "onChange">): VNode {
  const drag = (event: TargetedEvent<HTMLInputElement>): void => onDrag(event.currentTarget.valueAsNumber);
  const style = { "--share": `${(100 * value) / Math.max(rest.max, 1)}%` };
  return <input type="range" style={style} onInput={drag} {...rest} value={value} />;
}

export function FileButton(props: { label: string; isPrimary?: boolean; onFile(file: File): void }): VNode {
  const choose = (input: HTMLInputElement): void => {
    if (input.files?.[0]) props.onFile(input.files[0]);
    // Otherwise the same file could not be chosen again once it has been corrected.
    input.value = "";
  };
  return (
    <label class={props.isPrimary ? "button primary" : "button"}>
      {props.label}
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

/** The attributes of an element that takes a dropped file. */
export const dropTarget = (onFile: (file: File) => void) => ({
  onDragOver: (event: DragEvent): void => event.preventDefault(),
  onDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  },
});
