import { filter, fromEvent, merge } from 'rxjs';
import { programGame } from '../../core/program/game.ts';
import { isGameFragment } from '../../events/formats/link.ts';
import { EMBED_ID, type Embedded } from '../../events/formats/page.ts';
import { Debugger } from '../debugger.ts';
import { isUnsaved, saveDelayOf } from '../effects/saving.ts';
import { shownGame } from '../state/selectors.ts';
import { watch } from '../state/store.ts';
import { openFirstGame } from './first-game.ts';
import { recall, remember } from './memory.ts';
import { ownGame } from './own-game.ts';
import { BrowserSaves } from './saves.ts';
import { debugServer } from './server.ts';
import { keepSession, lastSession } from './session.ts';

const THEME_KEY = 'caverun theme';
const CLOSING_MILLISECONDS = 50;

// Taken before anything changes the page, so that it can be exported as it came.
const html = `<!doctype html>\n${document.documentElement.outerHTML}`;
const embeddedText = document.getElementById(EMBED_ID)?.textContent.trim() || '{}';
const embedded = JSON.parse(embeddedText) as Embedded;
const { served } = embedded;
/** The link and the embedded game that the page has, which tell one visit to it from another. */
const holding = (): string =>
  (isGameFragment(location.hash) ? location.hash : '') + ('branches' in embedded ? embeddedText : '');

const game = served?.model ? programGame(served.model) : ownGame();
const page = {
  html,
  // The query holds the server's token, which must not travel with a link.
  address: location.href.replace(/[?#].*/, ''),
  saves: new BrowserSaves(),
  leaving: merge(
    fromEvent(window, 'beforeunload'),
    fromEvent(document, 'visibilitychange').pipe(filter(() => document.hidden)),
  ),
  server: served && debugServer(served, new URLSearchParams(location.search).get('token') ?? ''),
};

const app = new Debugger({ game, page });
const { store } = app;
app.theme = recall('localStorage', THEME_KEY);
app.addEventListener('themechange', () => remember('localStorage', THEME_KEY, app.theme ?? ''));
document.body.append(app);

store.states
  .pipe(watch((state) => ({ title: shownGame(state).workspace.recording.title })))
  .subscribe(({ title }) => {
    document.title = title ? `${title} · Caverun` : 'Caverun';
  });
addEventListener(
  'hashchange',
  () =>
    isGameFragment(location.hash) &&
    store.dispatch({ type: 'load', source: { kind: 'link', fragment: location.hash } }),
);
addEventListener(
  'pagehide',
  () => store.states.value.game.id > 0 && keepSession(store.states.value, holding()),
);

// A long game takes longer to save than a tab does to close.
addEventListener('beforeunload', (event) => {
  const open = store.states.value.game;
  if (open.workspace.changed && isUnsaved(open) && saveDelayOf(open) > CLOSING_MILLISECONDS)
    event.preventDefault();
});

openFirstGame(store, game, embedded, lastSession(holding()));
