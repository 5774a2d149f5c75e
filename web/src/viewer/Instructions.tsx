import type { VNode } from "preact";
import { t } from "../ui/i18n";
import { once } from "../ui/parts";
import type { Playback } from "./playback";

/** Covers the field until a person is ready, and tells them how to play. */
export function Instructions({ playback }: { playback: Playback }): VNode {
  const { person, endsHaveChanged } = playback.options;
  return (
    <div class="overlay instructions">
      {endsHaveChanged && playback.tick === 0 && <strong role="alert">{t("Ends have changed.")}</strong>}
      {playback.info.controls === "pointer" ? (
        <>
          <b>{person === 0 ? t("You defend the bottom goal.") : t("You defend the top goal.")}</b>
          <p>{t("Move your mallet with the mouse, a finger or the arrow keys.")}</p>
        </>
      ) : (
        <>
          <b>{t("Reach the flag. Jump over gaps and enemies.")}</b>
          <p class="for-keys">{t("Arrows move, Shift sprints, Space jumps.")}</p>
        </>
      )}
      <p class="for-keys">{t("Escape pauses.")}</p>
      <button type="button" class="primary" onClick={once(() => playback.toggle())}>
        {playback.tick === 0 ? t("Start") : t("Resume")}
      </button>
    </div>
  );
}
