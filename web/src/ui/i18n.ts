import { japanese } from "./japanese";
import { recall, remember } from "./stored";

export type Language = "en" | "ja";
export type Phrase = keyof typeof japanese;

export let language = recall<Language>("language", navigator.language.startsWith("ja") ? "ja" : "en");

export function setLanguage(next: Language): void {
  language = next;
  remember("language", next);
}

/** The page's own words. English is the key, so the type checker finds any that lack a translation. */
export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return term(phrase).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

/** A label from the engine or the server, translated if it is known. */
export function term(label: string): string {
  return language === "ja" && Object.hasOwn(japanese, label) ? japanese[label as Phrase] : label;
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function number(value: number): string {
  return NUMBERS.format(value);
}

export function millis(value: number): string {
  return `${number(value < 10 ? value : Math.round(value))} ms`;
}

export function dollars(value: number | null): string {
  return value === null ? t("cost unknown") : `$${value.toFixed(value > 0 && value < 0.01 ? 4 : 2)}`;
}
