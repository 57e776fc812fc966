import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { relay } from './relay.js';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Threads need shared memory, which only an isolated page gets. See also public/_headers. */
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  plugins: [relay()],
  resolve: { alias: [{ find: /^fourbeat(\/.+)?$/, replacement: fromRoot('src$1/index.ts') }] },
  server: { headers },
  preview: { headers },
  build: { outDir: fromRoot('build/gallery'), emptyOutDir: true, assetsInlineLimit: 0 },
});
