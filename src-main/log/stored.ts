import { basename } from 'node:path'
import type { ByteRange } from '#shared/findings.ts'
import { FileBytes, type FileIdentity } from './bytes.ts'
import { Column } from './column.ts'
import type { Patch } from './correction.ts'
import type { Survey } from './damage.ts'
import { FrameIndex } from './frame-index.ts'
import { endOfSkippable, MAGIC } from './frames.ts'
import { readHead, type Head } from './head.ts'
import { MIB } from './limits.ts'
import type { Row } from './log.ts'
import type { Piece } from './pieces.ts'
import { RowReader, type TextObserver } from './row-reader.ts'
import { scanAhead } from './scan-thread.ts'
import { scanFile, type ScanJob } from './scanner.ts'

/** Conversation does not compress this well. */
const SUSPICIOUS_RATIO = 50
/** A repair reads its log up to five times. One that decodes to less than this is decoded once. */
const KEPT_TEXT_BYTES = 8 * MIB
const SNIFFED_BYTES = 4096

interface Reading {
  observer?: TextObserver
  /** Allows an `OutlinedRow` in place of a packed one. */
  outlined?: boolean
}

/** A log file as it was when opened. Bytes that are appended later are not read. */
export class StoredFile {
  readonly path: string
  /** The name it is judged under. */
  readonly name: string
  readonly size: number
  readonly identity: FileIdentity
  /** Whether DSH expects zstd under this name, and so how a repair must write it. */
  readonly compressed: boolean
  /** Whether the bytes are in fact zstd. */
  readonly framed: boolean
  readonly head: Head
  readonly frames = new FrameIndex()
  /** Set by the first full reading. */
  survey: Survey | undefined
  readonly #job: ScanJob
  readonly #rowEnds = new Column()
  #kept: Piece[] | undefined

  constructor(job: ScanJob, name: string, head: Head) {
    this.#job = job
    this.identity = job.identity
    this.path = job.identity.path
    this.size = job.identity.size
    this.name = name
    this.framed = job.framed
    this.compressed = namedCompressed(name) ?? job.framed
    this.head = head
  }

  /** Every row that can be had, in stored order, in batches that are never empty. */
  async *rows({ observer, outlined }: Reading = {}): AsyncGenerator<Row[]> {
    const positions = this.framed ? { frames: this.frames } : { rowEnds: this.#rowEnds }
    const reader = new RowReader(positions, this.head.bodyStart, observer)
    let untilSuspicious = this.survey ? Infinity : Math.max(64 * MIB, this.size * SUSPICIOUS_RATIO)
    for await (const piece of this.#scan(outlined)) {
      if ((untilSuspicious -= piece.text.length) < 0) {
        await this.#refuseBomb()
        untilSuspicious = Infinity
      }
      const batch = reader.read(piece)
      if (batch.length > 0) yield batch
    }
    const last = reader.finish()
    this.survey ??= reader.survey
    if (last.length > 0) yield last
  }

  /** The row's frame or, in a plain log, its line with the LF. Origin -1 is the header. */
  bytesOf({ origin, frame }: Pick<Row, 'origin' | 'frame'>): ByteRange {
    // A frame that is still being read runs, as far as is known, to the end of the file.
    if (this.framed) return this.frames.at(frame)?.bytes ?? [this.frames.at(frame - 1)?.bytes[1] ?? 0, this.size]
    if (origin < 0) return [0, this.head.bodyStart]
    return [
      origin === 0 ? this.head.bodyStart : this.#rowEnds.get(origin - 1),
      Math.min(this.#rowEnds.get(origin), this.size),
    ]
  }

  /** The right bytes for the restored frame that starts at this offset, and where in the file they belong. */
  restoredPatch(frameStart: number): Patch | undefined {
    const patch = this.#job.memory.get(frameStart)?.search?.patch
    return patch && { ...patch, at: frameStart + patch.at }
  }

  async *#scan(outlined?: boolean): AsyncGenerator<Piece> {
    if (this.#kept) {
      // Throws, as any reading does, if the file was replaced or cut short.
      new FileBytes(this.path, this.identity)[Symbol.dispose]()
      yield* this.#kept
      return
    }
    let kept: Piece[] | undefined = []
    let textBytes = 0
    for await (const piece of scanAhead({ ...this.#job, outlined })) {
      if ((textBytes += piece.text.buffer.byteLength) > KEPT_TEXT_BYTES) kept = undefined
      kept?.push({ ...piece, outlines: undefined })
      yield piece
    }
    this.#kept = kept
  }

  /** Decoding alone reaches the size limit many times sooner than parsing and checking would. */
  async #refuseBomb(): Promise<void> {
    const pieces = scanFile(this.#job)
    while (!(await pieces.next()).done);
  }
}

function namedCompressed(name: string): boolean | undefined {
  if (name.endsWith('.zstd')) return true
  return name.endsWith('.jsonl') ? false : undefined
}

function isFramed(bytes: FileBytes, name: string): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES)
  const magicAt = start.indexOf(MAGIC)
  if (magicAt === 0 || endOfSkippable(bytes, 0) !== undefined) return true
  // With a damaged start, the bytes overrule the name only if they are plainly text.
  const looksLikeText = /^\s*\{\s*"/.test(start.toString())
  const named = namedCompressed(name)
  return named === undefined ? magicAt > 0 && !looksLikeText : named && (magicAt > 0 || !looksLikeText)
}

/** Reads as far as the header. Throws 'unreadable' or 'past-limit'; damage of any kind is left to the rules. */
export async function openStored(path: string, name = basename(path)): Promise<StoredFile> {
  using bytes = new FileBytes(path)
  const job: ScanJob = { identity: bytes.identity, framed: isFramed(bytes, name), memory: new Map() }
  return new StoredFile(job, name, await readHead(scanFile(job), job.framed))
}

/** The line that DSH's listing takes for the header; undefined when it cannot get one, and so hides the session. */
export async function readHeaderLine(path: string): Promise<string | undefined> {
  const { head, framed, compressed } = await openStored(path)
  const readable = framed === compressed && !head.stop && head.aloneInFrame && head.terminated
  return readable && head.line !== undefined && !head.padding.includes('\n') ? head.padding + head.line : undefined
}
