import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pipeline, Readable } from 'node:stream'
import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { MAX_WINDOW_BYTES, MIB } from './limits.ts'

/** Frames up to this size, stored and decoded, go through WebAssembly in one call. */
export const SMALL_FRAME_BYTES = MIB
export const SMALL_TEXT_BYTES = 4 * MIB
const OUTPUT_TOO_SMALL = -70

/** Verifies the checksum. The text is valid until the next call; `large` needs `streamFrame`. */
export type SmallDecoder = (frame: Uint8Array, capacity: number) => Uint8Array | 'large' | 'invalid'

interface ZstdModule {
  HEAPU8: Uint8Array
  _malloc(size: number): number
  _ZSTD_createDCtx(): number
  _ZSTD_decompress_usingDict(...contextOutputInputDictionary: number[]): number
}

// The package's wrappers allocate a megabyte and copy twice for each frame, and throw on a bad one. Its module,
// which the export map hides, lets one context and two buffers serve every frame of a thread.
async function createSmallDecoder(): Promise<SmallDecoder> {
  const require = createRequire(import.meta.url)
  const entry = require.resolve('@bokuweb/zstd-wasm')
  await (require(entry) as typeof import('@bokuweb/zstd-wasm')).init()
  const { Module: zstd } = require(join(dirname(entry), 'module.js')) as { Module: ZstdModule }
  const context = zstd._ZSTD_createDCtx()
  const input = zstd._malloc(SMALL_FRAME_BYTES)
  const output = zstd._malloc(SMALL_TEXT_BYTES)
  return (frame, capacity) => {
    if (frame.length > SMALL_FRAME_BYTES) return 'large'
    zstd.HEAPU8.set(frame, input)
    const room = Math.min(capacity, SMALL_TEXT_BYTES)
    const size = zstd._ZSTD_decompress_usingDict(context, output, room, input, frame.length, 0, 0)
    if (size >= 0) return zstd.HEAPU8.subarray(output, output + size)
    return size === OUTPUT_TOO_SMALL ? 'large' : 'invalid'
  }
}

let smallDecoder: Promise<SmallDecoder> | undefined

export const loadSmallDecoder = (): Promise<SmallDecoder> => (smallDecoder ??= createSmallDecoder())

/** Decodes one frame of any size; a torn one as far as it goes. A bad checksum throws only after the text. */
export function streamFrame(parts: Iterable<Buffer>): AsyncIterable<Buffer> {
  const decoder = zlib.createZstdDecompress({
    chunkSize: 256 * 1024,
    finishFlush: zlib.constants.ZSTD_e_flush,
    params: { [zlib.constants.ZSTD_d_windowLogMax]: Math.log2(MAX_WINDOW_BYTES) },
  })
  // Errors reach the reader through the decoder, which the pipeline destroys with them.
  return pipeline(Readable.from(parts, { highWaterMark: 1 }), decoder, () => undefined)
}

const compress = promisify(zlib.zstdCompress)

/** One frame as DSH writes it, with a checksum. The work runs off this thread. */
export const encodeFrame = (text: Buffer): Promise<Buffer> =>
  compress(text, {
    // Room for the whole result, so that it takes one trip to the thread pool.
    chunkSize: text.length + (text.length >> 7) + 128,
    params: { [zlib.constants.ZSTD_c_checksumFlag]: 1 },
  })
