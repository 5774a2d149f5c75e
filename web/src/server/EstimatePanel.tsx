import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { EstimateReply, StartReply } from "../generated/server";
import { sectionOf } from "../report/sections";
import { dollars, number, t } from "../ui/i18n";
import { TYPING_PAUSE_MS, useAction } from "../ui/loading";
import { Button, Facts, Failure, messageOf, once, Problem } from "../ui/parts";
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
      if (run) await api(`${run}/resume`, body).then(() => scrollTo(0, 0));
      else location.hash = link(["runs", (await api<StartReply>("runs", body)).name]);
    });
  const estimate = latest?.estimate;
  const isCurrent = isComplete && latest?.key === key;
  return (
    <section class="panel stack quote" aria-label={t("page-estimate")} aria-busy={!isCurrent}>
      <h2>{t("page-estimate")}</h2>
      {estimate && <Totals estimate={estimate} />}
      {!isComplete && <p class="quiet">{waitingFor ?? t("page-needs-players")}</p>}
      {action.error ? <Failure>{action.error}</Failure> : <Problem>{isCurrent && latest.error}</Problem>}
      <Button
        label={t("page-start")}
        class="primary"
        disabled={!isCurrent || !estimate || action.busy}
        onClick={once(start)}
      />
    </section>
  );
}

function Totals({ estimate }: { estimate: EstimateReply }): VNode {
  const { size, explainsEstimate } = sectionOf(estimate);
  const cost = estimate.calls === 0 ? t("page-free") : dollars(estimate.cost_usd);
  return (
    <>
      <Facts
        look="totals"
        facts={[[t("page-cost"), cost], [t("page-calls"), number(estimate.calls)], size(estimate)]}
      />
      {(estimate.calls > 0 || explainsEstimate) && <pre>{estimate.text}</pre>}
    </>
  );
}
