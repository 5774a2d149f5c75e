import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { EstimateReply, StartReply } from "../generated/server";
import { dollars, number, t } from "../ui/i18n";
import { TYPING_PAUSE_MS, useAction } from "../ui/loading";
import { messageOf, once, Problem } from "../ui/parts";
import { link } from "../ui/route";
import { api } from "./api";

/** What is added to a stored run: players, or a greater number of seeds or cases. */
export type Addition = { add?: string[]; seeds?: number; limit?: number; max_cost?: string };

type Props = {
  /** The request that is estimated, and then started. */
  body: { players: string[] } | Addition;
  /** The path of the stored run that the request adds to, if it does. */
  run?: string;
  /** Why there can be no estimate yet, if the form knows of a reason. */
  waitingFor?: string;
};

/** Shows what a run would cost, with the button that starts it. Only the run whose estimate is shown can be started. */
export function EstimatePanel({ body, run, waitingFor }: Props): VNode {
  const key = JSON.stringify(body);
  const isComplete =
    !waitingFor && ("players" in body ? body.players : (body.add ?? [])).every((player) => player.trim());
  const [latest, setLatest] = useState<{ key: string; estimate?: EstimateReply; error?: string }>();
  useEffect(() => {
    let isWanted = isComplete;
    const ask = async (): Promise<void> => {
      const answer = await api<EstimateReply>(run ? `${run}/estimate` : "estimate", body).then(
        (estimate) => ({ estimate }),
        (error) => ({ error: messageOf(error) }),
      );
      if (isWanted) setLatest({ key, ...answer });
    };
    const timer = isComplete ? setTimeout(ask, TYPING_PAUSE_MS) : undefined;
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, isComplete]);
  const action = useAction();
  const start = (): void =>
    action.run(async () => {
      if (run) await api(`${run}/resume`, body);
      else location.hash = link(["runs", (await api<StartReply>("runs", body)).name]);
    });
  const estimate = latest?.estimate;
  const isCurrent = isComplete && latest?.key === key;
  return (
    <section class="panel stack quote" aria-label={t("Estimate")} aria-busy={!isCurrent}>
      <h2>{t("Estimate")}</h2>
      {estimate && (
        <>
          <dl class="totals">
            <Total label={t("Cost")} value={estimate.calls === 0 ? t("Free") : dollars(estimate.cost_usd)} />
            <Total label={t("Calls")} value={number(estimate.calls)} />
            {estimate.cases ? (
              <Total label={t("Cases")} value={number(estimate.seeds)} />
            ) : (
              <Total label={t("Matches")} value={number(estimate.matches)} />
            )}
          </dl>
          {(estimate.calls > 0 || estimate.cases) && <pre>{estimate.text}</pre>}
        </>
      )}
      {!isComplete && <p class="quiet">{waitingFor ?? t("Name every player to see the estimate.")}</p>}
      <Problem>{action.error || (isCurrent && latest.error)}</Problem>
      <button type="button" class="primary" disabled={!isCurrent || !estimate || action.busy} onClick={once(start)}>
        {t("Start")}
      </button>
    </section>
  );
}

/** Shows one labelled total. */
export function Total({ label, value }: { label: string; value: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}
