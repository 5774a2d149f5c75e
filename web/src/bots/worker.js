// Serves the shared host script for one bot. For each game it sends the host's lines, and then whether the worker can
// play another. Only strings reach the bot's side.
addEventListener(
  "message",
  ({ data: { scripts, setup }, ports: [port] }) => {
    const now = performance.now.bind(performance);
    const send = port.postMessage.bind(port);
    // Named, so that the lines of these scripts are not taken for the bot's.
    const evaluate = (script) => new Function(`return (${script.replace(/;\s*$/, "")})\n//# sourceURL=host`)();
    const [makeHost, watchRealm, meterArrays] = scripts.map(evaluate);
    // A message is delivered only after the bot's pending jobs have run.
    const jobs = new MessageChannel();
    const afterJobs = jobs.port1.postMessage.bind(jobs.port1, 0);
    addEventListener("unhandledrejection", (event) => event.preventDefault());
    // The host clears the global object. A worker keeps `fetch`, storage and timers on its prototypes.
    for (let scope = Object.getPrototypeOf(self); scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
      for (const name of Object.getOwnPropertyNames(scope)) Reflect.deleteProperty(scope, name);
    }
    const resetMeter = meterArrays(setup);
    const host = makeHost(setup, now);
    const isAsNew = watchRealm();
    let isEnding = false;

    const playOn = (order) => {
      try {
        if (order) send(host.start(order));
        while (!host.isOver()) {
          if (resetMeter(false)) return afterJobs();
          const line = host.play();
          if (line === undefined) return afterJobs();
          send(line);
        }
        // The game's last jobs run before the realm is checked.
        isEnding = true;
        afterJobs();
      } catch {
        send("");
        send(false);
      }
    };
    jobs.port2.onmessage = () => (isEnding ? send(isAsNew()) : playOn());
    port.onmessage = ({ data: order }) => {
      isEnding = false;
      resetMeter(true);
      playOn(order);
    };
    send(true);
  },
  { once: true },
);
