import fc from 'fast-check';

fc.configureGlobal({ seed: 20_090_003, numRuns: 300 });
