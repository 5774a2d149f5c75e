import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { catalogue } from "../engine/builtIn";
import { Select } from "../ui/fields";
import { t } from "../ui/i18n";
import { Button, once } from "../ui/parts";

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
    ["full-en", t("page-full-prompt")],
    ["full-ja", "日本語（詳細ルール付き）"],
    ["own", t("page-your-own")],
  ];
  return (
    <section class="panel prompt">
      <div>
        <h2>{t("page-step-prompt")}</h2>
        <div class="row">
          <Select label={t("page-prompt")} value={name} options={options} onChange={(prompt) => onChange({ prompt })} />
          <Button label={copied === text ? t("page-copied") : t("page-copy-prompt")} onClick={copy} />
          {builtIn !== undefined && text !== builtIn && (
            <Button label={t("page-restore-original")} onClick={once(() => editBuiltIn(undefined))} />
          )}
        </div>
      </div>
      <textarea
        ref={box}
        aria-label={t("page-prompt-text")}
        rows={5}
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
    </section>
  );
}
