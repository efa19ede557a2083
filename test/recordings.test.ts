import { expect, test } from 'vitest';
import { GAMES } from '../src/core/games.ts';
import { describeMismatch, load, verifyRecording } from '../src/index.ts';
import { RECORDINGS } from './support/recordings.ts';

test.each(RECORDINGS)('$path', ({ path, text }) => {
  const mismatch = verifyRecording(text, path);
  expect(mismatch && `Turn ${mismatch.turn} differs:\n${describeMismatch(mismatch)}`).toBeUndefined();
});

test.each(GAMES)('between them, the recordings meet every rule of $name', (game) => {
  const timelines = RECORDINGS.map(({ text }) => load(text).recording.branches[0].timeline).filter(
    (each) => each.game === game,
  );
  const met = timelines.flatMap((each) =>
    each.events().flatMap((_, index) => each.trace(index + 1).moments.map(({ fact }) => fact.rule)),
  );
  expect(new Set(met)).toEqual(new Set(Object.keys(game.rules)));
});
