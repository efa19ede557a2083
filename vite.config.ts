import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

/** The debugger as one HTML file, which works from any path and offline. */
const site = defineConfig({
  root: 'src/debugger',
  base: './',
  plugins: [viteSingleFile()],
  build: { outDir: '../../dist/site', emptyOutDir: true, modulePreload: false },
});

/** The command as one file that needs only Node. CommonJS starts sooner than a module does. */
const cli = defineConfig({
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true, resolve: { conditions: ['es2015', 'module', 'node'] } },
  build: {
    ssr: 'src/cli/main.ts',
    target: 'node20',
    minify: true,
    emptyOutDir: false,
    rolldownOptions: {
      output: {
        format: 'cjs',
        entryFileNames: 'caverun.cjs',
        postBanner: '#!/usr/bin/env node',
        codeSplitting: false,
      },
    },
  },
});

const library = defineConfig({
  build: {
    outDir: 'dist/lib',
    minify: false,
    lib: { entry: { index: 'src/index.ts', debugger: 'src/debugger/index.ts' }, formats: ['es'] },
    rolldownOptions: {
      external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
    },
  },
});

const tests = defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig(({ mode }) => ({ cli, library, test: tests })[mode] ?? site);
