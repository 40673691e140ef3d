import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { makeInputError } from '../../api/errors.js';
import { serveDirectory } from '../server.js';

const site = fileURLToPath(new URL('../../../build/site', import.meta.url));
const defaultPort = 8080;

/** @type {import('../dispatch.js').Command} */
export default {
  operands: '',
  summary: 'Serve the site on this machine',
  flags: {
    port: { value: 'N', help: `The port; by default ${defaultPort}, or any free one if that is taken` },
  },
  async run({ flags }) {
    const port = Number(flags.port ?? defaultPort);
    if (!Number.isInteger(port) || port < 0 || port > 65535) {
      throw makeInputError(
        'invalidFlagValue',
      )`--port must be a whole number from 0 to 65535, not "${flags.port}".`;
    }
    if (!fs.existsSync(site))
      throw makeInputError('siteNotBuilt')`The site has not been built. Run \`npm run build\` first.`;
    const { url } = await serveDirectory(site, port).catch((error) => {
      if (flags.port === undefined) return serveDirectory(site, 0);
      throw makeInputError(
        'portUnavailable',
      )`Cannot serve on port ${port} (${error.code}). Choose another with --port.`;
    });
    return { json: { url }, text: `Formicarium is at ${url}\nPress Ctrl+C to stop.` };
  },
};
