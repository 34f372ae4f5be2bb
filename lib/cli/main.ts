#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { invalid, KmovesError } from '../support/errors.js';
import { printable } from '../support/wording.js';
import { declareCommands } from './commands.js';
import { EXIT_BAD_INPUT, EXIT_JUDGE_FAILED } from './exit-codes.js';
import { fileError, print, tell } from './io.js';

// A judge must never take a checker's own failure for the contestant's. A line that is too wrong for commander to
// find its command is taken for the checker's if it has that word anywhere.
let isChecker = process.argv.includes('check');

function report(thrown: unknown): void {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
  process.exitCode = isChecker || program.opts().protocol === 'kattis' ? EXIT_JUDGE_FAILED : EXIT_BAD_INPUT;
  if (thrown instanceof CommanderError) return; // It has been printed.
  const { code, path = 'a file' } = thrown as NodeJS.ErrnoException;
  const error =
    code === 'MODULE_NOT_FOUND'
      ? invalid('this command needs the installed package: a lone copy of this file only checks and validates')
      : fileError('use', path, thrown);
  const crash = isChecker ? printable(String(error)) : (error as Error).stack;
  tell(`${isChecker ? 'FAIL' : 'kmoves:'} ${error instanceof KmovesError ? error.message : crash}`);
}

process.on('uncaughtException', (error) => {
  report(error);
  process.exit();
});

const program: Command = new Command('kmoves')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .hook('preSubcommand', (_, command) => {
    isChecker = command.name() === 'check';
  })
  .configureOutput({
    writeOut: print,
    writeErr: (text) => tell(text.trimEnd()),
    outputError: (message, write) =>
      write(isChecker ? `FAIL ${printable(message.trim().replaceAll('\n', ' '))}\n` : message),
  });
declareCommands(program).parseAsync().catch(report);
