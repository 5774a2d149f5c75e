// Bots run in workers, inside a frame that has no origin and may not use the network. Only lines of text pass.
import realmScript from "../../../crates/bots/src/sandbox/realm.js?raw";
import { catalogue } from "../engine/builtIn";
import { t } from "../ui/i18n";
import frameScript from "./frame.js?raw";
import meterScript from "./meter.js?raw";
import workerScript from "./worker.js?raw";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src data:";

/** A bot that takes longer than this over one move is stopped. */
export const HANG_SECONDS = 2;
const START_SECONDS = 10;
const CHECKS_PER_SECOND = 4;

/** What a worker wrote for one game. If it hung, the last of the game's lines are missing. */
export type Transcript = { lines: string[]; hasHung: boolean };

let frame: Promise<HTMLIFrameElement> | undefined;
let sandboxes = 0;

function openFrame(): Promise<HTMLIFrameElement> {
  const element = Object.assign(document.createElement("iframe"), { hidden: true, title: t("page-bots") });
  element.sandbox.add("allow-scripts");
  element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
  return new Promise((resolve) => {
    element.onload = () => resolve(element);
    document.body.append(element);
  });
}

/** Starts the frame, which takes a while, ahead of the first game. */
export function prepareFrame(): Promise<HTMLIFrameElement> {
  frame ??= openFrame();
  return frame;
}

/** Plays one bot's games, one at a time. It keeps its worker, and so its compiled code, while games leave no trace. */
export class Sandbox {
  readonly #id = ++sandboxes;
  readonly #setup: string;
  #port?: MessagePort;
  #stopListening = (): void => {};

  constructor(setup: string) {
    this.#setup = setup;
  }

  /** Gives the host an order for one game. */
  async play(order: string, signal: AbortSignal): Promise<Transcript> {
    const port = this.#port ?? (await this.#open(signal));
    port.postMessage(order);
    const lines: string[] = [];
    const isReusable = await this.#listen(port, HANG_SECONDS, lines);
    if (!isReusable) this.close();
    signal.throwIfAborted();
    return { lines, hasHung: isReusable === undefined };
  }

  close(): void {
    this.#stopListening();
    this.#port?.close();
    this.#port = undefined;
    frame?.then((element) => element.contentWindow?.postMessage({ id: this.#id }, "*"));
  }

  async #open(signal: AbortSignal, mayRetry = true): Promise<MessagePort> {
    const used = prepareFrame();
    const element = await used;
    signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    const bot = { scripts: [catalogue.host, realmScript, meterScript], setup: this.#setup };
    element.contentWindow?.postMessage({ id: this.#id, script: workerScript, bot }, "*", [port2]);
    this.#port = port1;
    if (await this.#listen(port1, START_SECONDS, [])) return port1;
    signal.throwIfAborted();
    if (!mayRetry) throw new Error(t("page-no-sandbox"));
    // The frame's process may have crashed.
    element.remove();
    if (frame === used) frame = undefined;
    return this.#open(signal, false);
  }

  /** Collects lines until the worker sends a yes or a no. It returns nothing if the worker falls silent. */
  #listen(port: MessagePort, seconds: number, lines: string[]): Promise<boolean | undefined> {
    return new Promise((resolve) => {
      let checks = 0;
      const finish = (answer?: boolean): void => {
        clearInterval(watchdog);
        resolve(answer);
      };
      // Counting checks, and not the clock, keeps a sleeping phone from costing a bot its game.
      const watchdog = setInterval(() => ++checks > seconds * CHECKS_PER_SECOND && finish(), 1000 / CHECKS_PER_SECOND);
      this.#stopListening = finish;
      port.onmessage = ({ data }) => {
        checks = 0;
        if (typeof data === "string") lines.push(data);
        else finish(data);
      };
    });
  }
}
