/**
 * Instantiates an Emscripten module from compiled WebAssembly, so that it fetches nothing itself.
 * @template Instance
 * @param {(options: object) => Promise<Instance>} create
 * @param {WebAssembly.Module} compiled
 * @param {object} options
 * @returns {Promise<{ instance: Instance, memory: WebAssembly.Memory }>}
 */
export function instantiate(create, compiled, options) {
  return new Promise((resolve, reject) => {
    /** @type {WebAssembly.Memory} */
    let memory;
    /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, receive) => {
      WebAssembly.instantiate(compiled, imports)
        .then((instance) => {
          const exported = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
          memory = /** @type {WebAssembly.Memory} */ (exported);
          receive(instance);
        })
        .catch(reject);
    };
    create({ ...options, instantiateWasm }).then((instance) => resolve({ instance, memory }), reject);
  });
}
