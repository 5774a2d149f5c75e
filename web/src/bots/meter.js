// A browser cannot limit a worker's memory, and running out of it crashes the tab. Small objects pile up slowly enough
// for the time limit to stop a bot first. Large arrays do not, so they are counted here as they are made.
//
// This returns a function that starts the count again.
(setup) => {
  const MAX_MEGABYTES = 256;
  const LARGE_BYTES = 4096;
  const { construct } = Reflect;
  let bytes = 0;

  function counted(made) {
    const size = made.byteLength ?? 8 * made.length;
    if (size >= LARGE_BYTES) bytes += size;
    if (bytes > MAX_MEGABYTES * 2 ** 20) throw new RangeError(`out of memory: over ${MAX_MEGABYTES} MB in one move`);
    return made;
  }

  function metered(Real) {
    function Metered(...values) {
      const isSubclass = new.target && new.target !== Metered;
      return counted(isSubclass ? construct(Real, values, new.target) : new Real(...values));
    }
    Metered.prototype = Real.prototype;
    if (Real.from) Metered.from = (...values) => counted(Real.from(...values));
    return Object.setPrototypeOf(Metered, Real);
  }

  // A bot that compares `value.constructor` with `Array` needs the real one.
  if (!/\.constructor\s*[!=]=/.test(setup)) {
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (/Array(?:Buffer)?$/.test(name)) globalThis[name] = metered(globalThis[name]);
    }
  }
  return () => {
    bytes = 0;
  };
};
