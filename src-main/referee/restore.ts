import type {
  SessionFormatArtifact,
  SessionFormatCatalog,
  SessionFormatRecovery,
} from '@deepseek-ai/dsh-session-format'
import { asObject } from '#shared/json.ts'
import { openStored, type StoredFile } from '../log/stored.ts'
import type { Codec } from './catalog.ts'

/** What DSH's own code threw, as opposed to a failure to read the file. */
export class Refusal extends Error {
  /** The row that it threw on, if any. */
  row?: number
}

function byDsh<Value>(step: () => Value, row?: number): Value {
  try {
    return step()
  } catch (error) {
    throw Object.assign(new Refusal(error instanceof Error ? error.message : String(error)), { row })
  }
}

const isCurrent = ({ catalog }: Codec, file: StoredFile): boolean =>
  asObject(file.head.value).version === catalog.currentVersion

async function decode(
  catalog: SessionFormatCatalog,
  file: StoredFile,
  recovery: SessionFormatRecovery,
): Promise<SessionFormatArtifact> {
  const restore = byDsh(() => catalog.createRestore(file.head.value, { recovery, validation: 'current' }))
  for await (const rows of file.rows()) {
    for (const { value, tail, origin } of rows)
      if (tail !== 'hidden') byDsh(() => restore.decodeRow(value ?? null), origin)
  }
  return byDsh(() => restore.finish())
}

/** A child that cannot be restored does not stop its parent; it counts as having no descriptor. */
async function childFact(codec: Codec, children: NonNullable<Codec['children']>, path: string): Promise<object> {
  const file = await openStored(path)
  const catalog = isCurrent(codec, file) ? codec.catalog : children.historicalCatalog
  try {
    return children.factOf(await decode(catalog, file, 'recoverable'))
  } catch {
    const { id, createdAt } = asObject(file.head.value)
    return { childId: id, childCreatedAt: createdAt, descriptorCount: 0, descriptor: null }
  }
}

/** Restores a log as the installed DSH does on opening it. `lossless` refuses a bad tail that DSH would drop. */
export async function restore(
  codec: Codec,
  file: StoredFile,
  { childLogs, lossless }: { childLogs: string[]; lossless: boolean },
): Promise<SessionFormatArtifact> {
  if (isCurrent(codec, file)) return decode(codec.catalog, file, file.compressed ? 'strict' : 'recoverable')
  const { children } = codec
  const facts: object[] = []
  if (children) for (const path of childLogs) facts.push(await childFact(codec, children, path))
  const catalog = children ? byDsh(() => children.catalogWith(facts)) : codec.catalog
  return decode(catalog, file, lossless ? 'strict' : 'recoverable')
}
