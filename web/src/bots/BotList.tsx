import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../ui/i18n";
import { Button, once } from "../ui/parts";
import type { Result } from "./contest";
import { BotEditor } from "./Editor";
import { type Bot, entryOf, freeName } from "./roster";

const MAX_BOTS = 6;

type Props = { bots: Bot[]; result?: Result; onChange(change: (latest: Bot[]) => Bot[]): void };

/** Shows a box for each bot, with buttons to add one and to bring back those that were removed. */
export function BotList({ bots, result, onChange }: Props): VNode {
  const [removed, setRemoved] = useState<{ bot: Bot; index: number }[]>([]);
  const last = removed.at(-1);
  const isFull = bots.length >= MAX_BOTS;
  const edit = (index: number, change: Partial<Bot>): void =>
    onChange((latest) => latest.map((bot, place) => (place === index ? { ...bot, ...change } : bot)));
  const remove = (bot: Bot, index: number): void => {
    setRemoved([...removed, { bot, index }]);
    onChange((latest) => latest.toSpliced(index, 1));
  };
  const undo = (): void => {
    setRemoved(removed.slice(0, -1));
    if (last) onChange((latest) => latest.toSpliced(last.index, 0, last.bot));
  };
  const add = (): void => onChange((latest) => [...latest, { name: freeName(latest, latest.length), reply: "" }]);
  return (
    <>
      <div class="bots">
        {bots.map((bot, index) => (
          <BotEditor
            key={index}
            bots={bots}
            index={index}
            firstForfeit={entryOf(bot, result)?.firstForfeit}
            onChange={(change) => edit(index, change)}
            onRemove={bots.length > 1 ? () => remove(bot, index) : undefined}
          />
        ))}
      </div>
      <div class="row">
        <Button label={t("page-add-bot")} disabled={isFull} onClick={add} />
        {last && (
          <Button label={t("page-undo-removing", { name: last.bot.name })} disabled={isFull} onClick={once(undo)} />
        )}
        <span class="quiet">{t("page-examples-note")}</span>
      </div>
    </>
  );
}
