import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Bot, contest, type Result } from "../bots/contest";
import { BotEditor, Prompt } from "../bots/Editor";
import { Outcome } from "../bots/Outcome";
import { catalogue, module, setting } from "../engine/builtIn";
import { IntegerField } from "../ui/fields";
import { language, t } from "../ui/i18n";
import { Heading, messageOf, Problem } from "../ui/parts";
import { type Range, SEED } from "../ui/route";
import { useStored } from "../ui/stored";
import { Playback } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";

const MAX_BOTS = 6;
const SEEDS: Range = { default: 20, min: 2, max: 1000 };
const EXAMPLES: Bot[] = catalogue.examples.map(([name, reply]) => ({ name, reply }));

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
  });
  const { bots, seed, seeds, level, pieces } = saved;
  const [shown, setShown] = useState<{ bots: Bot[]; result: Result; playback: Playback }>();
  const [progress, setProgress] = useState<number>();
  const [error, setError] = useState("");
  const running = useRef<AbortController>(undefined);

  const stop = (): void => {
    running.current?.abort();
    setProgress(undefined);
  };
  const run = async (seeds: number): Promise<void> => {
    stop();
    running.current = new AbortController();
    const { signal } = running.current;
    if (shown?.playback.playing) shown.playback.toggle();
    setError("");
    setProgress(0);
    scrollTo(0, 0);
    try {
      const named = bots.map((bot, index) => ({
        ...bot,
        name: bot.name.trim() || t("Bot {number}", { number: index + 1 }),
      }));
      const result = await contest(named, { seed, seeds, level, pieces }, signal, setProgress);
      const playback = new Playback(
        module,
        { matches: result.entries.map(({ replay, player }) => [replay, [player]]) },
        saved,
      );
      setShown({ bots, result, playback });
    } catch (error) {
      if (!signal.aborted) setError(messageOf(error));
    }
    if (!signal.aborted) stop();
  };
  useEffect(() => {
    // The examples run at once, so that there is something to watch. Pasted code runs only when the user says so.
    if (JSON.stringify(bots) === JSON.stringify(EXAMPLES)) run(1);
    return stop;
  }, []);

  const isMany = shown && shown.result.settings.seeds > 1;
  const buttons = (
    <>
      <button type="button" class="primary" onClick={() => run(1)}>
        {t("Run")}
      </button>
      <button type="button" onClick={() => run(seeds)}>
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
          <button type="button" onClick={stop}>
            {t("Stop")}
          </button>
        </div>
      )}
      {isMany && <Outcome result={shown.result} />}
      {isMany && <h2 class="section">{t("The first seed")}</h2>}
      {shown && (
        <Viewer
          playback={shown.playback}
          onSpeed={(speed) => save({ speed })}
          ending={() => !isMany && <Outcome result={shown.result} />}
        />
      )}
      <Prompt name={saved.prompt} own={saved.ownPrompt} onChange={save} />
      <h2 class="section">{t("2. Paste each reply")}</h2>
      <Problem>{!isSaved && t("This browser is not saving the bots, so a reload will lose them.")}</Problem>
      <div class="bots">
        {bots.map((bot, index) => (
          <BotEditor
            key={index}
            bot={bot}
            index={index}
            firstForfeit={shown?.result.entries[shown.bots.indexOf(bot)]?.firstForfeit}
            onChange={(bot) => save({ bots: bots.with(index, bot) })}
            onRemove={bots.length > 1 ? () => save({ bots: bots.toSpliced(index, 1) }) : undefined}
          />
        ))}
      </div>
      <div class="row">
        <button
          type="button"
          disabled={bots.length >= MAX_BOTS}
          onClick={() => save({ bots: [...bots, { name: "", reply: "" }] })}
        >
          {t("Add a bot")}
        </button>
        <span class="quiet">{t("greedy, tidy and stacker are examples, and stand for no model.")}</span>
      </div>
      <h2 class="section">{t("3. Run them on one seed, or on many")}</h2>
      <div class="row">
        <IntegerField label={t("Seeds")} range={SEEDS} value={seeds} onChange={(seeds) => save({ seeds })} />
        {buttons}
      </div>
    </>
  );
}
