/**
 * A bad pointer faults by itself, and checking each one as well takes a fifth of the compile. A program may go on
 * after a fault, since its output still earns marks.
 */
export const SANITIZE = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=null,alignment,pointer-overflow',
  '-fsanitize-recover=address',
];
/** Has each block and comparison call runtime.c. */
export const TRACE = '-fsanitize-coverage=trace-pc,trace-cmp';
/** Gives each variable the same unlikely value until it is set, so that a program's runs repeat. */
export const FILL = '-ftrivial-auto-var-init=pattern';
/** Valgrind cannot read all of a later DWARF. */
export const DEBUG = '-gdwarf-4';
export const WARN = ['-Wall', '-Wextra', '-Wno-unused-parameter'];
/**
 * At a fixed address, a feature is the same in every process, and older sanitizers do not fail at random on newer
 * kernels. Before glibc 2.34, dlsym has a library of its own.
 */
export const PLATFORM = process.platform === 'linux' ? ['-no-pie', '-ldl'] : [];
