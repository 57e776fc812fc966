import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [{ find: /^fourbeat(\/.+)?$/, replacement: `${import.meta.dirname}/src$1/index.ts` }],
  },
  test: { include: ['tests/**/*.test.js'], testTimeout: 120_000 },
});
