/** A bad pointer faults by itself, and checking each one as well takes a fifth of the compile. */
export const SANITIZE = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=null,alignment,pointer-overflow',
  '-fno-sanitize-recover=all',
];
/** Gives each variable the same unlikely value until it is set, so that a program's runs repeat. */
export const FILL = '-ftrivial-auto-var-init=pattern';
/** Valgrind cannot read all of a later DWARF. */
export const DEBUG = '-gdwarf-4';
export const WARN = ['-Wall', '-Wextra', '-Wno-unused-parameter'];
/** Older sanitizers fail at random on newer kernels if the program is loaded at a random address. */
export const PLATFORM = process.platform === 'linux' ? ['-no-pie'] : [];
