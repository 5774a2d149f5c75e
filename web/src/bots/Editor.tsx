import type { TargetedInputEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { css } from "../engine/paint";
import { dropTarget, FileButton } from "../ui/fields";
import { failureText, say, t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { once, Problem, tint } from "../ui/parts";
import type { Entry } from "./contest";
import { type Bot, colourOf, EXAMPLES, exampleWarning, freeName, nameProblem } from "./roster";

const MAX_BYTES = 1_000_000;
/** More text than this at once was not typed. */
const MAX_TYPED_CHARS = 30;

type Props = {
  bots: Bot[];
  index: number;
  firstForfeit: Entry["firstForfeit"];
  onChange(change: Partial<Bot>): void;
  onRemove?(): void;
};

/** Takes one bot's name and code, and shows how it first forfeited a game. */
export function BotEditor({ bots, index, firstForfeit, onChange, onRemove }: Props): VNode {
  const bot = bots[index] as Bot;
  const [fileError, setFileError] = useState("");
  const opened = useRef<{ file: string; reply: string }>(undefined);
  const load = (file: File): void => {
    const isTooBig = file.size > MAX_BYTES;
    setFileError(isTooBig ? t("page-bot-too-big", { name: file.name }) : "");
    if (isTooBig) return;
    // Unlike `file.text()`, this honours a UTF-16 byte order mark.
    const reader = new FileReader();
    reader.onload = () => {
      const reply = String(reader.result);
      const isCorrection = opened.current?.file === file.name && opened.current.reply === bot.reply;
      opened.current = { file: file.name, reply };
      onChange(isCorrection ? { reply } : { name: file.name.replace(/\.\w+$/, ""), reply });
    };
    reader.onerror = () => setFileError(reader.error?.message ?? "");
    reader.readAsText(file);
  };
  // What is pasted replaces the whole box, wherever the cursor is. Beside an older bot, it might not be what plays.
  const replaceWhenPasted = (event: TargetedInputEvent<HTMLTextAreaElement>): void => {
    const isPasted = event.inputType.startsWith("insertFrom") || (event.data?.length ?? 0) > MAX_TYPED_CHARS;
    if (!isPasted || !event.data || event.isComposing) return;
    const isExample = EXAMPLES.some(({ name, reply }) => name === bot.name && reply === bot.reply);
    if (isExample) onChange({ name: freeName(bots, index) });
    if (event.inputType === "insertFromPaste") {
      // The browser then does the replacing, so it can be undone.
      event.currentTarget.select();
    } else {
      event.preventDefault();
      onChange({ reply: event.data });
    }
  };
  const forfeit = firstForfeit?.forfeit;
  return (
    <section
      class="panel bot"
      style={tint(colourOf(bot, index))}
      aria-label={t("page-bot-number", { number: index + 1 })}
      {...dropTarget(load)}
    >
      <div class="row">
        <input
          type="color"
          aria-label={t("page-colour")}
          value={css(colourOf(bot, index)).slice(0, 7)}
          onInput={(event) => onChange({ colour: Number.parseInt(`${event.currentTarget.value.slice(1)}ff`, 16) })}
        />
        <input
          type="text"
          aria-label={t("page-name")}
          placeholder={t("page-name")}
          maxLength={40}
          value={bot.name}
          aria-invalid={Boolean(nameProblem(bot, bots))}
          onInput={(event) => onChange({ name: event.currentTarget.value })}
        />
        <FileButton label={t("page-open")} onFile={load} />
        {onRemove && <IconButton icon="remove" label={t("page-remove")} onClick={once(onRemove)} />}
      </div>
      <textarea
        aria-label={t("page-reply")}
        placeholder={t("page-reply-hint")}
        rows={8}
        wrap="off"
        spellcheck={false}
        value={bot.reply}
        onBeforeInput={replaceWhenPasted}
        onDragStart={(event) => event.preventDefault()}
        onInput={(event) => onChange({ reply: event.currentTarget.value })}
      />
      <Problem>{fileError}</Problem>
      <Problem>{nameProblem(bot, bots)}</Problem>
      {exampleWarning(bot) && <p class="quiet">{exampleWarning(bot)}</p>}
      {firstForfeit && forfeit && (
        <Problem>
          <b>{failureText(forfeit.failure)}</b> ({t("page-seed-number", { seed: String(firstForfeit.seed) })}
          {forfeit.line && `, ${t("page-line-number", { line: forfeit.line })}`}): {say(forfeit.error)}
        </Problem>
      )}
    </section>
  );
}
