import { isDeepStrictEqual } from 'node:util'
import type { ByteRange } from '#shared/findings.ts'
import type { ByteAccount } from '#shared/plans.ts'
import { FileBytes } from './bytes.ts'
import type { IndexedFrame } from './frame-index.ts'
import { walkFrame, type WholeFrame } from './frames.ts'
import { MIB } from './limits.ts'
import type { Log, Row } from './log.ts'
import { Output } from './output.ts'
import { isWhole } from './pieces.ts'
import type { StoredFile } from './stored.ts'

/** A frame's rows are held until all have come untouched, so a larger one is encoded anew from the same lines. */
const LARGEST_COPIED_TEXT = 16 * MIB

interface WriteOptions {
  compressed: boolean
  /** The file that the rows came from. */
  source?: StoredFile
  /** Encodes every row anew, in large frames. */
  mergeFrames?: boolean
}

export const lineOf = (row: Row): Buffer | string => row.raw ?? JSON.stringify(row.value)

/** Passes rows to the output, except that a source frame whose rows all arrive untouched is copied as it is. */
class FrameCopier {
  keptBytes = 0
  readonly #source: StoredFile
  readonly #bytes: FileBytes
  readonly #output: Output
  #frame: IndexedFrame | undefined
  #held: Buffer[] = []
  /** No frame is copied twice, so that no byte is counted twice. */
  #copiedUpTo = 0

  constructor(source: StoredFile, output: Output) {
    this.#source = source
    this.#bytes = new FileBytes(source.path, source.identity)
    this.#output = output
  }

  add(row: Row): void {
    if (this.#frame && !(row.raw && row.origin === this.#frame.rows[0] + this.#held.length)) this.release()
    this.#frame ??= this.#copyableFrom(row)
    if (!this.#frame) return this.#output.addLine(lineOf(row))
    const { rows, text, bytes } = this.#frame
    if (this.#held.push(row.raw!) < rows[1] - rows[0]) return
    const textBytes = this.#held.reduce((sum, line) => sum + line.length + 1, 0)
    if (textBytes === text[1] - text[0]) {
      this.#copy(bytes)
      this.#held = []
    }
    this.release()
  }

  copyFirstFrame(): void {
    this.#copy([0, (walkFrame(this.#bytes, 0) as WholeFrame).end])
  }

  #copy([start, end]: ByteRange): void {
    this.#output.addFrame(this.#bytes.subarray(start, end))
    this.keptBytes += end - start
    this.#copiedUpTo = end
  }

  /** Gives up on copying the frame in hand. */
  release(): void {
    for (const line of this.#held) this.#output.addLine(line)
    this.#held = []
    this.#frame = undefined
  }

  [Symbol.dispose](): void {
    this.#bytes[Symbol.dispose]()
  }

  #copyableFrom(row: Row): IndexedFrame | undefined {
    const frame = row.raw && this.#source.frames.at(row.frame)
    if (frame?.state !== 'good' || !frame.wholeLines || frame.rows[0] !== row.origin) return undefined
    const small = frame.text[1] - frame.text[0] <= LARGEST_COPIED_TEXT
    return small && frame.bytes[0] >= this.#copiedUpTo ? frame : undefined
  }
}

/** The stored header line, if it can stand as it is. */
function keptHeaderLine({ header }: Log, source: StoredFile | undefined): string | undefined {
  const head = source?.head
  return head?.terminated && !head.padding && isDeepStrictEqual(head.value, header) ? head.line : undefined
}

export const headerLineOf = (log: Log, source: StoredFile | undefined): string =>
  keptHeaderLine(log, source) ?? JSON.stringify(log.header)

function accountFor(source: StoredFile | undefined, kept: number): ByteAccount {
  const { damage = [], unterminated } = source?.survey ?? {}
  const quarantined = damage.filter(({ state }) => !isWhole(state)).map(({ bytes }): ByteRange => [...bytes])
  if (unterminated && !unterminated.parses) quarantined.push(unterminated.bytes)
  const setAside = quarantined.reduce((sum, [start, end]) => sum + end - start, 0)
  return { kept, rewritten: (source?.size ?? 0) - kept - setAside, quarantined }
}

/** Writes the log in DSH's container: the header alone in frame 0, then whole lines. Equal logs give equal bytes. */
export async function writeLog(
  log: Log,
  write: (chunk: Buffer) => Promise<void>,
  { compressed, source, mergeFrames }: WriteOptions,
): Promise<ByteAccount> {
  const output = new Output(write, compressed)
  using copier = compressed && source?.framed && !mergeFrames ? new FrameCopier(source, output) : undefined
  const plainSource = !compressed && source?.framed === false ? source : undefined
  const headerLine = keptHeaderLine(log, source)
  let keptLineBytes = plainSource && headerLine !== undefined ? plainSource.head.bodyStart : 0
  if (copier && headerLine !== undefined && source?.head.aloneInFrame && !source.head.stop) {
    copier.copyFirstFrame()
  } else {
    output.addLine(headerLineOf(log, source))
    output.endFrame()
  }
  for await (const batch of log.rows()) {
    for (const row of batch) {
      if (copier) copier.add(row)
      else output.addLine(lineOf(row))
      if (plainSource && row.raw && row.origin >= 0) {
        const [start, end] = plainSource.bytesOf(row)
        keptLineBytes += end - start
      }
    }
    await output.drain()
  }
  copier?.release()
  await output.finish()
  return accountFor(source, copier?.keptBytes ?? keptLineBytes)
}
