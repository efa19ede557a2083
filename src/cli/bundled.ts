import page from '../../dist/site/index.html?raw';

// The build puts these inside the command, so that it is one file.

export function debuggerPage(): string {
  return page;
}

export function bundledRecordings(): string[] {
  return Object.values(
    import.meta.glob<string>('../../recordings/**/*.jsonl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  );
}
