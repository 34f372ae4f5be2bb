import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: ['test/support/build.js'],
    maxWorkers: '100%',
    projects: [
      // `npm test`: needs nothing but Node.
      { name: 'default', include: ['test/**/*.test.js'], exclude: ['test/ci/**'] },
      // Needs the programs that .ci/run installs.
      { name: 'ci', include: ['test/ci/*.test.js'], fileParallelism: false },
    ].map((project) => ({
      test: { ...project, setupFiles: ['test/support/setup.js'], testTimeout: 300_000, hookTimeout: 300_000 },
    })),
  },
});
