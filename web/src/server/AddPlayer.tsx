import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { Problem } from "../ui/parts";
import { Extension } from "./Extension";

type Props = {
  path: string;
  /** It is hidden and not removed during play, so that a newcomer that fails can be corrected. */
  isHidden: boolean;
  /** Why the last newcomer could not join. */
  failure: string | null;
};

/** Adds a player to a stored run, once it has shown what that would cost. */
export function AddPlayer({ path, isHidden, failure }: Props): VNode {
  const [player, setPlayer] = useState("");
  return (
    <details class="panel" hidden={isHidden}>
      <summary>{t("Add a player")}</summary>
      <div class="stack">
        <p class="quiet">{t("Only its own matches are played. The standings stay as they are until it catches up.")}</p>
        <Text label={t("New player")} hint="anthropic:claude-haiku-4-5" value={player} onChange={setPlayer} />
        <Problem>{failure}</Problem>
        {!isHidden && <Extension path={path} addition={{ add: [player] }} />}
      </div>
    </details>
  );
}
