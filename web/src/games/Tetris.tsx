import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { BotList } from "../bots/BotList";
import { fingerprint } from "../bots/contest";
import { Prompt } from "../bots/Prompt";
import { ResultView } from "../bots/ResultView";
import { EXAMPLES, isEntered, nameProblem, withNames } from "../bots/roster";
import { startContest, stopContest, useContest } from "../bots/running";
import { setting } from "../engine/builtIn";
import { IntegerField } from "../ui/fields";
import { language, t } from "../ui/i18n";
import { Button, Heading, notes, once, Problem } from "../ui/parts";
import { type Range, SEED } from "../ui/route";
import { useStored } from "../ui/stored";

const SEEDS: Range = { default: 20, min: 2, max: 1000 };

export function Tetris(): VNode {
  const levels = setting("tetris", "level");
  const counts = setting("tetris", "pieces");
  const defaults = {
    bots: EXAMPLES,
    seed: SEED.default,
    seeds: SEEDS.default,
    level: levels.default,
    pieces: counts.default,
    speed: 1,
    prompt: language as string,
    ownPrompt: "",
    editedPrompts: {},
  };
  const { value: saved, change: save, isSaved } = useStored("tetris", defaults);
  const { bots, seed, seeds, level, pieces } = saved;
  const { result, progress, error: contestError, unsaved } = useContest();
  const current = useMemo(() => result && withNames(result, bots), [result, bots]);

  const [error, setError] = useState("");
  const boxes = useRef<HTMLHeadingElement>(null);

  const run = (seeds: number): void => {
    const replies = bots.filter(isEntered).map(({ reply }) => reply);
    setError(replies.length ? "" : t("page-paste-reply-first"));
    if (replies.length && bots.some((bot) => nameProblem(bot, bots))) {
      document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
      return;
    }
    scrollTo(0, 0);
    if (replies.length) startContest(replies, { seed, seeds, level, pieces });
  };
  useEffect(() => {
    // The examples run at once, so that there is something to watch. Pasted code runs only when the user says so.
    if (!result && !progress && JSON.stringify(bots) === JSON.stringify(EXAMPLES)) run(1);
  }, []);

  const hanging = bots.filter(({ reply }) => progress?.hanging.length && progress.hanging.includes(fingerprint(reply)));
  const buttons = (
    <>
      <Button label={t("page-run")} class="primary" onClick={once(() => run(1))} />
      <Button label={t("page-run-seeds", { seeds })} onClick={once(() => run(seeds))} />
    </>
  );
  return (
    <>
      <Heading title={t("page-tetris")} lead={t("page-tetris-lead")}>
        <IntegerField label={t("page-seed")} range={SEED} value={seed} onChange={(seed) => save({ seed })} />
        <IntegerField label={t("page-level")} range={levels} value={level} onChange={(level) => save({ level })} />
        <IntegerField label={t("page-pieces")} range={counts} value={pieces} onChange={(pieces) => save({ pieces })} />
        {buttons}
        <Button label={t("page-paste-your-bots")} onClick={() => boxes.current?.scrollIntoView()} />
      </Heading>
      <Problem>{error || contestError}</Problem>
      {progress !== undefined && (
        <div class="panel working">
          <span>{t("page-bots-are-playing", { done: progress.done, total: progress.total })}</span>
          <progress value={progress.done} max={progress.total} aria-label={t("page-progress")} />
          <Button label={t("page-stop")} onClick={once(stopContest)} />
        </div>
      )}
      {notes(hanging.map(({ name }) => t("page-bot-is-hanging", { name })))}
      {progress === undefined && current && (
        <ResultView result={current} speed={saved.speed} onSpeed={(speed) => save({ speed })} />
      )}
      {progress === undefined && result && !current && <p class="panel">{t("page-result-stale")}</p>}
      <Problem>{unsaved && t("page-result-not-saved")}</Problem>
      <Prompt choice={saved} onChange={save} />
      <h2 ref={boxes} class="section">
        {t("page-step-paste")}
      </h2>
      <Problem>{!isSaved && t("page-bots-not-saved")}</Problem>
      <BotList bots={bots} result={result} onChange={(change) => save((latest) => ({ bots: change(latest.bots) }))} />
      <h2 class="section">{t("page-step-run")}</h2>
      <div class="row">
        <IntegerField label={t("page-seeds")} range={SEEDS} value={seeds} onChange={(seeds) => save({ seeds })} />
        {buttons}
      </div>
    </>
  );
}
