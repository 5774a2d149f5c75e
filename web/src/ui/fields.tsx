// Labelled form fields.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clampToRange, type Range } from "./route";

type Labelled<T> = { label: string; value: T; onChange(value: T): void };

/** Offers a choice from a list. */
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

/** Takes one line of text. */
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

/** Takes a yes or a no. */
export function Checkbox({ label, value, disabled, onChange }: Labelled<boolean> & { disabled?: boolean }): VNode {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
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

/** Takes a whole number within a range. */
export function IntegerField({ label, value, range, onChange }: Labelled<number> & { range: Range }): VNode {
  const [draft, setDraft] = useDraft(value);
  const commit = (typed: number): void => {
    setDraft(String(clampToRange(typed, range)));
    onChange(clampToRange(typed, range));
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

/** Takes a number by dragging. */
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
