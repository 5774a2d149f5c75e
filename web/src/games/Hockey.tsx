import type { VNode } from "preact";
import { colour, game, setting } from "../engine/builtIn";
import type { SeatSetup } from "../generated/engine";
import { AgainstModel } from "../server/NewRun";
import { choiceInUrl, IntegerField, integerInUrl, Select, Slider } from "../ui/fields";
import { t, term } from "../ui/i18n";
import { Heading, tint } from "../ui/parts";
import { type Range, SEED } from "../ui/route";
import { DELAY, kindOption, LocalMatch, PLAYER_KINDS } from "./LocalMatch";

const NOISE: Range = { default: 10, min: 0, max: 100 };
const CLOCKS = ["charged", "paused"] as const;

/** Reads a seat's player from the URL, and makes the fields that change it. */
function seatOf(query: URLSearchParams, seat: number, hasDelay: boolean): { setup: SeatSetup; picker: VNode } {
  const { styles } = game("hockey");
  const end = seat === 0 ? "bottom" : "top";
  const kinds = PLAYER_KINDS.filter((kind) => seat === 0 || kind !== "human");
  const player = choiceInUrl(query, end, kinds);
  const style = choiceInUrl(query, `${end}_style`, seat === 0 ? styles : [...styles.slice(2), ...styles]);
  const delay = integerInUrl(query, `${end}_delay`, { ...DELAY, default: 80 });
  const noise = integerInUrl(query, `${end}_noise`, NOISE);

  const kind = player.value;
  const setup: SeatSetup =
    kind === "human" ? { name: "you", kind } : { name: kind, kind, delay_ms: hasDelay ? delay.value : 0 };
  const manner = kind === "cpu" && { name: style.value, style: style.value, noise: noise.value / 100 };
  const picker = (
    <div class="panel picker" style={tint(colour(seat))}>
      <Select label={seat ? t("page-top") : t("page-bottom")} options={kinds.map(kindOption)} {...player} />
      {manner && <Select label={t("page-style")} options={styles.map((name) => [name, term(name)])} {...style} />}
      {kind !== "human" && hasDelay && <Slider label={t("page-delay")} unit=" ms" step={10} {...delay} />}
      {manner && <Slider label={t("page-noise")} unit="%" step={5} {...noise} />}
    </div>
  );
  return { setup: { ...setup, ...manner }, picker };
}

/** Shows air hockey, with its settings in the URL. */
export function Hockey({ query }: { query: URLSearchParams }): VNode {
  const clock = choiceInUrl(query, "clock", CLOCKS);
  const goals = integerInUrl(query, "goals", setting("hockey", "goals"));
  const seed = integerInUrl(query, "seed", SEED);
  const bottom = seatOf(query, 0, clock.value === "charged");
  const top = seatOf(query, 1, clock.value === "charged");
  if (top.setup.name === bottom.setup.name) top.setup.name += "-2";

  return (
    <>
      <Heading title={t("page-air-hockey")} lead={t("page-hockey-lead")}>
        <AgainstModel game="hockey" />
        <Select
          label={t("page-clock")}
          options={CLOCKS.map((clock) => [clock, t("page-clock-option", { clock })])}
          {...clock}
        />
        <IntegerField label={t("page-goals")} {...goals} />
        <IntegerField label={t("page-seed")} {...seed} />
      </Heading>
      <LocalMatch
        setup={{ game: "hockey", seed: seed.value, clock: clock.value, set: { goals: goals.value } }}
        lineups={[[bottom.setup, top.setup]]}
        intro={bottom.setup.kind === "human" ? 4 : 5.5}
        aside={(seat) => (seat === 0 ? bottom : top).picker}
      />
    </>
  );
}
