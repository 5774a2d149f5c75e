import type { VNode } from "preact";
import { colour, game, setting } from "../engine/builtIn";
import type { SeatSetup } from "../generated/engine";
import { AgainstModel } from "../server/NewRun";
import { IntegerField, Select, Slider } from "../ui/fields";
import { t, term } from "../ui/i18n";
import { Heading, tint } from "../ui/parts";
import { choiceParam, integerParam, type Range, SEED, updateQuery } from "../ui/route";
import { DELAY, LocalMatch, playerKinds } from "./LocalMatch";

const NOISE: Range = { default: 10, min: 0, max: 100 };
const ENDS = ["bottom", "top"] as const;

/** Shows air hockey, with its settings in the URL. */
export function Hockey({ query }: { query: URLSearchParams }): VNode {
  const { styles } = game("hockey");
  const goals = setting("hockey", "goals");
  const choices = (seat: number) => playerKinds().filter(([kind]) => seat === 0 || kind !== "human");
  const clock = choiceParam(query, "clock", ["charged", "paused"]);
  const seats = ENDS.map((end, seat): SeatSetup => {
    const kind = choiceParam(
      query,
      end,
      choices(seat).map(([kind]) => kind),
    );
    if (kind === "human") return { name: "you", kind };
    const delay_ms = clock === "charged" ? integerParam(query, `${end}_delay`, { ...DELAY, default: 80 }) : 0;
    if (kind !== "cpu") return { name: kind, kind, delay_ms };
    const style = choiceParam(query, `${end}_style`, seat === 0 ? styles : [...styles.slice(2), ...styles]);
    return { name: style, kind, style, noise: integerParam(query, `${end}_noise`, NOISE) / 100, delay_ms };
  });
  if (seats[1] && seats[0]?.name === seats[1].name) seats[1].name += "-2";
  const setup = {
    game: "hockey",
    seed: integerParam(query, "seed", SEED),
    clock,
    set: { goals: integerParam(query, "goals", goals) },
  };

  const picker = (seat: number): VNode => {
    const end = ENDS[seat];
    const { kind, style, noise, delay_ms } = seats[seat] as SeatSetup;
    const change = (key: string) => (value: string | number) => updateQuery({ [end + key]: value });
    return (
      <div class="panel picker" style={tint(colour(seat))}>
        <Select label={seat ? t("Top") : t("Bottom")} value={kind} options={choices(seat)} onChange={change("")} />
        {style && (
          <Select
            label={t("Style")}
            value={style}
            options={styles.map((s) => [s, term(s)])}
            onChange={change("_style")}
          />
        )}
        {delay_ms !== undefined && clock === "charged" && (
          <Slider label={t("Delay")} unit=" ms" step={10} range={DELAY} value={delay_ms} onChange={change("_delay")} />
        )}
        {noise !== undefined && (
          <Slider
            label={t("Noise")}
            unit="%"
            step={5}
            range={NOISE}
            value={Math.round(100 * noise)}
            onChange={change("_noise")}
          />
        )}
      </div>
    );
  };
  return (
    <>
      <Heading
        title={t("Air hockey")}
        lead={t("Five questions for every shot. The puck does not wait for the answers.")}
      >
        <AgainstModel game="hockey" />
        <Select
          label={t("Clock")}
          value={clock}
          options={[
            ["charged", t("charged: speed counts")],
            ["paused", t("paused: judgement alone")],
          ]}
          onChange={(clock) => updateQuery({ clock })}
        />
        <IntegerField
          label={t("Goals")}
          range={goals}
          value={setup.set.goals}
          onChange={(goals) => updateQuery({ goals })}
        />
        <IntegerField label={t("Seed")} range={SEED} value={setup.seed} onChange={(seed) => updateQuery({ seed })} />
      </Heading>
      <LocalMatch setup={setup} lineups={[seats]} intro={seats[0]?.kind === "human" ? 4 : 5.5} aside={picker} />
    </>
  );
}
