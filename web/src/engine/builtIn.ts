// The engine that is built into this page.

import type { Colour, Game, Player, SeatSetup, Setting } from "../generated/engine";
import { compile, Engine } from "./engine";

declare const ENGINE: string;

/** The compiled engine, from which each viewer makes an instance of its own. */
export const module = await compile(ENGINE);
/** A shared instance, for requests that keep no state. */
export const engine = new Engine(module);
/** The games, colours, prompts and example bots. */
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

/** Describes one of the page's own players, with its kind written as the command line would take it. */
export function describePlayer({ name, kind, style, noise, delay_ms }: SeatSetup, index: number): Player {
  if (kind === "human") return { name, colour: colour(index), kind: "person", timing: "simulated" };
  const spec = [kind, style && `style=${style}`, noise && `noise=${noise}`, delay_ms && `delay=${delay_ms}ms`];
  return { name, colour: colour(index), kind: spec.filter(Boolean).join(","), timing: "simulated" };
}
