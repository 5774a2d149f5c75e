import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../ui/fields";
import { type Phrase, t } from "../ui/i18n";
import { Problem } from "../ui/parts";
import { useForm } from "../ui/stored";
import { Extension } from "./Extension";

type Props = {
  path: string;
  note: Phrase;
  /** It is hidden and not removed during play, so that a newcomer that fails can be corrected. */
  isHidden: boolean;
  /** Why the last newcomer could not join. */
  failure: string | null;
};

/** Adds a player to a stored run, once it has shown what that would cost. */
export function AddPlayer({ path, note, isHidden, failure }: Props): VNode {
  const [{ player }, change] = useForm(`${path}.newcomer`, { player: "" });
  const [wasBegun] = useState(player !== "");
  return (
    <details open={wasBegun} class="panel" hidden={isHidden}>
      <summary>{t("page-add-player")}</summary>
      <div class="stack">
        <p class="quiet">{t(note)}</p>
        <Text
          label={t("page-new-player")}
          hint="anthropic:claude-haiku-4-5"
          value={player}
          onChange={(player) => change({ player })}
        />
        <Problem>{failure}</Problem>
        {!isHidden && <Extension path={path} addition={{ add: [player] }} />}
      </div>
    </details>
  );
}
