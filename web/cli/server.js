// A static file server for this machine only. It sends no special headers, because the site needs none.
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';

/** @type {Record<string, string>} */
const types = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

/**
 * Serves `directory` at http://127.0.0.1:PORT/BASE. Port 0 is any free one.
 * @param {string} directory
 * @param {number} port
 * @param {string} [base]
 * @returns {Promise<{ url: string, server: http.Server }>}
 */
export async function serveDirectory(directory, port, base = '/') {
  const server = http.createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? '', 'http://localhost');
      const name = decodeURIComponent(pathname.slice(base.length)) || 'index.html';
      const file = path.join(directory, name);
      if (!pathname.startsWith(base) || path.relative(directory, file).startsWith('..'))
        throw new Error('outside');
      const content = await fs.readFile(file);
      response
        .writeHead(200, { 'content-type': types[path.extname(file)] ?? 'application/octet-stream' })
        .end(content);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await new Promise((resolve, reject) =>
    server.once('error', reject).listen(port, '127.0.0.1', () => resolve(port)),
  );
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, server };
}
