import type { Replies, Request } from "../generated/engine";

type Argument<Name extends string> = Extract<Request, Record<Name, unknown>>[Name];

type Exports = {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  buffer(): number;
  respond_v1(): number;
};

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of a module that exchanges JSON through its memory. */
export class WasmService {
  readonly #wasm: Exports;

  constructor(module: WebAssembly.Module) {
    this.#wasm = new WebAssembly.Instance(module).exports as Exports;
  }

  /** Sends one request, and returns its reply or throws its error. */
  exchange(message: unknown): unknown {
    const wasm = this.#wasm;
    const request = encoder.encode(JSON.stringify(message));
    const at = wasm.reserve(request.length);
    new Uint8Array(wasm.memory.buffer, at).set(request);
    const length = wasm.respond_v1();
    const reply = JSON.parse(decoder.decode(new Uint8Array(wasm.memory.buffer, wasm.buffer(), length)));
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
  }
}

/** One instance of an `engine.wasm`: this page's own, or the one that a run keeps. */
export class Engine extends WasmService {
  /** Sends the request of this name. */
  call<Name extends keyof Replies>(name: Name, argument: Argument<Name>): Replies[Name] {
    return this.exchange({ [name]: argument }) as Replies[Name];
  }
}

/** Compiles a gzipped module. */
export async function compile(gzipped: Blob): Promise<WebAssembly.Module> {
  const bytes = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

/** Decodes a file that is embedded in the page. */
export function fromBase64(text: string): Blob {
  const letters = atob(text);
  return new Blob([new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index))]);
}
