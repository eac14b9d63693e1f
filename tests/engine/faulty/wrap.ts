/** Replaces a method with `around(object, proceed, ...arguments)`. */
export function wrap({ prototype }, name, around) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return around(this, (...changed) => original.apply(this, changed.length > 0 ? changed : args), ...args);
  };
}
