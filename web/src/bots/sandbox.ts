// Bots run in workers, inside a frame that has no origin and may not use the network. Only lines of text pass.
import { catalogue } from "../engine/builtIn";
import frameScript from "./frame.js?raw";
import workerScript from "./worker.js?raw";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src data:";

/** A bot that takes longer than this over one move is stopped. */
export const HANG_SECONDS = 5;
const CHECKS_PER_SECOND = 4;

let frame: Promise<Window> | undefined;
let sessions = 0;

function openFrame(): Promise<Window> {
  const element = Object.assign(document.createElement("iframe"), { hidden: true, title: "Bots" });
  element.sandbox.add("allow-scripts");
  element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
  return new Promise((resolve) => {
    element.onload = () => resolve(element.contentWindow as Window);
    document.body.append(element);
  });
}

/** The worker that runs one bot for one game. */
export class Session {
  readonly #id = ++sessions;
  readonly #channel = new MessageChannel();
  #onLine: (line: string | null) => void = () => {};
  #checks = 0;
  // Counting checks, and not the clock, keeps a sleeping phone from costing a bot its game.
  readonly #watchdog = setInterval(() => {
    if (++this.#checks > HANG_SECONDS * CHECKS_PER_SECOND) this.#onLine(null);
  }, 1000 / CHECKS_PER_SECOND);

  /** Returns whether the browser started a worker. If it did not, that is no fault of the bot's. */
  async open(setup: string): Promise<boolean> {
    frame ??= openFrame();
    const message = { id: this.#id, script: workerScript, game: { script: catalogue.host, setup } };
    this.#channel.port1.onmessage = ({ data }) => this.#onLine(String(data));
    (await frame).postMessage(message, "*", [this.#channel.port2]);
    return (await this.#nextLine()) !== null;
  }

  /** Sends a line, and returns the reply, or null if the bot hangs. */
  ask(line: string): Promise<string | null> {
    this.#channel.port1.postMessage(line);
    return this.#nextLine();
  }

  /** Ends the worker. */
  close(): void {
    clearInterval(this.#watchdog);
    this.#onLine(null);
    this.#channel.port1.close();
    frame?.then((window) => window.postMessage({ id: this.#id }, "*"));
  }

  #nextLine(): Promise<string | null> {
    this.#checks = 0;
    return new Promise((resolve) => {
      this.#onLine = resolve;
    });
  }
}
