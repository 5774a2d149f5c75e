import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { SeatSetup } from "../generated/engine";
import { token } from "../server/api";
import { millis, t } from "../ui/i18n";
import { IconButton } from "../ui/icons";
import { tint } from "../ui/parts";
import { Field } from "../viewer/Field";
import { Scoreboard } from "../viewer/layouts";
import { useRunning } from "../viewer/playback";
import { Stage } from "../viewer/Stage";
import { playLocally } from "./LocalMatch";

const DEMO_PLAYERS: SeatSetup[] = [
  { name: "sharp-slow", kind: "cpu", delay_ms: 80 },
  { name: "sloppy-fast", kind: "cpu", noise: 0.12, delay_ms: 20 },
];

/** Shows the first screen. */
export function Home(): VNode {
  useEffect(() => {
    document.title = "Shotclock";
  }, []);
  const games = [
    ["hockey", t("Air hockey"), t("Head to head, with five multiple-choice questions for every shot.")],
    ["tetris", t("Tetris"), t("Paste each model's bot, and race them on the same pieces.")],
    ["dash", t("Dash"), t("A platformer where every millisecond of thought is ground covered blind.")],
  ];
  return (
    <div class="home">
      <div class="pitch-line">
        <h1>{t("Which AI model should make a decision that has a deadline?")}</h1>
        <p>
          {t(
            "Models play three games under identical conditions. You get a ranking with honest intervals, what latency cost each model, and a replay of every match.",
          )}
        </p>
        <div class="row">
          {token && (
            <a class="button primary" href="#/cases">
              {t("Test your own cases")}
            </a>
          )}
          <a class={token ? "button" : "button primary"} href={token ? "#/new" : "#/tetris"}>
            {token ? t("Set up a tournament") : t("Compare Tetris bots")}
          </a>
          <a class="button" href="#/hockey?bottom=human">
            {t("Play air hockey")}
          </a>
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
            {t("This page works offline. To have models play, run:")} <code>shotclock serve</code>
            <br />
            {t("Testing models on your own labelled cases also needs:")} <code>shotclock serve</code>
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
            {t("Two built-ins, with simulated delays:")}{" "}
            {playback.hud.cards.map(({ player }, seat) => (
              <b key={seat} style={tint(player.colour)}>
                {millis(DEMO_PLAYERS[seat]?.delay_ms ?? 0)}{" "}
              </b>
            ))}
          </span>
          <IconButton
            icon={playback.playing ? "pause" : "play"}
            label={playback.playing ? t("Pause") : t("Play")}
            onClick={() => playback.toggle()}
          />
        </div>
      </Stage>
    </div>
  );
}
