// Finds the code in a model's reply, with the parser that the command line uses.
import { compile, WasmService } from "../engine/engine";
import type { Forfeit } from "../generated/engine";

declare const EXTRACTOR: string;

/** The host script's setup for a bot, or why the bot cannot play. */
export type Extracted = { Ok: string } | { Err: Forfeit };

let module: Promise<WebAssembly.Module> | undefined;

/** Reads one reply. The parser is unpacked on first use. */
export async function extract(reply: string): Promise<Extracted> {
  module ??= compile(EXTRACTOR);
  const parser = new WasmService(await module);
  try {
    return parser.exchange(reply) as Extracted;
  } catch {
    return { Err: { failure: "unplayable", error: { id: "bot-unparsable", arguments: {} }, line: null } };
  }
}
