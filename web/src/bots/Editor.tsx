import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { catalogue, colour } from "../engine/builtIn";
import { Select } from "../ui/fields";
import { t, term } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { Problem, tint } from "../ui/parts";
import type { Bot, Entry } from "./contest";

const MAX_BYTES = 1_000_000;

type PromptProps = { name: string; own: string; onChange(change: { prompt: string; ownPrompt?: string }): void };

/** Shows the prompt to give each model, which the user can choose, edit and copy. */
export function Prompt({ name, own, onChange }: PromptProps): VNode {
  const text = new Map(catalogue.prompts).get(name) ?? own;
  const [copied, setCopied] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = async (): Promise<void> => {
    // Where the browser withholds the clipboard, the text is at least selected.
    box.current?.select();
    await navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  };
  const options: [string, string][] = [
    ["en", "English"],
    ["ja", "日本語"],
    ["full-en", "English, with every rule"],
    ["full-ja", "日本語（詳細ルール付き）"],
    ["own", t("Your own")],
  ];
  return (
    <section class="panel prompt">
      <div>
        <h2>{t("1. Give every model the same prompt")}</h2>
        <div class="row">
          <Select label={t("Prompt")} value={name} options={options} onChange={(prompt) => onChange({ prompt })} />
          <button type="button" onClick={copy}>
            {copied === text ? t("Copied") : t("Copy the prompt")}
          </button>
        </div>
      </div>
      <textarea
        ref={box}
        aria-label={t("The prompt's text")}
        rows={5}
        value={text}
        onInput={(event) => onChange({ prompt: "own", ownPrompt: event.currentTarget.value })}
      />
    </section>
  );
}

type BotProps = {
  bot: Bot;
  index: number;
  firstForfeit: Entry["firstForfeit"];
  onChange(bot: Bot): void;
  onRemove?(): void;
};

/** Takes one bot's name and code, and shows how it first forfeited a game. */
export function BotEditor({ bot, index, firstForfeit, onChange, onRemove }: BotProps): VNode {
  const [fileError, setFileError] = useState("");
  const load = (file?: File): void => {
    if (!file) return;
    const isTooBig = file.size > MAX_BYTES;
    setFileError(isTooBig ? t("{name} is over 1 MB, which is too big for a bot.", { name: file.name }) : "");
    if (isTooBig) return;
    // Unlike `file.text()`, this honours a UTF-16 byte order mark.
    const reader = new FileReader();
    reader.onload = () => onChange({ name: file.name.replace(/\.\w+$/, ""), reply: String(reader.result) });
    reader.onerror = () => setFileError(reader.error?.message ?? "");
    reader.readAsText(file);
  };
  const drop = (event: DragEvent): void => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    load(event.dataTransfer?.files[0]);
  };
  const forfeit = firstForfeit?.forfeit;
  return (
    <section
      class="panel bot"
      style={tint(colour(index))}
      aria-label={t("Bot {number}", { number: index + 1 })}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <div class="row">
        <input
          type="text"
          aria-label={t("Name")}
          placeholder={t("Name")}
          maxLength={40}
          value={bot.name}
          onInput={(event) => onChange({ ...bot, name: event.currentTarget.value })}
        />
        <label class="button">
          {t("Open…")}
          <input type="file" class="unseen" onChange={(event) => load(event.currentTarget.files?.[0])} />
        </label>
        {onRemove && <IconButton icon="remove" label={t("Remove")} onClick={onRemove} />}
      </div>
      <textarea
        aria-label={t("Reply")}
        placeholder={t("Paste the whole reply here, or drop a file.")}
        rows={8}
        wrap="off"
        spellcheck={false}
        value={bot.reply}
        onInput={(event) => onChange({ ...bot, reply: event.currentTarget.value })}
      />
      <Problem>{fileError}</Problem>
      {firstForfeit && forfeit && (
        <Problem>
          <b>{term(forfeit.failure.replace("_", " "))}</b> ({t("seed {seed}", { seed: String(firstForfeit.seed) })}
          {forfeit.line && `, ${t("line {line}", { line: forfeit.line })}`}): {forfeit.error}
        </Problem>
      )}
    </section>
  );
}
