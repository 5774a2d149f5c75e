import type { VNode } from "preact";
import { setting } from "../engine/builtIn";
import type { SeatSetup } from "../generated/engine";
import { AgainstModel } from "../server/NewRun";
import { choiceInUrl, IntegerField, integerInUrl, Select, Slider } from "../ui/fields";
import { t } from "../ui/i18n";
import { Heading } from "../ui/parts";
import { SEED } from "../ui/route";
import { DELAY, kindOption, LocalMatch, PLAYER_KINDS } from "./LocalMatch";

/** The solver also runs at these delays, to show what delay costs on the same level. */
const GHOSTS: SeatSetup[] = [0, 300, 600].map((delay_ms) => ({ name: `cpu, ${delay_ms} ms`, kind: "cpu", delay_ms }));

/** Shows dash, with its settings in the URL. */
export function Dash({ query }: { query: URLSearchParams }): VNode {
  const seed = integerInUrl(query, "seed", SEED);
  const difficulty = integerInUrl(query, "difficulty", setting("dash", "difficulty"));
  const delay = integerInUrl(query, "delay", { ...DELAY, default: 150 });
  const choice = choiceInUrl(query, "player", PLAYER_KINDS);
  const kind = choice.value;
  const player: SeatSetup =
    kind === "human" ? { name: "you", kind } : { name: `${kind}, ${delay.value} ms`, kind, delay_ms: delay.value };
  const lineups = [player, ...GHOSTS.filter((ghost) => ghost.name !== player.name)].map((seatSetup) => [seatSetup]);

  return (
    <>
      <Heading title={t("page-dash")} lead={t("page-dash-lead")}>
        <AgainstModel game="dash" />
        <Select label={t("page-player")} options={PLAYER_KINDS.map(kindOption)} {...choice} />
        {kind !== "human" && <Slider label={t("page-delay")} unit=" ms" step={10} {...delay} />}
        <IntegerField label={t("page-difficulty")} {...difficulty} />
        <IntegerField label={t("page-seed")} {...seed} />
      </Heading>
      <LocalMatch setup={{ game: "dash", seed: seed.value, set: { difficulty: difficulty.value } }} lineups={lineups} />
    </>
  );
}
