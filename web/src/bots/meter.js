// A browser cannot limit a worker's memory, and running out of it crashes the frame's process, which in some browsers
// is the tab's. Small objects cannot be counted. Large arrays fill memory far faster, so they are counted here from when
// they are made until they are collected.
//
// This returns a function that ends a move, or a game. It says whether to let the collector run before the next move.
(setup) => {
  const MAX_MEGABYTES = 256;
  const MAX_KEPT_MEGABYTES = 1024;
  const LARGE_BYTES = 4096;
  const Reference = WeakRef;
  const isAlive = Function.prototype.call.bind(WeakRef.prototype.deref);
  const { construct } = Reflect;
  let bytes = 0;
  /** A linked list, since a bot can replace the methods of arrays. */
  let kept = null;
  let keptBytes = 0;
  let keepsTooMuch = false;

  function counted(made) {
    const size = made.byteLength ?? 8 * made.length;
    if (!(size >= LARGE_BYTES)) return made;
    if (keepsTooMuch) throw new RangeError(`out of memory: it keeps over ${MAX_KEPT_MEGABYTES} MB between moves`);
    bytes += size;
    keptBytes += size;
    kept = { array: new Reference(made), size, earlier: kept };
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

  function forgetCollected() {
    let link = kept;
    kept = null;
    keptBytes = 0;
    for (; link; link = link.earlier) {
      if (!isAlive(link.array)) continue;
      kept = { array: link.array, size: link.size, earlier: kept };
      keptBytes += link.size;
    }
    keepsTooMuch = keptBytes > MAX_KEPT_MEGABYTES * 2 ** 20;
  }

  return (isNewGame) => {
    const hasMadeAny = bytes > 0;
    bytes = 0;
    if (isNewGame) kept = null;
    if (isNewGame || (hasMadeAny && keptBytes > MAX_KEPT_MEGABYTES * 2 ** 20)) forgetCollected();
    return hasMadeAny;
  };
};
