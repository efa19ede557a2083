import { canFill, type Toolchain } from './toolchain.ts';

/**
 * A bad pointer faults by itself, and checking each one as well takes a fifth of the compile. A program may go on
 * after a fault, since its output still earns marks.
 */
export const SANITIZE = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=null,alignment,pointer-overflow',
  '-fsanitize-recover=address',
];
/** With fewer libraries a fork is quicker. clang does this unasked. gcc compiles a call sooner than a check in line. */
const QUICK_SANITIZERS = [
  '-static-libasan',
  '-static-libubsan',
  '--param=asan-instrumentation-with-call-threshold=0',
];
/** Has each block and comparison call runtime.c. */
export const TRACE = '-fsanitize-coverage=trace-pc,trace-cmp';
/** clang would leave out the blocks that it can infer, and their lines could then not be told. */
const ALL_BLOCKS = '-fsanitize-coverage=no-prune';
/** Gives each variable the same unlikely value until it is set, so that a program's runs repeat. */
export const FILL = '-ftrivial-auto-var-init=pattern';
/** The other ways to fill them. Before version 16, clang needs the second. */
export const ZERO_FILLS = [
  [],
  ['-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang'],
].map((consent) => ['-ftrivial-auto-var-init=zero', ...consent]);
/** See runtime.c and study.c. */
export const OWN_START = process.platform === 'linux' ? ['-Wl,--wrap=main'] : [];
export const OTHER_TIME = process.platform === 'linux' ? ['-Wl,--wrap=time'] : [];
/** Valgrind cannot read all of a later DWARF. */
export const DEBUG = '-gdwarf-4';
/** No debugger looks at the variables of a program in a sandbox. */
export const LINES_ONLY = '-g1';
export const WARN = ['-Wall', '-Wextra', '-Wno-unused-parameter'];
/**
 * At a fixed address, a feature is the same in every process, and older sanitizers do not fail at random on newer
 * kernels. Before glibc 2.34, dlsym has a library of its own. Names that are bound at the start are not bound again
 * in each fork.
 */
export const PLATFORM = process.platform === 'linux' ? ['-no-pie', '-ldl', '-Wl,-z,now'] : [];

export const isSanitizing = (flags: readonly string[]): boolean => flags.includes(SANITIZE[0]!);

/** The ways to build a program, from the one that checks the most and is quickest, to one that any machine can. */
export function buildsOf(compiler: Toolchain): (readonly string[])[] {
  if (compiler.wrapsPrograms) return [[]];
  const allBlocks = compiler.family === 'clang' ? [ALL_BLOCKS] : [];
  const traced = [...WARN, TRACE, ...allBlocks, ...(canFill(compiler) ? [FILL] : [])];
  const sanitized = [...traced, ...SANITIZE];
  const quick = [...sanitized, ...QUICK_SANITIZERS, '-pipe', ...(compiler.hasGold ? ['-fuse-ld=gold'] : [])];
  return [...(compiler.hasStaticSanitizers ? [quick] : []), sanitized, traced, WARN];
}

/** A build like another that counts its blocks and notes no comparison. */
export function briefly(flags: readonly string[], isSanitized: boolean): string[] {
  const isKept = (flag: string): boolean =>
    isSanitized ? flag !== TRACE : flag === FILL || flag === ALL_BLOCKS;
  return [...flags.filter(isKept), '-fsanitize-coverage=trace-pc', '-w'];
}

/** What newer compilers refuse, and the course's only warn of. */
const OLD_CLANG_WARNINGS = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-pointer-types',
  'incompatible-function-pointer-types',
  'return-type',
];

/** The flags with which every compiler takes the same programs. gcc 15 would read C23, where `bool` is a keyword. */
export function languageOf({ family, major, wrapsPrograms }: Toolchain): string[] {
  if (wrapsPrograms) return [];
  const lenience =
    family === 'clang'
      ? OLD_CLANG_WARNINGS.map((warning) => `-Wno-error=${warning}`)
      : major >= 14
        ? ['-fpermissive']
        : [];
  return ['-std=gnu17', ...lenience];
}

/** From version 16, clang would also stop at an unset value that is only passed on, which does no harm. */
export function memorySanitizerOf({ major }: Pick<Toolchain, 'major'>): string[] {
  const passing = major >= 16 ? ['-fno-sanitize-memory-param-retval'] : [];
  return ['-fsanitize=memory', '-fsanitize-memory-track-origins', ...passing];
}
