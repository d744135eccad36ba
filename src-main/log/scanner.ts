import { isUtf8 } from 'node:buffer'
import { WorkbenchError } from '#shared/failures/index.ts'
import { isObject } from '#shared/json.ts'
import { endOfZeros, FileBytes, findBytes, slices, startOfZeros, type FileIdentity } from './bytes.ts'
import { patched, searchCorrection, WORK_PER_FILE } from './correction.ts'
import { GREAT_LOSS_BYTES } from './damage.ts'
import {
  CHECKSUM_BYTES,
  containerRefusal,
  endOfSkippable,
  MAGIC,
  walkFrame,
  type BrokenFrame,
  type WholeFrame,
} from './frames.ts'
import { parseLine } from './json-text.ts'
import { enforceLimit, MIB } from './limits.ts'
import { PIECE_BYTES, PieceBuilder, type Memory, type Piece } from './pieces.ts'
import { loadSmallDecoder, SMALL_FRAME_BYTES, SMALL_TEXT_BYTES, streamFrame, type SmallDecoder } from './zstd.ts'

/** zstd's default, which DSH keeps. */
const DSH_WINDOW_BYTES = 128 * MIB
/** Text is held back until its checksum has passed; a frame with more than this is decoded twice instead. */
const HELD_TEXT_BYTES = 32 * MIB
/** Fewer zeros than this can be part of a frame. */
const ZERO_RUN_BYTES = 8
const MAX_BISECTIONS = 12

export interface ScanJob {
  identity: FileIdentity
  framed: boolean
  memory: Memory
  /** Where to take up a file that has grown: the end of a frame, or any offset of a plain log. */
  from?: number
  /** A thread that is ahead of its reader spends the time outlining packed rows. */
  outlined?: boolean
}

/** A frame that is too large to decode in one call, or damaged. */
type Obstacle = { frame: WholeFrame; large: true } | { frame: WholeFrame | BrokenFrame; large?: undefined }

/** Turns frames into text, and carries on past damage with every frame that still proves itself. */
class FrameScanner {
  readonly #bytes: FileBytes
  readonly #decode: SmallDecoder
  readonly #memory: Memory
  readonly #piece = new PieceBuilder()
  #at = 0
  #damagedPlaces = 0
  #fruitlessBytes = 0
  #searchWork = 0

  constructor(bytes: FileBytes, decode: SmallDecoder, memory: Memory) {
    this.#bytes = bytes
    this.#decode = decode
    this.#memory = memory
  }

