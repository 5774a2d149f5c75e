// Serves a host script in Deno; mod.rs has the protocol. The script runs in a realm that has only the language's own
// objects, and only strings pass in and out. This loop never yields, so no timer or I/O callback ever runs.
import vm from "node:vm";

const { stdin, stdout, pid, exit } = Deno;
const decoder = new TextDecoder();
const encoder = new TextEncoder();
const buffer = new Uint8Array(1 << 16);
const now = performance.now.bind(performance);
// These work without any permission, so they are removed in case a bot ever escapes to this realm.
for (const name of ["localStorage", "sessionStorage", "caches", "Worker", "BroadcastChannel", "process", "Deno"]) {
  Reflect.deleteProperty(globalThis, name);
}

// The built-ins that no global leads to.
const HIDDEN = `[async () => {}, function* () {}, async function* () {}, [].values(), new Map().keys(), new Set().keys(),
  ""[Symbol.iterator](), "".matchAll(/./g), [].values().map(Number), Iterator.from({ next() {} })]`;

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
  stdout.writeSync(buffer.subarray(0, encoder.encodeInto(`${line.slice(0, 4096)}\n`, buffer).written));
}

// Everything about an object that a script can change.
function stateOf(object) {
  const state = [Object.getPrototypeOf(object), Object.isExtensible(object)];
  for (const key of Reflect.ownKeys(object)) {
    state.push(key, ...Object.values(Object.getOwnPropertyDescriptor(object, key) ?? {}));
  }
  return state;
}

function createRealm(script, setup) {
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
  const run = (code) => vm.runInContext(code, context, { filename: "host" });
  const host = run(script)(setup, now);
  const states = new Map([run("globalThis"), run(HIDDEN)].map((root) => [root]));
  for (const object of states.keys()) {
    states.set(object, stateOf(object));
    for (const value of states.get(object)) if (Object(value) === value && !states.has(value)) states.set(value);
  }
  const isUnchanged = ([object, before]) => {
    const after = stateOf(object);
    return after.length === before.length && after.every((value, index) => Object.is(value, before[index]));
  };
  return {
    host,
    runJobs: () => run(""),
    // `RegExp.$1` and similar properties remember the last match, so that is replaced.
    isAsNew: () => [...states].every(isUnchanged) && run("/^/.test('')"),
  };
}

function respond(realm, line) {
  try {
    const reply = line === "start" ? realm.host.start() : realm.host.ask(line);
    if (reply !== undefined) return reply;
    realm.runJobs();
    return realm.host.settle();
  } catch {
    return "";
  }
}

const script = JSON.parse(readLine());
const setup = readLine();
// A realm is kept, with its compiled code, for as long as games leave no trace in it.
let realm = createRealm(script, setup);
writeLine(`${pid}`);
for (;;) {
  const line = readLine();
  if (line === "end") {
    realm.runJobs();
    if (!realm.isAsNew()) realm = createRealm(script, setup);
    writeLine('{"answer":null}');
  } else {
    const reply = respond(realm, line);
    writeLine(typeof reply === "string" ? reply.replaceAll("\n", " ") : "");
  }
}
