import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { SeatSetup } from "../generated/engine";
import { token } from "../server/api";
import { millis, t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { LinkButton, tint } from "../ui/parts";
import { Field } from "../viewer/Field";
import { Scoreboard } from "../viewer/layouts";
import { useRunning } from "../viewer/playback";
import { Stage } from "../viewer/Stage";
import { playLocally } from "./LocalMatch";

const DEMO_PLAYERS: SeatSetup[] = [
  { name: "sharp-slow", kind: "cpu", delay_ms: 80 },
  { name: "sloppy-fast", kind: "cpu", noise: 0.12, delay_ms: 20 },
];

export function Home(): VNode {
  useEffect(() => {
    document.title = "Shotclock";
  }, []);
  const games = [
    ["hockey", t("page-air-hockey"), t("page-hockey-blurb")],
    ["tetris", t("page-tetris"), t("page-tetris-blurb")],
    ["dash", t("page-dash"), t("page-dash-blurb")],
  ];
  return (
    <div class="home">
      <div class="pitch-line">
        <h1>{t("page-headline")}</h1>
        <p>{t("page-introduction")}</p>
        <div class="row">
          {token && <LinkButton label={t("page-test-your-own-cases")} href="#/cases" isPrimary />}
          {token ? (
            <LinkButton label={t("page-set-up-tournament")} href="#/new" />
          ) : (
            <LinkButton label={t("page-compare-tetris-bots")} href="#/tetris" isPrimary />
          )}
          <LinkButton label={t("page-play-air-hockey")} href="#/hockey?bottom=human" />
        </div>
      </div>
      <DemoMatch />
      <div class="games">
        {games.map(([path, name, blurb]) => (
          <a key={path} href={`#/${path}`}>
            <h2>{name}</h2>
            <p>{blurb}</p>
          </a>
        ))}
        {!token && (
          <p class="quiet">
            {t("page-offline")} <code>shotclock serve</code>
            <br />
            {t("page-offline-cases")} <code>shotclock serve</code>
          </p>
        )}
      </div>
    </div>
  );
}

function DemoMatch(): VNode {
  const [seed, setSeed] = useState(1);
  const playback = useMemo(
    () => playLocally({ game: "hockey", seed, clock: "charged" }, [DEMO_PLAYERS], { silent: true }),
    [seed],
  );
  useRunning(playback);
  useEffect(() => {
    if (playback.over) setSeed(seed + 1);
  }, [playback.over]);
  return (
    <div class="exhibition" data-tick={playback.tick}>
      <Stage>
        <Scoreboard playback={playback} />
        <Field playback={playback} matchIndex={0} />
        <div class="controls">
          <span>
            {t("page-demo-players")}{" "}
            {playback.hud.cards.map(({ player }, seat) => (
              <b key={seat} style={tint(player.colour)}>
                {millis(DEMO_PLAYERS[seat]?.delay_ms ?? 0)}{" "}
              </b>
            ))}
          </span>
          <IconButton
            icon={playback.playing ? "pause" : "play"}
            label={playback.playing ? t("page-pause") : t("page-play")}
            onClick={() => playback.toggle()}
          />
        </div>
      </Stage>
    </div>
  );
}
