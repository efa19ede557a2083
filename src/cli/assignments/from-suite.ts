import { basename, extname } from 'node:path';
import { type Case, inputKey } from '../../check/case.ts';
import { InputError } from '../../core/input-error.ts';
import { appearanceOf, programGame } from '../../core/program/game.ts';
import { capitalise } from '../../core/words.ts';
import { openProgram } from '../../programs/open.ts';
import type { KnownCase } from '../../references/assignment/assignment.ts';
import { Grammar } from '../../references/assignment/grammar.ts';
import { TurnGuesser } from '../../references/assignment/guess-turns.ts';
import { inputOf, Observation } from '../../references/assignment/observation.ts';
import { AssignmentReference } from '../../references/assignment/reference.ts';
import { outputOf } from '../files/pairs.ts';
import { type AssignmentFolder, type Pair, readPairs, stagesIn } from './folder.ts';
import { HandedOutModel } from './handed-out-model.ts';
import { digestOf, type Index, readIndex } from './index-file.ts';
import type { OpenAssignment } from './opened.ts';

const nameOf = ({ path }: Pair): string => basename(path, extname(path));

/** An assignment whose folder has only cases, and perhaps a compiled model. The pairs are the truth. */
export async function openFromSuite(folder: AssignmentFolder): Promise<OpenAssignment> {
  const [pairs, index] = [await readPairs([folder.path]), await readIndex(folder.path)];
  if (pairs.length === 0)
    throw new InputError(
      'this folder is no assignment: it has no model.c, and no .in and .out files',
      undefined,
      folder.path,
    );
  const game = programGame(
    index?.appearance ??
      appearanceOf(
        pairs.map(({ output = '' }) => output),
        capitalise(folder.name),
      ),
  );
  const { layouts } = game.appearance!;
  const entryOf = (pair: Pair): Index['cases'][string] | undefined =>
    index && Object.hasOwn(index.cases, nameOf(pair)) ? index.cases[nameOf(pair)] : undefined;

  const intact = new Map<Pair, Observation>();
  for (const pair of pairs) {
    const [entry, { lines, output = '' }] = [entryOf(pair), pair];
    if (entry?.digest !== digestOf(inputOf(lines), output)) continue;
    let start = 0;
    const turns = entry.lengths.map((length) => ({
      output: output.slice(start, (start += length)),
      features: [],
    }));
    if (start === output.length) intact.set(pair, new Observation(lines, { turns }, layouts));
  }
  const guesser = new TurnGuesser([...intact.values()], layouts);
  const model = folder.model && new HandedOutModel(await openProgram(folder.model), guesser, layouts);

  const known = new Map<string, KnownCase>();
  const observe: OpenAssignment['observe'] = async ({ lines, output, path }) => {
    const stored =
      known.get(inputKey({ lines }))?.observation ??
      [...intact.values()].find((each) => inputOf(each.lines) === inputOf(lines));
    const observation =
      stored ??
      (model ? await model.observe(lines) : output === undefined ? undefined : guesser.guess(lines, output));
    if (observation) return observation;
    const cause = model
      ? 'the model breaks down on it'
      : `it is no case of ${folder.path}, which has no model, and ${path ? `there is no ${outputOf(path)}` : 'it has no output'}`;
    throw new InputError(`what is right for this input is not known: ${cause}`, undefined, path);
  };

  const stages = stagesIn(pairs.flatMap((pair) => [pair.stage, ...(entryOf(pair)?.stages ?? [])]));
  const suite: Case[] = [];
  const files = new Map<string, string>();
  // Hundredths of a mark are shared out in order, so the cases keep the one that they were written in.
  const written = Object.keys(index?.cases ?? {});
  for (const pair of pairs.toSorted((a, b) => written.indexOf(nameOf(a)) - written.indexOf(nameOf(b)))) {
    const entry = intact.has(pair) ? entryOf(pair) : undefined;
    const observation =
      intact.get(pair) ??
      (pair.output === undefined ? await observe(pair) : guesser.guess(pair.lines, pair.output));
    const stage = pair.stage ?? stages.findLast((each) => entry?.stages.includes(each) ?? true)!;
    // A name that was changed by hand gives the stage.
    const isAsWritten = stages.findLast((each) => entry?.stages.includes(each)) === stage;
    const lines = pair.lines.slice(0, observation.read);
    const other = known.get(inputKey({ lines }))?.observation;
    if (other && other.outputs.join('') !== observation.outputs.join(''))
      throw new InputError('another case has the same input and another output', undefined, pair.path);
    known.set(inputKey({ lines }), {
      observation,
      stages: observation.outputs.map((_, turn) =>
        isAsWritten ? (entry!.stages[turn] ?? stages[0]!) : stage,
      ),
    });
    const title = entryOf(pair)?.title ?? nameOf(pair);
    suite.push({ lines, stage, title, tested: entry?.tested });
    files.set(title, pair.path);
  }
  suite.sort((a, b) => stages.indexOf(a.stage) - stages.indexOf(b.stage));

  const grammar = new Grammar([...intact.values()]);
  const reference = new AssignmentReference({
    game,
    sourceName: index?.source ?? `${folder.name}.c`,
    stages,
    grammar,
    known,
    suite,
    model,
  });
  const examples = (await Promise.all(suite.map((each) => reference.run(each)))).filter(
    (each) => each !== undefined,
  );
  return { folder, reference, examples, files, observe, withSuite: async () => reference };
}
