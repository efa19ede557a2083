export const TEXTS = Object.values(
  import.meta.glob<string>('../../recordings/**/*.jsonl', { query: '?raw', import: 'default', eager: true }),
);
