// Notes the state of every object of the realm that it runs in, and returns a function that says whether it is still the same.
// A realm can be kept, with its compiled code, for as long as games leave no trace in it.
//
// It runs beside the bot, so the check uses nothing that a bot could have replaced.
() => {
  const { getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } = Reflect;
  const { is } = Object;

  // No global leads to the prototypes of these.
  const functions = [async () => {}, function* () {}, async function* () {}];
  const iterators = [[].values(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/./g)];
  const helpers = [[].values().map?.(Number), globalThis.Iterator?.from({ next() {} })].filter(Boolean);
  // Descriptors inherit from `Object.prototype`, so that is checked first.
  const objects = new Set([Object.prototype, globalThis, ...functions, ...iterators, ...helpers]);
  const states = [];
  for (const object of objects) {
    const keys = ownKeys(object);
    const properties = keys.map((key) => getOwnPropertyDescriptor(object, key) ?? {});
    const prototype = getPrototypeOf(object);
    states.push({ object, keys, properties, prototype, extensible: isExtensible(object) });
    for (const value of [prototype, ...properties.flatMap(Object.values)]) {
      if (Object(value) === value) objects.add(value);
    }
  }

  const isSame = (a, b) =>
    is(a.value, b.value) &&
    a.get === b.get &&
    a.set === b.set &&
    a.writable === b.writable &&
    a.enumerable === b.enumerable &&
    a.configurable === b.configurable;

  function isUnchanged({ object, keys, properties, prototype, extensible }) {
    if (getPrototypeOf(object) !== prototype || isExtensible(object) !== extensible) return false;
    const present = ownKeys(object);
    if (present.length !== keys.length) return false;
    for (let index = 0; index < keys.length; index++) {
      if (present[index] !== keys[index]) return false;
      if (!isSame(getOwnPropertyDescriptor(object, keys[index]) ?? {}, properties[index])) return false;
    }
    return true;
  }

  return () => {
    for (let index = 0; index < states.length; index++) if (!isUnchanged(states[index])) return false;
    // `RegExp.$1` and similar properties remember the last match, so that is replaced.
    return /^/.test("");
  };
};
