// The bots that the user has entered, and their names.
import { catalogue, colour } from "../engine/builtIn";
import type { Colour, Player } from "../generated/engine";
import { t } from "../ui/i18n";
import { type ContestSettings, type Entry, fingerprint, type Result } from "./contest";

/** A bot as the user entered it. `reply` is a model's whole reply, or bare code. `colour` is set once the user chooses one. */
export type Bot = { name: string; reply: string; colour?: Colour };
/** A bot's results, under the name that it has now. */
export type NamedEntry = Entry & { bot: Bot; player: Player };
/** A finished contest between the bots that are entered now. */
export type NamedResult = { settings: ContestSettings; entries: NamedEntry[] };

export const EXAMPLES: Bot[] = catalogue.examples.map(([name, reply]) => ({ name, reply }));

/** Returns the colour that the user chose for a bot, or else that of its place. */
export const colourOf = (bot: Bot, index: number): Colour => bot.colour ?? colour(index);

/** An empty box takes no part. */
export const isEntered = (bot: Bot): boolean => bot.reply.trim() !== "";

/** Returns the first name such as "Bot 2" that is free, from this place on. */
export function freeName(bots: Bot[], index: number): string {
  const name = t("page-bot-number", { number: index + 1 });
  return bots.some((bot) => bot.name === name) ? freeName(bots, index + 1) : name;
}

/** Says why a bot cannot be ranked under its name, if it cannot. */
export function nameProblem(bot: Bot, bots: Bot[]): string | undefined {
  const plain = ({ name }: Bot): string => name.trim().normalize("NFKC");
  if (!isEntered(bot)) return undefined;
  if (!plain(bot)) return t("page-bot-unnamed");
  const first = bots.find((other) => isEntered(other) && plain(other) === plain(bot));
  return first === bot ? undefined : t("page-bot-name-taken");
}

/** Warns that an example's code is entered under another name, if it is. */
export function exampleWarning(bot: Bot): string | undefined {
  const example = EXAMPLES.find(({ name, reply }) => bot.reply.includes(reply.trim()) && name !== bot.name.trim());
  return example && t("page-bot-is-example", { name: bot.name, example: example.name });
}

/** Finds a bot's results, if its reply is the one that played. */
export function entryOf(bot: Bot, result?: Result): Entry | undefined {
  const played = fingerprint(bot.reply);
  return result?.entries.find((entry) => entry.played === played);
}

/** Gives a result the bots' present names. It returns nothing if a bot has been added, removed or changed since. */
export function withNames(result: Result, bots: Bot[]): NamedResult | undefined {
  const entries = bots.flatMap((bot, index) => {
    const entry = isEntered(bot) && entryOf(bot, result);
    const player: Player = { name: bot.name.trim(), colour: colourOf(bot, index), kind: "bot", timing: "simulated" };
    return entry ? [{ ...entry, bot, player }] : [];
  });
  const isCurrent = entries.length === bots.filter(isEntered).length && entries.length === result.entries.length;
  return isCurrent ? { settings: result.settings, entries } : undefined;
}
