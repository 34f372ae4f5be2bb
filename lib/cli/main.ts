#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { KmovesError } from '../support/errors.js';
import { printable } from '../support/wording.js';
import { declareCommands } from './commands.js';
import { EXIT_BAD_INPUT, EXIT_JUDGE_FAILED } from './exit-codes.js';

// A judge must never take a checker's own failure for the contestant's.
const commandName = process.argv.slice(2).find((word, i, words) => !word.startsWith('-') && words[i - 1] !== '--rule');
const isChecker = commandName === 'check';

function report(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (!(error instanceof CommanderError)) {
    const isExpected = error instanceof KmovesError;
    const crash = isChecker ? printable(String(error)) : (error as Error).stack;
    process.stderr.write(`${isChecker ? 'FAIL' : 'kmoves:'} ${isExpected ? error.message : crash}\n`);
  }
  process.exitCode = isChecker ? EXIT_JUDGE_FAILED : EXIT_BAD_INPUT;
}

process.on('uncaughtException', (error) => {
  report(error);
  process.exit();
});

const program = new Command('kmoves')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .configureOutput({
    outputError: (message, write) =>
      write(isChecker ? `FAIL ${printable(message.trim().replaceAll('\n', ' '))}\n` : message),
  });
declareCommands(program).parseAsync().catch(report);
