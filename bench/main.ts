// `npm run bench -- [SUITE...]`. `SEED=n` repeats a run's games.
import { cpus } from 'node:os';
import { assignments } from './assignments.ts';
import { check } from './check.ts';
import { growth } from './growth.ts';
import { history, sokoban } from './history.ts';
import { SEED, TABLE_HEAD } from './measure.ts';
import { plantedBugs, plantedInC } from './mistakes.ts';
import { pageActions } from './page-actions.ts';
import { page } from './page.ts';
import { checkSpeed, marking, markingGrowth } from './programs.ts';
import { queries } from './queries.ts';
import { branches, reading } from './reading.ts';
import { caverunSolver, hints, trafficSolver } from './solvers.ts';
import { sourceTab, suspects } from './suspects.ts';
import { terminal } from './terminal.ts';

const SUITES: Record<string, () => unknown> = {
  history,
  sokoban,
  queries,
  terminal,
  reading,
  branches,
  growth,
  page,
  pageActions,
  check,
  checkSpeed,
  marking,
  markingGrowth,
  hints,
  trafficSolver,
  caverunSolver,
  plantedBugs,
  plantedInC,
  assignments,
  suspects,
  sourceTab,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = wanted.find((name) => !(name in SUITES));
if (unknown)
  throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);

console.log(
  `Seed ${SEED}, Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}.\n\n${TABLE_HEAD}`,
);
for (const name of wanted) await SUITES[name]!();
