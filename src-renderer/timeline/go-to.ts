import type { ByteSpace, SpotQuery } from '#shared/views.ts'

/** Reads `120` or `#120` as a seq, `@4096` or `0x1000` as a byte offset, and `f12` as a frame. */
export function parseGoTo(typed: string, space: ByteSpace): SpotQuery | undefined {
  const [, sign, digits] =
    /^([#@f]?)(0x[\da-f]+|\d+)$/.exec(
      typed
        .normalize('NFKC')
        .replace(/[\s,_]/g, '')
        .toLowerCase(),
    ) ?? []
  const value = Number(digits)
  if (!Number.isSafeInteger(value + 1)) return undefined
  if (sign === 'f') return { frame: value }
  if (sign === '#' || (sign === '' && !digits!.startsWith('0x'))) return { seq: value }
  return { byte: { space, offset: value } }
}
