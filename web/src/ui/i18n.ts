import { engine } from "../engine/builtIn";
import type { Language } from "../generated/engine";
import { japanese } from "./japanese";
import { loadStored, saveStored } from "./stored";

/** English text that has a translation. */
export type Phrase = keyof typeof japanese;

/** The page is shown in this language. */
export let language = loadStored<Language>("language", navigator.language.startsWith("ja") ? "ja" : "en");

/** Opens the page in a language, without making that the reader's choice. */
export function openIn(first: Language): void {
  language = first;
}

/** Changes the language, and remembers the choice. */
export function setLanguage(next: Language): void {
  language = next;
  saveStored("language", next);
}

/**
 * Translates the page's own text, and fills in its values. The type checker finds any text that lacks a translation.
 */
export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return (language === "ja" ? japanese[phrase] : phrase).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

/** Translates a label from the engine or the server, if crates/wording knows it. */
export function term(label: string): string {
  return language === "en" ? label : engine.call("word", [language, label]);
}

/** Translates a stored error or note, as far as it is Shotclock's own. */
export function errorText(error: string): string {
  return language === "en" ? error : engine.call("word_error", [language, error]);
}

/** Joins sentences. */
export function paragraph(sentences: string[]): string {
  return sentences.join(language === "ja" ? "" : " ");
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** Writes a number with at most one decimal place. */
export function number(value: number): string {
  return NUMBERS.format(value);
}

/** Writes a time that is given in milliseconds. */
export function millis(value: number): string {
  return `${number(value < 10 ? value : Math.round(value))} ms`;
}

/** Writes a cost, which is null if it is unknown. */
export function dollars(value: number | null): string {
  return value === null ? t("cost unknown") : `$${value.toFixed(value > 0 && value < 0.01 ? 4 : 2)}`;
}

/** Writes a share of 1 as a percentage. */
export function percent(share: number): string {
  return `${number(100 * share)}%`;
}
