import { getSystemErrorMap } from 'node:util';
import { InputError } from '../core/input-error.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Words a system error for the person who named the file. Any other error is left as it is. */
export function fileError(error: unknown, doing: string, file: string): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0);
  if (!cause) return error;
  const [code, description] = cause;
  if (code === 'EEXIST') return alreadyExists(file);
  return new InputError(
    `cannot ${doing} it: ${code === 'EISDIR' ? 'it is a folder' : description}`,
    undefined,
    file,
  );
}

export function alreadyExists(file: string): InputError {
  return new InputError('already exists, and is left as it is; choose another name', undefined, file);
}

/** Runs a file operation, wording its system errors. */
export function attempt<Result>(doing: string, file: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw fileError(error, doing, file);
  }
}
