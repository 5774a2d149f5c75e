import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { Extension } from "./Extension";

/** Adds a player to a stored run, once it has shown what that would cost. */
export function AddPlayer({ path }: { path: string }): VNode {
  const [player, setPlayer] = useState("");
  return (
    <details class="panel">
      <summary>{t("Add a player")}</summary>
      <div class="stack">
        <p class="quiet">{t("Only its own matches are played. The standings stay as they are until it catches up.")}</p>
        <Text label={t("New player")} hint="anthropic:claude-haiku-4-5" value={player} onChange={setPlayer} />
        <Extension path={path} addition={{ add: [player] }} />
      </div>
    </details>
  );
}
