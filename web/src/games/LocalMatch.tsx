// Matches that need no server. Built-in players finish at once and are then watched, and a person plays in real time.
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { describePlayer, engine } from "../engine/builtIn";
import type { MatchSetup, OpenRequest, Player, PlayerKind, Replay, SeatSetup } from "../generated/engine";
import { t } from "../ui/i18n";
import { Button, once } from "../ui/parts";
import type { Range } from "../ui/route";
import { Playback, type PlaybackOptions } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";

/** A built-in player's delay may be set within this range of milliseconds. */
export const DELAY: Range = { default: 0, min: 0, max: 1000 };

/** The players that need no server. */
export const PLAYER_KINDS: PlayerKind[] = ["cpu", "human", "random", "fixed", "silent"];

export const kindOption = (kind: PlayerKind): [PlayerKind, string] => [kind, t("page-player-kind", { kind })];

/** Plays matches on one seed. `lineups` has the players of each match, and a person can be only in the first. */
export function playLocally(setup: MatchSetup, lineups: SeatSetup[][], options: PlaybackOptions = {}): Playback {
  const source: OpenRequest = { matches: [] };
  let person: number | undefined;
  for (const [index, seats] of lineups.entries()) {
    const players = seats.map((seatSetup, seat) => describePlayer(seatSetup, index + seat));
    if (seats.some(({ kind }) => kind === "human")) {
      source.hosted = [{ ...setup, seats }, players];
      person = seats.findIndex(({ kind }) => kind === "human");
    } else {
      source.matches.push([engine.call("play", { ...setup, seats }), players]);
    }
  }
  return new Playback(source, { person, ...options });
}

type Props = { setup: MatchSetup; lineups: SeatSetup[][]; intro?: number; aside?(seat: number): ComponentChildren };

/** Plays and shows matches, and offers a person another try when theirs is over. */
export function LocalMatch({ setup, lineups, intro, aside }: Props): VNode {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([setup, lineups, attempt]);
  const played = useMemo(() => playLocally(setup, lineups, intro ? { intro } : {}), [key]);
  const [review, setReview] = useState<{ of: Playback; playback: Playback }>();
  const { hosted, matches } = played.source;
  const watch = (players: Player[]): void => {
    const playback = new Playback({ matches: [[played.recording() as Replay, players], ...matches] });
    setReview({ of: played, playback });
  };
  const ending = (): ComponentChildren =>
    hosted && (
      <div class="row ending">
        <Button label={t("page-play-again")} class="primary" onClick={once(() => setAttempt(attempt + 1))} />
        <Button label={t("page-watch-replay")} onClick={once(() => watch(hosted[1]))} />
      </div>
    );
  return <Viewer playback={review?.of === played ? review.playback : played} aside={aside} ending={ending} />;
}
