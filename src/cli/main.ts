import module from 'node:module';
import { caverun } from '../core/caverun/index.ts';
import { InputError } from '../core/input-error.ts';
import { Timeline } from '../events/timeline/timeline.ts';
import { tell, written } from '../system/terminal.ts';
import { EXIT } from './exit-codes.ts';
import { runSession } from './play/session.ts';

// Node 22 and later can keep compiled code between runs.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

async function main(args: readonly string[]): Promise<void> {
  // Loading the parser of options and the other commands takes longer than a short game does.
  if (args.length === 0) return runSession({ start: Timeline.of(caverun) });
  const { runProgram } = await import('./program.ts');
  return runProgram(args);
}

main(process.argv.slice(2))
  .finally(written)
  .catch(async (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    tell(error.message);
    await written();
    process.exit(EXIT.badInput);
  });
