// The words and numbers of the page. The engine writes them, from the files in crates/wording.
import { engine } from "../engine/builtIn";
import type { Argument, Failure, Language, Message } from "../generated/engine";
import { loadStored, saveStored } from "./stored";

/** The id of a message in page.ftl. A test in crates/wording finds any that is not worded, or not used. */
export type Phrase = `page-${string}`;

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

/** Words a message. Plain text stays as it is. */
export const say = (words: Argument): string => engine.call("say", [language, words]);

/** The viewer shows the same phrases many times a second, so those with no values are kept. */
const fixedPhrases: Record<Language, Record<Phrase, string>> = { en: {}, ja: {} };

/** Words one of the page's phrases. A number among the values must be a count. */
export function t(id: Phrase, values?: Message["arguments"]): string {
  if (values) return say({ id, arguments: values });
  const kept = fixedPhrases[language];
  kept[id] ??= say({ id, arguments: {} });
  return kept[id] as string;
}

/** Words a name that a game declares or a run stores, such as `points`. Any other stays as it is. */
export const term = (name: string): string => say(engine.call("label", name));

const wordedOptions: Record<string, string> = {};

/** Words the id of a game's option. */
export function optionName(id: string): string {
  const key = `${language} ${id}`;
  wordedOptions[key] ??= t("page-option", { id });
  return wordedOptions[key];
}

export const optionNames = (ids: string): string => ids.replace(/\w+/g, optionName);
export const failureText = (key: Failure): string => say({ id: "failure", arguments: { key, text: key } });
export const paragraph = (sentences: string[]): string => sentences.join(language === "ja" ? "" : " ");
export const number = (value: number): string => engine.call("figure", value);
export const millis = (ms: number): string => engine.call("millis", ms);
export const percent = (share: number): string => engine.call("percent", share);
export const dollars = (usd: number | null): string =>
  usd === null ? t("page-cost-unknown") : say(engine.call("cost", usd));
