import { createHash, hash } from 'node:crypto'
import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'

export const digestOf = (value: unknown): string => hash('sha256', JSON.stringify(value), 'hex').slice(0, 32)

export function digestOfCode(folders: string[]): string {
  const digest = createHash('sha256')
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.[jt]s$/.test(name))
    for (const name of names.sort()) digest.update(readFileSync(join(folder, name)))
  }
  return digest.digest('hex')
}

/** Once built, all the code lies in one folder. */
const CODE_FOLDERS = import.meta.filename.endsWith('.ts')
  ? [join(import.meta.dirname, '..'), join(import.meta.dirname, '../../shared')]
  : [import.meta.dirname]

let build: string | undefined

/** Stands for the rule set: any change to the program changes it. */
export const buildDigest = (): string => (build ??= digestOfCode(CODE_FOLDERS))
