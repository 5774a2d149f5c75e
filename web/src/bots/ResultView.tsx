import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Replay } from "../generated/engine";
import { t } from "../ui/i18n";
import { Playback } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";
import { judge } from "./contest";
import { Outcome } from "./Outcome";
import { type NamedResult, nameProblem } from "./roster";
import { verdict } from "./verdict";

type Props = { result: NamedResult; speed: number; onSpeed(speed: number): void };

/** Shows a contest's verdict, and plays its first seed. A single game keeps its verdict for the end. */
export function ResultView({ result, speed, onSpeed }: Props): VNode {
  const { settings, entries } = result;
  const players = JSON.stringify(entries.map(({ player, played }) => [player, played]));
  const playback = useMemo(() => {
    const replayOf = (lines: string[]): Replay => judge(settings, 0, lines).replay;
    return new Playback(
      { matches: entries.map(({ player, firstGame }) => [replayOf(firstGame), [player]]) },
      { speed },
    );
  }, [settings, players]);
  const bots = entries.map(({ bot }) => bot);
  const lacksNames = bots.some((bot) => nameProblem(bot, bots));
  const outcome = lacksNames ? <p class="panel">{t("page-bots-need-names")}</p> : <Outcome result={result} />;
  const isMany = settings.seeds > 1;
  const champion = (): VNode => <p class="champion">{verdict(result).headline}</p>;
  return (
    <>
      {isMany && outcome}
      {isMany && <h2 class="section">{t("page-first-seed-shown")}</h2>}
      <Viewer
        playback={playback}
        onSpeed={onSpeed}
        outcome={!isMany && outcome}
        ending={isMany || lacksNames ? undefined : champion}
      />
    </>
  );
}
