import { closeSync, fstatSync, ftruncateSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

const KEPT_STDERR_BYTES = 2000;
const MAX_STDERR_DISK_BYTES = 50_000_000;
const BLOCK_BYTES = 512;
const PIECE_BYTES = 1 << 16;

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/**
 * The standard streams of one run, as files in a folder: `program < in > out 2>> err`.
 * Node's own pipes are sockets, which a program can neither open as `/dev/stdin`, nor measure, nor map.
 */
export class StreamFiles {
  readonly stdio: [stdin: number, stdout: number, stderr: number];
  private earlierStderr: Buffer = Buffer.alloc(0);

  constructor(
    private readonly folder: string,
    input: string,
  ) {
    const open = (name: string, mode: string): number => openSync(join(folder, name), mode);
    writeFileSync(join(folder, 'in'), input);
    this.stdio = [open('in', 'r'), open('out', 'w+'), open('err', 'a+')];
  }

  outputSize(): number {
    return fstatSync(this.stdio[1]).size;
  }

  async *output(maxBytes: number): AsyncGenerator<Buffer> {
    const end = Math.min(maxBytes, this.outputSize());
    for (let position = 0; position < end; position += PIECE_BYTES) {
      yield readAt(this.stdio[1], position, Math.min(PIECE_BYTES, end - position));
      await nextTurn(); // Lets Ctrl-C be handled while a long output is judged.
    }
  }

  stderrEnd(): Buffer {
    const start = Math.max(0, fstatSync(this.stdio[2]).size - KEPT_STDERR_BYTES);
    const end = readAt(this.stdio[2], start, KEPT_STDERR_BYTES);
    return Buffer.concat([this.earlierStderr, end]).subarray(-KEPT_STDERR_BYTES);
  }

  /**
   * A right program may log without limit, so a huge log is emptied before it can fill the disk.
   * Its end is kept in memory, except for what the program writes while the file is being emptied.
   */
  trimStderr(): void {
    if (fstatSync(this.stdio[2]).blocks * BLOCK_BYTES <= MAX_STDERR_DISK_BYTES) return;
    this.earlierStderr = this.stderrEnd();
    ftruncateSync(this.stdio[2]);
  }

  /** Throws if the disk is full. An output that did not fit is not the program's mistake. */
  checkRoom(): void {
    writeFileSync(join(this.folder, 'room'), '.');
  }

  /** The next run gets new files, so a process that outlives this run cannot write into them. */
  remove(): void {
    for (const descriptor of this.stdio) closeSync(descriptor);
    for (const name of ['in', 'out', 'err', 'room']) rmSync(join(this.folder, name), { force: true });
  }
}
