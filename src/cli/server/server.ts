import { randomBytes, timingSafeEqual } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileError } from '../../system/file-errors.ts';
import { tell } from '../../system/terminal.ts';

const LOOPBACK = '127.0.0.1';
const INVITATION_MILLISECONDS = 60_000;

export type Route = (
  request: IncomingMessage,
  response: ServerResponse,
  query: URLSearchParams,
) => Promise<void> | void;

/** What a server gives. Routes are named by their method and path, as in `GET /`. */
export interface Site {
  readonly routes: Readonly<Record<string, Route>>;
  /** The only thing given without the token: a page with no game, in which an old tab can still find its own. */
  readonly locked: Route;
}

export interface Serving {
  /** The page's address, with the token in it. */
  readonly address: string;
  /** An address that leads there once. It is for a browser's command line, which other users can read. */
  invite(): string;
}

/**
 * Serves this machine alone. Other users of the machine can reach any port, so every route needs a random
 * token.
 */
export async function serve(site: Site, port: number): Promise<Serving> {
  const token = newSecret();
  let invitation: string | undefined;

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    response.setHeader('Referrer-Policy', 'no-referrer');
    // Another site can point its own name at this address. Its requests then carry that name.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) return refuse(response, 403);

    const [path, search] = (request.url ?? '').split('?');
    const name = `${request.method === 'HEAD' ? 'GET' : request.method} ${path}`;
    const query = new URLSearchParams(search);
    if (isSecret(query.get('token'), token))
      return Object.hasOwn(site.routes, name)
        ? site.routes[name]!(request, response, query)
        : refuse(response, 404);
    if (name !== 'GET /') return refuse(response, 403);
    if (!invitation || !isSecret(query.get('once'), invitation)) return site.locked(request, response, query);
    invitation = undefined;
    response.writeHead(303, { Location: `/?token=${token}` }).end();
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: unknown) => {
      // Once an answer has begun, what ends it early is a page that has gone.
      if (response.headersSent || response.destroyed) return void response.destroy();
      tell(`could not answer the page: ${String(error)}`);
      refuse(response, 500);
    });
  });
  await new Promise<void>((resolve, reject) => {
    server
      .once('error', (error) => reject(fileError(error, 'listen on', `port ${port}`)))
      .listen(port, LOOPBACK, resolve);
  });
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    address: `${origin}/?token=${token}`,
    invite() {
      setTimeout(() => (invitation = undefined), INVITATION_MILLISECONDS).unref();
      return `${origin}/?once=${(invitation = newSecret())}`;
    },
  };
}

export function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status).end();
}

function newSecret(): string {
  return randomBytes(16).toString('hex');
}

function isSecret(text: string | null, secret: string): boolean {
  const [given, wanted] = [Buffer.from(text ?? ''), Buffer.from(secret)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
