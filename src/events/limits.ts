const MEBI = 2 ** 20;

/** Input past any of these is refused. */
export const LIMITS = {
  /** In one file, over all its branches. */
  commands: 2_000_000,
  branches: 1000,
  fileBytes: 1024 * MEBI,
  lineLength: 4 * MEBI,
  unpackedLinkBytes: 16 * MEBI,
} as const;

export function mebibytes(bytes: number): string {
  return `${bytes / MEBI} MiB`;
}