  async *pieces(from: number): AsyncGenerator<Piece> {
    this.#at = from
    while (this.#at < this.#bytes.length) {
      // The header goes out alone, so that opening a file decodes nothing else.
      const isHeader = this.#at === 0
      const obstacle = this.#readSmallFrames(isHeader ? 1 : this.#bytes.length)
      if (obstacle?.large && (yield* this.#readLarge(obstacle.frame))) this.#endSoundFrame(obstacle.frame)
      else if (obstacle) yield* this.#salvage(obstacle.frame)
      if (this.#piece.full || isHeader) yield this.#piece.take()
    }
    yield this.#piece.take()
  }

  /** Reads sound small frames that start before `end`, while the piece has room. V8 compiles this loop badly in a generator. */
  #readSmallFrames(end: number): Obstacle | undefined {
    while (this.#at < end && !this.#piece.full) {
      const frame = walkFrame(this.#bytes, this.#at)
      if (frame.problem) return { frame }
      const text = this.#decodeSmall(frame)
      if (typeof text === 'string') return text === 'large' ? { frame, large: true } : { frame }
      this.#piece.append(text)
      this.#endSoundFrame(frame)
    }
    return undefined
  }

  #endSoundFrame({ end, window }: WholeFrame): void {
    const wide = window > DSH_WINDOW_BYTES
    if (wide) this.#piece.stop ??= { at: this.#at, refusal: containerRefusal(this.#bytes, this.#at) }
    this.#piece.endFrame((this.#at = end), wide ? 'wide' : 'good')
  }

  #decodeSmall({ end, window, checksummed }: WholeFrame): ReturnType<SmallDecoder> {
    if (end - this.#at > SMALL_FRAME_BYTES) return 'large'
    // Only the stream decoder holds a frame to its declared window, as DSH's does.
    const text = this.#decode(this.#bytes.subarray(this.#at, end), window)
    if (checksummed || typeof text === 'string') return text
    // Damage can spell a frame that has no checksum to fail. Such a one holds no JSON and leads to no other frame.
    const leadsOn = walkFrame(this.#bytes, end).problem !== 'invalid frame magic'
    return leadsOn || Buffer.from(text).includes('":') ? text : 'invalid'
  }

  async *#readLarge({ end, window }: WholeFrame): AsyncGenerator<Piece, boolean> {
    // A frame's size field can be the damage, so only text that really is large meets the window limit.
    if (end - this.#at > SMALL_FRAME_BYTES && window <= 2048 * MIB) enforceLimit('window-bytes', window)
    return yield* this.#stream(end, 'verified')
  }

  /** Passes on the text up to `end` if all of it decodes. */
  async *#stream(end: number, memo: 'verified' | 'torn' | 'unverified'): AsyncGenerator<Piece, boolean> {
    const known = this.#memory.get(this.#at)?.[memo]
    const held = known === undefined ? await this.#rehearse(end) : known
    if (known === undefined) this.#remember({ [memo]: held !== false })
    if (held === false) return false
    try {
      for await (const text of held === true ? streamFrame(slices(this.#bytes, this.#at, end)) : held) {
        this.#piece.append(text)
        if (this.#piece.full) yield this.#piece.take()
      }
    } catch (error) {
      if (error instanceof WorkbenchError) throw error
      throw new WorkbenchError('changed-while-reading', { path: this.#bytes.identity.path })
    }
    return true
  }

  /** The text, or for a long one only whether it decodes. */
  async #rehearse(end: number): Promise<Buffer[] | boolean> {
    let held: Buffer[] | true = []
    let size = 0
    let lineBytes = 0
    try {
      for await (const text of streamFrame(slices(this.#bytes, this.#at, end))) {
        enforceLimit('decoded-bytes', (size += text.length))
        enforceLimit('row-bytes', (lineBytes = text.includes(10) ? 0 : lineBytes + text.length))
        if (size > HELD_TEXT_BYTES) held = true
        if (held !== true) held.push(text)
      }
      return held
    } catch (error) {
      if (error instanceof WorkbenchError) throw error
      enforceLimit('damaged-bytes-searched', (this.#fruitlessBytes += size))
      return false
    }
  }

  #remember(result: NonNullable<ReturnType<Memory['get']>>): void {
    const entry = { ...this.#memory.get(this.#at), ...result }
    this.#memory.set(this.#at, entry)
    this.#piece.learned.set(this.#at, entry)
  }

  /** Gets past a frame that DSH cannot read. */
  async *#salvage(frame: WholeFrame | BrokenFrame): AsyncGenerator<Piece> {
    const bytes = this.#bytes
    const piece = this.#piece
    const start = this.#at
    enforceLimit('damaged-places', ++this.#damagedPlaces)
    enforceLimit('damaged-bytes-searched', (this.#fruitlessBytes += (frame.problem ? frame.at : frame.end) - start))
    let dshReadsIt = false
    if (!piece.stop) {
      yield piece.take()
      piece.stop = { at: start, refusal: containerRefusal(bytes, start) }
      dshReadsIt = piece.stop.refusal === undefined
      if (dshReadsIt) piece.tail = 'hidden'
    }

    const skippableEnd = endOfSkippable(bytes, start)
    if (skippableEnd !== undefined) {
      piece.endFrame((this.#at = skippableEnd), 'skippable')
      return
    }
    const zerosEnd = endOfZeros(bytes, start)
    if (zerosEnd - start >= ZERO_RUN_BYTES || zerosEnd === bytes.length) {
      piece.endFrame((this.#at = zerosEnd), 'zeros')
      return
    }

    const next = findBytes(bytes, MAGIC, start + 1)
    if (this.#correct(next, frame)) return
    const written = startOfZeros(bytes, start, next)
    const end = next - written >= ZERO_RUN_BYTES ? written : next
    if ((dshReadsIt || next === bytes.length) && (yield* this.#readTorn(end, dshReadsIt))) return
    const failed = !frame.problem && frame.end <= next
    const lostEnd = failed ? frame.end : end
    if (lostEnd - start > GREAT_LOSS_BYTES) yield* this.#readUnverified(lostEnd)
    else if (failed && frame.checksummed) yield* this.#readIfAllRows(lostEnd - CHECKSUM_BYTES)
    piece.endFrame((this.#at = lostEnd), failed ? 'failed' : 'garbage')
  }

  /** A frame that fails its checksum is still read if it decodes to nothing but whole rows. */
  async *#readIfAllRows(end: number): AsyncGenerator<Piece> {
    const held = await this.#rehearse(end)
    if (held === true) yield* this.#stream(end, 'unverified')
    if (typeof held === 'boolean') return
    const text = Buffer.concat(held)
    const lines = text.toString().split('\n')
    const ended = lines.pop() === ''
    if (ended && isUtf8(text) && lines.every((line) => isObject(parseLine(line)))) this.#piece.append(text)
  }

  /** A migrated log is one frame, so giving up on a frame that large would cost the whole conversation. */
  async *#readUnverified(end: number): AsyncGenerator<Piece> {
    const decodesTo = this.#memory.get(this.#at)?.decodesTo ?? (await this.#longestDecodable(end))
    this.#remember({ decodesTo })
    if (decodesTo > this.#at) yield* this.#stream(decodesTo, 'unverified')
  }

  /** How much text a failing decoder hands over depends on timing, so the place of the failure is found by bisection. */
  async #longestDecodable(end: number): Promise<number> {
    let [good, bad] = [this.#at, end]
    let next = end - CHECKSUM_BYTES
    for (let tries = 0; tries < MAX_BISECTIONS && next > good; tries++) {
      if ((await this.#rehearse(next)) === false) bad = next
      else if ((good = next) === end - CHECKSUM_BYTES) break
      next = Math.floor((good + bad) / 2)
    }
    return good
  }

  #correct(next: number, frame: WholeFrame | BrokenFrame): boolean {
    const start = this.#at
    const region = this.#bytes.subarray(start, Math.min(next, start + SMALL_FRAME_BYTES))
    const search =
      this.#memory.get(start)?.search ?? searchCorrection(region, this.#decode, WORK_PER_FILE - this.#searchWork)
    this.#remember({ search })
    this.#searchWork += search.work
    if (!search.patch) return false
    const restored = patched(region, search.patch)
    const shape = walkFrame(restored, 0)
    const text = shape.problem ?? this.#decode(restored.subarray(0, shape.end), SMALL_TEXT_BYTES)
    if (shape.problem || typeof text === 'string') return false
    this.#piece.append(text)
    this.#at = start + shape.end
    this.#piece.endFrame(this.#at, !frame.problem && frame.end === this.#at ? 'corrected' : 'reframed')
    return true
  }

  /** Reads the whole blocks of a frame whose writing was cut off at `end`, before it got a checksum. */
  async *#readTorn(end: number, dshReadsIt: boolean): AsyncGenerator<Piece, boolean> {
    const bytes = this.#bytes
    const written = { length: end, readUIntLE: bytes.readUIntLE.bind(bytes), subarray: bytes.subarray.bind(bytes) }
    if (walkFrame(written, this.#at).problem !== 'torn') return false
    const { tail } = this.#piece
    if (dshReadsIt) this.#piece.tail = 'torn'
    yield* this.#stream(end, 'torn')
    this.#piece.endFrame((this.#at = end), 'torn')
    yield this.#piece.take()
    this.#piece.tail = tail
    return true
  }
}

function* plainPieces(bytes: FileBytes, from: number): Generator<Piece> {
  enforceLimit('decoded-bytes', bytes.length)
  const piece = new PieceBuilder()
  for (const slice of slices(bytes, from, bytes.length, PIECE_BYTES)) {
    piece.append(slice)
    yield piece.take()
  }
}

/** The text of a stored log, compressed or plain, in order. The file is open only while this runs. */
export async function* scanFile({ identity, framed, memory, from = 0 }: ScanJob): AsyncGenerator<Piece> {
  using bytes = new FileBytes(identity.path, identity)
  yield* framed ? new FrameScanner(bytes, await loadSmallDecoder(), memory).pieces(from) : plainPieces(bytes, from)
}
