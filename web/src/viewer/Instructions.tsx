import type { VNode } from "preact";
import { t } from "../ui/i18n";
import { Button, once } from "../ui/parts";
import type { Playback } from "./playback";

/** Covers the field until a person is ready, and tells them how to play. */
export function Instructions({ playback }: { playback: Playback }): VNode {
  const { person, endsHaveChanged } = playback.options;
  return (
    <div class="overlay instructions">
      {endsHaveChanged && playback.tick === 0 && <strong role="alert">{t("page-ends-have-changed")}</strong>}
      {playback.info.controls === "pointer" ? (
        <>
          <b>{person === 0 ? t("page-defend-bottom") : t("page-defend-top")}</b>
          <p>{t("page-mallet-controls")}</p>
        </>
      ) : (
        <>
          <b>{t("page-runner-aim")}</b>
          <p class="for-keys">{t("page-runner-controls")}</p>
        </>
      )}
      <p class="for-keys">{t("page-escape-pauses")}</p>
      <Button
        label={playback.tick === 0 ? t("page-start") : t("page-resume")}
        class="primary"
        onClick={once(() => playback.toggle())}
      />
    </div>
  );
}
