export interface Generation {
  version: number
  compressed: boolean
}

/** The file name under which DSH keeps a session in this format. */
export const generationName = (version: number, compressed: boolean): string =>
  `session${version ? `.v${version}` : ''}.jsonl${compressed ? '.zstd' : ''}`

/** Undefined for every name that DSH ignores, such as `.v0`, `.v04`, `.V4` or `.bak`. */
export function parseGenerationName(name: string): Generation | undefined {
  const match = /^session(?:\.v([1-9]\d*))?\.jsonl(\.zstd)?$/.exec(name)
  const version = Number(match?.[1] ?? 0)
  return match && Number.isSafeInteger(version) ? { version, compressed: match[2] !== undefined } : undefined
}
