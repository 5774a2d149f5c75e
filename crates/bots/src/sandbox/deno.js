// Serves a host script in Deno; mod.rs has the protocol. The script runs in a realm that has only the language's own
// objects, and only strings pass in and out. This loop never yields, so no timer or I/O callback ever runs.
import vm from "node:vm";

// Shotclock may have chosen this Deno unasked, and the isolation of a realm has not been tested on older ones.
const [major, minor] = Deno.version.deno.split(".").map(Number);
if (major < 2 || (major === 2 && minor < 8)) {
  console.error(`it is version ${Deno.version.deno}; install Deno 2.8 or later, or give \`--engine quickjs\``);
  Deno.exit(1);
}

const { stdin, stdout, pid, exit } = Deno;
const decoder = new TextDecoder();
const encoder = new TextEncoder();
const buffer = new Uint8Array(1 << 16);
const now = performance.now.bind(performance);
// These work without any permission, so they are removed in case a bot ever escapes to this realm.
for (const name of ["localStorage", "sessionStorage", "caches", "Worker", "BroadcastChannel", "process", "Deno"]) {
  Reflect.deleteProperty(globalThis, name);
}

let unread = "";

function readLine() {
  while (!unread.includes("\n")) {
    const length = stdin.readSync(buffer) ?? exit(0);
    unread += decoder.decode(buffer.subarray(0, length), { stream: buffer[length - 1] !== 10 });
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
}

function writeLine(line) {
  stdout.writeSync(buffer.subarray(0, encoder.encodeInto(`${line.slice(0, 8192)}\n`, buffer).written));
}

// Bots make their rows with `Array.from({length}, fill)`, which V8 does not optimise. This loop gives the same array.
// Its source is run inside the bot's realm.
function speedUpArrayFrom() {
  const original = Array.from;
  Array.from = function from(items, map, self) {
    const isPlain = this === Array && typeof map === "function" && self === undefined && !items?.[Symbol.iterator];
    const length = isPlain ? items?.length : undefined;
    if (!Number.isInteger(length)) return original.call(this, items, map, self);
    const made = [];
    for (let index = 0; index < length; index++) made[index] = map(items[index], index);
    return made;
  };
}

function createRealm() {
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
  const run = (code) => vm.runInContext(code, context, { filename: "host" });
  run(`"use strict"; (${speedUpArrayFrom})()`);
  const host = run(hostScript)(setup, now);
  const nothing = new vm.Script("");
  return { host, runJobs: () => nothing.runInContext(context), isAsNew: run(realmScript)() };
}

function playGame({ host, runJobs }, order) {
  writeLine(host.start(order));
  while (!host.isOver()) {
    const line = host.play();
    if (line === undefined) runJobs();
    else writeLine(line);
  }
}

const [hostScript, realmScript] = JSON.parse(readLine());
const setup = readLine();
let realm = createRealm();
writeLine(`${pid}`);
for (;;) {
  const order = readLine();
  try {
    playGame(realm, order);
  } catch {
    writeLine("");
  }
  realm.runJobs();
  if (!realm.isAsNew()) realm = createRealm();
  writeLine("{}");
}
