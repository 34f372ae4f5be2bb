import { defineConfig } from 'vitest/config';

/** These call the code directly, and start no process or emulator. */
const PURE = ['test/*.test.js', 'test/{problems,cases,answers,judge,tasks,batch/read,batch/grading}/**/*.test.js'];
/** Faults, kills, gigabytes and fuzzing. */
const SLOW = 'test/**/*.slow.test.js';
const globalSetup = ['test/support/build.js'];
/** Reading extra certificates would triple the start of each of hundreds of processes, and none of them uses TLS. */
const env = { NODE_EXTRA_CA_CERTS: '' };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    coverage: {
      include: ['lib/**/*.ts', 'functions/*.ts'],
      reportsDirectory: 'build/coverage',
      reporter: ['text', 'html'],
    },
    projects: [
      // `npm test` runs these two, which need nothing but Node. The pure tests keep no state, and share their processes.
      { name: 'pure', include: PURE, exclude: [SLOW], isolate: false },
      { name: 'service', include: ['test/**/*.test.js'], exclude: [...PURE, SLOW, 'test/ci/**'], globalSetup, env },
      { name: 'slow', include: [SLOW], globalSetup, env },
      // Needs the programs that .ci/run installs.
      { name: 'ci', include: ['test/ci/*.test.js'], fileParallelism: false, globalSetup },
    ].map((project) => ({
      test: { ...project, setupFiles: ['test/support/setup.js'], testTimeout: 300_000, hookTimeout: 300_000 },
    })),
  },
});
