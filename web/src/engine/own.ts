// The engine that is built into this page.
import { compile, Engine, fromBase64 } from "./engine";
import type { Colour, Entrant, Game, Player, Setting } from "./types";

declare const ENGINE: string;

export const module = await compile(fromBase64(ENGINE));
export const engine = new Engine(module);
export const catalogue = engine.call("catalogue", {});

export function game(name: string): Game {
  return catalogue.games.find((game) => game.name === name) as Game;
}

export function setting(name: string, key: string): Setting {
  return game(name).settings.find((setting) => setting.key === key) as Setting;
}

export function colour(index: number): Colour {
  return catalogue.colours[index % catalogue.colours.length] as Colour;
}

/** A player of the page's own, described as the command line would take it. */
export function badge({ name, kind, style, noise, delay_ms }: Entrant, index: number): Player {
  if (kind === "human") return { name, colour: colour(index), kind: "person", timing: "simulated" };
  const spec = [kind, style && `style=${style}`, noise && `noise=${noise}`, delay_ms && `delay=${delay_ms}ms`];
  return { name, colour: colour(index), kind: spec.filter(Boolean).join(","), timing: "simulated" };
}
