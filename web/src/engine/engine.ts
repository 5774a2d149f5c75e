import type { Replies, Request } from "../generated/engine";

type Argument<Name extends string> = Extract<Request, Record<Name, unknown>>[Name];

type Exports = {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  buffer(): number;
  respond(): number;
};

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of a module that exchanges JSON through its memory. */
export class WasmService {
  readonly #wasm: Exports;

  constructor(module: WebAssembly.Module) {
    this.#wasm = new WebAssembly.Instance(module).exports as Exports;
  }

  /** Sends one request, and returns its reply. The cause of an error that it throws is a message. */
  exchange(message: unknown): unknown {
    const wasm = this.#wasm;
    const request = encoder.encode(JSON.stringify(message));
    const at = wasm.reserve(request.length);
    new Uint8Array(wasm.memory.buffer, at).set(request);
    const length = wasm.respond();
    const reply = JSON.parse(decoder.decode(new Uint8Array(wasm.memory.buffer, wasm.buffer(), length)));
    if ("error" in reply) throw new Error(reply.error.id, { cause: reply.error });
    return reply.ok;
  }
}

/** One instance of `engine.wasm`. */
export class Engine extends WasmService {
  call<Name extends keyof Replies>(name: Name, argument: Argument<Name>): Replies[Name] {
    return this.exchange({ [name]: argument }) as Replies[Name];
  }
}

/** Compiles a module that is embedded in the page, gzipped and in base64. */
export async function compile(embedded: string): Promise<WebAssembly.Module> {
  const letters = atob(embedded);
  const gzipped = new Blob([new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index))]);
  const bytes = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}
