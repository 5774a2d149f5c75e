// Serves the shared host script for one game: a line in, a line out. Only strings reach the bot's side.
addEventListener(
  "message",
  ({ data: { script, setup }, ports: [port] }) => {
    const now = performance.now.bind(performance);
    const send = port.postMessage.bind(port);
    const later = setTimeout.bind(self);
    const makeHost = new Function(`return (${script.replace(/;\s*$/, "")})`)();
    addEventListener("unhandledrejection", (event) => event.preventDefault());
    // The host clears the global object. A worker keeps `fetch`, storage and timers on its prototypes.
    for (let scope = Object.getPrototypeOf(self); scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
      for (const name of Object.getOwnPropertyNames(scope)) Reflect.deleteProperty(scope, name);
    }
    const host = makeHost(setup, now);
    const reply = (action) => {
      try {
        const line = action();
        if (line === undefined) later(() => reply(() => host.settle() ?? ""));
        else send(typeof line === "string" ? line.slice(0, 4096) : "");
      } catch {
        send("");
      }
    };
    port.onmessage = ({ data: line }) => reply(() => (line === "start" ? host.start() : host.ask(line)));
    send("ready");
  },
  { once: true },
);
