import { fileURLToPath } from 'node:url';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };
import { executable, NOTICES, noticesInside, noticesOfSite } from './scripts/build-plugins.ts';

const license = { fileName: NOTICES };

/** The debugger as one HTML file, which works from any path and offline. */
const site = defineConfig({
  root: 'src/debugger',
  base: './',
  plugins: [viteSingleFile(), noticesInside()],
  build: { outDir: '../../dist/site', emptyOutDir: true, modulePreload: false, license },
});

/**
 * The command, as a folder that needs only Node. CommonJS starts sooner than a module does, and what a plain
 * game does not use is in other files.
 */
const cli = defineConfig({
  define: { 'process.env.NODE_ENV': '"production"' },
  // RxJS gives Node its CommonJS build, from which nothing can be shaken out.
  resolve: {
    alias: { rxjs: fileURLToPath(new URL('node_modules/rxjs/dist/esm/index.js', import.meta.url)) },
  },
  plugins: [executable('caverun.cjs')],
  ssr: { noExternal: true, external: ['esbuild'] },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    license,
    emitAssets: true,
    rolldownOptions: {
      input: { caverun: 'src/cli/main.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: {
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name].cjs',
        postBanner: ({ name }) => (name === 'caverun' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});

/** The element as one classic script, for a page with no bundler. */
const element = defineConfig({
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [noticesInside()],
  build: {
    outDir: 'dist/element',
    license,
    lib: {
      entry: 'src/debugger/index.ts',
      formats: ['iife'],
      name: 'Caverun',
      fileName: () => 'caverun-debugger.js',
    },
  },
});

const library = defineConfig({
  plugins: [noticesOfSite()],
  build: {
    outDir: 'dist/lib',
    minify: false,
    lib: {
      entry: {
        index: 'src/index.ts',
        'define-game': 'src/core/game/game.ts',
        debugger: 'src/debugger/index.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
    },
  },
});

/** `npm test` runs `own`. The others need a folder beside the project, or the npm registry. */
const tests = defineConfig({
  resolve: {
    alias: [{ find: /^caverun$/, replacement: fileURLToPath(new URL('src/index.ts', import.meta.url)) }],
  },
  test: {
    setupFiles: 'test/support/setup.ts',
    testTimeout: 90_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    expect: { poll: { timeout: 15_000 } },
    projects: [
      {
        extends: true,
        test: { name: 'own', include: ['test/**/*.test.ts'], exclude: ['test/{shared,install,dcc}/**'] },
      },
      { extends: true, test: { name: 'shared', include: ['test/shared/*.test.ts'] } },
      { extends: true, test: { name: 'dcc', include: ['test/dcc/*.test.ts'], testTimeout: 120_000 } },
      { extends: true, test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 600_000 } },
    ],
  },
});

export default defineConfig(({ mode }) => ({ cli, element, library, test: tests })[mode] ?? site);
