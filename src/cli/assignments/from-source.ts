import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import memoizeOne from 'memoize-one';
import type { Case } from '../../check/case.ts';
import { InputError } from '../../core/input-error.ts';
import { appearanceOf, programGame } from '../../core/program/game.ts';
import { capitalise } from '../../core/words.ts';
import { withIncludes } from '../../programs/compiling/c-files.ts';
import { findToolchain } from '../../programs/compiling/toolchain.ts';
import { Coverage } from '../../references/assignment/coverage.ts';
import { Grammar } from '../../references/assignment/grammar.ts';
import { learnSuite, unreachedIn } from '../../references/assignment/learn.ts';
import { findQueries, widenToLimits } from '../../references/assignment/probes.ts';
import { AssignmentReference } from '../../references/assignment/reference.ts';
import { Mutator } from '../../references/assignment/vary.ts';
import { Cache, stampOf } from '../files/cache.ts';
import { Progress } from '../style.ts';
import { CompiledModel, jobFor } from './compiled-model.ts';
import { playExamples, readingAheadIn } from './examples.ts';
import { type AssignmentFolder, readPairs, stagesIn } from './folder.ts';
import { type LeftOut, Lessons } from './lessons.ts';
import type { OpenAssignment } from './opened.ts';

interface Learnt {
  readonly suite: readonly Case[];
  readonly leftOut: readonly LeftOut[];
  readonly unreached: Lessons['unreached'];
}

/** An assignment whose folder has its model's source and some examples. */
export async function openFromSource(folder: AssignmentFolder, source: string): Promise<OpenAssignment> {
  const examplesFolder = join(folder.path, 'examples');
  const pairs = existsSync(examplesFolder) ? await readPairs([examplesFolder]) : [];
  if (pairs.length === 0)
    throw new InputError(
      'it has no examples. Put the input of each in a file such as examples/1.1-start.in',
      undefined,
      folder.path,
    );
  const lessons = new Lessons();
  const model = await CompiledModel.open(source, folder.solutions, lessons);

  const played = await playExamples(model, pairs);
  const game = programGame(
    appearanceOf(
      played.flatMap(({ outputs }) => outputs),
      capitalise(folder.name),
    ),
  );
  model.layouts = game.appearance!.layouts;
  const stages = stagesIn(pairs.map(({ stage }) => stage));
  const examples = [];
  for (const [index, { path, stage }] of pairs.entries()) {
    const observation = await model.observe(played[index]!.lines);
    const fault = await model.distrust(observation);
    if (fault)
      lessons.leaveOut({
        kind: 'model',
        key: path,
        sentence: `${fault} That is the example ${path}.`,
        lines: observation.lines,
      });
    else examples.push({ observation, stage: stage === undefined ? undefined : stages.indexOf(stage) });
  }
  if (examples.length === 0)
    throw new InputError(`no example is left to learn from. ${lessons.faultsText()}`, undefined, folder.path);

  const grammar = new Grammar(examples.map(({ observation }) => observation));
  const coverage = new Coverage(examples, stages.length - 1);
  await widenToLimits(grammar, model.probe);
  const queries = await findQueries(grammar, model.probe);
  lessons.readsAhead = readingAheadIn(source);
  const mutator = lessons.readsAhead ? undefined : new Mutator(grammar, queries, coverage);
  const assignment = {
    game,
    sourceName: `${folder.name}.c`,
    stages,
    grammar,
    known: new Map(),
    model,
    coverage,
    mutator,
    queries,
  };
  const reference = new AssignmentReference(assignment);

  async function learn(): Promise<Learnt> {
    const progress = new Progress();
    const suite = await learnSuite(reference, (done, total) =>
      progress.show(`Learning ${game.name}`, done, total),
    ).finally(() => progress.clear());
    const runs = await Promise.all(suite.map(({ lines }) => model.quick.run(jobFor(lines))));
    return {
      suite,
      leftOut: lessons.leftOut,
      unreached: await unreachedIn(model.quick, await model.quick.blocks(), runs),
    };
  }
  async function withSuite(): Promise<AssignmentReference> {
    const cache = new Cache<Learnt>('suites');
    const { name, path } = await findToolchain(undefined);
    const files = withIncludes([source, ...folder.solutions]).filter((file) => existsSync(file));
    const key = cache.keyOf(
      [name, stampOf(path), pairs],
      files.map((file) => [file, readFileSync(file)] as const),
    );
    const known = cache.recall(key);
    const learnt = known ?? (await learn());
    if (!known) cache.keep(key, learnt);
    for (const reason of learnt.leftOut) lessons.leaveOut(reason);
    lessons.unreached = learnt.unreached;
    return new AssignmentReference({ ...assignment, suite: learnt.suite });
  }

  return {
    folder,
    reference,
    lessons,
    examples: grammar.examples.map((observation) => reference.asGiven(observation)),
    withSuite: memoizeOne(withSuite),
    async observe({ lines, path }) {
      const observation = await model.observe(lines);
      const fault = await model.distrust(observation);
      if (fault) throw new InputError(`the model breaks down on this input. ${fault}`, undefined, path);
      return observation;
    },
  };
}
