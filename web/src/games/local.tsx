// Hockey and Dash with no server: built-ins play at once and are then watched, and a person plays in real time.
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { badge, engine, module } from "../engine/own";
import type { Bill, Entrant, Fixture, Kind, Player, Replay } from "../engine/types";
import { t } from "../ui/i18n";
import type { Range } from "../ui/route";
import { type Options, Stage } from "../viewer/stage";
import { Viewer } from "../viewer/Viewer";

export const DELAY: Range = { default: 0, min: 0, max: 1000 };

export function kinds(): [Kind, string][] {
  return [
    ["cpu", t("cpu: the solver")],
    ["human", t("You")],
    ["random", t("random: any answer")],
    ["fixed", t("fixed: one answer")],
    ["silent", t("silent: no answer")],
  ];
}

/** `lanes` has the players of each match. A person can be only in the first. */
export function stageLocally(fixture: Fixture, lanes: Entrant[][], options: Options = {}): Stage {
  const bill: Bill = { matches: [] };
  let person: number | undefined;
  for (const [lane, seats] of lanes.entries()) {
    const players = seats.map((entrant, seat) => badge(entrant, lane + seat));
    if (seats.some(({ kind }) => kind === "human")) {
      bill.hosted = [{ ...fixture, seats }, players];
      person = seats.findIndex(({ kind }) => kind === "human");
    } else {
      bill.matches.push([engine.call("play", { ...fixture, seats }).replay, players]);
    }
  }
  return new Stage(module, bill, { person, intro: bill.hosted ? 3 : 0, ...options });
}

type Props = { fixture: Fixture; lanes: Entrant[][]; intro?: number; aside?(seat: number): ComponentChildren };

export function LocalMatch({ fixture, lanes, intro, aside }: Props): VNode {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([fixture, lanes, attempt]);
  const played = useMemo(() => stageLocally(fixture, lanes, intro ? { intro } : {}), [key]);
  const [review, setReview] = useState<{ of: Stage; stage: Stage }>();
  const { hosted, matches } = played.bill;
  const watch = (players: Player[]): void => {
    const stage = new Stage(module, { matches: [[played.recording() as Replay, players], ...matches] });
    setReview({ of: played, stage });
  };
  const ending = (): ComponentChildren =>
    hosted && (
      <div class="row ending">
        <button type="button" class="primary" onClick={() => setAttempt(attempt + 1)}>
          {t("Play again")}
        </button>
        <button type="button" onClick={() => watch(hosted[1])}>
          {t("Watch the replay")}
        </button>
      </div>
    );
  return <Viewer stage={review?.of === played ? review.stage : played} aside={aside} ending={ending} />;
}
