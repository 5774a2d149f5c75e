import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { catalogue, game } from "../engine/own";
import { dollars, number, type Phrase, t, term } from "../ui/i18n";
import { useAction, useLoaded } from "../ui/loading";
import { Heading, IconButton, messageOf, Problem, Select, Text } from "../ui/parts";
import { link, oneOf } from "../ui/route";
import { useStored } from "../ui/stored";
import { api, type Estimate, type Info, token } from "./api";

type Order = {
  kind: string;
  game: string;
  players: string[];
  set: Record<string, string>;
  options: Record<string, string>;
  delays: string;
};

const BLANK: Order = { kind: "run", game: "hockey", players: ["cpu", "random"], set: {}, options: {}, delays: "" };

/** Each option's key, label and hint. */
const OPTIONS: [string, Phrase, string][] = [
  ["seeds", "Seeds", "20"],
  ["seed", "First seed", "1"],
  ["deadline", "Deadline", ""],
  ["pace", "Pace", "1"],
  ["max_cost", "Spend cap, USD", "5"],
  ["max_calls", "Call cap", ""],
];

const TYPING_PAUSE_MS = 250;

export const againstLink = (game: string, model = ""): string => link(["new"], { game, against: model });

export function AgainstModel({ game }: { game: string }): VNode | null {
  return token ? (
    <a class="button" href={againstLink(game)}>
      {t("Play against a model")}
    </a>
  ) : null;
}

/** The models that a player's field offers, those with a key first. */
export function Suggestions({ info, builtins = [] }: { info?: Info; builtins?: string[] }): VNode {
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

export function NewRun({ query }: { query: URLSearchParams }): VNode {
  const [kept, keep] = useStored("order", BLANK);
  const [duel, setDuel] = useState<Order>({
    ...BLANK,
    game: oneOf(query, "game", ["hockey", "dash"]),
    players: ["human", query.get("against") ?? ""],
    options: { clock: "live", seeds: "1" },
  });
  const isDuel = query.has("against");
  const order = isDuel ? duel : kept;
  const change = (part: Partial<Order>): void => (isDuel ? setDuel({ ...duel, ...part }) : keep(part));
  const option = (key: string) => (value: string) => change({ options: { ...order.options, [key]: value } });
  const { value: info } = useLoaded(() => api<Info>("info"), []);
  const { players, options, set } = order;
  const rules = game(order.game);
  const hints: Record<string, string | undefined> = {
    seeds: { drill: "200", decide: "1000" }[order.kind],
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
        title={isDuel ? t("Play against a model") : t("New tournament")}
        lead={t("The server plays it and stores every call, so closing this tab loses nothing.")}
      />
      <div class="columns">
        <div class="stack">
          <section class="panel stack">
            <h2>{t("Players")}</h2>
            {players.map((player, index) => (
              <div key={index} class="row grow">
                <Text
                  label={t("Player {number}", { number: index + 1 })}
                  value={player}
                  list="players"
                  hint="anthropic:claude-haiku-4-5"
                  onChange={(player) => change({ players: players.with(index, player) })}
                />
                <IconButton
                  icon="remove"
                  label={t("Remove")}
                  onClick={() => change({ players: players.toSpliced(index, 1) })}
                />
              </div>
            ))}
            <div class="row">
              <button type="button" onClick={() => change({ players: [...players, ""] })}>
                {t("Add a player")}
              </button>
              <a href="#/models">{t("Keys")}</a>
            </div>
            <Suggestions info={info} builtins={["cpu", "cpu,delay=300ms", "random", "human"]} />
          </section>
          <section class="panel stack">
            <h2>{t("Conditions")}</h2>
            <div class="fields">
              <Select
                label={t("Game")}
                value={order.game}
                options={catalogue.games.map(({ name }) => [name, term(name)])}
                onChange={(game) => change({ game, set: {} })}
              />
              <Select label={t("Format")} value={order.kind} options={formats} onChange={(kind) => change({ kind })} />
              <Select label={t("Clock")} value={options.clock ?? ""} options={clocks} onChange={option("clock")} />
              {OPTIONS.map(([key, label, example]) => (
                <Text
                  key={key}
                  label={t(label)}
                  hint={hints[key] ?? example}
                  value={options[key] ?? ""}
                  onChange={option(key)}
                />
              ))}
              {order.kind === "sweep" && (
                <Text
                  label={t("Delays")}
                  hint="0ms,100ms,300ms"
                  value={order.delays}
                  onChange={(delays) => change({ delays })}
                />
              )}
              {rules.settings.map(({ key, default: usual }) => (
                <Text
                  key={key}
                  label={term(key[0]?.toUpperCase() + key.slice(1).replace("_", " "))}
                  hint={String(usual)}
                  value={set[key] ?? ""}
                  onChange={(value) => change({ set: { ...set, [key]: value } })}
                />
              ))}
            </div>
          </section>
        </div>
        <Quote order={order} />
      </div>
    </>
  );
}

/** Nothing can be started but the order whose estimate is on show. */
function Quote({ order }: { order: Order }): VNode {
  const body = {
    ...order,
    delays: order.delays || undefined,
    ...(order.kind === "decide" && { kind: "run", options: { ...order.options, until_decided: "true" } }),
  };
  const key = JSON.stringify(body);
  const isWhole = order.players.every((player) => player.trim());
  const [quote, setQuote] = useState<{ key: string; estimate?: Estimate; error?: string }>();
  useEffect(() => {
    let isWanted = isWhole;
    const ask = async (): Promise<void> => {
      const answer = await api<Estimate>("estimate", body).then(
        (estimate) => ({ estimate }),
        (error) => ({ error: messageOf(error) }),
      );
      if (isWanted) setQuote({ key, ...answer });
    };
    const timer = isWhole ? setTimeout(ask, TYPING_PAUSE_MS) : undefined;
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  const action = useAction();
  const start = (): void =>
    action.run(async () => {
      location.hash = link(["runs", (await api<{ name: string }>("runs", body)).name]);
    });
  const estimate = quote?.estimate;
  const isCurrent = quote?.key === key;
  return (
    <section class="panel stack quote" aria-label={t("Estimate")} aria-busy={!isCurrent}>
      <h2>{t("Estimate")}</h2>
      {estimate && (
        <>
          <dl class="totals">
            <Total label={t("Cost")} value={estimate.calls === 0 ? t("Free") : dollars(estimate.cost_usd)} />
            <Total label={t("Calls")} value={number(estimate.calls)} />
            <Total label={t("Matches")} value={number(estimate.matches)} />
          </dl>
          {estimate.calls > 0 && <pre lang="en">{estimate.text}</pre>}
        </>
      )}
      {!isWhole && <p class="quiet">{t("Name every player to see the estimate.")}</p>}
      <Problem>{action.error || (isCurrent && quote.error)}</Problem>
      <button type="button" class="primary" disabled={!isCurrent || !estimate || action.busy} onClick={start}>
        {t("Start")}
      </button>
    </section>
  );
}

export function Total({ label, value }: { label: string; value: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}
