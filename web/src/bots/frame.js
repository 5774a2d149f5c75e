// Runs in the sandboxed frame. Each message from the page starts a worker for one bot, or ends one.
const workers = new Map();

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) return;
  workers.get(data.id)?.terminate();
  workers.delete(data.id);
  if (!data.script) return;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(data.script)}`);
  // What a bot throws later, from a promise, is no fault of the page's.
  worker.onerror = () => false;
  worker.postMessage(data.bot, ports);
  workers.set(data.id, worker);
});
