import { defer, EMPTY, Observable } from 'rxjs';
import { fromFetch } from 'rxjs/fetch';
import { InputError } from '../../core/input-error.ts';
import { pack } from '../../events/formats/packed.ts';
import { type FileStatus, type Served, SERVER } from '../../events/formats/page.ts';
import { newRecording } from '../../events/recording/recording.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { type Server, ServerGone } from '../effects/services.ts';

/** The debug server that gave this page. */
export function debugServer({ hasProgram }: Served, token: string): Server {
  const address = (path: string, query: Record<string, string> = {}): string =>
    `${path}?${new URLSearchParams({ token, ...query })}`;
  const post = <Reply>(path: string, data: () => unknown): Observable<Reply> =>
    defer(() =>
      fromFetch(address(path), {
        method: 'POST',
        body: JSON.stringify(data()),
        selector: (response) => response.json() as Promise<Reply>,
      }),
    );
  const send = <Reply>(path: string, timeline: Timeline): Observable<Reply> =>
    post(path, () => pack(newRecording(timeline, '')));
  return {
    async readFile(from) {
      const response = await fetch(address(SERVER.file, { from: String(from) })).catch(() => undefined);
      // Another server on the same port has another token.
      if (!response || response.status === 403) throw new ServerGone();
      const header = response.headers.get(SERVER.fileHeader);
      if (!header || !response.body) throw new InputError('the file that was being followed is gone');
      const status = JSON.parse(header) as FileStatus;
      return {
        status,
        name: decodeURIComponent(status.name),
        size: status.size - from,
        stream: response.body,
      };
    },

    run: (timeline) => send(SERVER.run, timeline),
    askModel: (timeline) => send(SERVER.model, timeline),
    ask: (run, question) => post(SERVER.inside, () => ({ run, question })),

    rebuilds: hasProgram
      ? new Observable((subscriber) => {
          const source = new EventSource(address(SERVER.rebuilds));
          source.addEventListener('message', () => subscriber.next(undefined));
          return () => source.close();
        })
      : EMPTY,
  };
}
