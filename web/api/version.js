import manifest from '../../package.json' with { type: 'json' };

/** Within one version, a seed fixes a run. */
export const version = manifest.version;
