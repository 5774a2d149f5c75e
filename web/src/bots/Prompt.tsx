import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { catalogue } from "../engine/builtIn";
import { Select } from "../ui/fields";
import { t } from "../ui/i18n";
import { once } from "../ui/parts";

/** The chosen prompt's name, the user's own prompt, and the user's versions of the built-in ones. */
export type PromptChoice = { prompt: string; ownPrompt: string; editedPrompts: Record<string, string | undefined> };

type Props = { choice: PromptChoice; onChange(change: Partial<PromptChoice>): void };

/** Shows the prompt to give each model, which the user can choose, edit and copy. */
export function Prompt({ choice: { prompt: name, ownPrompt, editedPrompts }, onChange }: Props): VNode {
  const builtIn = new Map(catalogue.prompts).get(name);
  const text = builtIn === undefined ? ownPrompt : (editedPrompts[name] ?? builtIn);
  const editBuiltIn = (text?: string): void => onChange({ editedPrompts: { ...editedPrompts, [name]: text } });
  const edit = (text: string): void => (builtIn === undefined ? onChange({ ownPrompt: text }) : editBuiltIn(text));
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
    ["full-en", t("English, with every rule")],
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
          {builtIn !== undefined && text !== builtIn && (
            <button type="button" onClick={once(() => editBuiltIn(undefined))}>
              {t("Restore the original")}
            </button>
          )}
        </div>
      </div>
      <textarea
        ref={box}
        aria-label={t("The prompt's text")}
        rows={5}
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
    </section>
  );
}
