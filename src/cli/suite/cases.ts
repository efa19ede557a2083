import { suiteOf } from '../../check/cases/suite.ts';
import type { ExpectedRun, Reference } from '../../check/reference.ts';
import { slugOf } from '../../core/words.ts';

/** A case of the suite, with a name for its files. */
export interface NamedCase extends ExpectedRun {
  readonly name: string;
}

/** The suite, less the cases whose one input has two right outputs. */
export async function casesToExport(reference: Reference): Promise<NamedCase[]> {
  const names = new Set<string>();
  return (await suiteOf(reference))
    .filter((expected) => expected.alternative?.()?.input !== expected.input)
    .map((expected) => {
      const { stage, title = '' } = expected.case;
      const stem = `${reference.stages.length > 1 ? `${slugOf(stage)}-` : ''}${slugOf(title)}`;
      let name = stem;
      for (let copy = 2; names.has(name); copy++) name = `${stem}-${copy}`;
      names.add(name);
      return { ...expected, name };
    });
}
