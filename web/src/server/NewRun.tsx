import type { VNode } from "preact";
import { catalogue, game } from "../engine/builtIn";
import type { ServerInfo } from "../generated/server";
import { bind, Select, Text } from "../ui/fields";
import { t, term } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { useLoaded } from "../ui/loading";
import { Button, Heading, LinkButton, once } from "../ui/parts";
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

const FORMATS = ["run", "decide", "drill", "sweep"];
const CLOCKS = ["", "paused", "charged", "live"];
const USUAL_SEEDS: Record<string, string> = { drill: "200", decide: "1000" };
const GAMES_FOR_PEOPLE = catalogue.games.filter(({ controls }) => controls).map(({ name }) => name);

/** Returns the address of the form for a match between the user and a model. */
export const againstLink = (game: string, model = ""): string => link(["new"], { game, against: model });

/** Offers a match against a model, if there is a server to call one. */
export function AgainstModel({ game }: { game: string }): VNode | null {
  return token ? <LinkButton label={t("page-play-against-model")} href={againstLink(game)} /> : null;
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
        <option key={player} value={player} label={lacksKey(player) ? t("page-no-key") : undefined} />
      ))}
    </datalist>
  );
}

type PlayerFieldsProps = {
  players: string[];
  info?: ServerInfo;
  builtins?: string[];
  children?: VNode | false;
  onChange(players: string[]): void;
};

export function PlayerFields({ players, info, builtins, children, onChange }: PlayerFieldsProps): VNode {
  return (
    <section class="panel stack">
      <h2>{t("page-players")}</h2>
      {children}
      {players.map((player, index) => (
        <div key={index} class="row grow">
          <Text
            label={t("page-player-number", { number: index + 1 })}
            value={player}
            list="players"
            hint="anthropic:claude-haiku-4-5"
            onChange={(player) => onChange(players.with(index, player))}
          />
          <IconButton
            icon="remove"
            label={t("page-remove")}
            onClick={once(() => onChange(players.toSpliced(index, 1)))}
          />
        </div>
      ))}
      <div class="row">
        <Button label={t("page-add-player")} onClick={() => onChange([...players, ""])} />
        <a href="#/models">{t("page-keys")}</a>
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

export function NewRun({ query }: { query: URLSearchParams }): VNode {
  const tournament = useForm("order", BLANK);
  const againstModel = useAgainstForm(query);
  const isAgainstModel = query.has("against");
  const [form, change] = isAgainstModel ? againstModel : tournament;
  const { value: info } = useLoaded(() => api<ServerInfo>("info"), []);
  const { players, options, set } = form;
  const body = {
    ...form,
    delays: form.delays || undefined,
    ...(form.kind === "decide" && { kind: "run", options: { ...options, until_decided: "true" } }),
  };
  const option = bind(options, (options) => change({ options })).text;
  const setting = bind(set, (set) => change({ set })).text;
  const formats = FORMATS.map((format): [string, string] => [format, t("page-format-option", { format })]);
  const clocks = CLOCKS.map((clock): [string, string] => [clock, t("page-clock-option", { clock })]);

  return (
    <>
      <Heading
        title={isAgainstModel ? t("page-play-against-model") : t("page-new-tournament")}
        lead={t("page-new-run-lead")}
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
            <h2>{t("page-conditions")}</h2>
            <div class="fields">
              <Select
                label={t("page-game")}
                value={form.game}
                options={catalogue.games.map(({ name }) => [name, term(name)])}
                onChange={(game) => change({ game, set: {} })}
              />
              <Select
                label={t("page-format")}
                value={form.kind}
                options={formats}
                onChange={(kind) => change({ kind })}
              />
              <Select label={t("page-clock")} options={clocks} {...option("clock")} />
              <Text label={t("page-seeds")} hint={USUAL_SEEDS[form.kind] ?? "20"} {...option("seeds")} />
              <Text label={t("page-first-seed")} hint="1" {...option("seed")} />
              <Text label={t("page-deadline")} hint={t("page-deadline-hint")} {...option("deadline")} />
              <Text label={t("page-pace")} hint="1" {...option("pace")} />
              <Text label={t("page-spend-cap")} hint="5" {...option("max_cost")} />
              <Text label={t("page-call-cap")} {...option("max_calls")} />
              {form.kind === "sweep" && (
                <Text
                  label={t("page-delays")}
                  hint="0ms,100ms,300ms"
                  value={form.delays}
                  onChange={(delays) => change({ delays })}
                />
              )}
              {game(form.game).settings.map(({ key, default: usual, grows }) => (
                <Text
                  key={key}
                  label={t("page-setting", { key })}
                  hint={grows ? t("page-at-least", { number: usual }) : String(usual)}
                  {...setting(key)}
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
