import type { VNode } from "preact";
import { catalogue, game } from "../engine/builtIn";
import type { ServerInfo } from "../generated/server";
import { Select, Text } from "../ui/fields";
import { type Phrase, t, term } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { useLoaded } from "../ui/loading";
import { Heading, once } from "../ui/parts";
import { choiceParam, link } from "../ui/route";
import { useForm } from "../ui/stored";
import { api, token } from "./api";
import { EstimatePanel } from "./EstimatePanel";

/** What the user has entered for a new run. The browser stores it under these names. */
type RunForm = {
  kind: string;
  game: string;
  players: string[];
  set: Record<string, string>;
  options: Record<string, string>;
  delays: string;
};

const BLANK: RunForm = { kind: "run", game: "hockey", players: ["cpu", "random"], set: {}, options: {}, delays: "" };

const OPTIONS: { key: string; label: Phrase; example: string }[] = [
  { key: "seeds", label: "Seeds", example: "20" },
  { key: "seed", label: "First seed", example: "1" },
  { key: "deadline", label: "Deadline", example: "" },
  { key: "pace", label: "Pace", example: "1" },
  { key: "max_cost", label: "Spend cap, USD", example: "5" },
  { key: "max_calls", label: "Call cap", example: "" },
];

const GAMES_FOR_PEOPLE = catalogue.games.filter(({ controls }) => controls).map(({ name }) => name);

/** Returns the address of the form for a match between the user and a model. */
export const againstLink = (game: string, model = ""): string => link(["new"], { game, against: model });

/** Offers a match against a model, if there is a server to call one. */
export function AgainstModel({ game }: { game: string }): VNode | null {
  return token ? (
    <a class="button" href={againstLink(game)}>
      {t("Play against a model")}
    </a>
  ) : null;
}

/** Lists the players that a field suggests, with the models that have a key first. */
export function Suggestions({ info, builtins = [] }: { info?: ServerInfo; builtins?: string[] }): VNode {
  const lacksKey = (model: string): boolean => {
    const keys = info?.keys.filter(({ kinds }) => kinds.includes(model.split(":")[0] ?? "")) ?? [];
    return keys.length > 0 && !keys.some(({ present }) => present);
  };
  const models = (info?.models ?? []).toSorted((a, b) => +lacksKey(a) - +lacksKey(b));
  return (
    <datalist id="players">
      {[...builtins, ...models].map((player) => (
        <option key={player} value={player} label={lacksKey(player) ? t("no key") : undefined} />
      ))}
    </datalist>
  );
}

type PlayerFieldsProps = {
  players: string[];
  info?: ServerInfo;
  builtins?: string[];
  onChange(players: string[]): void;
};

/** Takes the players of a new run. */
export function PlayerFields({ players, info, builtins, onChange }: PlayerFieldsProps): VNode {
  return (
    <section class="panel stack">
      <h2>{t("Players")}</h2>
      {players.map((player, index) => (
        <div key={index} class="row grow">
          <Text
            label={t("Player {number}", { number: index + 1 })}
            value={player}
            list="players"
            hint="anthropic:claude-haiku-4-5"
            onChange={(player) => onChange(players.with(index, player))}
          />
          <IconButton icon="remove" label={t("Remove")} onClick={once(() => onChange(players.toSpliced(index, 1)))} />
        </div>
      ))}
      <div class="row">
        <button type="button" onClick={() => onChange([...players, ""])}>
          {t("Add a player")}
        </button>
        <a href="#/models">{t("Keys")}</a>
      </div>
      <Suggestions info={info} builtins={builtins} />
    </section>
  );
}

/** Keeps the form for a match against a model. Another link changes the game and the players, but no cap. */
function useAgainstForm(query: URLSearchParams): [RunForm, (part: Partial<RunForm>) => void] {
  const blank = { ...BLANK, options: { clock: "live", seeds: "1" } };
  const [stored, change] = useForm<{ form: RunForm; link: string }>("against", { form: blank, link: "" });
  const link = String(query);
  const linked = {
    game: choiceParam(query, "game", GAMES_FOR_PEOPLE),
    players: ["human", query.get("against") ?? ""],
    set: {},
  };
  const form = stored.link === link ? stored.form : { ...stored.form, ...linked };
  return [form, (part) => change({ form: { ...form, ...part }, link })];
}

/** Shows the form for a new run. */
export function NewRun({ query }: { query: URLSearchParams }): VNode {
  const tournament = useForm("order", BLANK);
  const againstModel = useAgainstForm(query);
  const isAgainstModel = query.has("against");
  const [form, change] = isAgainstModel ? againstModel : tournament;
  const option = (key: string) => (value: string) => change({ options: { ...form.options, [key]: value } });
  const { value: info } = useLoaded(() => api<ServerInfo>("info"), []);
  const { players, options, set } = form;
  const body = {
    ...form,
    delays: form.delays || undefined,
    ...(form.kind === "decide" && { kind: "run", options: { ...options, until_decided: "true" } }),
  };
  const rules = game(form.game);
  const hints: Record<string, string | undefined> = {
    seeds: { drill: "200", decide: "1000" }[form.kind],
    deadline: t("such as 400ms"),
  };
  const formats: [string, string][] = [
    ["run", t("Matches")],
    ["decide", t("Matches, until decided")],
    ["drill", t("Drill: single decisions")],
    ["sweep", t("Sweep: result against delay")],
  ];
  const clocks: [string, string][] = [
    ["", t("The game's default")],
    ["paused", t("paused: judgement alone")],
    ["charged", t("charged: speed counts")],
    ["live", t("live: the wall clock")],
  ];
  return (
    <>
      <Heading
        title={isAgainstModel ? t("Play against a model") : t("New tournament")}
        lead={t("The server plays it and stores every call, so closing this tab loses nothing.")}
      />
      <div class="columns">
        <div class="stack">
          <PlayerFields
            players={players}
            info={info}
            builtins={["cpu", "cpu,delay=300ms", "random", "human"]}
            onChange={(players) => change({ players })}
          />
          <section class="panel stack">
            <h2>{t("Conditions")}</h2>
            <div class="fields">
              <Select
                label={t("Game")}
                value={form.game}
                options={catalogue.games.map(({ name }) => [name, term(name)])}
                onChange={(game) => change({ game, set: {} })}
              />
              <Select label={t("Format")} value={form.kind} options={formats} onChange={(kind) => change({ kind })} />
              <Select label={t("Clock")} value={options.clock ?? ""} options={clocks} onChange={option("clock")} />
              {OPTIONS.map(({ key, label, example }) => (
                <Text
                  key={key}
                  label={t(label)}
                  hint={hints[key] ?? example}
                  value={options[key] ?? ""}
                  onChange={option(key)}
                />
              ))}
              {form.kind === "sweep" && (
                <Text
                  label={t("Delays")}
                  hint="0ms,100ms,300ms"
                  value={form.delays}
                  onChange={(delays) => change({ delays })}
                />
              )}
              {rules.settings.map(({ key, default: usual, grows }) => (
                <Text
                  key={key}
                  label={term(key[0]?.toUpperCase() + key.slice(1).replace("_", " "))}
                  hint={grows ? t("{number} or more", { number: usual }) : String(usual)}
                  value={set[key] ?? ""}
                  onChange={(value) => change({ set: { ...set, [key]: value } })}
                />
              ))}
            </div>
          </section>
        </div>
        <EstimatePanel body={body} />
      </div>
    </>
  );
}
