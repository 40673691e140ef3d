/** An Emscripten module's factory. The caller declares the functions that Embind exposes. */
export default function create<Instance>(options: object): Promise<Instance>;
