import type { VNode } from "preact";
import { setting } from "../engine/own";
import type { Entrant } from "../engine/types";
import { AgainstModel } from "../server/NewRun";
import { t } from "../ui/i18n";
import { Heading, Select, Slider, Whole } from "../ui/parts";
import { amend, oneOf, SEED, whole } from "../ui/route";
import { DELAY, kinds, LocalMatch } from "./local";

/** The same solver at other speeds, so that the level shows what delay costs. */
const GHOSTS: Entrant[] = [0, 300, 600].map((delay_ms) => ({ name: `cpu, ${delay_ms} ms`, kind: "cpu", delay_ms }));

export function Dash({ query }: { query: URLSearchParams }): VNode {
  const range = setting("dash", "difficulty");
  const [seed, difficulty] = [whole(query, "seed", SEED), whole(query, "difficulty", range)];
  const delay = whole(query, "delay", { ...DELAY, default: 150 });
  const kind = oneOf(
    query,
    "player",
    kinds().map(([kind]) => kind),
  );
  const player: Entrant =
    kind === "human" ? { name: "you", kind } : { name: `${kind}, ${delay} ms`, kind, delay_ms: delay };
  const lanes = [player, ...GHOSTS.filter((ghost) => ghost.name !== player.name)].map((entrant) => [entrant]);
  return (
    <>
      <Heading title={t("Dash")} lead={t("The runner keeps going while its player thinks.")}>
        <AgainstModel game="dash" />
        <Select label={t("Player")} value={kind} options={kinds()} onChange={(player) => amend({ player })} />
        {kind !== "human" && (
          <Slider
            label={t("Delay")}
            unit=" ms"
            step={10}
            range={DELAY}
            value={delay}
            onChange={(delay) => amend({ delay })}
          />
        )}
        <Whole
          label={t("Difficulty")}
          range={range}
          value={difficulty}
          onChange={(difficulty) => amend({ difficulty })}
        />
        <Whole label={t("Seed")} range={SEED} value={seed} onChange={(seed) => amend({ seed })} />
      </Heading>
      <LocalMatch fixture={{ game: "dash", seed, set: { difficulty } }} lanes={lanes} />
    </>
  );
}
