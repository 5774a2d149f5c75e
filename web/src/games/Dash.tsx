import type { VNode } from "preact";
import { setting } from "../engine/builtIn";
import type { SeatSetup } from "../generated/engine";
import { AgainstModel } from "../server/NewRun";
import { IntegerField, Select, Slider } from "../ui/fields";
import { t } from "../ui/i18n";
import { Heading } from "../ui/parts";
import { choiceParam, integerParam, SEED, updateQuery } from "../ui/route";
import { DELAY, LocalMatch, playerKinds } from "./LocalMatch";

/** The solver also runs at these delays, to show what delay costs on the same level. */
const GHOSTS: SeatSetup[] = [0, 300, 600].map((delay_ms) => ({ name: `cpu, ${delay_ms} ms`, kind: "cpu", delay_ms }));

/** Shows dash, with its settings in the URL. */
export function Dash({ query }: { query: URLSearchParams }): VNode {
  const range = setting("dash", "difficulty");
  const seed = integerParam(query, "seed", SEED);
  const difficulty = integerParam(query, "difficulty", range);
  const delay = integerParam(query, "delay", { ...DELAY, default: 150 });
  const kind = choiceParam(
    query,
    "player",
    playerKinds().map(([kind]) => kind),
  );
  const player: SeatSetup =
    kind === "human" ? { name: "you", kind } : { name: `${kind}, ${delay} ms`, kind, delay_ms: delay };
  const lineups = [player, ...GHOSTS.filter((ghost) => ghost.name !== player.name)].map((seatSetup) => [seatSetup]);
  return (
    <>
      <Heading title={t("Dash")} lead={t("The runner keeps going while its player thinks.")}>
        <AgainstModel game="dash" />
        <Select
          label={t("Player")}
          value={kind}
          options={playerKinds()}
          onChange={(player) => updateQuery({ player })}
        />
        {kind !== "human" && (
          <Slider
            label={t("Delay")}
            unit=" ms"
            step={10}
            range={DELAY}
            value={delay}
            onChange={(delay) => updateQuery({ delay })}
          />
        )}
        <IntegerField
          label={t("Difficulty")}
          range={range}
          value={difficulty}
          onChange={(difficulty) => updateQuery({ difficulty })}
        />
        <IntegerField label={t("Seed")} range={SEED} value={seed} onChange={(seed) => updateQuery({ seed })} />
      </Heading>
      <LocalMatch setup={{ game: "dash", seed, set: { difficulty } }} lineups={lineups} />
    </>
  );
}
