import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { catalogue } from "../engine/builtIn";
import type { CheckForm, CheckReply, CheckResult, EnteredKey, KeyStatus, ServerInfo } from "../generated/server";
import { Select, Text } from "../ui/fields";
import { millis, t, term } from "../ui/i18n";
import { useAction, useLoaded } from "../ui/loading";
import { Button, Failure, Heading, notes, once, Pending, submitOnce, useRevealed } from "../ui/parts";
import { useForm } from "../ui/stored";
import { api } from "./api";
import { againstLink, Suggestions } from "./NewRun";

export function Models(): VNode {
  const [changes, setChanges] = useState(0);
  const { value: info, error } = useLoaded(() => api<ServerInfo>("info"), [changes]);
  return (
    <>
      <Heading title={t("page-models")} lead={t("page-keys-lead")} />
      {info ? (
        <div class="columns">
          <section class="panel keys">
            <h2>{t("page-keys")}</h2>
            {info.keys
              .toSorted((a, b) => String(a.kinds).localeCompare(String(b.kinds)))
              .map((key) => (
                <KeyForm key={key.variable} entry={key} onSaved={() => setChanges(changes + 1)} />
              ))}
          </section>
          <Check info={info} />
        </div>
      ) : (
        <Pending error={error} />
      )}
    </>
  );
}

function KeyForm({ entry: { variable, kinds, present }, onSaved }: { entry: KeyStatus; onSaved(): void }): VNode {
  const [value, setValue] = useState("");
  const action = useAction();
  const enter = (value: string): void =>
    action.run(() => api("keys", { variable, value } satisfies EnteredKey).then(onSaved));
  const submit = (event: Event): void => {
    event.preventDefault();
    if (value) enter(value);
    setValue("");
  };
  return (
    <form aria-label={variable} onSubmit={submit}>
      <div>
        <b>{kinds.join(", ")}</b>{" "}
        <span class={present ? "chip live" : "chip"}>{present ? t("page-present") : t("page-no-key")}</span>
      </div>
      <input
        type="password"
        aria-label={variable}
        placeholder={variable}
        autocomplete="off"
        value={value}
        onInput={(event) => setValue(event.currentTarget.value)}
      />
      {!value && present ? (
        // Enter must not press this, so it is no submit button.
        <Button label={t("page-forget")} key="forget" onClick={once(() => enter(""))} />
      ) : (
        <button key="save" type="submit" disabled={!value}>
          {t("page-save")}
        </button>
      )}
      <Failure>{action.error}</Failure>
    </form>
  );
}

function Check({ info }: { info: ServerInfo }): VNode {
  const [{ player, game }, change] = useForm("check", { player: "", game: "" });
  const [checked, setChecked] = useState<{ player: string; result?: CheckResult }>();
  const action = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    setChecked(undefined);
    action.run(async () => {
      const form: CheckForm = { players: [player], game: game || undefined };
      const { players } = await api<CheckReply>("check", form);
      setChecked({ player, result: players[0] });
    });
  };
  const games = catalogue.games.map(({ name }): [string, string] => [name, term(name)]);
  const result = checked?.result;
  const answered = useRevealed<HTMLDivElement>(checked);
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2>{t("page-check-model")}</h2>
      <p class="quiet">{t("page-check-lead")}</p>
      <Select
        label={t("page-game")}
        value={game}
        onChange={(game) => change({ game })}
        options={[["", t("page-any-game")], ...games]}
      />
      <div class="row grow">
        <Text
          label={t("page-model")}
          value={player}
          onChange={(player) => change({ player })}
          list="players"
          hint="anthropic:claude-haiku-4-5"
        />
        <button type="submit" class="primary" disabled={!player.trim() || action.busy} onClick={submitOnce}>
          {action.busy ? t("page-checking") : t("page-check")}
        </button>
      </div>
      <Suggestions info={info} />
      <Failure>{action.error || result?.problem}</Failure>
      {checked && result && !result.problem && (
        <div ref={answered} class="stack" role="status">
          <p class="good">{t("page-answered-in", { name: result.name, time: millis(result.latency_ms ?? 0) })}</p>
          {notes(result.advice)}
          <a href={againstLink("hockey", checked.player)}>{t("page-hockey-against")}</a>
        </div>
      )}
    </form>
  );
}
