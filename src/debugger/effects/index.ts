import type { Observable } from 'rxjs';
import type { Action } from '../state/reducer.ts';
import type { Streams } from '../state/store.ts';
import { exporting } from './exporting.ts';
import { following } from './following.ts';
import { comparingFiles, loading } from './loading.ts';
import { askingModel } from './model.ts';
import { runningProgram } from './program.ts';
import { keepingList, saving } from './saving.ts';
import { findingTileChanges, preparing, runningToBreakpoints, searchingLog } from './searching.ts';
import type { Services } from './services.ts';
import { judgingLevel, measuring, solving } from './solving.ts';
import { lookingInside } from './source.ts';
import { expiringNotices, playingBack } from './timers.ts';

/** An effect watches actions and states, and gives actions. */
type Effect = (streams: Streams, services: Services) => Observable<Action>;

const EFFECTS: readonly Effect[] = [
  loading,
  comparingFiles,
  following,
  saving,
  keepingList,
  exporting,
  preparing,
  searchingLog,
  findingTileChanges,
  runningToBreakpoints,
  solving,
  judgingLevel,
  measuring,
  askingModel,
  runningProgram,
  lookingInside,
  playingBack,
  expiringNotices,
];

export function effectsOf(streams: Streams, services: Services): Observable<Action>[] {
  return EFFECTS.map((effect) => effect(streams, services));
}
