import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { BotList } from "../bots/BotList";
import { contest, type Result } from "../bots/contest";
import { Prompt } from "../bots/Prompt";
import { ResultView } from "../bots/ResultView";
import { EXAMPLES, isEntered, nameProblem, withNames } from "../bots/roster";
import { setting } from "../engine/builtIn";
import { IntegerField } from "../ui/fields";
import { language, t } from "../ui/i18n";
import { Heading, messageOf, once, Problem } from "../ui/parts";
import { type Range, SEED } from "../ui/route";
import { useStored } from "../ui/stored";

const SEEDS: Range = { default: 20, min: 2, max: 1000 };

/** Shows the contest between Tetris bots that the user pastes in. */
export function Tetris(): VNode {
  const levels = setting("tetris", "level");
  const counts = setting("tetris", "pieces");
  const {
    value: saved,
    change: save,
    isSaved,
  } = useStored("tetris", {
    bots: EXAMPLES,
    seed: SEED.default,
    seeds: SEEDS.default,
    level: levels.default,
    pieces: counts.default,
    speed: 1,
    prompt: language as string,
    ownPrompt: "",
    editedPrompts: {},
  });
  const { bots, seed, seeds, level, pieces } = saved;
  const last = useStored<{ result?: Result }>("tetris-result", {});
  const { result } = last.value;
  const current = useMemo(() => result && withNames(result, bots), [result, bots]);
  const [progress, setProgress] = useState<number>();
  const [error, setError] = useState("");
  const running = useRef<AbortController>(undefined);

  const stop = (): void => {
    running.current?.abort();
    setProgress(undefined);
  };
  const run = async (seeds: number): Promise<void> => {
    const replies = bots.filter(isEntered).map(({ reply }) => reply);
    setError(replies.length ? "" : t("Paste a reply first."));
    if (!replies.length || bots.some((bot) => nameProblem(bot, bots))) {
      document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
      return;
    }
    stop();
    running.current = new AbortController();
    const { signal } = running.current;
    setProgress(0);
    scrollTo(0, 0);
    try {
      last.change({ result: await contest(replies, { seed, seeds, level, pieces }, signal, setProgress) });
    } catch (error) {
      if (!signal.aborted) setError(messageOf(error));
    }
    if (!signal.aborted) stop();
  };
  useEffect(() => {
    // The examples run at once, so that there is something to watch. Pasted code runs only when the user says so.
    if (!result && JSON.stringify(bots) === JSON.stringify(EXAMPLES)) run(1);
    return stop;
  }, []);

  const buttons = (
    <>
      <button type="button" class="primary" onClick={once(() => run(1))}>
        {t("Run")}
      </button>
      <button type="button" onClick={once(() => run(seeds))}>
        {t("Run {seeds} seeds", { seeds })}
      </button>
    </>
  );
  return (
    <>
      <Heading title={t("Tetris")} lead={t("Each model writes a bot. Every bot gets the same pieces.")}>
        <IntegerField label={t("Seed")} range={SEED} value={seed} onChange={(seed) => save({ seed })} />
        <IntegerField label={t("Level")} range={levels} value={level} onChange={(level) => save({ level })} />
        <IntegerField label={t("Pieces")} range={counts} value={pieces} onChange={(pieces) => save({ pieces })} />
        {buttons}
      </Heading>
      <Problem>{error}</Problem>
      {progress !== undefined && (
        <div class="panel working">
          <span>{t("The bots are playing…")}</span>
          <progress value={progress} aria-label={t("Progress")} />
          <button type="button" onClick={once(stop)}>
            {t("Stop")}
          </button>
        </div>
      )}
      {progress === undefined && current && (
        <ResultView result={current} speed={saved.speed} onSpeed={(speed) => save({ speed })} />
      )}
      {progress === undefined && result && !current && (
        <p class="panel">{t("The bots have changed since the last result. Run them again.")}</p>
      )}
      <Problem>{!last.isSaved && t("This browser is not saving the result, so a reload will lose it.")}</Problem>
      <Prompt choice={saved} onChange={save} />
      <h2 class="section">{t("2. Paste each reply")}</h2>
      <Problem>{!isSaved && t("This browser is not saving the bots, so a reload will lose them.")}</Problem>
      <BotList bots={bots} result={result} onChange={(change) => save((latest) => ({ bots: change(latest.bots) }))} />
      <h2 class="section">{t("3. Run them on one seed, or on many")}</h2>
      <div class="row">
        <IntegerField label={t("Seeds")} range={SEEDS} value={seeds} onChange={(seeds) => save({ seeds })} />
        {buttons}
      </div>
    </>
  );
}
