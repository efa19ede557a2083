import type { CommandLine } from './processes/find-executable.ts';

/** Someone's program as they named it: C files to compile, or a command to run. */
export type Target =
  | { readonly sources: readonly [string, ...string[]]; readonly compiler: string | undefined }
  | { readonly command: CommandLine };
